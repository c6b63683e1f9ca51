"""Exactly fair dice and lots, a byte to each run of a batch; or counted in heaps."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import lcm

import numpy as np
from numpy.typing import NDArray

from outplay_sim.sampling.streams import Stream, Streams

Faces = NDArray[np.int8]
Places = NDArray[np.intp]  # of some runs in their batch
Counts = NDArray[np.int64]

_LOW_BITS = np.array([2**bits - 1 for bits in range(64)], np.uint64)


class Cup:
    """Dice for the `size` runs of a batch, or for some of them, who get the same as ever."""

    def __init__(self, sides: int, size: int, kept: Places | None = None) -> None:
        self._sides, self._size, self._kept = sides, size, kept
        self._key: Streams | None = None

    def only(self, kept: Places) -> "Cup":
        return Cup(self._sides, self._size, kept if self._kept is None else self._kept[kept])

    def throw(self, key: Streams, dice: int) -> list[Faces]:
        """The last throw is kept, since runs that act differently use the same key in turn."""
        if key != self._key:
            self._key, self._more = key, thrown(key.open(), self._sides, self._size, self._kept)
            self._faces: list[Faces] = []
        self._faces += islice(self._more, max(dice - len(self._faces), 0))
        return self._faces[:dice]

    def lots(self, key: Streams, among: Faces, most: int) -> Faces:
        return lots(key.open(), among, most, self._size, self._kept)


def thrown(stream: Stream, sides: int, size: int, only: Places | None = None) -> Iterator[Faces]:
    """One die for each of `size` runs, or for `only` some of them, as often as asked.

    A run's first die is the same however many follow, so pools of different sizes stay paired.
    """
    dice = _digits_within(sides, 255)
    while True:
        rest = _bytes_below(stream, sides**dice, size, only)
        for _ in range(dice - 1):
            higher = rest // sides
            rest -= higher * sides
            rest += 1
            yield rest.view(np.int8)
            rest = higher
        rest += 1
        yield rest.view(np.int8)


def lots(stream: Stream, among: Faces, most: int, size: int, only: Places | None = None) -> Faces:
    """In each run, a number from 0 and under its `among`, which is no more than `most`."""
    ways = lcm(*range(1, most + 1))
    words = _fair_words(stream, ways, size)[slice(None) if only is None else only]
    words -= words // ways * ways
    words *= among.view(np.uint8)
    return (words // ways).astype(np.int8)


def showing(stream: Stream, dice: Counts, faces: int, sides: int) -> Counts:
    """For each heap of `dice`, how many show one of so many of their faces.

    A die is a random point along its sides. Each bit halves the stretch in which that may lie.
    """
    if faces == sides:
        return dice
    shown = np.zeros_like(dice)
    while faces and np.count_nonzero(dice):
        lower, faces = _heads(stream, dice), 2 * faces
        if faces >= sides:  # the whole lower half is among those faces
            shown += lower
            dice, faces = dice - lower, faces - sides
        else:
            dice = lower
    return shown


def _heads(stream: Stream, coins: Counts) -> Counts:
    """Each heap has words of its own, with a bit for each coin."""
    sizes = (coins >> 6) + 1
    ends = sizes.cumsum()
    starts, words = ends - sizes, stream(int(ends[-1]))
    words[starts] &= _LOW_BITS.take(coins & 63)
    return np.add.reduceat(np.bitwise_count(words), starts, dtype=np.uint32).astype(np.int64)


@cache
def _digits_within(base: int, most: int) -> int:
    """How many digits in that base have no more than `most` values together."""
    return next(digits for digits in range(64) if base ** (digits + 1) > most)


def _bytes_below(stream: Stream, base: int, size: int, only: Places | None) -> NDArray[np.uint8]:
    """Several from each word: as many as leave few words to be drawn again."""
    digits = _digits_within(base, 2**26)
    words = _fair_words(stream, base**digits, -(-size // digits))
    if only is not None:
        digit = only // len(words)
        words = words.take(only - digit * len(words))
        words //= (base ** np.arange(digits, dtype=np.uint32)).take(digit)
        return (words - words // base * base).astype(np.uint8)
    # Each digit is less than a byte, so the low bytes alone give it exactly.
    low_bytes = np.empty((digits + 1, len(words)), np.uint8)
    low_bytes[0] = words
    for row in low_bytes[1:]:
        words //= base
        row[:] = words
    low_bytes[:-1] -= low_bytes[1:] * base
    return low_bytes.reshape(-1)[:size]


def _fair_words(stream: Stream, ways: int, count: int) -> NDArray[np.uint32]:
    """Words under a multiple of `ways`. The few beyond it are drawn again."""
    words = stream(-(-count // 2)).view(np.uint32)[:count]
    if len(unfair := np.flatnonzero(words > 2**32 // ways * ways - 1)):
        words[unfair] = _fair_words(stream, ways, len(unfair))
    return words
