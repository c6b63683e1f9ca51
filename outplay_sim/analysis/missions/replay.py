"""What happened on one run of a mission?"""

from functools import partial
from typing import Unpack

import numpy as np
import pandas as pd

from outplay_sim.analysis.missions.tables import scene_label
from outplay_sim.analysis.rolls.naming import KEYS, spoken
from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.outplay.mission.engine import Ending, play
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.story import Story
from outplay_sim.games.outplay.roll import Runs
from outplay_sim.games.played import game_of
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines
from outplay_sim.sampling.sampler import Sampler, Sampling, locate
from outplay_sim.sampling.streams import Streams
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.effort import run_count

_SCENE = {"scene": Column("Scene", "whole")}
_ROLLS = _SCENE | {
    "character": Column("Character"),
    "action": Column("Action"),
    "cn": KEYS["cn"],
    "direction": KEYS["direction"],
    "faces": Column("Dice"),
    "modifier": KEYS["bonus"],
    "successes": Column("Successes", "whole"),
}
_WOUNDS = {"label": Column("Scene"), "character": Column("Character")}


def replay_mission(
    scenario: Source,
    *,
    number: int | None = None,
    runs: int | str | None = None,
    completed: bool | None = None,
    dies: str | None = None,
    wipe: bool = False,
    **sampling: Unpack[Sampling],
) -> Result:
    """Tells one of the runs that `mission` plays with the same seed and `runs`.

    Choose it by `number`, counted from 1. Or find the first that is `completed` (or, if False,
    is not), in which the character named by `dies` (or "anyone") dies, and that is a `wipe`.
    """
    loaded = load_as(MissionScenario, scenario)
    total, size = run_count(loaded, runs), game_of(loaded).batch_size()
    sampler = Sampler(loaded.seed, **sampling)
    if dies is not None:
        dies = words.choose("character", dies, ["anyone", *loaded.character_names])
    if completed is not None or dies or wipe:
        if number is not None:
            raise InputError("choose a run by its number or by what happens in it, not both")
        number = sampler.first(partial(_marked, loaded, completed, dies, wipe), total, size)
        if number is None:
            raise InputError(f"that happens in none of these {total:,} runs (seed {sampler.seed})")
    number = limits.within("number", 1 if number is None else number, 1, total)

    batch, played, run = locate(number, total, size)
    ending = play(loaded, Streams(sampler.seed).of(batch), played, story := Story(run))
    wounds = Table(
        "Wounds after each scene",
        pd.DataFrame(row | {"label": scene_label(row)} for row in story.wounds),
        _WOUNDS | {"wounds": KEYS["wounds"]},
        keys=2,
        grid=True,
        note=loaded.rules.said()["death"],
    )
    rolls = Table("Every roll", pd.DataFrame(story.rolls, columns=list(_ROLLS)), _ROLLS, keys=2)
    chart = Lines(title=wounds.title, table="wounds", x="label", y=("wounds",), by=("character",))
    return Result(
        loaded.heading(f"run {number:,}"),
        game_of(loaded).settings(sampler.seed, total) | {"number": number},
        spoken({"wounds": wounds, "rolls": rolls}),
        [_verdict(loaded, ending, run, story.wounds[-1]["scene"])],
        {"wounds": chart},
        extras=("rolls",),
        story=story.lines,
    )


def _marked(
    scenario: MissionScenario,
    completed: bool | None,
    dies: str | None,
    wipe: bool,
    dice: Streams,
    size: int,
) -> Runs:
    ending = play(scenario, dice, size)
    wanted = ending.wipe if wipe else np.ones(size, bool)
    if completed is not None:
        wanted &= ending.completed == completed
    if dies in scenario.character_names:
        wanted &= ending.dead[scenario.index(dies)]
    elif dies:
        wanted &= ending.any_death
    return wanted


def _verdict(scenario: MissionScenario, ending: Ending, run: int, last_scene: int) -> str:
    names = scenario.character_names
    dead = [name for name, died in zip(names, ending.dead[:, run], strict=True) if died]
    result = "is completed" if ending.completed[run] else f"fails in scene {last_scene}"
    if len(dead) == len(names) > 1:
        return f"The mission {result}, and everyone is dead."
    toll = f"{words.listed(dead) or 'nobody'} {'are' if len(dead) > 1 else 'is'} dead"
    return f"The mission {result}, and {toll}."
