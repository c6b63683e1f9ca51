"""Results as terminal text, files and charts."""

# Here, so that `--help` can list them without loading pandas.
FORMATS = ("table", "json", "csv", "markdown", "latex", "bbcode", "rpgcrossing", "discord", "html")
CHART_ENDINGS = ("pdf", "svg", "png")
TABLE_ENDINGS = (
    *CHART_ENDINGS,
    *("csv", "json", "txt", "md", "html", "tex", "bbcode", "rpgcrossing", "discord"),
)
REPORT_ENDINGS = ("pdf", "html")
FORMS = ("percent", "fraction", "one-in")
PAPERS = {
    "a4": "210x297mm",
    "letter": "8.5x11in",
    "a5": "148x210mm",
    "b5": "176x250mm",
    "6x9": "6x9in",
    "digest": "5.5x8.5in",
}
