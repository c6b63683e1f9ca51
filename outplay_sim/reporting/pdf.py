"""A report as PDF."""

from dataclasses import replace

from outplay_sim.present.charts import FONTS, inline_svg
from outplay_sim.present.look import Look
from outplay_sim.present.typeset import table_data, typeset
from outplay_sim.reporting.contents import Contents


def write(contents: Contents, look: Look) -> bytes:
    data, width = contents.printed(look), look.text_width()
    bare = replace(look, bare=True)  # its section gives a chart's margins
    for section, shown in zip(contents.sections, data["sections"], strict=True):
        result = section.result
        shown["tables"] = list(map(table_data, shown["tables"]))
        shown["charts"] = [
            {"svg": inline_svg(result, name, width, bare), "title": result.charts[name].title}
            for name in section.charts
        ]
    data |= {"width": width, "size": min(max(width / 40, 9), 10), "chart_fonts": FONTS}
    return typeset("reporting/report.typ", data, "pdf", look)
