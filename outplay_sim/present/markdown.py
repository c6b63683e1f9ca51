"""Markdown, with GitHub's pipe tables."""

import re

from outplay_sim.present.cells import Printed
from outplay_sim.present.page import Page
from outplay_sim.present.widths import aligned, width

# Underscores within a word, and a bound such as <0.1%, mean nothing to Markdown.
_MARKUP = re.compile(r"[\\`*\[\]|#$~&^]|(?<![^\W_])_|_(?![^\W_])|<(?![\d.]+%(?:[ ,.;)]|$))")
_BLOCK = re.compile(r"^(\d+(?=[.)]( |$))|(?=[-+>]))")  # would start a list, rule or quotation


def write(page: Page) -> str:
    story = (" " * 2 * line.startswith(" ") + f"- {line_of(line)}" for line in page.story if line)
    parts = [
        page.title and f"## {escaped(page.title)}",
        "\n".join(story),
        *(part for table in page.tables for part in _table(table)),
        "\n".join(f"- {line_of(finding)}" for finding in page.findings),
        line_of(" ".join(page.settings)),
    ]
    return "\n\n".join(filter(None, parts))


def _table(table: Printed) -> list[str]:
    columns = []
    for header, column in zip(table.flat_headers(), table.columns, strict=True):
        texts = {text: escaped(text) for text in {header, *column.texts}}
        size = max(3, *map(width, texts.values()))
        cells = {text: aligned(safe, size, right=column.numeric) for text, safe in texts.items()}
        rule = aligned(":", size, right=column.numeric).replace(" ", "-")
        columns.append([cells[header], rule, *(cells[text] for text in column.texts)])
    rows = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    return [table.title and f"### {escaped(table.title)}", rows, line_of(" ".join(table.notes))]


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def line_of(text: str) -> str:
    return _BLOCK.sub(r"\1\\", escaped(text.strip()))
