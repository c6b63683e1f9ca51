"""Values as options give them: `2..5`, `1,3,6..8`, `low,high`, `0.1%`."""

import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError

Wholes = int | str | Iterable[int]

_RANGE = re.compile(r"([+-]?\d{1,18})(?:\s*\.\.\s*([+-]?\d{1,18}))?", re.ASCII)
_DICE = re.compile(r"(?<=\d)\s*d6?\b", re.ASCII | re.IGNORECASE)


def as_list(given: Any) -> list[Any]:
    """A list, an array or the like as a list; anything else as a list of one."""
    given = given.tolist() if hasattr(given, "tolist") else given
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def without_d(text: str) -> str:
    """Dice as players say them, 2d or 2d6, as plain numbers."""
    return _DICE.sub("", text)


def values(what: str, text: str) -> list[int | str]:
    """The comma-separated values in `text`, with ranges written out and repeats dropped."""
    found: list[int | str] = []
    for item in (item.strip() for item in text.split(",")):
        plain = without_d(item) if what.lower().endswith("dice") else item
        match = _RANGE.fullmatch(plain.replace("−", "-"))
        if not item or (".." in item and not match):
            raise InputError(f"{what}: cannot read {words.shown(text)}; write it like 2..5 or 1,3")
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if first > last:
            raise InputError(f"{what}: {item} runs backwards; write {last}..{first}")
        if len(found) + last - first >= limits.RANGE_VALUES:
            most = f"at most {limits.RANGE_VALUES:,} are allowed"
            raise InputError(f"{what}: {words.shown(text)} has too many values; {most}")
        found += range(first, last + 1) if match else [item]
    return list(dict.fromkeys(found))


def numbers(what: str, given: Wholes, low: int, high: int) -> list[int]:
    """One number, several, or a range in text, each of which must be from `low` to `high`."""
    items = values(what, given) if isinstance(given, str) else given
    checked = (
        limits.within(what, item, low, high)
        for item in (items if isinstance(items, Iterable) else [items])
    )
    if found := list(dict.fromkeys(checked)):
        return found
    raise InputError(f"{what} needs at least one value")


def count(what: str, given: int | float | str, high: int) -> int:
    """A number of runs: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M` or `250k`."""
    if isinstance(given, str):
        text = given.strip().lower()
        if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
            text = text.replace(",", "")
        if match := re.fullmatch(r"(\d+(?:_\d+)*(?:\.\d+)?)(e\d\d?|k|m|b|)", text):
            power = {"k": "e3", "m": "e6", "b": "e9"}.get(match[2], match[2])
            # 1.000 is a thousand to some readers, and one to others.
            given = given if "." in text and not power else float(match[1] + power)
    return limits.within(what, given, 1, high)


def chance(what: str, given: float | str) -> float:
    """A chance strictly between 0 and 1, given as `60%` or `0.6`."""
    text = str(float(given) if isinstance(given, Real) else given).strip()
    try:
        number = float(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)
    except ValueError:
        number = 0
    if not 0 < number < 1:
        problem = "must be above 0% and below 100%, written like 60% or 0.6"
        raise InputError(f"{what} {problem}, not {words.shown(given)}")
    return number
