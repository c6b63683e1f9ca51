"""Exactly fair d20s and lots, for every race at once. Draws that would skew are drawn again.

What a race draws never depends on how the other races stand, so variants that share a batch play
just as each would alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from math import prod
from operator import and_, or_

import numpy as np

from outplay_sim.bits.masks import NEVER, SHORT, Mask, anyone, filled, pruned, words_for
from outplay_sim.bits.numbers import Number, among, constant, headcount
from outplay_sim.sampling.streams import Stream, Streams

Unfit = Callable[[Mask], Mask]

_FEW = 3  # racers to pick among, for which each size of pool has a draw of its own


@dataclass(frozen=True)
class Seating:
    """Where the races that the dice are drawn for lie among those that are played."""

    variants: int = 1  # which lie side by side, and meet the same dice
    # Or else one race of a batch is played alone, in all 64 bits of a word.
    only: int | None = None
    of: int = 0  # races

    def drawn(self, words: int) -> int:
        return words // self.variants if self.only is None else words_for(self.of)

    def kept(self, bits: Mask) -> Mask:
        if self.only is None:
            return bits
        word, race = divmod(self.only, 64)
        return -(bits[..., word : word + 1] >> np.uint64(race) & np.uint64(1))

    def shared(self, bits: Mask) -> Mask:
        return np.concatenate([bits] * self.variants, axis=-1) if self.variants > 1 else bits


PLAINLY = Seating()


@dataclass(frozen=True)
class Lots:
    """One d20 and one lot, which are independent of each other."""

    streams: Streams
    seating: Seating = PLAINLY
    _d60s: dict[tuple[int, ...], Mask] = field(default_factory=dict)

    def d20(self, shape: tuple[int, ...]) -> Number:
        ones, twos, fours, eights, first, second = self._d60(shape)
        low = first | second
        fours, eights = fours & low, eights & low
        twenty = ~(ones | twos | fours | eights) & low  # the face that would be 0
        return Number(map(self.seating.shared, [ones, twos, fours | twenty, eights, ~low | twenty]))

    def below(self, size: int, words: int) -> Number:
        """Any number from 0 up to, but not, `size`."""
        if size == 3:  # what the d20 leaves over
            _, _, fours, eights, first, second = self._d60((words,))
            high = ~(first | second)
            ones, twos = first | (fours & high), second | (eights & high)
            both = ones & twos
            return Number([ones ^ both, twos ^ both]).map(self.seating.shared)
        return self._spot(size, words).map(self.seating.shared)

    def pick(self, pool: Mask, most: int) -> Mask:
        """One of the rows that say yes, in each race that has any. There are at most `most`."""
        if most <= 1:
            return pool
        size, words = headcount(pool, most), pool.shape[1]
        draws = [
            (when, self.below(few, words))
            for few in range(2, _FEW + 1)
            if (when := pruned(size == few)) is not NEVER
        ]
        if (many := pruned(size > _FEW)) is not NEVER:
            draws.append((many, self._up_to(size.minus_one(many)[0], many)))
        # Each row takes 1 from the number drawn, and the one that finds 0 is picked.
        for digit in among(draws).digits(0, (most - 1).bit_length()).bits:
            pool = _borrowing(pool, filled(digit, (words,)))
        return pool

    def rank(self, merit: Number, shape: tuple[int, ...]) -> Number:
        """Each row's place, from 0 for the highest merit. Level rows go by lot.

        Each row in turn takes a random spot in a queue of those before it, and meets them.
        """
        rows, words = shape
        queue = np.zeros(((rows - 1).bit_length(), rows, words // self.seating.variants), np.uint64)
        places = np.zeros((len(queue), rows, words), np.uint64)
        for row in range(1, rows):
            width = row.bit_length()
            spot = self._spot(row + 1, words)
            earlier = queue[:width, :row]
            luckier = Number(earlier) >= spot
            wins = merit[row].beats(merit[:row], when_level=self.seating.shared(luckier))
            wins = filled(wins, (row, words)) if wins.shape != (row, words) else wins
            _step_back(earlier, luckier)
            _step_back(places[:width, :row], wins)
            for digit, bits in enumerate(zip(spot.bits, headcount(~wins, row).bits, strict=True)):
                queue[digit, row], places[digit, row] = (0 if bit is NEVER else bit for bit in bits)
        return Number(places)

    def _up_to(self, highest: Number, pending: Mask) -> Number:
        """Any number from 0 to `highest`, which differs from race to race."""
        # Drawing only the digits that `highest` has keeps more than half of the draws.
        digits = [*accumulate(reversed(highest.bits), or_)][::-1]
        streams = [self.streams.of("digit", digit).open() for digit in range(len(digits))]
        drawn, seating, words = constant(0), self.seating, self.seating.drawn(len(pending))
        while pending is not NEVER:
            bits = (seating.shared(seating.kept(stream(words))) for stream in streams)
            fresh = Number(map(and_, bits, digits))
            drawn = drawn.replaced(pending, fresh)
            pending = pruned(pending & (fresh > highest))
        return drawn

    def _d60(self, shape: tuple[int, ...]) -> Mask:
        """Six bits, of which the last four are never all zero: a d4, and a d5 with a d3."""
        if shape not in self._d60s:
            self._d60s[shape] = self._fair(self.streams, shape, 2, 4, lambda bits: ~anyone(bits))
        return self._d60s[shape]

    def _spot(self, size: int, words: int) -> Number:
        """Any number below `size`. If that is even, low digits need no redraws."""
        free = (size & -size).bit_length() - 1
        rest = constant((size - 1) >> free)
        streams, width = self.streams.of("below", size), len(rest.bits)
        return Number(self._fair(streams, (words,), free, width, lambda bits: Number(bits) > rest))

    def _fair(
        self, streams: Streams, shape: tuple[int, ...], free: int, width: int, unfit: Unfit
    ) -> Mask:
        """So many `free` digits, and then `width` that are drawn again while they are `unfit`."""
        stream, seating = streams.open(), self.seating
        shape = (*shape[:-1], seating.drawn(shape[-1]))
        bits = _draw(stream, free + width, prod(shape))
        shaped = bits.reshape(len(bits), *shape)
        if width and (seating.only is None or unfit(seating.kept(shaped[free:])).any()):
            _redraw(stream, bits[free:], unfit)
        return seating.kept(shaped)


def _borrowing(rows: Mask, digit: Mask) -> Mask:
    """The rows that, taking 1 in turn from a binary digit, must borrow from the next."""
    if len(digit) < SHORT:
        return (np.bitwise_xor.accumulate(rows) ^ digit) & rows
    after = np.empty_like(rows)
    for row, out in zip(rows, after, strict=True):
        digit = np.bitwise_xor(digit, row, out)
    after &= rows
    return after


def _step_back(digits: Mask, when: Mask) -> None:
    for digit in digits[:-1]:
        carry = digit & when
        digit ^= when
        when = carry
    digits[-1] ^= when


def _draw(stream: Stream, width: int, words: int) -> Mask:
    return stream(width * words).reshape(width, words)


def _redraw(stream: Stream, bits: Mask, unfit: Unfit) -> None:
    """Draws `bits` again wherever they are `unfit`."""
    while pending := np.count_nonzero(again := unfit(bits)):
        if pending * 3 > len(again) or len(again) < 256:
            fresh = _draw(stream, *bits.shape)
            fresh &= again
            bits ^= fresh
        else:  # few words are left, so go on with just those
            (words,) = (again != 0).nonzero()
            few = bits.take(words, 1) ^ (_draw(stream, len(bits), len(words)) & again[words])
            _redraw(stream, few, unfit)
            bits[:, words] = few
            return
