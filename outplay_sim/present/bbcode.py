"""BBCode, for forums."""

import re

from outplay_sim.present.cells import Printed
from outplay_sim.present.page import Page


def write(page: Page) -> str:
    findings = "".join(f"[*]{_escaped(finding)}\n" for finding in page.findings)
    parts = [
        page.title and _bold(page.title),
        "\n".join(map(_escaped, page.story)),
        *map(_table, page.tables),
        findings and f"[list]\n{findings}[/list]",
        "\n".join(f"[i]{_escaped(line)}[/i]" for line in page.settings),
    ]
    return "\n\n".join(filter(None, parts))


def _table(table: Printed) -> str:
    def row(texts: list[str]) -> str:
        cells = (
            f"[td][right]{text}[/right][/td]" if column.numeric else f"[td]{text}[/td]"
            for text, column in zip(texts, table.columns, strict=True)
        )
        return f"[tr]{''.join(cells)}[/tr]"

    head = row([_bold(header) for header in table.flat_headers()])
    body = [row([_escaped(text) for text in texts]) for texts in table.rows]
    notes = map(_escaped, table.notes)
    return "\n".join([_bold(table.title), "[table]", head, *body, "[/table]", *notes])


def _bold(text: str) -> str:
    return f"[b]{_escaped(text)}[/b]"


def _escaped(text: str) -> str:
    """Text with brackets goes in [noparse]; a closing tag within it is cut in two."""
    if "[" not in text:
        return text
    pieces = re.split(r"(?<=\[)(?=/noparse)", text, flags=re.IGNORECASE)
    return "".join(f"[noparse]{piece}[/noparse]" for piece in pieces)
