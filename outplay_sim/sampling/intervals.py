"""Counts turned into estimates with intervals."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

LEVEL = 0.95


class Estimate(NamedTuple):
    """A sampled value and its interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The farther end's distance from the value."""
        return max(self.high - self.value, self.value - self.low)

    def less(self, known: float) -> "Estimate":
        """How far it is above a value that is known exactly."""
        return Estimate(self.value - known, self.low - known, self.high - known)

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


UNKNOWN = Estimate(nan, nan, nan)  # of what was never seen


def exactly(value: float) -> Estimate:
    """What the rules settle is no sample, so its interval has no width."""
    return Estimate(float(value), float(value), float(value))


@cache
def z_score(comparisons: int = 1) -> float:
    """Standard errors to either side, so that all of `comparisons` intervals hold at once."""
    return NormalDist().inv_cdf(1 - (1 - LEVEL) / (2 * max(comparisons, 1)))


def proportion(hits: int, runs: int, comparisons: int = 1) -> Estimate:
    """Wilson's interval with a continuity correction, which keeps its level for rare events."""
    hits, z = int(hits), z_score(comparisons)

    def end(count: float, side: int) -> float:
        spread = z * sqrt(count * (runs - count) / runs + z * z / 4)
        return (count + z * z / 2 + side * spread) / (runs + z * z)

    low = end(hits - 0.5, -1) if hits > 0 else 0.0
    high = end(hits + 0.5, +1) if hits < runs else 1.0
    return Estimate(hits / runs, low, high)


def paired(gained: int, lost: int, runs: int, comparisons: int = 1) -> Estimate:
    """The change in a chance, from the paired runs in which only one of the two had the event.

    The interval joins those of the two shares by Zou and Donner's method, which keeps their level.
    """
    up, down = proportion(gained, runs, comparisons), proportion(lost, runs, comparisons)
    # No run is both gained and lost, so the two shares pull against each other.
    rest = (1 - up.value) * (1 - down.value)
    pull = sqrt(up.value * down.value / rest) if rest else 0.0

    def reach(one: float, other: float) -> float:
        return sqrt(one**2 + other**2 + 2 * pull * one * other)

    change = (int(gained) - int(lost)) / runs
    low = change - reach(up.value - up.low, down.high - down.value)
    high = change + reach(up.high - up.value, down.value - down.low)
    return Estimate(change, max(low, -1.0), min(high, 1.0))


def ratio(top: Sequence[float], bottom: Sequence[float], both: float) -> Estimate:
    """The share of tries that work, when a run holds many tries that are not independent.

    `top` and `bottom` are the sum and the sum of squares, over runs, of the number that worked and
    the number tried; `both` is the sum of their products.
    """
    value = top[0] / bottom[0]
    scatter = max(top[1] - 2 * value * both + value**2 * bottom[1], 0.0)
    spread = z_score() * sqrt(scatter) / bottom[0]
    # With few tries the scatter says little, so it is never tighter than independent tries give.
    plain = proportion(int(top[0]), int(bottom[0]))
    low, high = min(value - spread, plain.low), max(value + spread, plain.high)
    return Estimate(float(value), float(max(low, 0)), float(min(high, 1)))


def clearly_most(figures: Mapping[str, Estimate]) -> str | None:
    """The one that is surely above all the others, if there are others."""
    top, *rest = sorted(figures, key=lambda name: -figures[name].value) or [""]
    return top if rest and all(figures[top].low > figures[each].high for each in rest) else None


def runs_for(precision: float) -> int:
    """Enough runs for the interval of any chance to be within `precision` of it."""
    return ceil((z_score() / 2 / precision) ** 2 + 1 / precision)


def mean(total: float, squares: float, runs: int, most: float) -> Estimate:
    """The mean of a number from 0 to `most`, given its sum and the sum of its squares.

    Each end supposes that unseen runs lie at that extreme, so that it holds for rare events. For
    a number that is only ever 0 or `most`, this is the interval of `proportion`.
    """
    value = float(total) / runs
    variance, z2 = max(float(squares) / runs - value**2, 0.0), z_score() ** 2

    def reach(room: float) -> float:
        """How far the mean may lie toward an extreme that is `room` away."""
        step = most / runs / 2  # the continuity correction
        if room <= step:
            return room
        scatter = (1 - step / room) * (variance + step * room)
        room -= step
        lean = z2 * (room - scatter / room) / 2
        return step + (lean + sqrt(lean**2 + (runs + z2) * z2 * scatter)) / (runs + z2)

    return Estimate(value, max(value - reach(value), 0.0), min(value + reach(most - value), most))
