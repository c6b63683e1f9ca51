"""How do the CNs compare, by outcome, pool and direction?"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.rolls.campaigns import Campaigns, where
from outplay_sim.analysis.rolls.choices import WhichRules, every_roll, only_one, rules_for
from outplay_sim.analysis.rolls.naming import (
    AIMING_AT,
    KEYS,
    OR_BETTER,
    OUTCOME_COLUMNS,
    chance,
    in_common,
    keys_of,
    outcomes,
    settings,
    spoken,
    titled,
)
from outplay_sim.base.ranges import Wholes
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Stack
from outplay_sim.results.verdict import size


def compare_cn(
    *,
    dice: Wholes = "1..3",
    modifier: int | str = 0,
    wounds: int | str = 0,
    **which: Unpack[WhichRules],
) -> Result:
    """Each CN's chance of each outcome, for each pool, rolling Low and High."""
    rolls = every_roll(rules_for(**which), dice=dice, modifier=modifier, wounds=wounds)
    only_one(rolls, "bonus", "wounds", "doubles")
    rolls.sort(key=lambda roll: (roll.dice, roll.direction == "high"))
    reached = pd.DataFrame(
        keys_of(roll) | {"outcome": outcome, "chance": roll.reaches(outcome)}
        for direction in ("low", "high")
        for outcome in OR_BETTER
        for roll in rolls
        if roll.direction == direction
    )
    columns = {"direction": KEYS["direction"], "outcome": Column("Outcome"), "dice": KEYS["dice"]}
    columns |= {"cn": KEYS["cn"], "chance": Column("Chance", "percent")}
    tables = {
        "cns": Table(titled("Each CN's chances", rolls), reached, columns, keys=4, grid=True),
        "outcomes": Table(
            titled("Chance of each outcome", rolls),
            pd.DataFrame(keys_of(roll) | outcomes(roll) for roll in rolls),
            {key: KEYS[key] for key in ("direction", "dice", "cn")} | OUTCOME_COLUMNS,
            keys=3,
        ),
    }
    chart = Stack(
        title=titled("How the CNs compare", rolls),
        table="outcomes",
        labels=("dice", "cn"),
        parts=OUTCOMES,
        panels="direction",
    )
    title, findings = "How the CNs compare", list(_findings(rolls))
    return Result(title, settings(rolls), spoken(tables), findings, {"cns": chart}, ("outcomes",))


def _findings(rolls: list[Roll]) -> Iterator[str]:
    pools = list({roll.dice: roll for roll in rolls}.values())
    usual, cns = pools[(len(pools) - 1) // 2], rolls[0].rules.cns
    if len(cns) == 1:
        return
    for side, direction in enumerate(("low", "high")):
        same = [roll for roll in rolls if (roll.dice, roll.direction) == (usual.dice, direction)]
        spans = (
            f"{AIMING_AT[needs]} is {chance(each[cns[0]][side])} at CN {cns[0]} "
            f"and {chance(each[cns[-1]][side])} at CN {cns[-1]}"
            for needs in ("cost", "critical")
            for each in [Campaigns(usual, needs).chances]
        )
        yield f"Rolling {in_common(same)}, {'; '.join(spans)}."

    def gap(case: Campaigns) -> Fraction:
        sides = zip(*case.chances.values(), strict=True)
        return Fraction(max(max(side) - min(side) for side in sides))

    cases = [Campaigns(roll, needs) for needs in OR_BETTER for roll in pools]
    if widest := max(map(gap, cases)):
        most = where(each for each in cases if gap(each) == widest)
        between = f"{size(float(widest))} from worst to best"
        yield f"Of these rolls, the CN matters most for {most}: {between}."
    if level := where(each for each in cases if each.level and each.best):
        yield f"The CN makes no difference to {level}."
