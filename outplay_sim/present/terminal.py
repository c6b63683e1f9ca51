"""Plain text that fits the terminal: words wrap, wide tables split, numbers stay whole."""

import shutil
from dataclasses import dataclass
from itertools import zip_longest

from outplay_sim.present.cells import Cells, Printed
from outplay_sim.present.page import Page
from outplay_sim.present.widths import width, wrapped

_GAP = "  "
_NARROWEST_TEXT = 16
_WIDEST_PROSE = 100


def write(page: Page) -> str:
    room = max(shutil.get_terminal_size().columns, 40)
    more = [f"More tables, by name (--table): {', '.join(page.unprinted)}."]
    parts = [
        _prose([page.title], room),
        _prose(page.story, room, hanging="    "),
        *(_table(table, room) for table in page.tables),
        _prose([f"• {finding}" for finding in page.findings], room, hanging="  "),
        _prose(page.settings + (more if page.unprinted else []), room),
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in parts)))


@dataclass
class _Column:
    header: str
    texts: list[str]
    numeric: bool
    size: int  # in character cells
    least: int  # how far wrapping may narrow it

    @classmethod
    def of(cls, cells: Cells) -> "_Column":
        texts = [t + " " * len(pad) for t, pad in zip(cells.texts, cells.padding(), strict=True)]
        body = max(map(width, set(texts)), default=0)
        word = min(max(map(width, cells.header.split()), default=1), _NARROWEST_TEXT)
        least = max(word, body if cells.numeric else min(body, _NARROWEST_TEXT))
        return cls(cells.header, texts, cells.numeric, max(body, width(cells.header), 1), least)

    def lines(self, text: str) -> list[str]:
        lines = [text] if width(text) <= self.size else wrapped(text, self.size)
        spaces = [" " * (self.size - width(line)) for line in lines]
        return [s + t if self.numeric else t + s for t, s in zip(lines, spaces, strict=True)]


def _table(table: Printed, room: int) -> list[str]:
    columns = [_Column.of(cells) for cells in table.columns]
    lines = _prose([table.title], room)
    for index, block in enumerate(_blocks(columns[: table.keys], columns[table.keys :], room)):
        lines += [""] * bool(index) + _block(table, _narrowed(block, room))
    return lines + _prose(table.notes, room)


def _blocks(keys: list[_Column], others: list[_Column], room: int) -> list[list[_Column]]:
    """As few runs of columns as fit, of even length, each after the keys."""

    def split(most: int) -> list[list[_Column]]:
        blocks: list[list[_Column]] = [[]]
        for column in others:
            full = _span([each.least for each in (*keys, *blocks[-1], column)]) > room
            if blocks[-1] and (full or len(blocks[-1]) == most):
                blocks.append([])
            blocks[-1].append(column)
        return [keys + block for block in blocks]

    fewest = split(len(others))
    even = split(-(-len(others) // len(fewest)))
    return even if len(even) == len(fewest) else fewest


def _narrowed(block: list[_Column], room: int) -> list[_Column]:
    """Wraps the headers of numbers first, then the widest text, until the block fits."""
    block = [_Column(**vars(column)) for column in block]
    for _ in range(_span([column.size for column in block]) - room):
        if loose := [column for column in block if column.size > column.least]:
            max(loose, key=lambda column: (column.numeric, column.size - column.least)).size -= 1
    return block


def _block(table: Printed, columns: list[_Column]) -> list[str]:
    def joined(cells: list[list[str]]) -> list[str]:
        return [
            _GAP.join(text or " " * c.size for text, c in zip(line, columns, strict=True)).rstrip()
            for line in zip_longest(*cells)
        ]

    sizes = [column.size for column in columns]
    lines = []
    if table.across:
        heading = f" {table.across} ".center(_span(sizes[table.keys :]), "─")
        lines.append(" " * _span([*sizes[: table.keys], 0]) + heading)
    # Reversed twice, so that headers of unequal height sit on the rule.
    lines += joined([column.lines(column.header)[::-1] for column in columns])[::-1]
    lines.append(_GAP.join("─" * size for size in sizes))
    laid = [{text: column.lines(text) for text in set(column.texts)} for column in columns]
    groups = set(table.groups())
    for index, row in enumerate(zip(*(column.texts for column in columns), strict=True)):
        cells = [known[text] for known, text in zip(laid, row, strict=True)]
        lines += [""] * (index in groups) + joined(cells)
    return lines


def _span(sizes: list[int]) -> int:
    return sum(sizes) + len(_GAP) * (len(sizes) - 1)


def _prose(paragraphs: list[str], room: int, hanging: str = "") -> list[str]:
    lines = []
    for text in paragraphs:
        indent = text[: len(text) - len(text.lstrip())] + hanging
        lines += wrapped(text, min(room, _WIDEST_PROSE), indent)
    return lines
