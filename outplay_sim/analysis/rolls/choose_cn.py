"""Which CN suits a campaign? It depends on how many of its rolls are High."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.rolls.campaigns import Campaigns, best_table, cns_named, everywhere, where
from outplay_sim.analysis.rolls.choices import WhichRules, every_roll, only_one, rules_for
from outplay_sim.analysis.rolls.naming import (
    AIMING_AT,
    KEYS,
    OR_BETTER,
    chance,
    named,
    settings,
    spoken,
)
from outplay_sim.base import words
from outplay_sim.games.outplay.rules import spells_in_words
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Lines

_SHARE = Column("Rolls that are High", "percent")


def choose_cn(
    *,
    dice: int | str = 2,
    modifier: int | str = 0,
    wounds: int | str = 0,
    needs: str = "cost",
    **which: Unpack[WhichRules],
) -> Result:
    """Each CN's chance of `needs` or better, against the share of rolls that are High."""
    needs = words.choose("outcome", needs, OR_BETTER)
    rolls = every_roll(rules_for(**which), dice=dice, modifier=modifier, wounds=wounds)
    only_one(rolls, "dice", "bonus", "wounds", "doubles")
    rules, asked = rolls[0].rules, Campaigns(rolls[0], needs)
    aim = f"{AIMING_AT[needs]} on {named(rolls[0], ['cn', 'direction', 'doubles'])}"
    near = everywhere(rolls[0])
    title = f"Chance of {aim}"
    curve = [
        {"high_share": tenths / 10, "cn": cn}
        | {"choice": f"CN {cn}, {spells_in_words(rules.spells(cn))}"}
        | {"chance": asked.chance(cn, Fraction(tenths, 10))}
        for tenths in range(11)
        for cn in rules.cns
    ]
    tables = {
        "campaign": Table(
            title,
            pd.DataFrame(curve),
            {"high_share": _SHARE, "cn": KEYS["cn"], "chance": Column(OR_BETTER[needs], "percent")},
            keys=2,
            grid=True,
        ),
        "choices": _choices(asked),
        "best": best_table(near),
        "crossovers": Table(
            "Where two CNs are level",
            pd.DataFrame(
                [(*pair, float(share)) for pair, share in asked.crossovers.items()],
                columns=["cn", "other_cn", "high_share"],
            ),
            {"cn": KEYS["cn"], "other_cn": Column("Against CN", "whole"), "high_share": _SHARE},
            keys=2,
            note="On either side of this share, one of the two does better.",
        ),
    }
    chart = Lines(title=title, table="campaign", x="high_share", y=("chance",), by=("choice",))
    return Result(
        "Which CN suits the campaign?",
        settings(rolls),
        spoken(tables),
        _findings(asked, aim, near),
        {"campaign": chart},
        extras=("crossovers",),
    )


def _choices(asked: Campaigns) -> Table:
    rows = [
        {"cn": cn, "spells": asked.like.rules.spells(cn), "low": low, "high": high}
        | {"best_from": float(asked.best[cn][0]) if cn in asked.best else None}
        | {"best_to": float(asked.best[cn][1]) if cn in asked.best else None}
        for cn, (low, high) in asked.chances.items()
    ]
    columns = {
        "cn": KEYS["cn"],
        "spells": Column("Known Spells", "whole"),
        "low": Column("Rolling Low", "percent"),
        "high": Column("Rolling High", "percent"),
        "best_from": Column("Best from", "percent"),
        "best_to": Column("Best up to", "percent"),
    }
    note = "The last two columns are shares of rolls that are High."
    return Table("Where each CN is best", pd.DataFrame(rows), columns, note=note)


def _findings(asked: Campaigns, aim: str, near: list[Campaigns]) -> list[str]:
    best = asked.best
    spans: list[str] = []
    for (start, end), level in groupby(sorted(best, key=best.__getitem__), key=best.__getitem__):
        cns = list(level)
        who = f"{_cns(cns)} {'level and ' * (len(cns) > 1)}best"
        spans.append(
            f"{who} when {chance(start)} to {chance(end)} of rolls are High"
            if not spans
            else f"{who} from {chance(start)} to {chance(end)}"
        )
    if not best:
        findings = [f"No CN can reach {aim}."]
    elif asked.level:
        findings = [f"For {aim}, the CN makes no difference."]
    else:
        findings = [f"For {aim}, {'; '.join(spans)}."]
    if asked.never_best:
        findings.append(f"There, {_cns(asked.never_best)} never the best on the dice alone.")
    others = [each for each in near if each.best and each.never_best != asked.never_best]
    for never in dict.fromkeys(tuple(each.never_best) for each in others):
        cases = where(each for each in others if tuple(each.never_best) == never and not each.level)
        flip = f"{_cns(never)} never the best" if never else "each CN is the best in some campaign"
        findings += [f"But {flip} for {cases}."] * bool(cases)
    return findings


def _cns(cns: Sequence[int]) -> str:
    return f"{cns_named(cns)} {'is' if len(cns) == 1 else 'are'}"
