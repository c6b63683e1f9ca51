"""Changing a scenario's values by their paths, as `--set` does."""

import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args, get_origin

from outplay_sim.base import places, ranges, words
from outplay_sim.base.errors import InputError, Location, Mistake, ScenarioError
from outplay_sim.base.model import Data, Model, S, Scenario, drafting, skipping_broken
from outplay_sim.scenario.paths import Place, follow, holder_at, replaced, resolve, type_at

# Values by path; or PATH=VALUE texts, or (path, value) pairs.
Overrides = Mapping[str, object] | Iterable[str | tuple[str, object]] | None
Override = tuple[str, object]


class _Typed(str):
    """A value from PATH=VALUE, which is read when it is known whether its key takes text."""


def overridden(scenario: S, overrides: Overrides) -> S:
    """A copy of `scenario` with these changes, which is checked once, after them all."""
    waiting = _pairs(overrides)
    if not waiting:
        return scenario
    draft, touched = scenario, []
    with drafting(), skipping_broken():  # a missing key is reported below
        while waiting:
            pair, place = _next(draft, waiting)
            waiting.remove(pair)
            draft, locations = _set(draft, place, pair)
            touched += [(location, _label(pair)) for location in locations]
    try:
        checked = scenario.checked(_unchecked(draft, scenario), "")
    except ScenarioError as error:
        mistakes = [_blamed(each, scenario, touched) for each in error.mistakes]
        raise ScenarioError(mistakes[0].source, mistakes) from None
    return checked.read_from(scenario.origin)


def pairs_of(overrides: Overrides) -> list[Override]:
    """Each path and its value."""
    return [(path, _read(value)) for path, value in _pairs(overrides)]


def split(text: str) -> tuple[str, str]:
    """PATH=VALUE as its two halves."""
    path, equals, value = text.partition("=")
    if not (path.strip() and equals and value.strip()):
        raise InputError(f"cannot read {words.shown(text)}; write PATH=VALUE, like Ada.abilities=3")
    return path.strip(), value.strip()


def read_value(text: str) -> object:
    """A value as TOML would read it; a shell strips quotes, so bare words are text."""
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]"):
            return [item.strip() for item in text[1:-1].split(",")]
        return str(text)
    return str(text) if "#" in text and not isinstance(value, str | list | dict) else value


def _pairs(overrides: Overrides) -> list[Override]:
    given: Any = overrides.items() if isinstance(overrides, Mapping) else overrides
    pairs: list[Override] = []
    for each in ranges.as_list(given):
        match each:
            case str():
                path, text = split(each)
                pairs.append((path, _Typed(text)))
            case (str(path), value):
                pairs.append((path, value.tolist() if hasattr(value, "tolist") else value))
            case _ if given is not None:
                example = '{"Ada.abilities": 3}'
                raise InputError(f"overrides are values by path, like {example}, not {each!r:.60}")
    return pairs


def _read(value: object) -> object:
    return read_value(value) if isinstance(value, _Typed) else value


def _label(pair: Override) -> str:
    return f"{words.printable(pair[0])}={words.shown(_read(pair[1]))}"


def _unchecked(draft: Any, checked: Any) -> Any:
    """`draft` as data again, but for the tables that it shares with what is `checked` already."""
    if draft is checked:
        return draft
    if type(draft) is tuple:
        before = dict(enumerate(checked)) if type(checked) is tuple else {}
        return [_unchecked(each, before.get(at)) for at, each in enumerate(draft)]
    if isinstance(draft, Model | dict):
        table = draft.given() if isinstance(draft, Model) else draft
        return {key: _unchecked(each, follow(checked, (key,))) for key, each in table.items()}
    return draft


