"""The values that `tune` varies, and the scenario that each combination of them makes."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, Generic

from outplay_sim.analysis.races.recast import behind, recast
from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import S
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import STATS
from outplay_sim.scenario.overrides import overridden
from outplay_sim.scenario.path_words import path_in_words, value_in_words
from outplay_sim.scenario.paths import clash, resolve, value_at
from outplay_sim.study.axes import Vary, axes
from outplay_sim.study.search.space import Axis, Point, Space, is_number


class Varied(Generic[S]):
    def __init__(self, base: S, vary: Vary) -> None:
        given = axes(base, vary, limits.TUNED_VALUES)
        self.base = base
        self.was = {path: value_at(base, path) for path in given}
        for one, other in combinations(given, 2):
            if any(clash(base, a, b) for a in self._behind(one) for b in self._behind(other)):
                raise InputError(f"{one} and {other} change the same value; vary just one of them")
        self.space = Space([self._axis(path, given) for path in given])
        self._made: dict[Point, S | None] = {}

    def values(self, point: Point) -> dict[str, Any]:
        places = zip(self.was, self.space.axes, point, strict=True)
        return {path: axis.values[at] for path, axis, at in places}

    def changes(self, point: Point) -> dict[str, Any]:
        return {path: new for path, new in self.values(point).items() if new != self.was[path]}

    def scenario(self, point: Point) -> S | None:
        """None if the values do not go together."""
        if point not in self._made:
            try:
                self._made[point] = self._with(self.changes(point))
            except InputError:
                self._made[point] = None
        return self._made[point]

    def in_words(self, point: Point) -> list[str]:
        """Ada's Primary: 12 → 14."""
        return [
            f"{path_in_words(self.base, path)}: "
            + ("" if self.was[path] is None else f"{value_in_words(self.was[path])} ")
            + f"→ {value_in_words(new)}"
            for path, new in self.changes(point).items()
        ]

    def _with(self, values: Mapping[str, Any]) -> S:
        """Unlike --set, a racer's number changes behind its machine."""
        stats = {path: stat for path in values if (stat := _stat(self.base, path))}
        made = overridden(self.base, {path: values[path] for path in values if path not in stats})
        if not (stats and isinstance(made, RaceScenario)):
            return made
        changed: dict[str, dict[str, int]] = {}
        for path, stat in stats.items():
            for racer in _racers(made, path):
                changed.setdefault(racer.name, {})[stat] = values[path]
        return recast(made, changed)  # type: ignore[return-value]

    def _behind(self, path: str) -> list[str]:
        """The paths that really change with this one."""
        race = self.base
        if not ((stat := _stat(race, path)) and isinstance(race, RaceScenario)):
            return [path]
        keys = ((racer, behind(race, racer, stat)) for racer in _racers(race, path))
        return [f"one.{r.name}.{f'aptitudes.{key}' if key else stat}" for r, key in keys]

    def _axis(self, path: str, given: dict[str, list[Any]]) -> Axis:
        values = list(dict.fromkeys(self._spelled(path, value, given) for value in given[path]))
        values = sorted(filter(is_number, values)) + [v for v in values if not is_number(v)]
        was, race = self.was[path], self.base
        if was is None and len(resolve(race, path).locations) == 1:
            values.append(None)  # a key that is left out may stay so
        elif was is None and (stat := _stat(race, path)) and isinstance(race, RaceScenario):
            each = [Axis.around(values, getattr(r, stat)).steps for r in _racers(race, path)]
            return Axis(values, [sum(steps) / len(each) for steps in zip(*each, strict=True)])
        return Axis.around(values, was)

    def _spelled(self, path: str, value: Any, given: dict[str, list[Any]]) -> Any:
        """The value as the scenario holds it. One that goes with none of the others is refused."""
        others = [{p: v[end]} for p, v in given.items() if p != path for end in (0, -1)]
        errors = []
        for other in [{}, *others]:
            try:
                made = overridden(self.base, {**other, path: value})
            except InputError as error:
                errors.append(error)
                continue
            if is_number(value):
                return value
            if isinstance(held := value_at(made, path), list | tuple | dict):
                raise InputError(f"{path}: {words.shown(held)} cannot be varied; use --set")
            return held
        raise errors[0]


def _stat(scenario: Any, path: str) -> str | None:
    """Which of a racer's three numbers a path is for, if any."""
    table, *rest = resolve(scenario, path).locations[0]
    return str(rest[1]) if table == "racers" and len(rest) == 2 and rest[1] in STATS else None


def _racers(race: RaceScenario, path: str) -> list[Racer]:
    place = resolve(race, path)
    entries = {location[1] for location in place.locations}
    return [r for r in race.field if r.entry in entries and place.copy in (None, r.name)]
