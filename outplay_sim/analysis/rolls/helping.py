"""Should I help? The actor's gain beside the helpers' risk."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import ceil, prod
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.rolls.choices import WhichRules, every_roll, only_one, rules_for
from outplay_sim.analysis.rolls.naming import (
    KEYS,
    OUTCOME_COLUMNS,
    Row,
    chance,
    named,
    outcomes,
    settings,
)
from outplay_sim.analysis.rolls.typed import Helpers
from outplay_sim.base import limits, words
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.roll import MOVE_DICE
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines, Stack
from outplay_sim.results.figures import rounded


def helping(
    *,
    cn: int | str | None = None,
    direction: str = "low",
    dice: int | str = 2,
    modifier: int | str = 0,
    wounds: int | str = 0,
    helpers: Helpers = (),
    **which: Unpack[WhichRules],
) -> Result:
    """What each helper adds to one roll and risks, alone and as a growing team.

    A helper is a Helper, or text like "CN 4 high 2d". The default is one of each CN, with 1d,
    helping a middling CN.
    """
    under = rules_for(**which)
    cns = under[0].cns
    cn = cns[(len(cns) - 1) // 2] if cn is None else cn
    actor: Row = {"cn": cn, "direction": direction, "dice": dice, "modifier": modifier}
    rolls = every_roll(under, **actor, wounds=wounds, helpers=helpers)
    if not rolls[0].helpers:
        each_cn = cns[::-1][:: ceil(len(cns) / limits.HELPERS)]  # or as many as may help
        rolls = every_roll(under, **actor, wounds=wounds, helpers=each_cn)
    only_one(rolls, *KEYS)
    (roll,) = rolls
    alone = [
        {"helper": named(helper), "helps": helper.helps} | _with(roll, (helper,))
        for helper in roll.helpers
    ]
    joined = ["Nobody", *(f"and {named(helper)}" for helper in roll.helpers)]
    joined[1] = named(roll.helpers[0])
    team = [
        {"helpers": size, "joined": name} | _with(roll, roll.helpers[:size])
        for size, name in enumerate(joined)
    ]
    risk = Column("A helper fails", "percent")
    hurt = Column("Wounds in all", "number")
    tables = {
        "helpers": Table(
            "Each helper alone",
            pd.DataFrame(alone),
            {
                "helper": Column("Helper"),
                "helps": Column("Adds a die", "percent"),
                "fail": Column("Actor fails", "percent"),
                "gain": Column("Actor's gain", "points"),
                "risk": replace(risk, label="Helper fails"),
                "wounds": hurt,
            },
            note="The gain is the fall in the actor's chance to fail, in percentage points. "
            "Wounds are the average for everyone together, if the task is dangerous.",
        ),
        "team": Table(
            "The helpers joining one by one",
            pd.DataFrame(team),
            {"helpers": Column("Helpers", "whole"), "joined": Column("Joined by")}
            | OUTCOME_COLUMNS
            | {"fail": Column("Actor fails", "percent"), "risk": risk, "wounds": hurt},
            keys=2,
        ),
    }
    charts = {
        "trade": Lines(
            title=f"Helping {named(roll)}: the gain and the risk",
            table="team",
            x="helpers",
            y=("fail", "risk"),
            y_label="Chance",
        ),
        "outcomes": Stack(
            title=f"{named(roll)}, as helpers join",
            table="team",
            labels=("joined",),
            parts=OUTCOMES,
        ),
    }
    title = f"Should I help {named(roll)}?"
    return Result(title, settings(rolls), tables, _findings(roll), charts)


def _fail(roll: Roll, helpers: tuple[Roll, ...] = ()) -> Fraction:
    return replace(roll, helpers=helpers).fails


def _wounds(roll: Roll, helpers: tuple[Roll, ...] = ()) -> Fraction:
    return _fail(roll, helpers) + sum(map(_fail, helpers))


def _with(roll: Roll, helpers: tuple[Roll, ...]) -> Row:
    return outcomes(replace(roll, helpers=helpers)) | {
        "gain": float(_fail(roll) - _fail(roll, helpers)),
        "risk": Fraction(1 - prod(1 - helper.fails for helper in helpers)),
        "wounds": float(_wounds(roll, helpers)),
    }


def _findings(roll: Roll) -> list[str]:
    unhelped, best = _fail(roll), max(roll.helpers, key=lambda helper: helper.helps)
    if not replace(roll, helpers=()).odds.between(1):
        return ["No die of the actor's can succeed, so more dice are no help."]
    if not unhelped:
        return ["The actor cannot fail even alone, so help prevents no failure."]
    if (helped := _fail(roll, (best,))) == unhelped:
        gain = "No one helper here lowers the actor's chance to fail."
    else:
        who = f"The best helper here, {named(best)}," if len(roll.helpers) > 1 else "The helper"
        gain = f"{who} cuts the actor's chance to fail from {chance(unhelped)} to {chance(helped)}."

    def saves(helper: Roll) -> bool:
        return _wounds(roll, (helper,)) < unhelped

    if who := _any_of(filter(saves, roll.helpers)):
        saving = f"help from {who} saves more Wounds than it costs"
    else:
        saving = "no one helper here, with these dice, saves more Wounds than they take"
    alone = f"Alone, the actor takes {rounded(float(unhelped), 2)} on average."
    findings = [gain, f"On a dangerous task, {saving}. {alone}"]
    # Each of the others, with the fewest dice that would turn it.
    others = [h for h in roll.helpers if not saves(h) and h.dice < MOVE_DICE]
    more = ([replace(h, dice=dice) for dice in range(h.dice + 1, MOVE_DICE + 1)] for h in others)
    if who := _any_of(filter(None, (next(filter(saves, each), None) for each in more))):
        findings.append(f"More dice turn that: help from {who} would save Wounds.")
    elif others:
        findings.append(f"Up to {MOVE_DICE}d, more dice would make no other helper save Wounds.")
    return findings


def _any_of(helpers: Iterable[Roll]) -> str:
    return words.listed(dict.fromkeys(map(named, helpers)), "or")
