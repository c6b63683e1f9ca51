"""A tool as data: an API function, the fields for its arguments, and what they offer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from outplay_sim.analysis.any_game.tune import goal_names
from outplay_sim.base import places
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Scenario
from outplay_sim.base.words import capital
from outplay_sim.games.played import game_of
from outplay_sim.present.result import Result
from outplay_sim.scenario.bundled import shipped
from outplay_sim.scenario.kinds import EDITIONS
from outplay_sim.study.measures import spellings
from outplay_sim.workbench.editing.desk import Desk, example
from outplay_sim.workbench.editing.document import Home, Revision, read
from outplay_sim.workbench.editing.form import Entries, Input, Part
from outplay_sim.workbench.editing.reading import reading
from outplay_sim.workbench.editing.wording import value_label
from outplay_sim.workbench.running.odds import played

Menu = Mapping[str, str]  # each value, and its label

_FIXED = ("seed", "races", "runs", "kind")


@dataclass(frozen=True)
class Ask:
    """One argument. It is passed as typed, so it takes whatever the command's option does."""

    name: str
    label: str
    first: Any = ""
    help: str = ""
    choices: Callable[[Desk], Menu] | None = None
    # Pairs are rows of a choice and some text, passed as "choice=text".
    how: Literal["one", "many", "pairs"] = "one"
    required: bool = False
    means: Callable[[Desk, Any], Any] = lambda _, typed: typed


@dataclass(frozen=True)
class Tool:
    name: str
    question: str
    answer: Callable[..., Result]  # of the document's scenario, and the arguments
    kinds: tuple[type[Scenario], ...]
    asks: tuple[Ask, ...] = ()
    changes: str = ""  # what its answer changes, if that can be applied
    exact: bool = False  # it rolls no dice, so it runs as soon as anything changes


def among(*values: str, blank: str = "") -> Callable[[Desk], Menu]:
    labels = ({"": blank} if blank else {}) | {value: value_label(value) for value in values}
    return lambda _: labels


def racers(side: str | None = None, blank: str = "") -> Callable[[Desk], Menu]:
    def names(desk: Desk) -> Menu:
        race: Any = played(desk.scenario)
        found = {each.name: each.name for each in race.field if side in (None, each.side)}
        return ({"": blank} if blank else {}) | found

    return names


def measures(desk: Desk) -> Menu:
    scenario: Any = played(desk.scenario)
    known = spellings(game_of(scenario).measures()).items()
    return {"": "Whoever is changed"} | {name: capital(each.phrase) for name, each in known}


def values(desk: Desk) -> Menu:
    """Each number or choice in the forms, by its path."""

    def within(part: Part, trail: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        for each in part.inner:
            if not isinstance(each, Input):
                silent = isinstance(each, Entries) or each.key == "aptitudes"
                if each.key != "strategies":
                    yield from within(each, trail if silent else (*trail, each.name))
            elif (each.kind != "text" or each.choices) and not (each.many or each.key in _FIXED):
                yield places.dotted(each.location), ": ".join([*trail, each.label])

    return dict(within(form, ())) if (form := desk.reading.form) else {}


def goals(desk: Desk) -> Menu:
    return _goals(desk.now.text)


@lru_cache(maxsize=1)
def _goals(text: str) -> Menu:
    scenario = reading(text).scenario
    return {name: capital(said) for name, said in goal_names(scenario).items()} if scenario else {}


def others(desk: Desk) -> dict[str, Scenario]:
    """What the document can stand beside, by name: others of its kind, and its game's editions."""
    kind = type(desk.scenario)
    edition = next(each for each in EDITIONS if issubclass(kind, each))
    unedited = Revision.opened(desk.now.home)
    revisions = {"This, before my edits": unedited} if desk.now.unsaved else {}
    for path in desk.own_files():
        with suppress(InputError):
            revisions[path.name] = Revision.opened(Home(path.stem, read(path)))
    revisions |= {name: example(name) for name in shipped()}
    found = {"The book's rules": edition(title="The book")} if kind is edition else {}
    for name, revision in revisions.items():
        scenario = reading(revision.text).scenario
        if scenario and type(scenario) in (kind, edition) and scenario != desk.scenario:
            found[name] = scenario
    return found
