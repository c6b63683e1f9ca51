"""HTML: a fragment for notebooks and web pages, or a whole file that loads nothing."""

from html import escape
from importlib.resources import files

from outplay_sim.present.cells import Cells, Printed
from outplay_sim.present.page import Page


def write(page: Page) -> str:
    story = "\n".join(map(escape, page.story))
    return styled(
        page.title and tag("h3", page.title),
        story and f'<p class="story">{story}</p>',
        *map(table, page.tables),
        bullets(page.findings),
        note(page.settings),
    )


def styled(*parts: str) -> str:
    """The parts in the house style. The last two classes keep Jupyter from reading $ as maths."""
    style = files(__package__).joinpath("tables.css").read_text(encoding="utf-8")
    start = '<div class="outplay tex2jax_ignore mathjax_ignore">'
    return "\n".join([start, f"<style>\n{style}</style>", *filter(None, parts), "</div>"])


def document(title: str, body: str, style: str = "") -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{tag("title", title)}
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>"""


def tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text, quote=False)}</{name}>"


def bullets(lines: list[str]) -> str:
    return "\n".join(["<ul>", *(tag("li", line) for line in lines), "</ul>"]) if lines else ""


def note(lines: list[str]) -> str:
    return tag("p", " ".join(lines), ' class="note"') if lines else ""


def table(printed: Printed) -> str:
    head = ""
    if printed.across:
        span = f' class="across" colspan="{len(printed.columns) - printed.keys}"'
        head = f"<tr>{'<td></td>' * printed.keys}{tag('th', printed.across, span)}</tr>\n"
    headers = (tag("th", column.header, _kind(column)) for column in printed.columns)
    columns = [
        [
            tag("td", text, _kind(column) + (pad and f' data-pad="{pad}"'))
            for text, pad in zip(column.texts, column.padding(), strict=True)
        ]
        for column in printed.columns
    ]
    groups = set(printed.groups())
    rows = (
        ('<tr class="group">' if index in groups else "<tr>") + "".join(row) + "</tr>"
        for index, row in enumerate(zip(*columns, strict=True))
    )
    lines = [
        '<div class="scroll"><table>',
        printed.title and tag("caption", printed.title),
        f"<thead>{head}<tr>{''.join(headers)}</tr></thead>",
        "<tbody>",
        *rows,
        "</tbody></table></div>",
        note(printed.notes),
    ]
    return "\n".join(filter(None, lines))


def _kind(column: Cells) -> str:
    return ' class="number"' if column.numeric else ""
