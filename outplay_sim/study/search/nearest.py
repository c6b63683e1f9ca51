"""Finding the values that meet some goals with the smallest change, in few rounds.

Each round forecasts every figure from what was tried, and roughly tries what promises most. When
nothing does, those whose places are in doubt are measured again, closely and on other dice.
"""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from math import inf, isnan
from typing import Literal

import numpy as np

from outplay_sim.sampling.forecast import repeated
from outplay_sim.sampling.intervals import Estimate, z_score
from outplay_sim.study.search.forecast import Forecast, Likeness
from outplay_sim.study.search.goals import Goal
from outplay_sim.study.search.space import POOL, Floats, Point, Points, Space

# A figure for each goal; None where the values make no valid scenario.
Reading = Sequence[Estimate] | None
Care = Literal["rough", "close", "deciding"]
# Measures some points with this much care.
Gauge = Callable[[list[Point], Care], Sequence[Reading]]

_STEP = 0.05  # where the goals are missed, a step of change must come this many units nearer
# A round has so many families, whatever the workers, so that one seed gives one result.
_FAMILIES = 3
_ROUGH, _CLOSE = 10, 3  # points of one family in a round: they cost about as much as its batch
_RUNNER_UP = 0.1  # what a doubt about a runner-up matters, beside one about the nearest
_DRAWS = 64
_OPENINGS = 10  # about how long a search takes, beside its first round


