"""Finding the line of each of a file's mistakes."""

from bisect import bisect
from dataclasses import replace

from outplay_sim.base import places
from outplay_sim.base.errors import Location, Mistake
from outplay_sim.base.model import S as S
from outplay_sim.scenario import syntax
from outplay_sim.scenario.layout import Layout, Piece


def with_lines(mistakes: list[Mistake], text: str | None) -> list[Mistake]:
    """The mistakes with their lines in `text`, in that order."""
    if not (text and mistakes):
        return mistakes
    data, text = syntax.parse(text), syntax.strict(text)
    breaks = [at for at, character in enumerate(text) if character == "\n"]
    lines: dict[Location, int] = {}
    # An [[entry]]'s line is that of its first key, if it has one: its header has no name.
    for piece in sorted(Layout(text).pieces, key=_nameless):
        for size in range(1, len(piece.location) + 1):
            lines.setdefault(piece.location[:size], bisect(breaks, piece.start) + 1)
    lined = (replace(m, line=lines.get(places.reach(data, m.location)[0])) for m in mistakes)
    return sorted(lined, key=lambda mistake: (mistake.line is None, mistake.line))


def _nameless(piece: Piece) -> bool:
    return piece.kind == "header" and isinstance(piece.location[-1], int)
