"""Masks with a row for each racer: those that a race changes, and those that it never does."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, anyone, filled, is_constant, pruned, truth

# From this many words, copying rows to work on them all at once costs more than a call for each.
_LONG = 1024
_FEW = 3  # rows, for which it always does


class Plane:
    """One bit about each racer in each race. Rows outside `span` are blank, and are skipped."""

    def __init__(self, shape: tuple[int, int], first: Mask) -> None:
        self.rows = np.zeros(shape, np.uint64)
        self.span = range(0)
        if first is not NEVER:
            self.rows, self.span = filled(first, shape), range(shape[0])
            self.trim()

    def mask(self) -> Mask:
        return self.rows if self.span else NEVER

    def copy(self, rows: range) -> Mask:
        return self.rows[rows.start : rows.stop].copy() if self._within(rows) else NEVER

    def of(self, rows: range, who: Mask) -> Mask:
        """The bit of the one racer of `rows` that `who` marks in each race."""
        if not (live := self._within(rows)):
            return NEVER
        if who is ALWAYS:
            return self.rows[live.start].copy()  # type: ignore[no-any-return]
        who = who[live.start - rows.start : live.stop - rows.start]
        return pruned(anyone(who & self.rows[live.start : live.stop]))

    def flip(self, rows: range, change: Mask) -> None:
        changing = self.rows[rows.start : rows.stop]
        changing ^= filled(change, (1,)) if is_constant(change) else change
        span = self.span or rows
        self.span = range(min(span.start, rows.start), max(span.stop, rows.stop))

    def trim(self) -> None:
        """Finds which rows are blank by now."""
        span = self.span
        live = np.flatnonzero(np.bitwise_or.reduce(self.rows[span.start : span.stop], axis=1))
        self.span = span[live[0] : live[-1] + 1] if len(live) else range(0)

    def clear(self) -> None:
        self.rows[self.span.start : self.span.stop] = 0
        self.span = range(0)

    def _within(self, rows: range) -> range:
        return range(max(self.span.start, rows.start), min(self.span.stop, rows.stop))


class Trait:
    """A fixed answer for each racer. Variants lie side by side, each in `words` of its own."""

    def __init__(self, answers: NDArray[np.bool_], words: int) -> None:
        always, ever = answers.all(axis=1), answers.any(axis=1)
        self._yes, self._no = np.flatnonzero(always), np.flatnonzero(~ever)
        self._mixed = np.flatnonzero(always != ever)
        self._answers, self._words = answers, words
        self._varying = self._spread(answers[self._mixed])
        self._mask: Mask | None = None
        self.constant = len(answers) in (len(self._yes), len(self._no))
        if self.constant:
            self._mask = truth(len(self._yes))

    @property
    def mask(self) -> Mask:
        if len(self._mixed):  # too large to keep
            return self._spread(self._answers)
        if self._mask is None:
            self._mask = -self._answers[:, :1].astype(np.uint64)
        return self._mask

    def any_in(self, racers: Mask) -> Mask:
        """The races in which any of the marked racers has it."""
        found = _any_of(racers, self._yes)
        if len(self._mixed):
            found = found | anyone(racers.take(self._mixed, 0) & self._varying)
        return found

    def of(self, who: Mask) -> Mask:
        """The answer for the one racer that `who` marks in each race."""
        if self.constant:
            return self.mask
        if who is ALWAYS:
            return self.mask[0]  # type: ignore[no-any-return]
        if len(self._no) < len(self._yes) and not len(self._mixed):
            return ~_any_of(who, self._no)
        return self.any_in(who)

    def keep(self, racers: Mask, when: Mask) -> None:
        """Strikes out the racers who have it, except in the races `when`."""
        if len(self._yes) > _FEW and racers.shape[1] < _LONG:
            racers[self._yes] &= when
        else:
            for row in self._yes.tolist():
                racers[row] &= when
        if len(self._mixed):
            racers[self._mixed] &= ~self._varying | when

    def _spread(self, answers: NDArray[np.bool_]) -> Mask:
        return (-answers.astype(np.uint64)).repeat(self._words, axis=1)


def prefer(racers: Mask, kinds: Sequence[Trait], when: Mask) -> None:
    """In the races `when`, strikes out all but the racers of the first kind that is there."""
    if when is NEVER:
        return
    found = NEVER
    for before, kind in pairwise(kinds):
        found = found | before.any_in(racers)
        kind.keep(racers, ~(found & when))


def _any_of(racers: Mask, rows: NDArray[np.intp]) -> Mask:
    if len(rows) > _FEW and racers.shape[1] < _LONG:
        return anyone(racers.take(rows, 0))
    if len(rows) < 2:
        return racers[rows.item()] if len(rows) else NEVER
    first, second, *rest = rows.tolist()
    found: Mask = racers[first] | racers[second]
    for row in rest:
        found |= racers[row]
    return found
