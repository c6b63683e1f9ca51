"""Results as terminal text, files and charts."""

# Here, so that `--help` can list them without loading pandas.
FORMATS = ("table", "json", "csv", "markdown", "latex", "bbcode", "html")
TABLE_ENDINGS = ("pdf", "svg", "csv", "md", "tex", "bbcode", "html", "json", "txt")
CHART_ENDINGS = ("png", "svg", "pdf")
REPORT_ENDINGS = ("pdf", "html")
PAPERS = ("a4", "letter", "a5")
