"""A table within so many characters: words wrap, wide tables split, numbers stay whole."""

from dataclasses import dataclass, replace

from outplay_sim.present.cells import Cells, Printed
from outplay_sim.present.widths import aligned, width, wrapped

GAP = "  "
_NARROWEST_TEXT = 16


@dataclass
class Laid:
    """A column, and the room that it gets."""

    cells: Cells
    texts: list[str]  # padded, so that the decimal points align
    size: int  # in character cells
    least: int  # how far wrapping may narrow it

    @classmethod
    def of(cls, cells: Cells, narrowest: int) -> "Laid":
        texts = [t + " " * len(pad) for t, pad in zip(cells.texts, cells.padding(), strict=True)]
        body = max(map(width, set(texts)), default=0)
        prose = [cells.header, *([] if cells.numeric else set(texts))]
        word = max((width(word) for text in prose for word in text.split()), default=1)
        least = max(min(word, _NARROWEST_TEXT), body if cells.numeric else min(body, narrowest))
        return cls(cells, texts, max(body, width(cells.header), 1), least)

    def lines(self, text: str) -> list[str]:
        right = self.cells.numeric
        return [aligned(line, self.size, right=right) for line in wrapped(text, self.size)]


def fitted(table: Printed, room: int) -> list[list[Laid]]:
    """Blocks of columns, each beginning with the keys."""
    columns = [Laid.of(cells, min(_NARROWEST_TEXT, room // 4)) for cells in table.columns]
    blocks = _blocks(columns[: table.keys], columns[table.keys :], room)
    return [_narrowed(block, room) for block in blocks]


def _blocks(keys: list[Laid], others: list[Laid], room: int) -> list[list[Laid]]:
    """As few runs of columns as fit, of even length, each after the keys."""

    def split(most: int) -> list[list[Laid]]:
        blocks: list[list[Laid]] = [[]]
        for column in others:
            full = span([each.least for each in (*keys, *blocks[-1], column)]) > room
            if blocks[-1] and (full or len(blocks[-1]) == most):
                blocks.append([])
            blocks[-1].append(column)
        return [keys + block for block in blocks]

    fewest = split(len(others))
    even = split(-(-len(others) // len(fewest)))
    return even if len(even) == len(fewest) else fewest


def _narrowed(block: list[Laid], room: int) -> list[Laid]:
    """Wraps the headers of numbers first, then the widest text, until the block fits."""
    block = [replace(column) for column in block]
    for _ in range(span([column.size for column in block]) - room):
        if loose := [column for column in block if column.size > column.least]:
            max(
                loose, key=lambda column: (column.cells.numeric, column.size - column.least)
            ).size -= 1
    return block


def span(sizes: list[int]) -> int:
    return sum(sizes) + len(GAP) * (len(sizes) - 1)
