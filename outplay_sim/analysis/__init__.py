"""One module a question. Each answers with tables, findings and the settings behind them."""
