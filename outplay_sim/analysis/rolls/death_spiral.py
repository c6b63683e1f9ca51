"""The death spiral: each Wound makes the next more likely."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.rolls.choices import WhichRules, Words, every_roll, rules_for
from outplay_sim.analysis.rolls.naming import (
    KEYS,
    Row,
    any_success,
    chance,
    key_columns,
    keys_of,
    names,
    outcomes,
    settings,
    some,
    spoken,
    titled,
    varies,
)
from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.ranges import Wholes
from outplay_sim.games.outplay.exact import Roll, death_within, tasks_until_death
from outplay_sim.games.outplay.roll import Direction
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines
from outplay_sim.results.figures import rounded


def death_spiral(
    *,
    cn: Wholes | None = None,
    direction: Words = "low",
    dice: Wholes = 2,
    modifier: Wholes = 0,
    tasks: int = 8,
    **which: Unpack[WhichRules],
) -> Result:
    """The odds at each number of Wounds, and how often so many dangerous `tasks` kill."""
    tasks = limits.within("tasks", tasks, 1, limits.TASKS)
    under = rules_for(**which)
    alive, enough = range(under[0].death), any_success(under[0])
    rolls = every_roll(
        under, cn=cn, direction=direction, dice=dice, modifier=modifier, wounds=alive
    )
    if len(rolls) > (most := 10 * limits.ODDS_ROWS // tasks):
        raise InputError(
            f"that makes {len(rolls):,} rolls; over {tasks} tasks, at most {most:,} are allowed"
        )
    unhurt = [roll for roll in rolls if not roll.wounds]
    keys = key_columns(unhurt)
    odds = pd.DataFrame(map(_odds, rolls))
    note = "0% is impossible: each dangerous task from there on is another Wound."
    spiral = Table(
        f"Chance of {enough}, by Wounds",
        odds,
        keys | {"wounds": KEYS["wounds"], "succeeds": Column(enough.capitalize(), "percent")},
        keys=len(keys) + 1,
        grid=True,
        note=note if odds["impossible"].any() else "",
    )
    lives = pd.DataFrame(_survival(roll, tasks) for roll in unhurt)
    survival = Table(
        "Dangerous tasks in a row, from unhurt, with no healing",
        lives.astype({"impossible_at": "Int64"}),
        keys
        | {
            "impossible_at": Column("Impossible at Wounds", "whole"),
            "tasks_to_die": Column("Mean tasks to die", "number"),
            "death": Column(f"Dead within {words.counted(tasks, 'task')}", "percent"),
        },
        keys=len(keys),
        printed={"tasks_to_die": list(map(_tasks, lives["tasks_to_die"]))},
    )
    chart = Lines(
        title=titled("The death spiral", rolls),
        table="spiral",
        x="wounds",
        y=("succeeds",),
        by=tuple(k for k in keys if k == "cn" or (k != "direction" and varies(rolls, k))),
        panels="direction" if varies(rolls, "direction") else None,
        marked=("impossible", "Success is impossible"),
    )
    tables = {"spiral": spiral, "survival": survival}
    findings = _findings(unhurt, survival, tasks)
    return Result("The death spiral", settings(rolls), spoken(tables), findings, {"spiral": chart})


def _odds(roll: Roll) -> Row:
    succeeds = roll.reaches("cost")
    return keys_of(roll) | {"succeeds": succeeds, "impossible": not succeeds} | outcomes(roll)


def _impossible_at(roll: Roll) -> int | None:
    """The fewest Wounds with which it always fails."""
    hopeless = (w for w in range(roll.rules.death) if replace(roll, wounds=w).fails == 1)
    return next(hopeless, None)


def _survival(roll: Roll, tasks: int) -> Row:
    return keys_of(roll) | {
        "impossible_at": _impossible_at(roll),
        "tasks_to_die": float(tasks_until_death(roll) or inf),
        "death": death_within(roll, tasks),
    }


def _tasks(mean: float) -> str:
    return "never" if mean == inf else ">1,000,000" if mean > 10**6 else rounded(mean, 1)


def _findings(rolls: list[Roll], survival: Table, tasks: int) -> list[str]:
    ends = [(_impossible_at(roll), name) for roll, name in zip(rolls, names(rolls), strict=True)]
    points = [
        f"at {words.counted(wounds, 'Wound')} for {some(name for at, name in ends if at == wounds)}"
        for wounds in sorted({at for at, _ in ends if at is not None})
    ]
    kill = f"{words.counted(tasks, 'dangerous task')} {'kill' if tasks > 1 else 'kills'}"
    findings = [
        f"Success becomes impossible {'; '.join(points)}."
        if points
        else "For these rolls, success stays possible at every number of Wounds.",
        f"With no healing, {kill} {_extremes(rolls, survival.exact['death'])}.",
    ]
    if not varies(rolls, "direction"):
        way: Direction = "high" if rolls[0].direction == "low" else "low"
        others = [replace(roll, direction=way) for roll in rolls]
        deaths = _extremes(others, [death_within(roll, tasks) for roll in others])
        findings.append(
            f"Rolling {way.title()} instead, {'they kill' if tasks > 1 else 'it kills'} {deaths}."
        )
    return findings


def _extremes(rolls: list[Roll], deaths: list[Fraction]) -> str:
    called = names(rolls)
    if len(set(map(chance, deaths))) == 1:
        return (
            f"{called[0] if len(rolls) == 1 else 'each of these'} {chance(deaths[0])} of the time"
        )
    worst, best = deaths.index(max(deaths)), deaths.index(min(deaths))
    most, least = (f"{called[at]} {chance(deaths[at])}" for at in (worst, best))
    return f"{most} of the time, and {least}"
