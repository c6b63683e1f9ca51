"""Building a form from the scenario models, so that a new key needs no new page code.

A key's type gives its kind of field, and its pydantic Field its label, help and book value. The
table that holds it says what it may be (`offers`), and whether it applies (`unused`). Either may
speak for the tables within, by a dotted key.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from outplay_sim.base import places, words
from outplay_sim.base.errors import InputError, Location, Mistake
from outplay_sim.base.model import Data, Model, Scenario
from outplay_sim.workbench.editing import starters, wording
from outplay_sim.workbench.editing.form import Entries, Group, Input, Part, as_list


def form_of(sketch: Scenario, data: Data, mistakes: list[Mistake]) -> Group:
    """`sketch` is as much of `data` as could be read. Each mistake goes to the nearest part."""
    return _Builder(sketch, mistakes).table(_Slot((), data, sketch, {"label": ""}), sketch)


@dataclass(frozen=True)
class _Slot:
    """A place in the scenario, and all that the tables around it say of it."""

    at: Location
    raw: Any  # as the text has it
    read: Any  # as the model does
    about: Data
    usual: Any = None  # what holds if it is left out
    offers: Mapping[str, Any] = field(default_factory=dict)  # under "", for the place itself
    unused: frozenset[str] = frozenset()

    def within(self, step: str | int, read: Any, about: Data, usual: Any = None) -> "_Slot":
        def inner(path: str) -> str | None:
            if isinstance(step, int):
                return path
            return f"{path}."[len(step) + 1 : -1] if f"{path}.".startswith(f"{step}.") else None

        offers = {k: each for key, each in self.offers.items() if (k := inner(key)) is not None}
        unused = frozenset(k for key in self.unused if (k := inner(key)) is not None)
        raw = places.at(self.raw, (step,))
        return _Slot((*self.at, step), raw, read, about, usual, offers, unused)


@dataclass(frozen=True)
class _Builder:
    scenario: Scenario
    mistakes: list[Mistake]

    def table(self, slot: _Slot, model: Model, book: Model | None = None) -> Group:
        """`book` is the rulebook's record that this one amends."""
        if slot.raw is None and isinstance(slot.usual, Model):
            model = slot.usual
        data = slot.raw if isinstance(slot.raw, Mapping) else model.given()
        short = not isinstance(slot.raw, Mapping) and (bool(data) or slot.raw is not None)
        offers = {**_tried(lambda: model.offers(self.scenario)), **slot.offers}
        unused = slot.unused | set(_tried(model.unused))
        own = _Slot(slot.at, data, model, {}, None, offers, unused)
        keys, parts = type(model).model_fields, []
        for key, info in keys.items():
            read = getattr(model, key, None)
            # A required key's description is a hint for those who write the file by hand.
            about: Data = {"label": words.capital(info.title or wording.key_label(key))}
            about |= {"required": True} if info.is_required() else {"help": info.description or ""}
            given = places.at(data, (key,)) is not None
            usual = getattr(book, key) if book else _default(info) if given else read
            if given or key not in unused:
                parts.append(self.part(own.within(key, read, about, usual), info))
        known = {places.spelled(key, data) for key in keys}
        for key in (key for key in data if key not in known):
            parts.append(Input(**self.facts(own.within(key, None, {"label": key, "stray": True}))))
        optional = slot.usual is None and "help" in slot.about
        facts = self.facts(replace(slot, raw=data) if short else slot, [p.key for p in parts])
        return Group(**facts, parts=tuple(parts), short=short, optional=optional)

    def part(self, slot: _Slot, info: FieldInfo) -> Part:
        holder, types = _types(info.annotation)
        kind = next((t for t in types if isinstance(t, type) and issubclass(t, Model)), None)
        if kind and holder:
            return self.entries(slot, kind, named=holder is dict)
        if kind:
            return self.table(slot, _sketch(kind, slot))
        if holder is dict:
            return self.numbers(slot)
        fixed = [str(each) for t in types if get_origin(t) is Literal for each in get_args(t)]
        return Input(
            **self.facts(slot),
            kind="flag" if bool in types else "number" if int in types else "text",
            many=holder is tuple,
            default=slot.usual,
            choices=slot.offers.get("", dict.fromkeys(fixed, "") or None),
        )

    def entries(self, slot: _Slot, kind: type[Model], named: bool) -> Entries:
        if short := slot.raw is None and bool(slot.usual):
            slot = replace(slot, raw=[each.written() for each in slot.usual])
        key, raw = str(slot.at[-1]), slot.raw
        noun = wording.noun(key)
        shapes = starters.shapes(key, self.scenario) if len(slot.at) == 1 else {}
        book = self.scenario.book(key) if named else {}
        steps: list[Any] = list(raw) if isinstance(raw, Mapping) else []
        if not named:
            steps = list(range(len(as_list(raw))))

        def table(step: str | int) -> Group:
            about: Data = {"label": step}
            if isinstance(step, int):
                about["label"] = f"{words.capital(noun)} {step + 1}"
                about["shape"] = starters.shape_of(places.at(raw, (step,)), shapes)
            entry = slot.within(step, places.at(slot.read, (step,)), about)
            return self.table(entry, _sketch(kind, entry), places.at(book or None, (step,)))

        return Entries(
            **self.facts(slot, steps),
            short=short,
            optional=not slot.usual,
            noun=noun,
            steps=tuple(steps),
            entry=cache(table),
            named=named,
            shapes=shapes,
            book=tuple(book),
        )

    def numbers(self, slot: _Slot) -> Group:
        """A table whose keys are names, such as the spells known at each CN."""
        given, usual = slot.raw if isinstance(slot.raw, Mapping) else {}, slot.usual or {}
        names = [places.spelled(each, given) or each for each in (*slot.offers.get("", ()), *usual)]
        slots = [
            slot.within(
                name, None, {"label": f"CN {name}" if name.isdigit() else wording.value_label(name)}
            )
            for name in dict.fromkeys([*names, *given])
        ]
        fields = [Input(**self.facts(s), kind="number", default=usual.get(s.at[-1])) for s in slots]
        return Group(**self.facts(slot, [*names, *given]), parts=tuple(fields), optional=True)

    def facts(self, slot: _Slot, inner: Collection[str | int] = ()) -> Data:
        """With the mistakes at this place, but for those that its `inner` parts will show."""
        depth = len(slot.at)
        here = (each for each in self.mistakes if each.location[:depth] == slot.at)
        own = (m for m in here if not any(step in inner for step in m.location[depth : depth + 1]))
        facts = {"location": slot.at, "value": slot.raw, "stray": "" in slot.unused}
        return facts | slot.about | {"problem": " ".join(each.problem for each in own)}


def _types(annotation: Any) -> tuple[type | None, list[Any]]:
    """Whether a key holds a tuple or a dict of things, and what each thing may be."""
    types = list(_members(annotation))
    for each in types:
        if (holder := get_origin(each)) in (tuple, dict):
            return holder, list(_members(get_args(each)[holder is dict]))
    return None, types


def _members(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _members(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for each in get_args(annotation):
            yield from _members(each)
    elif annotation is not NoneType:
        yield annotation


def _default(info: FieldInfo) -> Any:
    return None if info.is_required() else info.get_default(call_default_factory=True)


def _sketch(kind: type[Model], slot: _Slot) -> Model:
    if isinstance(slot.read, Model):
        return slot.read
    return kind.salvaged(slot.raw if isinstance(slot.raw, Mapping) else {}, defaults=True)


def _tried(ask: Callable[[], Any]) -> Any:
    """A model with a key missing, or a name that leads nowhere, may have no answer."""
    try:
        return ask()
    except (AttributeError, LookupError, InputError):
        return {}
