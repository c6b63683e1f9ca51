"""A form, as data: the fields, tables and lists that a scenario's text has or could have."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from outplay_sim.base import places, words
from outplay_sim.base.errors import Location
from outplay_sim.base.model import Data


@dataclass(frozen=True, kw_only=True)
class Part:
    location: Location
    label: str
    help: str = ""
    problem: str = ""
    value: Any = None  # as the text has it, right or wrong; None if it is left out
    required: bool = False
    stray: bool = False  # the text has it, though it does not apply
    short: bool = False  # `value` is not spelt out: a single word, or the book, stands for it
    optional: bool = False  # once it is empty, it may as well go

    @property
    def key(self) -> str:
        return str(self.location[-1])

    @property
    def name(self) -> str:
        """What an entry is called, or else its number."""
        given = (places.at(self.value, (key,)) for key in ("name", "stock", "calling"))
        return str(next(filter(None, given), self.label))

    @property
    def inner(self) -> "tuple[Part, ...]":
        return ()

    def walk(self, enters: "Callable[[Part], bool]" = bool) -> "Iterator[Part]":
        """This, and all within it; but not what lies within a part that `enters` refuses."""
        yield self
        for part in self.inner if enters(self) else ():
            yield from part.walk(enters)

    def find(self, location: Location) -> "Part | None":
        if location == self.location:
            return self
        within = (p for p in self.inner if location[: len(p.location)] == p.location)
        return next((part.find(location) for part in within), None)


@dataclass(frozen=True, kw_only=True)
class Input(Part):
    kind: Literal["text", "number", "flag"] = "text"
    many: bool = False
    default: Any = None
    # Each value on offer, with its meaning. A number may be one of these words instead.
    choices: Mapping[str, str] | None = None

    @property
    def values(self) -> list[Any]:
        """What holds, each in its standard spelling if it has one."""
        held = as_list(self.default if self.value is None else self.value)
        return [words.find(str(each), self.choices or ()) or each for each in held]


@dataclass(frozen=True, kw_only=True)
class Group(Part):
    parts: tuple[Part, ...] = ()
    shape: str | None = None  # which of its list's shapes it has

    @property
    def inner(self) -> tuple[Part, ...]:
        return self.parts


@dataclass(frozen=True, kw_only=True)
class Entries(Part):
    """Tables in a list; or, if `named`, each under its own name."""

    noun: str
    steps: tuple[str | int, ...]
    # Made on demand, as a found strategy has hundreds of entries that nobody is looking at.
    entry: Callable[[str | int], Group]
    named: bool = False
    shapes: Mapping[str, Data] = field(default_factory=dict)  # what a new entry may start as
    book: tuple[str, ...] = ()  # the names under which an entry amends one of the book's

    @property
    def inner(self) -> tuple[Group, ...]:
        return tuple(map(self.entry, self.steps))


def as_list(value: Any) -> list[Any]:
    """One item may stand for a list."""
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]
