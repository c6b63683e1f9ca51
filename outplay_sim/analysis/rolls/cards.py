"""What are my character's odds? The rolls that a sheet gives, to keep beside it."""

from dataclasses import replace
from itertools import product

import pandas as pd

from outplay_sim.analysis.rolls.naming import (
    KEYS,
    OUTCOME_COLUMNS,
    any_success,
    keys_of,
    outcomes,
    said,
)
from outplay_sim.base import words
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.mission.characters import Character
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.roll import BARE_DICE, DIRECTIONS, GEAR_DICE, POOLS
from outplay_sim.games.outplay.rules import OutplayRules
from outplay_sim.results.answer import Column, Table


def odds_card(mission: MissionScenario, name: str) -> Table:
    """A grid of the character's chance not to fail each roll, by Wounds."""
    sheet, rules = mission.party[mission.index(name)], mission.rules
    rows = [
        keys_of(hurt) | {"using": using, "succeeds": hurt.reaches("cost")}
        for using, roll in _rolls(sheet, rules)
        for hurt in (replace(roll, wounds=wounds) for wounds in range(rules.death))
    ]
    keys = _keys(sheet) | {"wounds": KEYS["wounds"]}
    columns = keys | {"succeeds": Column("Chance", "percent")}
    title = f"Chance of {any_success(rules)}, by Wounds"
    return said(Table(title, pd.DataFrame(rows), columns, len(keys), grid=True))


def outcomes_card(mission: MissionScenario, name: str) -> Table:
    """The chance of each outcome of each of the character's rolls, unhurt."""
    sheet = mission.party[mission.index(name)]
    rows = [
        keys_of(roll) | {"using": using} | outcomes(roll)
        for using, roll in _rolls(sheet, mission.rules)
    ]
    keys = _keys(sheet)
    return said(
        Table("Each outcome, unhurt", pd.DataFrame(rows), keys | OUTCOME_COLUMNS, len(keys))
    )


def _keys(sheet: Character) -> dict[str, Column]:
    drawn = {"cn": KEYS["cn"]} if sheet.cn == "random" else {}
    return drawn | {"direction": KEYS["direction"], "dice": KEYS["dice"], "using": Column("With")}


def _rolls(sheet: Character, rules: OutplayRules) -> list[tuple[str, Roll]]:
    """Each pool in each direction, with what gives it."""
    rolls = []
    for cn, way, dice in product(sheet.cns(rules), DIRECTIONS, POOLS):
        have = sheet.approaches(cn, rules, sheet.kit, way)
        names = dict.fromkeys(a.using for a in have if (a.direction, a.dice) == (way, dice))
        usual = {BARE_DICE: "Nothing special", GEAR_DICE: "Gear"}.get(dice, "A Move or spell")
        rolls.append((words.listed(names, "or") or usual, Roll(cn, way, dice, rules=rules)))
    return rolls
