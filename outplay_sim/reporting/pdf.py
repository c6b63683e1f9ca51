"""A report as PDF."""

from outplay_sim import words
from outplay_sim.present import PAPERS
from outplay_sim.present.charts import inline_svg
from outplay_sim.present.typeset import table_data, typeset
from outplay_sim.reporting.contents import CREDIT, READING, Contents

# Typst's name for the paper; the side margin in mm; and the type's size and charts' width in points.
_PAGES = {
    "a4": ("a4", 22, 10.5, 420),
    "letter": ("us-letter", 24, 10.5, 420),
    "a5": ("a5", 13, 9, 345),
}


def write(contents: Contents, paper: str, font: str | None) -> bytes:
    paper, margin, size, chart_width = _PAGES[words.choose("paper", paper, PAPERS)]
    sections = [
        {
            "title": section.title,
            "about": section.topic.about,
            "sheet": section.topic.sheet,
            "findings": section.result.findings,
            "charts": [
                {
                    "svg": inline_svg(section.result, name, chart_width, font),
                    "title": section.result.charts[name].title,
                }
                for name in section.topic.charts
            ],
            "tables": list(map(table_data, section.tables)),
            "settings": section.settings,
            "command": section.command,
        }
        for section in contents.sections
    ]
    data = vars(contents) | {"sections": sections, "recipe": contents.recipe}
    data |= {"reading": READING, "credit": CREDIT, "paper": paper, "margin": margin, "size": size}
    return typeset("reporting/report.typ", data, "pdf", font)
