"""One roll, made with real dice a great many times.

Up to some number, each roll is made as in a mission. Beyond it, rolls that stand alike so far throw
their next die together. Each die is read bit by bit, only until its worth is plain, and only the
counts are kept.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.roll import PerRun, ones, successes, worths
from outplay_sim.sampling.dice import showing, thrown
from outplay_sim.sampling.streams import Stream, Streams

# How many rolls have 0, 1, 2 and so on successes; there may be a row for each group of them.
Histogram = NDArray[np.int64]

_MANY = 2**18  # from which throwing together is quicker


def batch_size(rolls: list[Roll]) -> int:
    """Enough rolls to be worth sending to a worker, and few enough to stop at once."""
    most = max(roll.dice + sum(1 + helper.dice for helper in roll.helpers) for roll in rolls)
    return min(2**25, 2**31 // most)


def count(roll: Roll, row: int, dice: Streams, size: int) -> Histogram:
    """How many of `size` rolls gave each number of successes.

    Each row of a table has dice of its own, so that their tests of fit are independent.
    """
    stream = dice.of(row).open()
    if size < _MANY:
        return np.bincount(_singly(roll, stream, size), minlength=len(roll.odds.ways))
    return _together(roll, stream, size)


def _singly(roll: Roll, stream: Stream, size: int) -> PerRun:
    rules = roll.rules
    helped = (ones(_singly(helper, stream, size) >= rules.to_help) for helper in roll.helpers)
    pool = sum(helped, roll.pool)
    return successes(thrown(stream, rules.die, size), pool, roll.low_cn, roll.modifier, rules)


def _together(roll: Roll, stream: Stream, size: int) -> Histogram:
    helped = np.array([size])  # by the dice that helpers have added
    for helper in roll.helpers:
        helping = _own_dice(helper, stream, helped)[:, roll.rules.to_help :].sum(axis=1)
        helped = np.append(helped - helping, 0) + np.append(0, helping)
    counts = _own_dice(roll, stream, helped)
    for extra in range(1, len(helped)):
        counts[extra:] = _another_die(roll, stream, counts[extra:])
    return np.asarray(counts.sum(axis=0))


def _own_dice(roll: Roll, stream: Stream, groups: NDArray[np.int64]) -> Histogram:
    counts = np.zeros((len(groups), len(roll.odds.ways)), np.int64)
    counts[:, 0] = groups
    for _ in range(roll.pool):
        counts = _another_die(roll, stream, counts)
    return counts


def _another_die(roll: Roll, stream: Stream, counts: Histogram) -> Histogram:
    groups, had = np.nonzero(counts)
    unread, sides = counts[groups, had], roll.rules.die
    after = np.zeros_like(counts)
    for worth, faces in Counter(worths(roll.low_cn, roll.modifier, roll.rules)).most_common():
        shown = showing(stream, unread, faces, sides)
        after[groups, had + worth] += shown
        unread, sides = unread - shown, sides - faces
    return after
