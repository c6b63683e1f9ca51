"""Where does a Bonus hurt? Wherever it moves the double off the die."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, Unpack

import pandas as pd

from outplay_sim.analysis.rolls.choices import WhichRules, Words, every_roll, rules_for
from outplay_sim.analysis.rolls.naming import (
    AIMING_AT,
    KEYS,
    OR_BETTER,
    Row,
    chance,
    key_columns,
    keys_of,
    named,
    settings,
    spoken,
    varies,
)
from outplay_sim.base import words
from outplay_sim.base.ranges import Wholes
from outplay_sim.base.words import signed
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines

_CHANGE = {
    "outcome": Column("Outcome"),
    "chance": Column("Chance", "percent"),
    "with_bonus": Column("With +1 more", "percent"),
    "change": Column("Change (points)", "points"),
}


class Step(NamedTuple):
    """What one more Bonus does to a roll's chance of an outcome or better."""

    roll: Roll
    outcome: str
    chance: Fraction
    with_bonus: Fraction

    @property
    def change(self) -> float:
        return float(self.with_bonus - self.chance)

    def row(self) -> Row:
        return keys_of(self.roll) | {key: getattr(self, key) for key in _CHANGE}


def falls(rolls: Iterable[Roll]) -> list[Step]:
    steps = (step for roll in rolls for step in _steps(roll).values())
    return [step for step in steps if step.with_bonus < step.chance]


def anomalies(
    *,
    cn: Wholes | None = None,
    direction: Words = "both",
    dice: Wholes = "1..4",
    modifier: Wholes | None = None,
    **which: Unpack[WhichRules],
) -> Result:
    """Every roll at which one more Bonus lowers the chance of an outcome or better.

    By default the modifiers are all that the die can tell apart: −5 to +5 on a d6.
    """
    under = rules_for(**which)
    modifier = range(1 - under[0].die, under[0].die) if modifier is None else modifier
    rolls = every_roll(under, cn=cn, direction=direction, dice=dice, modifier=modifier)
    found = falls(rolls)
    keys = key_columns(rolls) | {"bonus": KEYS["bonus"]}
    table = Table(
        "Where one more Bonus lowers the odds",
        pd.DataFrame([step.row() for step in found], columns=[*keys_of(rolls[0]), *_CHANGE]),
        keys | _CHANGE,
        keys=len(keys) + 1,
    )
    findings = ["No Bonus lowers the chance of any outcome or better for these rolls."]
    worst, outcome = rolls[-1], "critical"
    if found:
        step = min(found, key=lambda each: (each.change, -each.roll.cn))
        worst, outcome = step.roll, step.outcome
        name = named(worst, ["bonus"] + ["doubles"] * (not varies(rolls, "doubles")))
        cells = words.counted(len({each.roll for each in found}), "roll")
        findings = [
            f"One more Bonus does harm in {cells} of {len(rolls):,}: no face's value then "
            "equals the CN, so no die is a double.",
            f"The largest fall is for {name}: the chance of {AIMING_AT[outcome]} goes from "
            f"{chance(step.chance)} at {signed(worst.bonus)} to "
            f"{chance(step.with_bonus)} at {signed(worst.bonus + 1)}.",
        ]
    curve = _curve(rolls, worst, outcome)
    chart = Lines(
        title=curve.title,
        table="curve",
        x="bonus",
        y=("chance",),
        by=("cn",),
        marked=("fell", "Lower than with one Bonus less"),
    )
    tables = spoken({"anomalies": table, "curve": curve})
    return Result(table.title, settings(rolls), tables, findings, {"curve": chart}, ("curve",))


def _steps(roll: Roll) -> dict[str, Step]:
    better = replace(roll, bonus=roll.bonus + 1)
    return {each: Step(roll, each, roll.reaches(each), better.reaches(each)) for each in OR_BETTER}


def _curve(rolls: list[Roll], like: Roll, outcome: str) -> Table:
    """One outcome's chance by modifier, for each CN with the pool and direction of `like`."""
    bonuses = sorted({roll.bonus + more for roll in rolls for more in (0, 1)})
    rows = [
        keys_of(replace(like, cn=cn, bonus=bonus))
        | {"chance": step.with_bonus, "fell": step.with_bonus < step.chance}
        for cn in dict.fromkeys(roll.cn for roll in rolls)
        for bonus in bonuses
        for step in [_steps(replace(like, cn=cn, bonus=bonus - 1))[outcome]]
    ]
    label = OR_BETTER[outcome]
    return Table(
        f"Chance of {AIMING_AT[outcome]} on {like.dice}d {like.direction.title()}, by modifier",
        pd.DataFrame(rows),
        {"bonus": KEYS["bonus"], "cn": KEYS["cn"], "chance": Column(label, "percent")},
        keys=2,
        grid=True,
    )
