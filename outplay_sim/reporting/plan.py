"""Which topics a report covers, and on which scenarios."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Origin, Scenario
from outplay_sim.games.outplay.rules import OutplayEdition
from outplay_sim.games.played import PLAYED
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present.result import Result
from outplay_sim.reporting.topic import Topic
from outplay_sim.reporting.topics import BY_KIND, STANDARD
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.kinds import EDITIONS, game_of_kind
from outplay_sim.scenario.overrides import Override
from outplay_sim.scenario.read import Source, edition_for, fits, load


@dataclass(frozen=True)
class Amendments:
    """As for `load`. An edition or a strategy goes only to the scenarios that can take it."""

    overrides: list[Override]
    edition: Source | None
    play: str | None

    def taken_by(self, kind: type[Scenario]) -> dict[str, Any]:
        edition = self.edition if fits(kind, self.edition) else None
        return {"edition": edition, "play": self.play if kind is RaceScenario else None}


@dataclass(frozen=True)
class Item:
    """A topic, and what it is about: scenarios or editions, by the report's names for them."""

    name: str
    topic: Topic
    subjects: dict[str, Any]
    part: str = ""  # the heading that it goes under, if the report has several

    @property
    def scenario(self) -> Any:
        return next(iter(self.subjects.values()))

    def seeded(self, seed: int, *, overruling: bool) -> "Item":
        """Just as if it were read from the files that the report quotes."""
        subjects = {}
        for file, each in self.subjects.items():
            if isinstance(each, PLAYED) and (overruling or each.seed is None):
                each = each.changed(seed=seed)
            subjects[file] = each.read_from(Origin(file))
        return replace(self, subjects=subjects)

    def answer(self, spare: int, /, **effort: Any) -> Result:
        if self.topic.exact:
            return self.topic.ask(edition=self.scenario)
        seed = spare if self.scenario.seed is None else self.scenario.seed  # an edition has none
        return self.topic.ask(*self.subjects.values(), seed=seed, **effort)


def plan(sources: Sequence[Source], changes: Amendments, sections: Iterable[str]) -> list[Item]:
    if len(sources) > limits.REPORT_FILES:
        raise InputError(f"a report takes at most {limits.REPORT_FILES} files, not {len(sources)}")
    items = _on(_loaded(sources, changes)) if sources else _standard(changes)
    known = [item.name for item in items]
    if chosen := {words.choose("section", name, known) for name in sections}:
        return [item for item in items if item.name in chosen]
    return [item for item in items if item.topic.usual(item.scenario)]


def _standard(changes: Amendments) -> list[Item]:
    """With no file, all that can be changed is the rules of either game."""
    theirs: dict[str, list[Override]] = {game: [] for game in EDITIONS.values()}
    for path, value in changes.overrides:
        theirs[EDITIONS[_edition_with(path)]].append((path, value))
    items = []
    for name, (topic, subject) in STANDARD.items():
        kind = RaceScenario if isinstance(subject, str) else subject
        game, taken = game_of_kind(kind), changes.taken_by(kind)
        if isinstance(subject, str):
            file, about = f"{subject}.toml", load(bundled()[subject], theirs[game], **taken)
        else:
            file = f"{game.lower()}-rules.toml"
            about = edition_for(kind, overrides=theirs[game], **taken)
        items.append(Item(name, topic, {file: about}, game))
    return items


def _edition_with(path: str) -> type[Scenario]:
    """The game whose rules have this path."""
    known: dict[str, type[Scenario]] = {}
    for kind in (OutplayEdition, RaceEdition):
        tables = [key for key in kind.model_fields if key not in (*Scenario.model_fields, "rules")]
        rules = [f"rules.{key}" for key in type(kind().rules).model_fields]
        known |= dict.fromkeys(rules + tables, kind)
    table, *steps = str(path).split(".")
    start = ".".join([table, *steps[:1]]) if words.find(table, ["rules"]) else table
    return known[words.choose("rule", start, known)]


def _loaded(sources: Sequence[Source], changes: Amendments) -> list[Scenario]:
    """A change that no file can take is given to the first, which says why."""
    if len(sources) == 1:
        return [load(sources[0], changes.overrides, edition=changes.edition, play=changes.play)]
    taken = [changes.taken_by(_kind(each, changes)) for each in sources]
    for key in ("edition", "play"):
        if all(each[key] is None for each in taken):
            taken[0][key] = getattr(changes, key)
    return [load(s, changes.overrides, **each) for s, each in zip(sources, taken, strict=True)]


def _kind(source: Source, changes: Amendments) -> type[Scenario]:
    """A file may be valid only under the edition."""
    try:
        return type(load(source, changes.overrides, edition=changes.edition))
    except InputError:
        return type(load(source, changes.overrides))


def _on(scenarios: list[Scenario]) -> list[Item]:
    """Files are named by their titles, so that a report does not depend on where they are.

    Each scenario is a part of the report, and so are all of one game's editions together.
    """
    parts: dict[object, dict[str, Scenario]] = {}
    taken, titles = set(), set()
    for number, scenario in enumerate(scenarios, 1):
        while (title := title_of(scenario)) in titles:  # as an edited copy's often is
            scenario = scenario.changed(title=f"{title[: limits.NAME_LENGTH - 10]} ({number})")
        titles.add(title)
        stem = "-".join(re.findall(r"\w+", title_of(scenario).lower()))[:40] or "scenario"
        while stem in taken:
            stem += f"-{number}"
        taken.add(stem)
        part = type(scenario) if type(scenario) in EDITIONS else number
        parts.setdefault(part, {})[f"{stem}.toml"] = scenario
    items = []
    for subjects in parts.values():
        first = next(iter(subjects.values()))
        heading = (EDITIONS.get(type(first)) or title_of(first)) * (len(parts) > 1)
        for name, topic in BY_KIND[type(first)].items():
            if topic.several or len(subjects) == 1:
                items.append(Item(name, topic, subjects, heading))
            else:
                items += [Item(name, topic, {f: s}, title_of(s)) for f, s in subjects.items()]
    return items


def title_of(scenario: Scenario) -> str:
    return scenario.title or f"An untitled {scenario.kind.removesuffix(' edition')} file"
