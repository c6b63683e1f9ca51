"""Playing a scenario to a precision, or several on the same dice to measure their differences."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, Unpack

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.bits.masks import Mask
from outplay_sim.games.game import Game, Measure
from outplay_sim.games.played import Played, game_of
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.sampling.sampler import Play, Sampler, Tally
from outplay_sim.sampling.streams import Key, Streams
from outplay_sim.study.counts import Cell, Pair, Study
from outplay_sim.study.effort import Budget, Effort
from outplay_sim.study.variants import alike, families, sittings

__all__ = ["Cell", "Effort", "Lab", "Pair", "Run", "Study", "against_first"]

# Plays a batch of a scenario on some dice, and counts what happened.
Count = Callable[[Any, Streams, int], Tally]


class Run(NamedTuple):
    """One scenario, played out."""

    tally: Tally
    runs: int
    settings: dict[str, Any]
    shortfall: list[str]  # a finding, if the runs were too few for the precision


class Lab:
    """One command's seed, workers and budget: by default, that of a study."""

    def __init__(
        self, scenario: Played, budget: Budget | None = None, /, **options: Unpack[Effort]
    ) -> None:
        runs, precision = options.pop("runs", None), options.pop("precision", None)
        self.scenario = scenario
        self.sampler = Sampler(scenario.seed, **options)  # type: ignore[misc]
        self.budget = budget or Budget.of_study(runs, precision)
        self.runs, self.margin = self.budget.first, self.budget.margin

    def settings(self, study: Study) -> dict[str, Any]:
        return game_of(self.scenario).settings(self.sampler.seed, study.runs)

    @cached_property
    def played(self) -> Any:
        """The scenario as it is played, such as with its `best` play found."""
        _check_size([game := game_of(self.scenario)], self.budget)
        return game.prepared([self.scenario], self.sampler)[0]

    def run(
        self,
        count: Count,
        watched: Callable[[Tally, int], Iterable[Estimate]],
    ) -> Run:
        """Adds up `count(scenario, dice, size)`, until all that is `watched` is precise."""
        game = game_of(self.scenario)
        tally: Tally = {}
        runs = 0

        def widest() -> float:
            return max((each.margin for each in watched(tally, runs)), default=0.0)

        plays, batch = [partial(count, self.played)], game.batch_size()
        for more, first in self.budget.rounds(widest, batch):
            for _, size, counts in self.sampler.batches(plays, more, batch, first=first):
                runs += size
                _add(tally, counts)
        counted = words.counted(runs, game.counted.removesuffix("s"))
        short = self.margin is not None and widest() > self.margin
        shortfall = [f"The precision that was asked takes more than {counted}."] * short
        return Run(tally, runs, game.settings(self.sampler.seed, runs), shortfall)

    def tallies(
        self, count: Count, scenarios: Sequence[Played], runs: int, key: Key
    ) -> list[Tally]:
        """What `count` adds up to in so many runs of each, which need no preparing."""
        tallies: list[Tally] = [{} for _ in scenarios]
        plays = [partial(count, each) for each in scenarios]
        batch = min((game_of(each).batch_size() for each in scenarios), default=runs)
        for at, _, counts in self.sampler.batches(plays, runs, batch, (key,)):
            _add(tallies[at], counts)
        return tallies

    def chances(
        self,
        scenarios: Sequence[Played],
        measure: Measure,
        *,
        key: Key = "final",
        runs: int | None = None,
    ) -> list[Estimate]:
        """One chance in each scenario: the simplest `study`."""
        cells = [Cell(at, measure) for at in range(len(scenarios))]
        study = self.study(scenarios, cells, key=key, runs=runs)
        return [study.chance(*cell) for cell in cells]

    def study(
        self,
        scenarios: Sequence[Played],
        cells: Iterable[Cell] = (),
        pairs: Iterable[Pair] = (),
        *,
        key: Key = "final",
        runs: int | None = None,
        shared_dice: bool = True,
        pilot: Study | None = None,
    ) -> Study:
        """Measures the cells and pairs, to the lab's precision unless `runs` are given.

        Each `key` has dice of its own. A short `pilot` study foretells how many runs it takes.
        """
        games, gained = list(map(game_of, scenarios)), dict.fromkeys(pairs, 0)
        cells = dict.fromkeys((*cells, *(cell for pair in gained for cell in pair)))
        known = ((cell, games[cell.at].settled(cell.measure)) for cell in cells)
        like = alike(games, gained if shared_dice else ())
        study = Study(like, {cell: fact for cell, fact in known if fact is not None}, gained)
        wanted: dict[int, dict[Measure, None]] = {at: {} for at in like}
        for cell in cells:
            wanted[like[cell.at]][cell.measure] = None

        played, budget = list(wanted), Budget.exactly(runs) if runs else self.budget
        budget = budget.after(pilot.runs, pilot.widest()) if pilot else budget
        _check_size([games[at] for at in played], budget)
        prepared = games[0].prepared([scenarios[at] for at in played], self.sampler)
        ready = dict(zip(played, map(game_of, prepared), strict=True))
        kin = families(ready) if shared_dice else [[at] for at in ready]
        batch = min(game.batch_size() for game in ready.values())
        room = min(game.room() for game in ready.values())

        def play(part: list[int]) -> Play[list[dict[Measure, Mask]]]:
            own = [ready[at] for at in part]
            return partial(own[0].marks_together, own, [list(wanted[at]) for at in part])

        for more, first in budget.rounds(study.widest, batch):
            parts = sittings(kin, min(more, batch), room, self.sampler.hands())
            plays, sizes = list(map(play, parts)), list(map(len, parts))
            batches = self.sampler.batches(plays, more, batch, (key,), first, shared_dice, sizes)
            study.add(
                [at for part in parts for at in part],
                (
                    (at, size, marks)
                    for index, size, found in batches
                    for at, marks in zip(parts[index], found, strict=True)
                ),
            )
        return study


def against_first(scenarios: Sequence[Played], measure: Measure) -> list[Pair]:
    return [(Cell(0, measure), Cell(at, measure)) for at in range(1, len(scenarios))]


def _add(tally: Tally, counts: Tally) -> None:
    tally |= {name: tally.get(name, 0) + more for name, more in counts.items()}


def _check_size(games: Sequence[Game[Any]], budget: Budget) -> None:
    runs = budget.most if budget.step else budget.first
    if (turns := runs * sum(game.turns() for game in games)) > limits.TURNS:
        each = f" of each of {len(games):,} variants" * (len(games) > 1)
        raise InputError(
            f"{runs:,} {games[0].counted}{each} come to {turns:,} turns; at most "
            f"{limits.TURNS:,} are allowed. Ask for fewer, or for less precision."
        )
