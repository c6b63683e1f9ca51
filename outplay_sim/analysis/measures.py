"""The yes-or-no results of a race or mission, by which scenarios are compared. Workers run this."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from outplay_sim.bulk.masks import Mask, anyone, pack
from outplay_sim.magi import engine as races
from outplay_sim.magi.racers import Racer
from outplay_sim.magi.scenario import RaceScenario
from outplay_sim.outplay import engine as missions
from outplay_sim.outplay.scenario import MissionScenario
from outplay_sim.sampling.streams import Key, Streams

# The kinds of scenario that are played out.
Played = RaceScenario | MissionScenario
PLAYED: tuple[type[Played], ...] = (RaceScenario, MissionScenario)

SIDES = {"player": "Players", "gmc": "GMCs"}
_DOING = {
    "win": "winning",
    "podium": "a podium",
    "crash": "crashing",
    "completed": "completing the mission",
    "any_death": "a death",
    "wipe": "a wipe",
    "death": "dying",
}


class Measure(NamedTuple):
    name: str
    what: str
    of: Literal["one", "all"] = "one"  # a racer or character, or a whole side or party

    def __str__(self) -> str:
        return f"{self.name}: {self.what.replace('_', ' ')}"

    @property
    def phrase(self) -> str:
        """Ada's chance of winning; the players' chance of winning."""
        group = {"Players": "the players'", "GMCs": "the GMCs'", "Party": "the party's"}
        whose = group[self.name] if self.of == "all" else f"{self.name}'s"
        return f"{whose} chance of {_DOING[self.what]}"


PLAYERS_WIN, GMCS_WIN = (Measure(name, "win", "all") for name in SIDES.values())
_PARTY = [Measure("Party", what, "all") for what in ("completed", "any_death", "wipe")]


def side_names(field: Sequence[Racer]) -> list[str]:
    return [SIDES[racer.side].removesuffix("s") for racer in field]


def measures(scenario: Played) -> list[Measure]:
    """All that can be measured, the one that says most about the whole scenario first."""
    if isinstance(scenario, MissionScenario):
        return _PARTY + [Measure(name, "death") for name in scenario.character_names]
    field = scenario.field
    racers = [Measure(racer.name, what) for what in ("win", "podium", "crash") for racer in field]
    return [PLAYERS_WIN, GMCS_WIN] * (len({racer.side for racer in field}) == 2) + racers


def batch_size(scenario: Played) -> int:
    if isinstance(scenario, MissionScenario):
        return missions.batch_size(scenario)
    return races.batch_size(scenario)


def marks(
    scenario: Played,
    wanted: Sequence[Measure],
    streams: Streams,
    size: int,
    key: tuple[Key, ...] = (),
) -> dict[Measure, Mask]:
    """Plays a batch, and marks the runs in which each wanted thing happens."""
    if isinstance(scenario, MissionScenario):
        ending = missions.play(scenario, streams.of(*key), size)
        dead = dict(zip(scenario.character_names, ending.dead, strict=True))
        return {m: pack(dead[m.name] if m.of == "one" else getattr(ending, m.what)) for m in wanted}

    finish, field = races.play(scenario, streams.of(*key), size), scenario.field
    happens = {"win": finish.in_first(1), "podium": finish.in_first(3), "crash": finish.crashed}
    names = {"one": [racer.name for racer in field], "all": [SIDES[racer.side] for racer in field]}
    return {m: anyone(happens[m.what][[name == m.name for name in names[m.of]]]) for m in wanted}
