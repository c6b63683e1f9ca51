"""The kinds of file, and telling which one some data is."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from outplay_sim.base import places, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Scenario
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.named_rolls import RollsScenario
from outplay_sim.games.outplay.rules import OutplayEdition
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.scenario import RaceScenario

Kind = type[Scenario]

# Each kind of scenario, and the command that plays it.
SCENARIOS: dict[Kind, str] = {
    RaceScenario: "race",
    MissionScenario: "mission",
    RollsScenario: "odds",
}
# Each kind of edition, and its game.
EDITIONS: dict[Kind, str] = {RaceEdition: "Magi-Races", OutplayEdition: "Outplay"}
KINDS: tuple[Kind, ...] = (*SCENARIOS, *EDITIONS)


def kind_of(data: Mapping[str, Any], wanted: Iterable[Kind] = KINDS) -> Kind:
    """The kind whose lists `data` has, or else an edition; in doubt, one that is wanted."""
    wanted = list(wanted)
    keys = [str(key) for key in islice(data, 100)]
    own = [key for kind in EDITIONS for key in kind.model_fields]
    playable = [key for kind in SCENARIOS for key in kind.model_fields if key not in own]
    has_rules = any(words.nearest(key, own) not in (None, *Scenario.model_fields) for key in keys)
    is_played = any(words.nearest(key, playable + own) in playable for key in keys)
    if not is_played and (has_rules or not set(wanted) & set(SCENARIOS)):
        fitting = set(map(edition_of, wanted))
        return max(EDITIONS, key=lambda kind: (_rules_of(kind, data), kind in fitting))

    def likeness(kind: Kind) -> tuple[int, bool, int]:
        lists = sum(words.find(key, kind.tables) is not None for key in keys)
        return lists, kind in wanted, sum(bool(words.nearest(key, kind.tables)) for key in keys)

    return max(SCENARIOS, key=likeness)


def _rules_of(edition: Kind, data: Mapping[str, Any]) -> int:
    """How many of the tables and rules in `data` are this edition's, and not the other game's."""
    rules = places.at(data, ("rules",))
    tables = [key for key in edition.model_fields if key not in OutplayEdition.model_fields]
    known = edition.model_fields["rules"].annotation.model_fields  # type: ignore[union-attr]
    return sum(bool(words.find(str(key), tables)) for key in data) + sum(
        bool(words.find(str(key), known)) for key in (rules if isinstance(rules, Mapping) else ())
    )


def edition_of(kind: Kind) -> Kind:
    return next(edition for edition in EDITIONS if issubclass(kind, edition))


def game_of_kind(kind: Kind) -> str:
    return EDITIONS[edition_of(kind)]


def called(kind: Kind) -> str:
    """A race file; an edition of Outplay."""
    return f"an edition of {EDITIONS[kind]}" if kind in EDITIONS else f"a {kind.kind} file"


def expect(wanted: tuple[Kind, ...], found: Kind, name: str) -> None:
    if found not in wanted:
        needed = words.listed(map(called, wanted), "or")
        hint = (
            f"Try: outplay-sim {SCENARIOS[found]}"
            if found in SCENARIOS
            else "Give it as --edition."
        )
        raise InputError(f"{name}: is {called(found)}, but this needs {needed}. {hint}")
