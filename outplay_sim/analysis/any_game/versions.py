"""What `compare` sets side by side: scenarios, one scenario under editions, or editions alone."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from string import ascii_uppercase
from typing import Any, NamedTuple

import pandas as pd

from outplay_sim.analysis.races.usual import USUAL_RACE
from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.played import PLAYED
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.results.answer import Column, Table
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.kinds import EDITIONS
from outplay_sim.scenario.overrides import Overrides, pairs_of
from outplay_sim.scenario.path_words import path_in_words, value_in_words
from outplay_sim.scenario.read import Source, edition_for, kind_in, load_as

AS_WRITTEN, BOOK = "As written", "The book"
_LONGEST_HEADING = 26


class Version(NamedTuple):
    scenario: Any  # a race, a mission or an Outplay edition
    title: str
    name: str = ""  # short enough to head a column


def versions(
    sources: Sequence[Source],
    editions: Sequence[Source] = (),
    overrides: Overrides = (),
    play: str | None = None,
    overrides_b: Overrides = (),
) -> list[Version]:
    """The first is what the others are measured against.

    With one scenario, that is the scenario as it is; with one edition alone, the book. One of
    `editions` applies to every scenario, if there are several.
    """
    if len(sources) + len(editions) > limits.COMPARED:
        raise InputError(f"compare at most {limits.COMPARED} scenarios or editions at once")
    kinds = [kind_in(source) for source in sources]
    played = [each for each, kind in zip(sources, kinds, strict=True) if kind not in EDITIONS]
    laid = [
        *(each for each, kind in zip(sources, kinds, strict=True) if kind in EDITIONS),
        *editions,
    ]
    plan: list[tuple[Source | None, Source | None]]
    if len(played) > 1:
        if len(laid) > min(len(editions), 1):
            raise InputError("compare several scenarios, or one scenario under several editions")
        plan = [(each, next(iter(laid), None)) for each in played]
    elif played:
        plan = [(played[0], each) for each in [None, *laid]]
    else:
        plan = [(None, each) for each in [*[None] * (len(laid) == 1), *laid]]
    if len(plan) < 2:
        raise InputError("nothing to compare: give another scenario, or an edition")

    found: list[Version] = []
    for at, (source, edition) in enumerate(plan):
        own = [*pairs_of(overrides), *pairs_of(overrides_b if at == 1 else ())]
        if source is None and kind_in(laid[0]) is RaceEdition:
            source = bundled()[USUAL_RACE]
        if source is None:
            loaded: Any = edition_for(kind_in(laid[0]), edition=edition, overrides=own, play=play)
        else:
            kind = type(found[0].scenario) if found else PLAYED
            loaded = load_as(kind, source, own, edition=edition, play=play)
        if len(played) > 1:
            title = _title(loaded)
        elif edition is None:
            title = AS_WRITTEN if played else BOOK
        else:
            title = _title(edition_for(kind_in(edition), edition=edition))
        if at == 1 and len(played) > 1 and (changed := pairs_of(overrides_b)):
            told = (f"{path_in_words(loaded, p)} at {value_in_words(v)}" for p, v in changed)
            title = f"{title or 'The same'} with {words.listed(told)}"
        found.append(Version(loaded, title))
    return _named(found)


def _title(scenario: Any) -> str:
    return str(scenario.title or PurePath(scenario.origin.file or "").stem)


def _named(found: list[Version]) -> list[Version]:
    """By their titles, if those will do; or else by their files; or else A, B, C."""
    files = [PurePath(each.scenario.origin.file or "").stem for each in found]
    for names in ([each.title for each in found], files, list(ascii_uppercase[: len(found)])):
        if len(set(names)) == len(found) and all(0 < len(n) <= _LONGEST_HEADING for n in names):
            break
    return [each._replace(name=name) for each, name in zip(found, names, strict=True)]


def heading(found: Sequence[Version]) -> str:
    first, *rest = (
        each.name if each.title in ("", each.name) else f"{each.title} ({each.name})"
        for each in found
    )
    if found[0].title == AS_WRITTEN and (title := _title(found[0].scenario)):
        first = f"{title} as written{first.removeprefix(AS_WRITTEN)}"
    return f"{first} against {words.listed(rest)}"


def going(first: Version, other: Version) -> str:
    """The step from one to the other, as the subject of a sentence."""
    if first.name in (AS_WRITTEN, BOOK):
        return f'the edition "{other.name}"'
    return f"the step from {first.name} to {other.name}"


def house_rules(found: Sequence[Version]) -> dict[str, list[str]]:
    """The setting that lists each rule that is not the book's, and who has it unless all do."""
    having = defaultdict(list)
    for each in found:
        for rule in each.scenario.differences():
            having[rule].append(each.name)
    rules = [
        rule if len(names) == len(found) else f"{rule.removesuffix('.')} ({words.listed(names)})."
        for rule, names in having.items()
    ]
    return {"house_rules": rules} if rules else {}


def rules_table(found: Sequence[Version]) -> dict[str, Table]:
    """The rules that are not the same in all of them, if there are any."""
    played = [dict(each.scenario.as_played()) for each in found]
    rows = [
        {"rule": rule, "version": version.name, "says": own.get(rule, "Not in play.")}
        for rule in dict.fromkeys(rule for own in played for rule in own)
        for at, (version, own) in enumerate(zip(found, played, strict=True))
        if (own.get(rule) != played[0].get(rule))
        or (at == 0 and any(other.get(rule) != own.get(rule) for other in played))
    ]
    columns = {"rule": Column("Rule"), "version": Column("In"), "says": Column("Says")}
    return {"rules": Table("The rules that differ", pd.DataFrame(rows), columns, 2)} if rows else {}
