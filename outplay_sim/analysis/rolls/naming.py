"""How rolls are named in tables and findings."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from outplay_sim.base import words
from outplay_sim.base.words import signed
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.rules import OUTCOMES, OutplayRules
from outplay_sim.results import figures
from outplay_sim.results.answer import Column, Table, probability

Row = dict[str, Any]

KEYS = {
    "doubles": Column("Doubles"),
    "cn": Column("CN", "whole"),
    "direction": Column("Roll"),
    "dice": Column("Dice", "whole"),
    "bonus": Column("Modifier", "signed"),
    "wounds": Column("Wounds", "whole"),
}
OUTCOME_LABELS = {"fail": "Fail", "cost": "Cost", "success": "Success", "critical": "Critical"}
OUTCOME_COLUMNS = {name: Column(label, "percent") for name, label in OUTCOME_LABELS.items()}
OR_BETTER = {"cost": "Cost or better", "success": "Success or better", "critical": "Critical"}

AIMING_AT = {"cost": "a cost or better", "success": "a success or better", "critical": "a critical"}
_READINGS = {"modified": "Modified", "natural": "Natural", "natural-inclusive": "Natural inclusive"}
_SAID: dict[str, Callable[[Any], str]] = {
    "direction": str.title,
    "dice": "{}d".format,
    "outcome": OR_BETTER.__getitem__,
    "doubles": _READINGS.__getitem__,
}
_MOST_NAMED = 8


def varies(rolls: Iterable[Roll], key: str) -> bool:
    return len(set(map(attrgetter(key), rolls))) > 1


def keys_of(roll: Roll) -> Row:
    """The columns that say which roll a row is about. `modifier` counts the Wounds' Penalty too."""
    return {
        "cn": roll.cn,
        "direction": roll.direction,
        "dice": roll.dice,
        "modifier": roll.modifier,
        "bonus": roll.bonus,
        "wounds": roll.wounds,
        "doubles": roll.doubles,
    }


def key_columns(rolls: Sequence[Roll], without: Collection[str] = ()) -> dict[str, Column]:
    """Those of the columns that are worth printing for these rolls."""
    telling = {key: any(getattr(roll, key) for roll in rolls) for key in KEYS}
    telling["doubles"] = varies(rolls, "doubles")
    order = ("doubles", "direction", "cn", "dice", "bonus", "wounds")
    return {key: KEYS[key] for key in order if telling[key] and key not in without}


def named(roll: Roll, without: Collection[str] = ("doubles",)) -> str:
    """CN 3 Low 2d at +1 with 2 Wounds."""
    parts = {
        "cn": f"CN {roll.cn}",
        "direction": roll.direction.title(),
        "dice": f"{roll.dice}d",
        "bonus": f"at {signed(roll.bonus)}" * bool(roll.bonus),
        "wounds": f"with {words.counted(roll.wounds, 'Wound')}" * bool(roll.wounds),
        "doubles": f"({_READINGS[roll.doubles].lower()} doubles)",
    }
    return " ".join(part for key, part in parts.items() if part and key not in without)


def names(rolls: Sequence[Roll]) -> list[str]:
    """Each roll's name, with its reading of the double if they differ in that."""
    without = () if varies(rolls, "doubles") else ("doubles",)
    return [named(roll, without) for roll in rolls]


def in_common(rolls: Sequence[Roll]) -> str:
    """What every one of the rolls has, such as "Low 2d"."""
    return named(rolls[0], ["doubles", *(key for key in KEYS if varies(rolls, key))])


def titled(title: str, rolls: Sequence[Roll]) -> str:
    """A chart's title, with what its labels leave out because it never varies."""
    return ": ".join(filter(None, [title, in_common(rolls)]))


def said(table: Table) -> Table:
    """The table, printing a roll as players say it: Low, 2d."""
    printed = {
        key: list(map(say, table.data[key])) for key, say in _SAID.items() if key in table.columns
    }
    return replace(table, printed={**table.printed, **printed})


def spoken(tables: Mapping[str, Table]) -> dict[str, Table]:
    return {name: said(table) for name, table in tables.items()}


def some(names: Iterable[str], noun: str = "more roll") -> str:
    """All of them, or the first few and how many more."""
    every = list(names)
    if len(every) <= _MOST_NAMED:
        return words.listed(every)
    return words.listed([*every[:3], words.counted(len(every) - 3, noun)])


def chance(exact: Fraction) -> str:
    return figures.percent(probability(exact))


def outcomes(roll: Roll) -> Row:
    """The chance of each outcome."""
    reached = [*map(roll.reaches, OUTCOMES), Fraction(0)]
    return {name: reached[at] - reached[at + 1] for at, name in enumerate(OUTCOMES)}


def any_success(rules: OutplayRules) -> str:
    """What it takes not to fail."""
    fewest = rules.needs("cost")
    return "at least one success" if fewest == 1 else f"at least {fewest} successes"


def settings(rolls: Sequence[Roll]) -> Row:
    """The settings of an exact answer, which may cover several readings of the double."""
    found = rolls[0].rules.settings()
    found["rules"]["doubles"] = " / ".join(dict.fromkeys(roll.doubles for roll in rolls))
    return found
