"""One module a question. Each answers with a Result: tables, findings and the settings behind them."""
