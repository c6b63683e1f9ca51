"""What is known before a die is rolled: truths that may be open, and numbers within bounds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from outplay_sim.base import limits
from outplay_sim.games.outplay.roll import worths, wounded
from outplay_sim.games.outplay.rules import OutplayRules

Known = bool | None  # None if the dice decide


def every(known: Iterable[Known]) -> Known:
    answers = set(known)
    return False if False in answers else None if None in answers else True


def opposite(known: Known) -> Known:
    return None if known is None else not known


class Bounds(NamedTuple):
    least: int
    most: int


def joined(bounds: list[Bounds]) -> Bounds:
    return Bounds(min(each.least for each in bounds), max(each.most for each in bounds))


@lru_cache(maxsize=1024)
def successes_by_wounds(
    pools: frozenset[tuple[int, int]], bonus: Bounds, helpers: int, magic: bool, rules: OutplayRules
) -> list[Bounds]:
    """At each number of Wounds short of death, on any of the `pools`: a Low CN, and its dice."""

    def at(wounds: int, cn: int, dice: int) -> Bounds:
        fewest, worst = map(int, wounded(dice, bonus.least, wounds, rules))
        most, best = fewest, int(wounded(dice, bonus.most, wounds, rules)[1])
        if magic:  # may add dice, and keep Wounds from counting
            most, best = dice + limits.MODIFIER, bonus.most
        die = _die(cn, worst, best, rules)
        return Bounds(die.least * fewest, die.most * (most + helpers))

    return [joined([at(wounds, *pool) for pool in pools]) for wounds in range(rules.death)]


@lru_cache(maxsize=4096)
def _die(cn: int, worst: int, best: int, rules: OutplayRules) -> Bounds:
    """What one die can be worth, at any modifier from the worst to the best."""
    low, high = (max(-rules.die, min(each, rules.die)) for each in (worst, best))
    values = {value for each in range(low, high + 1) for value in worths(cn, each, rules)}
    return Bounds(min(values), max(values))
