"""What can be done to a field. Each change gives a new revision, with the least change of text."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from outplay_sim.base import words
from outplay_sim.base.errors import Location
from outplay_sim.base.model import Model, Scenario
from outplay_sim.games.outplay.mission.scenes import BEST, EVERYONE
from outplay_sim.scenario import edit
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Group, Input, Part, as_list
from outplay_sim.workbench.editing.reading import form_in, part_at, reading, spelt_out

_ALONE = (EVERYONE, BEST)
_WHOLE = re.compile(r"([+-]?\d{1,30})\s*(d6?|dice|die)?", re.IGNORECASE)


def type_in(revision: Revision, at: Location, typed: str, item: int | None = None) -> Revision:
    """Sets a field, or one item of a list, from what was typed."""
    field = part_at(revision, at, Input)
    value = _understood(field, typed)
    if item is not None:
        items = [*field.values, *[""] * (item + 1 - len(field.values))]
        items[item] = "" if value is None else value
        while items and items[-1] == "" and field.kind == "text":
            items.pop()
        value = items or None
    return put(revision, at, value)


def choose(revision: Revision, at: Location, value: str | bool) -> Revision:
    """What holds anyway is left out of the text."""
    field = part_at(revision, at, Input)
    chosen = _understood(field, value) if isinstance(value, str) else value
    if chosen == field.default:
        without = put(revision, at, None)
        if getattr(form_in(without).find(at), "default", chosen) == chosen:
            return without
    return put(revision, at, chosen)


def toggle(revision: Revision, at: Location, value: str, on: bool) -> Revision:
    """Adds one of a list's choices at its end, or takes it out."""
    field = part_at(revision, at, Input)
    usual = list(field.default or ())
    values = [each for each in field.values if each != value] + [value] * on
    alone = [each for each in values if each in _ALONE]
    if on and alone:  # "everyone" and a name cannot go together, so the new one stands
        values = [value] if value in alone else [each for each in values if each not in alone]
    emptied = not values and (not usual or usual[0] in _ALONE)
    return put(revision, at, None if values == usual or emptied else values)


def put(revision: Revision, at: Location, value: Any) -> Revision:
    """Sets a field, or with None clears it. References to a name follow it."""
    field, table = part_at(revision, at, Input), part_at(revision, at[:-1], Part)
    text = spelt_out(revision, at)
    if value is not None:
        text = edit.put(text, at, value)
    elif field.value is not None:
        text = edit.remove(text, at[:-1] if table.optional and len(table.value) == 1 else at)
        if reading(text).kind is not reading(revision.text).kind:  # an edition's last rule
            text = edit.put(revision.text, at, field.default)
    changed = replace(revision, text=text)
    if field.kind == "text":
        changed = followed(changed, at, field.value, value)
    return _settled(changed, table)


def become(revision: Revision, scenario: Scenario) -> Revision:
    """Takes on what a search found, or an import made."""
    now = reading(revision.text).scenario
    assert now
    text = edit.rewrite(revision.text, Model.written(now), Model.written(scenario))
    return Revision(revision.home, text)


def followed(revision: Revision, at: Location, old: Any, new: Any) -> Revision:
    """Wherever the old name is no longer on offer and the new one is, the new takes its place."""
    aside = dict(revision.aside)
    old = aside.pop(at, None) if old is None else old
    if new is None:  # emptied on the way to another name
        return replace(revision, aside=aside | ({at: old} if at[-1] == "name" and old else {}))
    olds, news = as_list(old), as_list(new)
    renamed = {a: b for a, b in zip(olds, news, strict=False) if b and len(olds) == len(news)}
    text = revision.text

    def mentions(part: Part) -> bool:
        held = words.folded(json.dumps(part.value, ensure_ascii=False, default=str))
        return any(words.folded(json.dumps(name, ensure_ascii=False)) in held for name in renamed)

    for field in form_in(revision).walk(mentions):
        if isinstance(field, Input) and field.choices and field.location != at:
            values = [_renamed(each, renamed, field.choices) for each in field.values]
            if field.value is not None and values != field.values:
                table = part_at(revision, field.location[:-1], Part)
                place = table.location if table.short else field.location
                text = edit.put(text, place, values if isinstance(field.value, list) else values[0])
    return replace(revision, text=text, aside=aside)


def _renamed(value: Any, renamed: Mapping[Any, Any], choices: Mapping[str, str]) -> Any:
    news = (new for old, new in renamed.items() if words.same(str(value), str(old)))
    return value if str(value) in choices else next((n for n in news if n in choices), value)


def _understood(field: Input, typed: str) -> Any:
    """What is not a number stays as it was typed, for the model to read or to explain."""
    typed = typed.strip()
    if field.kind == "number" and (whole := _WHOLE.fullmatch(re.sub("[−–]", "-", typed))):
        return int(whole[1]) if "dice" in field.key or not whole[2] else typed
    if field.kind == "flag" and typed:
        return typed == "yes"
    return typed or None


def _settled(revision: Revision, before: Part) -> Revision:
    """Sets aside the table's values that have stopped applying, and restores those that now do."""
    applied = {part.location for part in before.walk(_is_table) if not part.stray}
    table = form_in(revision).find(before.location)
    text, aside = revision.text, dict(revision.aside)
    for part in table.walk(_is_table) if table else ():
        if part.stray and part.location in applied:
            text, aside[part.location] = edit.remove(text, part.location), part.value
        elif part.value is None and part.location in aside and part.location not in applied:
            text = edit.put(text, part.location, aside.pop(part.location))
    return replace(revision, text=text, aside=aside)


def _is_table(part: Part) -> bool:
    return isinstance(part, Group)
