"""The kinds of value that a key can hold, read as people type them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator

from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError, Mistake
from outplay_sim.base.model.mistakes import as_error

T = TypeVar("T")


def whole(low: int, high: int) -> BeforeValidator:
    def read(value: object) -> int:
        if isinstance(value, str):
            with suppress(ValueError):  # a number in quotes can mean only one thing
                value = int(value.replace("−", "-"))
        return limits.within("", value, low, high)

    return BeforeValidator(read)


def run_count(most: int) -> BeforeValidator:
    """A count as the command line takes it too: 250000 or "250k"."""
    return BeforeValidator(partial(ranges.count, "", high=most))


def one_of(what: str, choices: Any) -> BeforeValidator:
    """Accepts any spelling of one of `choices`: a Literal, or a collection of words."""
    return BeforeValidator(partial(words.choose, what, known=get_args(choices) or list(choices)))


def how_many(noun: str, fewest: int, most: int) -> BeforeValidator:
    def count(value: object) -> object:
        size = len(value) if isinstance(value, list | tuple) else 1
        if not fewest <= size <= most:
            raise InputError(f"needs from {fewest} to {most:,} {noun}, not {size:,}")
        return value

    return BeforeValidator(count)


def by_name(noun: str, example: str, most: int = limits.HOUSE_TABLES) -> BeforeValidator:
    """For tables that are keyed by a user's name, like `example`: "[hazards.oil-slick]"."""

    def read(value: object) -> object:
        if not isinstance(value, Mapping):
            raise InputError(f"each {noun} needs a table with its name, like {example}")
        if len(value) > most:
            raise InputError(f"may have at most {most:,} tables, not {len(value):,}")
        first: dict[str, str] = {}
        for name in map(str, value):
            if (earlier := first.setdefault(words.folded(name), name)) != name:
                both = f"{words.shown(earlier)} and {words.shown(name)}"
                raise as_error([Mistake((name,), f"{both} are the same name; rename one")])
        return value

    return BeforeValidator(read)


def _flag(value: object) -> bool:
    answers = {"true": True, "yes": True, "false": False, "no": False}
    if (answer := answers.get(str(value).strip().lower())) is None:
        raise InputError(f"must be true or false, not {words.shown(value)}")
    return answer


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"must be text in quotes, not {words.shown(value)}")
    return value.strip()


def _name(text: str) -> str:
    # The number of a copy, as in "Hotshot 2", does not count.
    if not 0 < len(re.sub(r" \d\d?$", "", text)) <= limits.NAME_LENGTH:
        raise InputError(f"needs from 1 to {limits.NAME_LENGTH} characters, not {len(text):,}")
    if words.printable(text) != text:
        raise InputError(f"{words.shown(text)} has a line break or control character; remove it")
    return text


Flag = Annotated[bool, BeforeValidator(_flag)]
Name = Annotated[str, BeforeValidator(_text), AfterValidator(_name)]
Modifier = Annotated[int, whole(-limits.MODIFIER, limits.MODIFIER)]
Seed = Annotated[int, whole(0, limits.SEED)]
# One item may stand without the brackets of a list.
Many = Annotated[
    tuple[T, ...],
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
]
