"""Files into scenarios: with an edition laid over them, then `--play`, then `--set`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from outplay_sim.base import words
from outplay_sim.base.errors import InputError, ScenarioError
from outplay_sim.base.model import BrokenKeyError, Data, Origin, S, Scenario, drafting
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.scenario import editions, finding, syntax
from outplay_sim.scenario.editions import File
from outplay_sim.scenario.kinds import KINDS, Kind, called, edition_of, expect, kind_of
from outplay_sim.scenario.overrides import Overrides, overridden

# A path, a bundled scenario's name, the data that a file would hold, or a scenario.
Source = str | os.PathLike[str] | Mapping[str, Any] | Scenario


def load(
    source: Source,
    overrides: Overrides = (),
    *,
    edition: Source | None = None,
    play: str | None = None,
) -> Scenario:
    """A scenario or edition of any kind.

    `edition` is laid over its rules, `play` gives every racer that strategy, and `overrides`
    win over both. They are as for `--set`: `{"Ada.abilities": 3}`.
    """
    return load_as(KINDS, source, overrides, edition=edition, play=play)


def load_as(
    kinds: type[S] | tuple[type[S], ...],
    source: Source,
    overrides: Overrides = (),
    *,
    edition: Source | None = None,
    play: str | None = None,
) -> S:
    """`load`, of a source that must be of one of these kinds."""
    kinds = kinds if isinstance(kinds, tuple) else (kinds,)
    if isinstance(source, Scenario) and edition is None:
        expect(kinds, type(source), source.origin.file or source.title or "scenario")
        return overridden(_played(source, play), overrides)  # type: ignore[return-value]
    return _build(kinds, _open(source), overrides, edition, play)  # type: ignore[return-value]


def loads(content: str | bytes, name: str = "scenario") -> Scenario:
    """The scenario or edition in a file's content. Messages call the file `name`."""
    if not isinstance(content, str | bytes | bytearray):
        raise InputError("loads takes a file's text; for a path, use load")
    if isinstance(content, str):  # a lone surrogate is let through, to be refused with its line
        content = content.encode(errors="surrogatepass")
    file = _parsed(finding.decode(bytes(content), name), name)
    named = replace(file.origin, file=None if name == "scenario" else name)
    return _build(KINDS, replace(file, origin=named), (), None, None)


def edition_for(
    kind: type[S],
    *,
    edition: Source | None = None,
    overrides: Overrides = (),
    play: str | None = None,
) -> S:
    """The rules for a question that has no scenario: the book's, then `edition`, then the rest."""
    if type(edition) is kind:
        return load_as(kind, edition, overrides, play=play)
    over = None if edition is None else editions.checked(kind, _open(edition, "edition"))
    file = over or File({}, "the rules", Origin())
    file = replace(file, kind=kind, origin=replace(file.origin, edition=file.origin.file))
    return _build((kind,), file, overrides, None, play)  # type: ignore[return-value]


def kind_in(source: Source) -> Kind:
    """The kind of a source, which is not checked."""
    file = _open(source)
    return file.kind or kind_of(file.data)


def fits(kind: Kind, edition: Source | None) -> bool:
    """Whether `edition` is one for this kind's game. A report asks, as it covers both games."""
    if edition is None:
        return False
    file, wanted = _open(edition, "edition"), edition_of(kind)
    return issubclass(file.kind or kind_of(file.data, [wanted]), wanted)


def _open(source: Source, noun: str = "scenario") -> File:
    if isinstance(source, Scenario):
        name = source.origin.file or source.title or noun
        return File(source.written(), name, source.origin, type(source))
    if isinstance(source, Mapping):
        return File(dict(source), noun, Origin())
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"the {noun} must be a path or a bundled name, not {words.shown(source)}")
    return _parsed(*finding.read(source))


def _parsed(text: str, name: str) -> File:
    try:
        return File(syntax.parse(text, name), name, Origin(name, text))
    except ScenarioError:
        finding.refuse_roster(name)
        raise


def _build(
    kinds: tuple[Kind, ...],
    file: File,
    overrides: Overrides,
    edition: Source | None,
    play: str | None,
) -> Scenario:
    kind = file.kind or kind_of(file.data, kinds)
    expect(kinds, kind, file.name)
    over = None if edition is None else editions.checked(kind, _open(edition, "edition"))
    whole = editions.laid_over(file, over) if over else file
    try:
        scenario = kind.checked(whole.data, file.name)
    except ScenarioError as error:
        refusal = ScenarioError(file.name, editions.traced(error.mistakes, file, over))
        return _mended(kind, whole.data, refusal, overrides, play).read_from(whole.origin)
    return overridden(_played(scenario.read_from(whole.origin), play), overrides)


def _mended(
    kind: Kind, data: Data, refusal: ScenarioError, overrides: Overrides, play: str | None
) -> Scenario:
    """A file may name what only an override allows. If they do not mend it, its mistakes stand."""
    if not (overrides or play):
        raise refusal from None
    try:
        with drafting():
            draft = _played(kind.checked(data, ""), play)
    except (ScenarioError, BrokenKeyError):
        raise refusal from None
    try:
        return kind.checked(overridden(draft, overrides).written(), "")
    except BrokenKeyError:
        raise refusal from None
    except ScenarioError as error:
        places = {each.location for each in error.mistakes}
        if left := [each for each in refusal.mistakes if each.location in places]:
            raise ScenarioError(refusal.source, left) from None
        raise (error if error.source else refusal) from None  # only an override's has a source


def _played(scenario: Scenario, play: str | None) -> Scenario:
    if play is None:
        return scenario
    if not isinstance(scenario, RaceScenario):
        raise InputError(f"--play gives racers a strategy, and {called(type(scenario))} has none")
    try:
        return scenario.playing(play)
    except ScenarioError as error:
        raise InputError(f"--play: {error.mistakes[0].problem}") from None
