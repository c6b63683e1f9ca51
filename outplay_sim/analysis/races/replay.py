"""What happened in one race of a run?"""

from functools import partial
from typing import Any

import pandas as pd

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.bits.masks import holds, unpack
from outplay_sim.games.game import Measure
from outplay_sim.games.played import game_of
from outplay_sim.games.race import engine
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.story import Story
from outplay_sim.games.race.terms import POSITION_NAMES
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines
from outplay_sim.sampling.sampler import Sampler, locate
from outplay_sim.sampling.streams import Streams
from outplay_sim.study.effort import run_count

_CRASHED = -1
_SCALE = {_CRASHED: "Crashed", **dict(enumerate(POSITION_NAMES))}


def replay_race(
    scenario: RaceScenario,
    number: int | None,
    wins: str | None,
    crashes: str | None,
    races: int | str | None,
    sampler: Sampler,
) -> Result:
    total = run_count(scenario, races)
    if sum(choice is not None for choice in (number, wins, crashes)) > 1:
        raise InputError("choose the race in one way: by its number, or by who wins or crashes")
    asked, (scenario,) = game_of(scenario), game_of(scenario).prepared([scenario], sampler)
    for name, what in ((wins, "win"), (crashes, "crash")):
        if name is not None:
            number = _first(scenario, Measure(scenario.racer(name).name, what), sampler, total)
    number = limits.within("the race's number", 1 if number is None else number, 1, total)

    batch, size, index = locate(number, total, engine.batch_size(scenario))
    story = Story()
    ending = engine.play_again(scenario, Streams(sampler.seed).of(batch), size, index, story)
    places = {
        racer.name: None if holds(ending.crashed, 0, row) else ending.place.value(0, row) + 1
        for row, racer in enumerate(scenario.field)
    }
    winner = next((name for name, place in places.items() if place == 1), None)
    return Result(
        title=scenario.heading(f"race {number:,}"),
        settings={**asked.settings(sampler.seed, total), "number": number},
        story=[*story.lines, f"  {winner} wins." if winner else "  Everyone has crashed."],
        tables={"places": _places(places, story), "standings": _standings(places, story)},
        charts={
            "positions": Lines(
                title="Positions after each leg",
                table="standings",
                x="after",
                y=("level",),
                by=("name",),
                y_names=_SCALE,
            )
        },
        extras=("standings",),
    )


def _first(scenario: RaceScenario, measure: Measure, sampler: Sampler, races: int) -> int:
    marks = partial(_marked, scenario, measure)
    if number := sampler.first(marks, races, engine.batch_size(scenario)):
        return number
    where = f"any of {words.counted(races, 'race')} with seed {sampler.seed}"
    raise InputError(f"{measure.name} does not {measure.what} in {where}")


def _marked(scenario: RaceScenario, measure: Measure, dice: Streams, size: int) -> Any:
    return unpack(game_of(scenario).marks([measure], dice, size)[measure], size)


def _level(position: int | None) -> int:
    return _CRASHED if position is None else position


def _places(places: dict[str, int | None], story: Story) -> Table:
    last = story.positions[-1]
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


def _standings(places: dict[str, int | None], story: Story) -> Table:
    scenario = story.race.scenario
    names = scenario.leg_names()
    stages = {scenario.from_leg - 1: "Start" if scenario.from_leg == 1 else "Now"}
    stages |= {leg: names[leg - 1] for leg in scenario.legs_to_play}
    rows = [
        {
            "name": name,
            "leg": leg,
            "after": after,
            "position": _SCALE[_level(now[name])],
            "level": _level(now[name]),
        }
        for name in places
        for (leg, after), now in zip(stages.items(), story.positions, strict=True)
    ]
    columns = {
        "name": Column("Racer"),
        "after": Column("After"),
        "position": Column("Position"),
    }
    return Table("Standings", pd.DataFrame(rows), columns, keys=2, grid=True)
