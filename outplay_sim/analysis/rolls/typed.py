"""A roll's numbers and helpers, as people type them: `2d6`, `CN 4 high 2d`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from outplay_sim.analysis.rolls.naming import Row
from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.outplay.roll import DIRECTIONS
from outplay_sim.games.outplay.rules import OutplayRules

_DIE = re.compile(r"(?<=\d)\s*d(?:ice|ie|(\d{1,9}))?\b", re.ASCII | re.IGNORECASE)
_HELPER = re.compile(
    r"[\s,]*(?:(?P<direction>low|high)|(?P<modifier>[+-]\d{1,9})|(?P<dice>\d{1,9})d"
    r"|(?P<wounds>\d{1,9})\s*w(?:ounds?)?|(?:cn\s*=?\s*)?(?P<cn>\d{1,9}))(?:[\s,]+|\Z)",
    re.ASCII,
)


@dataclass(frozen=True)
class Helper:
    """Someone who helps with a roll; by default, in that roll's direction."""

    cn: int
    direction: str | None = None
    dice: int = 1
    modifier: int = 0
    wounds: int = 0


Helpers = str | Helper | Iterable[str | int | Helper]


def allowed(rules: OutplayRules) -> dict[str, tuple[int, int]]:
    return {
        "cn": (rules.lowest_cn, rules.highest_cn),
        "dice": (1, limits.DICE),
        "modifier": (-limits.MODIFIER, limits.MODIFIER),
        "wounds": (0, rules.death - 1),
    }


def without_die(text: str, rules: OutplayRules, keep: str = "") -> str:
    """2d and 2d6 are 2, if the die is a d6."""
    if wrong := {int(sides) for sides in _DIE.findall(text) if sides} - {rules.die}:
        change = f"for others, --set rules.die={min(wrong)}"
        raise InputError(f"{words.shown(text)}: the dice here are d{rules.die}s; {change}")
    return _DIE.sub(keep, text)


def team_of(helpers: Helpers | None, rules: OutplayRules) -> list[Helper]:
    given = [] if helpers is None else ranges.as_list(helpers)
    if len(given) > limits.HELPERS:
        raise InputError(f"a roll may have at most {limits.HELPERS} helpers, not {len(given):,}")
    return [
        _helper(vars(each) if isinstance(each, Helper) else _read_helper(each, rules), rules)
        for each in given
    ]


def _helper(keys: Mapping[str, Any], rules: OutplayRules) -> Helper:
    numbers = {
        key: limits.within(f"a helper's {key}", keys[key], *ends)
        for key, ends in allowed(rules).items()
        if key in keys
    }
    direction = keys.get("direction")
    return Helper(
        direction=direction and words.choose("direction", direction, DIRECTIONS), **numbers
    )


def _read_helper(text: object, rules: OutplayRules) -> Row:
    """`CN 4 high 2d +1 1 Wound`, in any order; all but the CN may be left out."""
    if not isinstance(text, str):
        return {"cn": text}
    keys: Row = {}
    rest = without_die(text, rules, "d").lower().replace("−", "-")
    while (match := _HELPER.match(rest)) and (key := str(match.lastgroup)) not in keys:
        keys[key] = match[key] if key == "direction" else int(match[key])
        rest = rest[match.end() :]
    if rest or "cn" not in keys:
        example = '"CN 4", or more fully "CN 4 high 2d +1 1 Wound"'
        raise InputError(f"cannot read the helper {words.shown(text)}; write {example}")
    return keys
