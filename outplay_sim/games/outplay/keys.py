"""The keys that describe a roll, in any Outplay file."""

from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator

from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError, Location, Mistake
from outplay_sim.base.model import Mistakes, one_of
from outplay_sim.games.outplay.roll import Direction
from outplay_sim.games.outplay.rules import OutplayRules


def any_whole(value: object) -> int:
    """For a number whose range depends on the rules, and so is checked beside them."""
    with suppress(ValueError):
        return limits.within("", float(value) if isinstance(value, str) else value, -(10**9), 10**9)
    raise InputError(f"must be a small whole number, not {words.shown(value)}")


def _without_d(value: object) -> object:
    """2d, or 2d6 as the book has it. The rules say which die is really thrown."""
    return ranges.without_d(value) if isinstance(value, str) else value


Ruled = Annotated[int, BeforeValidator(any_whole)]
LowOrHigh = Annotated[Direction, one_of("direction", Direction)]
WITH_D = BeforeValidator(_without_d)
DIRECTION_MEANS = {"low": "physical", "high": "magical or mental"}


def outside(where: Location, value: int, low: int, high: int, more: str = "") -> Mistakes:
    if low <= high and not low <= value <= high:
        yield Mistake(where, f"must be from {low} to {high}{more}, not {value}")


def wrong_cn(where: Location, cn: int, rules: OutplayRules, more: str = "") -> Mistakes:
    return outside((*where, "cn"), cn, rules.lowest_cn, rules.highest_cn, more)


def wrong_wounds(where: Location, wounds: int, rules: OutplayRules) -> Mistakes:
    """Whoever rolls is still alive."""
    return outside((*where, "wounds"), wounds, 0, rules.death - 1)
