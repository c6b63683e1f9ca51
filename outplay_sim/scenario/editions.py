"""Laying a file of rules over a scenario, before either is checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from outplay_sim.base import places, words
from outplay_sim.base.errors import InputError, Mistake, ScenarioError
from outplay_sim.base.model import Data, Origin, Scenario, drafting
from outplay_sim.scenario.kinds import EDITIONS, Kind, called, edition_of, kind_of
from outplay_sim.scenario.mistakes import with_lines


@dataclass(frozen=True)
class File:
    """A source that is read, but not yet checked."""

    data: Data
    name: str
    origin: Origin
    kind: Kind | None = None  # if that is known


def checked(kind: Kind, file: File) -> File:
    """An edition for a scenario of this kind. It is checked whole only with that scenario."""
    wanted = edition_of(kind)
    found = file.kind or kind_of(file.data, [wanted])
    if found not in EDITIONS:
        tables = (f"[{key}]" for key in wanted.model_fields if key not in Scenario.model_fields)
        only = words.listed(["a title", *tables])
        raise InputError(f"{file.name}: is {called(found)}; an edition has only {only}")
    if found is not wanted:
        raise InputError(f"{file.name}: is {called(found)}, but this is about {EDITIONS[wanted]}")
    try:
        with drafting():
            seeded = wanted.checked(file.data, file.name).seed is not None
        mistakes = [Mistake(("seed",), "is no rule; give it in the scenario", "seed")] * seeded
    except ScenarioError as error:
        mistakes = error.mistakes
    if mistakes:
        raise ScenarioError(file.name, with_lines(mistakes, file.origin.text))
    return file


def laid_over(file: File, edition: File) -> File:
    """The file with the edition's rules in it. It keeps its own title."""
    rules = {key: each for key, each in edition.data.items() if not words.find(key, ["title"])}
    origin = replace(file.origin, edition=edition.origin.file)
    return replace(file, data=_merged(file.data, rules, 3), origin=origin)


def _merged(under: Any, over: Any, depth: int) -> Any:
    """Key by key, down to the keys of a named table. One of those is replaced whole."""
    if not (depth and isinstance(under, Mapping) and isinstance(over, Mapping)):
        return over
    merged = {str(key): value for key, value in under.items()}
    for key, value in over.items():
        own = places.spelled(str(key), [*map(str, under)]) or str(key)
        merged[own] = _merged(merged.get(own), value, depth - 1)
    return merged


def traced(mistakes: list[Mistake], file: File, over: File | None) -> list[Mistake]:
    """Each mistake with the file that it is in, and its line there."""

    def is_over(mistake: Mistake) -> bool:
        for size in range(len(mistake.location), 0, -1):
            for each in filter(None, [over, file]):
                if places.at(each.data, mistake.location[:size]) is not None:
                    return each is over
        return False

    own = with_lines([each for each in mistakes if not is_over(each)], file.origin.text)
    if over is None:
        return own
    theirs = [replace(each, source=over.name) for each in mistakes if is_over(each)]
    return with_lines(theirs, over.origin.text) + own
