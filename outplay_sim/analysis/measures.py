"""The yes-or-no results of a race or mission, by which scenarios are compared. Workers run this."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from outplay_sim.bulk.masks import Mask, anyone
from outplay_sim.magi import engine
from outplay_sim.magi.scenario import RaceScenario
from outplay_sim.model import Scenario
from outplay_sim.sampling.streams import Key, Streams

# The kinds of scenario that are played out.
PLAYED = (RaceScenario,)

SIDES = {"player": "Players", "gmc": "GMCs"}


class Measure(NamedTuple):
    name: str
    what: str
    of: Literal["one", "all"] = "one"  # a racer or character, or a whole side or party

    def __str__(self) -> str:
        return f"{self.name} {self.what}"


PLAYERS_WIN = Measure(SIDES["player"], "win", "all")


def measures(scenario: Scenario) -> list[Measure]:
    """All that can be measured, the one that says most about the whole scenario first."""
    assert isinstance(scenario, RaceScenario)
    field = scenario.field
    sides = [Measure(name, "win", "all") for name in SIDES.values()]
    racers = [Measure(racer.name, what) for what in ("win", "podium", "crash") for racer in field]
    return sides * (len({racer.side for racer in field}) == 2) + racers


def batch_size(scenario: Scenario) -> int:
    assert isinstance(scenario, RaceScenario)
    return engine.batch_size(scenario)


def marks(
    scenario: Scenario,
    wanted: Sequence[Measure],
    streams: Streams,
    size: int,
    key: tuple[Key, ...] = (),
) -> dict[Measure, Mask]:
    """Plays a batch, and marks the runs in which each wanted thing happens."""
    assert isinstance(scenario, RaceScenario)
    finish = engine.play(scenario, streams.of(*key), size)
    happens = {"win": finish.in_first(1), "podium": finish.in_first(3), "crash": finish.crashed}
    field = scenario.field
    rows = {racer.name: row for row, racer in enumerate(field)}

    def mark(measure: Measure) -> Mask:
        if measure.of == "one":
            return happens[measure.what][rows[measure.name]].copy()
        return anyone(happens["win"][[SIDES[racer.side] == measure.name for racer in field]])

    return {measure: mark(measure) for measure in wanted}
