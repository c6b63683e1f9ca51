"""What a path means: `Ada.abilities`, `legs.3.hazard`, `Queen.wounds`, `Players.strategy`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from outplay_sim.base import places, words
from outplay_sim.base.errors import InputError, Location
from outplay_sim.base.model import Model, Scenario
from outplay_sim.games.race.scenario import RaceScenario

# Before a name that both a racer and a side have, these say which is meant.
ONE, ALL = "one", "all"
_MOST_STEPS = 20
_OF_A_PILOT = ("might", "deftness", "grit", "aura")


@dataclass(frozen=True)
class Place:
    """The values that a path stands for. Every way of writing it gives an equal Place."""

    locations: tuple[Location, ...]  # several, for a whole side
    copy: str | None = None  # the one racer that is meant, of an entry that makes several


def resolve(scenario: Scenario, path: str) -> Place:
    """The place that `path` means. A name may hold dots, so the longest name wins."""
    steps = path.split(".")
    for size in range(min(len(steps) - 1, _MOST_STEPS), 0, -1):
        if found := _named(scenario, steps[:size], steps[size]):
            locations = (
                _walk(scenario, start, _in_full(start, steps[size:])) for start in found.locations
            )
            return Place(tuple(locations), found.copy)
    for key, noun in scenario.tables.items():
        if numbered := re.fullmatch(rf"{noun}(\d+)", words.folded(steps[0])):
            steps = [key, numbered[1], *steps[1:]]
    if not _has_key(scenario, steps[0]):
        names = [*scenario.names(), *scenario.groups(), *(name for name, _ in _nested(scenario))]
        if words.find(path, names):
            raise InputError(f"say which of its keys to change, like {path}.KEY")
        raise InputError(words.unknown("name", steps[0], [*names, *type(scenario).model_fields]))
    return Place((_walk(scenario, (), steps),))


def clash(scenario: Scenario, one: str, other: str) -> bool:
    """Whether two paths touch the same value, so that setting one may undo the other."""
    first, second = resolve(scenario, one), resolve(scenario, other)
    if first.copy and second.copy and first.copy != second.copy:
        return False
    return any(
        places.overlap(mine, theirs)
        for a, b in ((first, second), (second, first))
        for location in a.locations
        for mine in (location, *replaced(scenario, location))
        for theirs in b.locations
    )


def replaced(scenario: Scenario, location: Location) -> list[Location]:
    """The keys of an entry that go when this one is set, as a machine does for `primary`."""
    if len(location) < 3 or location[0] not in scenario.tables:
        return []
    entry = follow(scenario, location[:2])
    kept = scenario.opened_entry(entry, str(location[2]))
    return [(*location[:2], key) for key in entry.written() if key not in kept]


def whose(scenario: Scenario, path: str) -> str | None:
    """The name of the one racer, character, leg or scene that a path belongs to, if any."""
    place = resolve(scenario, path)
    if place.copy or len(place.locations) > 1:
        return place.copy
    names = [name for name, at in scenario.entries() if at == place.locations[0][:2]]
    return max(names, key=len, default=None)  # "Hotshot 2" before "Hotshot"


def value_at(scenario: Scenario, path: str) -> Any:
    """The value in play at a path, given or not; None if there is none, or a side has several."""
    first, *rest = (_value(scenario, each) for each in resolve(scenario, path).locations)
    return first if all(each == first for each in rest) else None


def follow(node: Any, location: Location) -> Any:
    """What is at a location of a scenario, or None."""
    for step in location:
        if isinstance(node, Mapping):
            node = node.get(step)
        elif node is not None:
            node = node[step] if isinstance(step, int) else getattr(node, step, None)
    return node


def type_at(scenario: Scenario, location: Location) -> Any:
    """That of the table at a location; or else as it is declared, even if nothing is there yet."""
    if isinstance(node := follow(scenario, location), Model):
        return type(node)
    holder = holder_at(scenario, location[:-1])
    if get_origin(holder) is dict:
        return get_args(holder)[1]
    if get_origin(holder) is tuple:
        return get_args(holder)[0]
    return holder.model_fields[location[-1]].annotation


def holder_at(scenario: Scenario, location: Location) -> Any:
    """The model, dict or tuple type of a location; None if it is that of a single value."""
    return _inner(type_at(scenario, location))


def _inner(annotation: Any) -> Any:
    """The model, dict or tuple type in an annotation, which may be optional or annotated."""
    if get_origin(annotation) in (dict, tuple):
        return annotation
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation
    return next(filter(None, map(_inner, get_args(annotation))), None)


def _value(scenario: Scenario, location: Location) -> Any:
    if (value := follow(scenario, location)) is not None:
        return value
    if len(location) > 2 and location[0] in scenario.tables:  # it may follow from other keys
        opened = scenario.opened_entry(follow(scenario, location[:2]), str(location[2]))
        return places.at(opened, location[2:])
    return follow(scenario.book(str(location[0])), location[1:])


def _named(scenario: Scenario, steps: list[str], then: str) -> Place | None:
    """The entries that these steps name, if they are a name that the key `then` can follow."""
    typed = ".".join(steps)
    one, side = _entry(scenario, typed, then), _side(scenario, typed)
    if one and side:
        ways = f"write {ONE}.{typed}.{then} for the racer, or {ALL}.{typed}.{then} for the side"
        raise InputError(f"{words.shown(typed)} is both a racer and a side; {ways}")
    if not (one or side) and len(steps) > 1:
        which, rest = words.find(steps[0], [ONE, ALL]), ".".join(steps[1:])
        one = _entry(scenario, rest, then) if which == ONE else None
        side = _side(scenario, rest) if which == ALL else None
    if side and not side.locations:
        raise InputError(f"this race has no {typed}")
    return one or side


def _side(scenario: Scenario, typed: str) -> Place | None:
    groups = scenario.groups()
    name = next((each for each in groups if words.folded(each) == words.folded(typed)), None)
    return Place(tuple(groups[name])) if name else None


def _entry(scenario: Scenario, typed: str, then: str) -> Place | None:
    found = []
    if name := words.find(typed, scenario.names()):
        found = [at for each, at in scenario.entries() if words.folded(each) == words.folded(name)]
        if not found and isinstance(scenario, RaceScenario):
            if words.find(then, ["count"]):
                raise InputError(f"{words.shown(name)} is one racer of an entry; {_by_number(())}")
            entry = next(index for index, each in scenario.roster() if each == name)
            return Place((("racers", entry),), name)
    fitting = [at for at in found if _has_key(follow(scenario, at), then)]
    if not fitting:
        nested = [at for each, at in _nested(scenario) if words.same(each, typed)]
        fitting = [at for at in nested if _has_key(follow(scenario, at), then)]
        found = found or nested
    # With a key that none of them has, the first will say so, unless this is no name after all.
    found = fitting or ([] if _has_key(scenario, typed) else found[:1])
    if len(found) > 1:
        raise InputError(f"{words.shown(typed)} is not one entry; {_by_number(found[0])}")
    return Place(tuple(found)) if found else None


def _by_number(example: Location) -> str:
    return f"give its number instead, like {places.dotted(example or ('racers', 1))}"


def _nested(scenario: Scenario) -> Iterator[tuple[str, Location]]:
    """The named things within entries: enemies, spells and Moves."""
    for table in scenario.tables:
        for index, entry in enumerate(getattr(scenario, table)):
            for key, items in vars(entry).items():
                for at, item in enumerate(items if isinstance(items, tuple) else ()):
                    if name := getattr(item, "name", None):
                        yield name, (table, index, key, at)


def _has_key(model: Model, step: str) -> bool:
    return words.find(step, type(model).model_fields) is not None


def _in_full(location: Location, steps: list[str]) -> list[str]:
    """Ada.grit is short for Ada.aptitudes.grit. Insight is a number of the racer's own."""
    is_short = location[:1] == ("racers",) and words.find(steps[0], _OF_A_PILOT)
    return ["aptitudes", *steps] if is_short else steps


