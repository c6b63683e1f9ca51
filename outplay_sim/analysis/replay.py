"""What happened in one race or mission of a run?"""

from functools import partial
from typing import Unpack

import numpy as np
import pandas as pd

from outplay_sim import limits, words
from outplay_sim.analysis.charts import Lines
from outplay_sim.analysis.measures import PLAYED, Measure, marks
from outplay_sim.analysis.mission_replay import replay_mission
from outplay_sim.analysis.race import race_count
from outplay_sim.analysis.result import Column, Result, Table
from outplay_sim.analysis.settings import settings_of
from outplay_sim.bulk.masks import holds, unpack
from outplay_sim.errors import InputError
from outplay_sim.magi import engine
from outplay_sim.magi.commentary import POSITION_NAMES, Commentary
from outplay_sim.magi.scenario import RaceScenario
from outplay_sim.sampling.sampler import Sampler, Sampling, locate
from outplay_sim.sampling.streams import Streams
from outplay_sim.scenario.read import Source, load_as

_CRASHED = -1
_SCALE = {_CRASHED: "Crashed", **POSITION_NAMES}


def replay(
    scenario: Source,
    *,
    number: int | None = None,
    runs: int | str | None = None,
    wins: str | None = None,
    crashes: str | None = None,
    dies: str | None = None,
    completed: bool | None = None,
    wipe: bool = False,
    **sampling: Unpack[Sampling],
) -> Result:
    """One race or mission of the run with this seed and count, told in the result's `story`.

    It is the one with this `number` (by default 1). Or it is the first race in which a named racer
    `wins` or `crashes`; or the first mission in which someone `dies`, that is `completed` or not,
    or that is a `wipe`.
    """
    played = load_as(PLAYED, scenario)
    if isinstance(played, RaceScenario):
        if dies is not None or completed is not None or wipe:
            raise InputError("a race is found by who wins or crashes, not by how a mission ends")
        return _replay_race(played, number, wins, crashes, runs, Sampler(played.seed, **sampling))
    if wins is not None or crashes is not None:
        raise InputError("a mission is found by how it ends, not by who wins or crashes")
    return replay_mission(
        played, number=number, runs=runs, completed=completed, dies=dies, wipe=wipe, **sampling
    )


def _replay_race(
    scenario: RaceScenario,
    number: int | None,
    wins: str | None,
    crashes: str | None,
    races: int | str | None,
    sampler: Sampler,
) -> Result:
    total = race_count(scenario, races)
    if sum(choice is not None for choice in (number, wins, crashes)) > 1:
        raise InputError("choose the race in one way: by its number, or by who wins or crashes")
    for name, what in ((wins, "win"), (crashes, "crash")):
        if name is not None:
            number = _first(scenario, Measure(scenario.racer(name).name, what), sampler, total)
    number = limits.within("the race's number", 1 if number is None else number, 1, total)

    batch, size, index = locate(number, total, engine.batch_size(scenario))
    commentary = Commentary(index)
    finish = engine.play(scenario, Streams(sampler.seed).of(batch), size, commentary)
    places = {
        racer.name: None
        if holds(finish.crashed, index, row)
        else finish.place.value(index, row) + 1
        for row, racer in enumerate(scenario.field)
    }
    winner = next((name for name, place in places.items() if place == 1), None)
    return Result(
        title=f"{scenario.title or 'Magi-Race'}: race {number:,}",
        settings={**settings_of(scenario, sampler.seed, total), "number": number},
        story=[*commentary.lines, f"  {winner} wins." if winner else "  Everyone has crashed."],
        tables={"places": _places(places, commentary), "standings": _standings(places, commentary)},
        charts={
            "positions": Lines(
                title="Positions after each leg",
                table="standings",
                x="leg",
                y=("level",),
                by=("name",),
                y_names=_SCALE,
            )
        },
        extras=("standings",),
    )


def _first(scenario: RaceScenario, measure: Measure, sampler: Sampler, races: int) -> int:
    play, before = partial(marks, scenario, [measure]), 0
    for _, size, found in sampler.batches([play], races, engine.batch_size(scenario)):
        if (indices := np.flatnonzero(unpack(found[measure], size))).size:
            return before + int(indices[0]) + 1
        before += size
    where = f"any of {words.counted(races, 'race')} with seed {sampler.seed}"
    raise InputError(f"{measure.name} does not {measure.what} in {where}")


def _level(position: int | None) -> int:
    return _CRASHED if position is None else position


def _places(places: dict[str, int | None], commentary: Commentary) -> Table:
    last = commentary.standings[-1]
    rows = [
        {"place": place, "name": name, "position": _SCALE[_level(last[name])]}
        for name, place in sorted(places.items(), key=lambda each: each[1] or len(places) + 1)
    ]
    columns = {
        "place": Column("Place", "whole"),
        "name": Column("Racer"),
        "position": Column("Position"),
    }
    return Table("Places", pd.DataFrame(rows).astype({"place": "Int64"}), columns, keys=2)


def _standings(places: dict[str, int | None], commentary: Commentary) -> Table:
    rows = [
        {
            "name": name,
            "leg": leg,
            "position": _SCALE[_level(now[name])],
            "level": _level(now[name]),
        }
        for name in places
        for leg, now in enumerate(commentary.standings)
    ]
    columns = {
        "name": Column("Racer"),
        "leg": Column("Leg", "whole"),
        "position": Column("Position"),
    }
    note = "Leg 0 is the Start."
    return Table("Standings", pd.DataFrame(rows), columns, keys=2, grid=True, note=note)
