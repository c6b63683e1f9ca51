"""Exactly fair six-sided dice, in bulk."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from outplay_sim.sampling.streams import Stream

Faces = NDArray[np.int8]

# A 32-bit word holds nine dice, 426 times over. The few words beyond that are drawn again.
_FAIR = 2**32 // 6**9 * 6**9


def d6(stream: Stream, size: int) -> Iterator[Faces]:
    """One die for each of `size` runs, as often as asked.

    A run's first die is the same however many follow, so pools of different sizes stay paired.
    """
    while True:
        rest = _three_dice(stream, size)
        for _ in range(2):
            higher = rest // 6
            rest -= higher * 6
            rest += 1
            yield rest.view(np.int8)
            rest = higher
        rest += 1
        yield rest.view(np.int8)


def _three_dice(stream: Stream, size: int) -> NDArray[np.uint8]:
    """Numbers below 216, three from each word."""
    words = _fair_words(stream, -(-size // 3))
    # The digits in base 216. Each is less than a byte, so the low bytes alone give it exactly.
    low_bytes = np.empty((4, len(words)), np.uint8)
    low_bytes[0] = words
    for row in low_bytes[1:]:
        words //= 216
        row[:] = words
    low_bytes[:3] -= low_bytes[1:] * 216
    return low_bytes.reshape(-1)[:size]


def _fair_words(stream: Stream, count: int) -> NDArray[np.uint32]:
    words = stream(-(-count // 2)).view(np.uint32)[:count]
    if len(unfair := np.flatnonzero(words >= _FAIR)):
        words[unfair] = _fair_words(stream, len(unfair))
    return words