def _walk(scenario: Scenario, location: Location, steps: list[str]) -> Location:
    """Follows the steps from an entry, or from the top, through tables that may not exist yet."""
    for step in steps:
        node, holder = follow(scenario, location), holder_at(scenario, location)
        key: str | int
        if isinstance(node, tuple):
            key = _index(step, node)
        elif get_origin(holder) is dict:
            book = scenario.book(str(location[0])) if len(location) == 1 else {}
            key = places.spelled(step, node or ()) or words.find(step, book) or step.strip()
        elif get_origin(holder) is tuple:
            raise InputError(f"{words.shown(step)} follows a list that is not given; set it whole")
        elif holder is None:
            raise InputError(f"{words.shown(step)} follows a single value; the path ends before it")
        else:
            if not words.find(step, holder.model_fields):
                for name, at in _nested(scenario):  # Throne room.Queen.wounds
                    if at[:2] == location and words.same(name, step):
                        return _walk(scenario, at, steps[1:])
            key = words.choose("key", step, holder.model_fields)
        location = (*location, key)
    return location


def _index(step: str, items: tuple[Any, ...]) -> int:
    with suppress(ValueError):
        if 1 <= int(step) <= len(items):
            return int(step) - 1
    named = [
        at for at, item in enumerate(items) if words.same(getattr(item, "name", "") or ".", step)
    ]
    if len(named) != 1:
        raise InputError(f"{words.shown(step)} must be an entry's number, from 1 to {len(items)}")
    return named[0]