def _blamed(mistake: Mistake, scenario: Scenario, touched: list[tuple[Location, str]]) -> Mistake:
    """The mistake, as that of the overrides nearest to it. A new table's name may be a slip."""
    near = (
        [label for at, label in touched if places.overlap(at, mistake.location[:size])]
        for size in (len(mistake.location), 2, 0)
    )
    hint, (table, name, *_) = "", (*map(str, mistake.location), "", "")
    if isinstance(own := follow(scenario, (table,)), dict):
        known = [*own, *scenario.book(table)]
        guess = not words.find(name, known) and words.nearest(name, known)
        hint = f" Or did you mean {words.shown(guess)}?" if guess else ""
    source = ", ".join(dict.fromkeys(next(filter(None, near))))
    return replace(mistake, source=source, problem=mistake.problem + hint)


def _next(draft: Scenario, waiting: list[Override]) -> tuple[Override, Place]:
    """The change to make next. One waits if it needs a name that another makes, or takes one."""
    ready, errors = [], []
    for pair in waiting:
        try:
            ready.append((pair, resolve(draft, pair[0])))
        except InputError as error:
            errors.append(f"{_label(pair)}: {error}")
    if not ready:
        raise InputError(errors[0])
    return min(ready, key=lambda each: _turn(draft, each[1])) if len(ready) > 1 else ready[0]


def _turn(draft: Scenario, place: Place) -> tuple[bool, ...]:
    """Rules come first. Last come the changes after which a path might mean something else."""
    table, *rest = place.locations[0]
    if table not in draft.tables or len(rest) < 2:
        return (False,)
    entries = range(len(getattr(draft, str(table))))
    replaces = False
    with skipping_broken(), suppress(InputError):  # it may be a stock racer that is yet to be made
        replaces = any(replaced(draft, (table, index, rest[1])) for index in entries)
    return True, place.copy is not None, rest[-1] == "name", replaces


def _set(draft: S, place: Place, pair: Override) -> tuple[S, tuple[Location, ...]]:
    try:
        if place.copy:
            draft = draft.singled_out(place.copy)
            place = resolve(draft, pair[0])
        data = draft.given()
        for location in place.locations:
            data = _put(draft, data, location, 0, pair[1])
    except InputError as error:
        raise InputError(f"{_label(pair)}: {error}") from None
    return draft.checked(data, _label(pair)), place.locations


def _put(draft: Scenario, data: Any, location: Location, at: int, value: object) -> Any:
    """`data`, the part of `draft` that `at` steps of `location` lead to, with the value put in."""
    if at == len(location):
        read = _read(value)
        is_text = isinstance(value, _Typed) and _takes_text(type_at(draft, location))
        return str(value) if is_text and not isinstance(read, str | list | dict) else read
    node, step = follow(draft, location[:at]), location[at]
    if isinstance(step, int):
        items = list(data or node)
        items[step] = _put(draft, items[step], location, at + 1, value)
        return items
    holder = holder_at(draft, location[:at])
    if get_origin(holder) is dict:
        table = data or node or {}
    else:
        table = _opened(draft, data, holder, location[: at + 1])
    return table | {step: _put(draft, table.get(step), location, at + 1, value)}


def _takes_text(kind: Any) -> bool:
    """Whether a key is a name, or a list of names, so that `title=1984` is no number."""
    return kind is str or (get_origin(kind) is not dict and any(map(_takes_text, get_args(kind))))


def _opened(draft: Scenario, data: Any, kind: type[Model], location: Location) -> Data:
    """The table that holds `location`, ready for a new value there."""
    node = follow(draft, location[:-1])
    if len(location) == 3 and location[0] in draft.tables:
        with skipping_broken():
            return draft.opened_entry(node, str(location[2]))
    if isinstance(data, dict):
        return data
    if node is not None:  # which is a default, or is written in a short form
        return node.given()  # type: ignore[no-any-return]
    # A table with one of the book's names replaces its record, so it starts with what it must have.
    record = follow(draft.book(str(location[0])), location[1:2]) if len(location) == 3 else None
    needed = (key for key, about in kind.model_fields.items() if about.is_required())
    return {key: getattr(record, key) for key in needed if record}
