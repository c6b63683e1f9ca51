"""The document's own odds: rough at once, then sharper; and how the last edit moved them."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import hypot

from outplay_sim import api
from outplay_sim.base.model import Data, Scenario
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.named_rolls import RollsScenario
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present import cells
from outplay_sim.present.result import Result
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.sampling.sampler import Progress
from outplay_sim.scenario.bundled import STARTERS, bundled
from outplay_sim.study.effort import run_count
from outplay_sim.workbench.running.errand import FIRST, Errand

SEED = 1  # for a scenario that has none, so that only an edit moves a number
_ROUGH, _SHARP = 20_000, 1_000_000  # runs that are shown while the full count is played
_DOUBT = 1.6  # 95% margins; at 1, the dice alone would move some bar after most edits
_LEAST_SHOWN = 0.0005
# By table, the chance that is watched beside the forms, and what it is called there.
WATCHED = {
    "racers": ("win", "Chance of winning"),
    "sides": ("win", "By side"),
    "mission": ("chance", "The mission"),
    "party": ("death", "Chance of dying"),
    "odds": ("fail", "Chance of failing"),
}


@dataclass(frozen=True)
class Bar:
    label: str
    chance: Estimate
    side: str
    moved: float | None = None  # by the last edit, if by more than the dice could


class Sharpening:
    """One scenario's odds. `results` grows, each sharper than the last."""

    def __init__(
        self, scenario: Scenario, queue: ThreadPoolExecutor, changed: Callable[[], object]
    ) -> None:
        self.scenario = scenario
        self.results: list[Result] = []

        def work(progress: Progress) -> Result:
            for result in _results(played(scenario), progress):
                self.results.append(result)
                changed()
            return self.results[-1]

        self.errand = Errand("The odds", work, queue, changed)


class LiveOdds:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.run: Sharpening | None = None  # of the last text that had no mistakes
        self._runs: deque[Sharpening] = deque(maxlen=12)  # the newest last
        self._before: Result | None = None
        self._step = -1
        self._queue, self._changed = ThreadPoolExecutor(1), changed

    @property
    def result(self) -> Result | None:
        """The newest that there is, which may be from before an edit."""
        return next((run.results[-1] for run in reversed(self._runs) if run.results), None)

    @property
    def sharp(self) -> Result | None:
        return next((run.errand.result for run in reversed(self._runs) if run.errand.result), None)

    def follow(self, scenario: Scenario, step: int) -> None:
        """Plays `scenario`. The odds have moved from what they were before this step of Undo."""
        if self.run and self.run.scenario == scenario:
            return
        if self.run and type(self.run.scenario) is not type(scenario):
            self.forget()
        if step != self._step:
            self._before, self._step = self.result, step
        self.stop()
        known = (run for run in self._runs if run.errand.result and run.scenario == scenario)
        self.run = next(known, None) or Sharpening(scenario, self._queue, self._changed)
        kept = [run for run in self._runs if run.results and run is not self.run]
        self._runs = deque([*kept, self.run], self._runs.maxlen)

    def stop(self) -> None:
        if self.run:
            self.run.errand.stop()

    def forget(self) -> None:
        self.stop()
        self._runs.clear()
        self.run = self._before = None

    def bars(self) -> dict[str, list[Bar]]:
        """By the table that they are from."""
        before = _chances(self._before)
        groups: dict[str, list[Bar]] = {}
        for (name, label, side), now in _chances(self.result).items():
            moved = None
            if was := before.get((name, label, side)):
                change = now.value - was.value
                noise = _DOUBT * hypot(now.margin, was.margin)
                moved = change if abs(change) > max(noise, _LEAST_SHOWN) else None
            groups.setdefault(name, []).append(Bar(label, now, side, moved))
        return groups


def played(scenario: Scenario) -> Scenario:
    """An edition of Magi-Races has no racers, so it is tried on the first example."""
    if type(scenario) is RaceEdition:
        return api.load(bundled()[STARTERS["race"]], edition=scenario)
    return scenario


def seed(scenario: Scenario) -> int:
    return SEED if scenario.seed is None else scenario.seed


def _results(scenario: Scenario, progress: Progress) -> Iterator[Result]:
    """The last is just what the command gives."""
    if isinstance(scenario, RollsScenario):
        yield api.odds(scenario)
    elif not isinstance(scenario, RaceScenario | MissionScenario):
        yield api.odds(dice="1..3", edition=scenario)
    else:

        def play(runs: int | None) -> Result:
            options: Data = {"seed": seed(scenario), "progress": progress, "brief": bool(runs)}
            if isinstance(scenario, RaceScenario):
                return api.race(scenario, races=runs, **options)
            return api.mission(scenario, runs=runs, **options)

        # A rough stage would search for best play too, and that takes longer than the races.
        if not (isinstance(scenario, RaceScenario) and any(r.searching for r in scenario.field)):
            with FIRST:
                rough = play(min(_ROUGH, full := run_count(scenario, None)))
            yield rough
            if full > _SHARP:
                yield play(_SHARP)
        yield play(None)


def _chances(result: Result | None) -> dict[tuple[str, str, str], Estimate]:
    found: dict[tuple[str, str, str], Estimate] = {}
    for name, (column, _) in WATCHED.items():
        if result and (table := result.tables.get(name)):
            labels = cells.names(table, list(table.columns)[: table.keys])
            sides = table.data.get("side", [""] * len(labels))
            rows = zip(labels, sides, cells.estimates(table, column), strict=True)
            found |= {(name, label, side): chance for label, side, chance in rows}
    return found