class Search:
    """Runs at once, for the nearest `many`, and makes at most about `tries`.

    Unless `rough_first`, every measurement is close. It may be told what to try `first`.
    Points of one `family` share a batch, so each after the first counts as half a try.
    """

    def __init__(
        self,
        space: Space,
        goals: Sequence[Goal],
        gauge: Gauge,
        *,
        tries: int,
        many: int = 1,
        rough_first: bool = True,
        first: Iterable[Point] = (),
        family: Callable[[Point], Hashable] = lambda point: point,
    ) -> None:
        self._space, self._goals, self._gauge, self._family = space, goals, gauge, family
        self._tries_left, self._many = float(tries), many
        self._first_care: Care = "rough" if rough_first else "close"
        self._likeness = Likeness([axis.values for axis in space.axes])
        self._random = np.random.default_rng(0)
        self._draws = self._random.standard_normal((len(goals), _DRAWS, 1))
        self._close: set[Point] = set()
        self._invalid: set[Point] = set()
        self.tried: dict[Point, Sequence[Estimate]] = {}

        with repeated(_OPENINGS):
            self._read(list(first) or self._opening(), self._first_care)
        while not self.tried and (rest := self._untried()) and len(self._invalid) < POOL:
            self._read(rest[:_ROUGH], self._first_care)
        self._improve()

    @property
    def complete(self) -> bool:
        return len(self.tried) + len(self._invalid) == self._space.size

    def nearest(self) -> list[Point]:
        """All that were tried: first those that meet the goals, by the size of their change."""
        if not self.tried:
            return []
        points = list(self.tried)
        values = np.array([[each.value for each in found] for found in self.tried.values()])
        order = np.argsort(self._cost(np.array(points), values.T), kind="stable")
        return [points[at] for at in order]

    def met(self, point: Point) -> bool:
        both = zip(self._goals, self.tried[point], strict=True)
        return not any(goal.miss(found.value) for goal, found in both)

    def try_all(self) -> None:
        self._read(self._untried(), self._first_care)
        self._improve()

    def decide(self) -> None:
        """Measures the first few once more, with most care, if the dice may have misplaced them."""
        few = self.nearest()[:_FAMILIES]
        best, worst = np.quantile(self._costs(few, sure=()), (0.05, 0.95), axis=0)
        level = [point for point, end in zip(few, best, strict=True) if end < worst[0] - _STEP / 2]
        if len(level) > 1:
            self._read(level, "deciding")

    def _opening(self) -> list[Point]:
        """A few points, and more where they can share the same batches."""
        axes = len(self._space.axes)
        few = self._space.opening(2 if axes > 2 else 3)
        families = set(map(self._family, few))
        more = self._space.opening(max(12 // axes, 2))
        return few + [point for point in more if self._family(point) in families]

    def _improve(self) -> None:
        while self.tried and self._tries_left > 0 and len(self._invalid) <= POOL:
            if points := self._promising():
                self._read(points, self._first_care)
            elif points := self._doubtful():
                self._read(points, "close")
            else:
                break
        while self.tried and (nearest := self.nearest()[0]) not in self._close:
            self._read([nearest], "close")

    def _read(self, points: list[Point], care: Care) -> None:
        points = list(dict.fromkeys(points))
        self._tries_left -= (len(points) + len(set(map(self._family, points)))) / 2
        for point, found in zip(points, self._gauge(points, care) if points else (), strict=True):
            if found is None or any(isnan(each.value) for each in found):
                self._invalid.add(point)
                self.tried.pop(point, None)
            else:
                self.tried[point] = found
                if care != "rough":
                    self._close.add(point)

    def _untried(self, *parents: Point) -> list[Point]:
        """All that are left; or, of too many to list, some that are like these."""
        points = self._space.points or self._space.near(parents or [self._space.origin])
        return [p for p in dict.fromkeys(points) if p not in self.tried and p not in self._invalid]

    def _promising(self) -> list[Point]:
        """The untried points that are likeliest to be among the nearest, if any are likely to."""
        nearest, tried = self.nearest(), np.array(list(self.tried))
        bar = np.sort(self._costs(nearest, self._close))[:, : self._many][:, -1:]
        forecasts = [
            Forecast(
                self._likeness, tried, [found[at] for found in self.tried.values()], goal.style
            )
            for at, goal in enumerate(self._goals)
        ]

        def promise(points: list[Point]) -> dict[Point, float]:
            if not points:
                return {}
            array = np.array(points)
            values = (
                each.drawn(array, luck) for each, luck in zip(forecasts, self._draws, strict=True)
            )
            return dict(zip(points, _excess(bar, self._cost(array, values)), strict=True))

        gains = promise(self._untried(self._space.origin, *nearest[:4]))
        if not self._space.points:
            gains |= promise(self._untried(*_best_first(gains)[:8]))
        return self._round(gains, _STEP / (20 if self.met(nearest[0]) else 3), _ROUGH)

    def _doubtful(self) -> list[Point]:
        """The rough tries that may be on the wrong side of the first place, or of the last."""
        nearest = self.nearest()
        costs, stakes = self._costs(nearest, self._close), np.zeros(len(nearest))
        for places, weight in ((1, 1), (self._many, _RUNNER_UP)):
            within, beyond = costs[:, :places], costs[:, places:]
            falling = _excess(within, beyond.min(axis=1, keepdims=True, initial=inf))
            rising = _excess(within[:, -1:], beyond)
            stakes = np.maximum(stakes, weight * np.concatenate([falling, rising]))
        stakes[0] = inf  # it may have been lucky, and would then hide the true one
        gains = {p: stake for p, stake in zip(nearest, stakes, strict=True) if p not in self._close}
        return self._round(gains, _STEP / (7 if self.met(nearest[0]) else 1), _CLOSE)

    def _round(self, gains: Mapping[Point, float], least: float, each: int) -> list[Point]:
        """Of the points that promise over the `least`, the best of `each` of a few families."""
        chosen, sizes = [], Counter[Hashable]()
        for point in _best_first(gains)[: _FAMILIES * _ROUGH]:
            if gains[point] <= least:
                break
            family = self._family(point)
            if sizes[family] < each and (family in sizes or len(sizes) < _FAMILIES):
                sizes[family] += 1
                chosen.append(point)
        return chosen

    def _costs(self, points: list[Point], sure: Container[Point]) -> Floats:
        """What these may truly cost, in a row for each draw. The `sure` have no error."""
        value, low, high = np.array([self.tried[point] for point in points]).T[:, :, None]
        errors = (high - low) / 2 / z_score() * [point not in sure for point in points]
        luck = self._random.standard_normal((len(self._goals), _DRAWS, len(points)))
        return self._cost(np.array(points), value + errors * luck)

    def _cost(self, points: Points, values: Iterable[Floats]) -> Floats:
        miss = off_centre = np.zeros(len(points))
        for goal, value in zip(self._goals, values, strict=True):
            miss = miss + goal.miss(value)
            if goal.sign == "=":
                off_centre = off_centre + np.minimum(abs(value - goal.target) / goal.unit, 1)
        # Whatever meets the goals comes before whatever does not.
        failure = _STEP * (1 + self._space.largest_change)
        change = self._space.change(points) + off_centre / 10
        return np.asarray(miss + failure * (miss > 0) + _STEP * change)


def _excess(higher: Floats, lower: Floats) -> Floats:
    """By how much one cost exceeds another when it does, on average over the draws."""
    return np.asarray(np.maximum(higher - lower, 0).mean(axis=0))


def _best_first(gains: Mapping[Point, float]) -> list[Point]:
    return sorted(gains, key=lambda point: -gains[point])
