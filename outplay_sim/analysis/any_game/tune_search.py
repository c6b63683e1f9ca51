"""The search behind `tune`: for all the goals at once and, if that fails, for each alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from outplay_sim.analysis.any_game.tune_figures import Figures
from outplay_sim.analysis.any_game.tune_values import Varied
from outplay_sim.base.errors import InputError
from outplay_sim.study.search.goals import Goal
from outplay_sim.study.search.nearest import Care, Reading, Search
from outplay_sim.study.search.space import Point

SHOWN = 4  # the nearest, and its runners-up
# The most tries: so many, and so many more for each value. A slow try searches for best play.
_TRIES, _SLOW_TRIES = (40, 20), (10, 4)


class Tuning:
    def __init__(self, varied: Varied[Any], figures: Figures, goals: Sequence[Goal]) -> None:
        self._varied, self._figures, self._goals = varied, figures, goals
        self._names = [goal.name for goal in goals]
        self._readings: dict[tuple[Point, Care], Reading] = {}
        self._slow = slow = figures.slow(self._names)
        fixed, each = _SLOW_TRIES if slow else _TRIES
        tries = fixed + each * len(varied.space.axes)
        figures.steps.begun, figures.steps.expected = 0, min(tries // 2, varied.space.size) + SHOWN
        if slow and (lab := figures.lab or figures.auditor.lab):
            lab.sampler.announce("Each try finds best play afresh, so this may take some minutes.")

        search = self._search(range(len(goals)), tries, many=1 if slow else SHOWN)
        if not search.tried:
            raise InputError(
                "none of these values makes a scenario in which the goals can be measured"
            )
        if varied.space.size <= tries and not search.met(search.nearest()[0]):
            search.try_all()  # so that "out of reach" is known, not guessed
        if not slow:
            search.decide()
        self.shown = list(islice(self._distinct(search), SHOWN))
        self.complete = search.complete
        # For each goal, the values that come nearest to it, whatever becomes of the others.
        self.alone = [self.shown[0]] * len(goals)
        if len(goals) > 1 and not search.met(self.shown[0]):
            more = len(search.tried) + tries // (2 * len(goals))
            searches = (self._search([at], more, first=search.tried) for at in range(len(goals)))
            self.alone = [each.nearest()[0] for each in searches]
        figures.steps.expected = 0  # all that is left is planned at once
        self.tried = {point: found for (point, _), found in self._readings.items() if found}

    def _search(
        self, goals: Sequence[int], tries: int, many: int = 1, first: Iterable[Point] = ()
    ) -> Search:
        return Search(
            self._varied.space,
            [self._goals[at] for at in goals],
            partial(self._gauge, goals),
            tries=tries,
            many=many,
            rough_first=self._figures.sampled(self._names) and not self._slow,
            first=first,
            family=lambda point: self._figures.family(self._varied.scenario(point), self._names),
        )

    def _distinct(self, search: Search) -> Iterator[Point]:
        """The nearest first, less any that only adds to changes which already meet the goals."""
        enough: list[dict[str, Any]] = []
        for point in search.nearest():
            changes = self._varied.changes(point)
            if not any(each.items() <= changes.items() for each in enough):
                enough += [changes] if changes and search.met(point) else []
                yield point

    def _gauge(self, goals: Sequence[int], points: list[Point], care: Care) -> list[Reading]:
        new = [point for point in points if (point, care) not in self._readings]
        self._figures.steps.begun += len(new)
        found = self._figures.read([*map(self._varied.scenario, new)], self._names, care)
        self._readings |= {(point, care): each for point, each in zip(new, found, strict=True)}
        readings = (self._readings[point, care] for point in points)
        return [each and [each[at] for at in goals] for each in readings]
