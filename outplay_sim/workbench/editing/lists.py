"""What can be done to a list's entries: racers, legs, scenes, strategies and the rest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from outplay_sim.base import words
from outplay_sim.base.errors import InputError, Location
from outplay_sim.base.words import capital
from outplay_sim.scenario import edit
from outplay_sim.workbench.editing import starters
from outplay_sim.workbench.editing.changes import followed
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Entries, Group, Input
from outplay_sim.workbench.editing.reading import part_at, reading, spelt_out


def add(revision: Revision, at: Location, shape: str | None = None) -> tuple[Revision, Location]:
    """A new entry, of one of the list's shapes; or an amendment of the book's entry so named."""
    entries = part_at(revision, at, Entries)
    step: str | int = len(entries.steps)
    if entries.named:
        step = shape if shape in entries.book else _unique(f"My {entries.noun}", entries)
    text = edit.put(spelt_out(revision, at), (*at, step), entries.shapes.get(shape or "", {}))
    return _filled(replace(revision, text=text), (*at, step)), (*at, step)


def copy(revision: Revision, at: Location) -> Revision:
    entries, data = part_at(revision, at[:-1], Entries), dict(part_at(revision, at, Group).value)
    text = spelt_out(revision, at[:-1])
    if isinstance(index := at[-1], str):
        return replace(revision, text=edit.put(text, (*at[:-1], _unique(index, entries)), data))
    if "name" in data:
        data["name"] = _unique(str(data["name"]), entries)
    order = [*range(index + 1), None, *range(index + 1, len(entries.steps))]
    return _reordered(revision, edit.insert(text, (*at[:-1], index + 1), data), at, order)


def remove(revision: Revision, at: Location) -> Revision:
    entries = part_at(revision, at[:-1], Entries)
    last = entries.optional and len(entries.steps) == 1 and not entries.named
    text = edit.remove(spelt_out(revision, at[:-1]), at[:-1] if last else at)
    if entries.named:
        return replace(revision, text=text)
    return _reordered(revision, text, at, [i for i in range(len(entries.steps)) if i != at[-1]])


def move(revision: Revision, at: Location, to: int) -> Revision:
    order = list(range(len(part_at(revision, at[:-1], Entries).steps)))
    order.insert(to, order.pop(int(at[-1])))
    return _reordered(revision, edit.move(spelt_out(revision, at[:-1]), at, to), at, order)


def rename(revision: Revision, name: str, among: Location, index: int) -> Revision:
    """Renames a table that stands under its name, such as a strategy. It cannot have none."""
    entries = part_at(revision, among, Entries)
    at, name = entries.entry(entries.steps[index]).location, name.strip()
    if words.find(name, [*entries.book, *(e.key for e in entries.inner if e.location != at)]):
        raise InputError(f"{words.shown(name)} is the name of another {entries.noun}.")
    text = edit.rename(revision.text, at, name or str(at[-1]))
    return followed(replace(revision, text=text), at, at[-1], name)


def reshape(revision: Revision, at: Location, shape: str) -> Revision:
    """Gives an entry another of its list's shapes. In one that it had before, it is as it was."""
    entry, shapes = part_at(revision, at, Group), part_at(revision, at[:-1], Entries).shapes
    aside = {**revision.aside, (*at, str(entry.shape)): entry.value}
    shaping = [key for each in shapes.values() for key in each]
    kept = {key: value for key, value in entry.value.items() if not words.find(key, shaping)}
    data = kept | shapes[shape]
    if former := aside.pop((*at, shape), None):
        name = {key: value for key, value in kept.items() if words.same(key, "name")}
        return replace(revision, text=edit.put(revision.text, at, former | name), aside=aside)
    revision = replace(revision, text=edit.put(revision.text, at, data), aside=aside)
    for part in part_at(revision, at, Group).parts:
        if (part.stray or part.problem) and part.key != "name" and words.find(part.key, kept):
            revision = replace(revision, text=edit.remove(revision.text, part.location))
    return _filled(revision, at)


def _filled(revision: Revision, at: Location) -> Revision:
    """Gives a value to each of an entry's keys that must have one, and has none."""
    entries = part_at(revision, at[:-1], Entries)
    for part in part_at(revision, at, Group).parts:
        if part.value is not None or not (part.required or part.problem):
            continue
        if isinstance(part, Entries):
            revision, _ = add(revision, part.location)
        elif isinstance(part, Input):
            revision = _first_that_fits(revision, part, entries)
    return revision


def _first_that_fits(revision: Revision, field: Input, among: Entries) -> Revision:
    values: list[Any] = [*(field.choices or [_unique(capital(among.noun), among)])]
    if field.kind == "number":
        values = [starters.NUMBERS.get(field.key, 1), *map(int, filter(str.isdigit, values))]
    texts = []
    for value in [field.default] if field.default else values:
        texts.append(edit.put(revision.text, field.location, value))
        if not reading(texts[-1]).mistakes:
            break
    return replace(revision, text=min(texts, key=lambda text: len(reading(text).mistakes)))


def _reordered(
    revision: Revision, text: str, at: Location, order: Sequence[int | None]
) -> Revision:
    """What was set aside moves with its entry. `order` is the entries' former indexes."""
    depth, aside = len(at) - 1, {}
    for place, value in revision.aside.items():
        if place[:depth] != at[:depth] or len(place) == depth:
            aside[place] = value
        elif place[depth] in order:
            aside[(*place[:depth], order.index(place[depth]), *place[depth + 1 :])] = value
    return replace(revision, text=text, aside=aside)


def _unique(name: str, among: Entries) -> str:
    taken = [each.key if among.named else each.name for each in among.inner]
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if not words.find(each, taken))
