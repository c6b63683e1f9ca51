"""The races on which an audit tries a set of rules. Everyone in them plays `best`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from outplay_sim.analysis.races.recast import recast
from outplay_sim.base import limits
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Data
from outplay_sim.games.race.course import BOOK_HAZARDS
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import BEST
from outplay_sim.games.race.terms import NUMBERS, SIDES

_PLAIN: Data = {}
_CUT: Data = {"shortcut": True}
_HARD: Data = {"hazard": "hard-driving"}
_CURSE: Data = {"hazard": "curse-corner"}
# For an edition: three courses such as the rules suggest, each with two identical sides.
_COURSES = (
    (_PLAIN, _CUT, _PLAIN, _HARD, _CURSE, _PLAIN),
    (_PLAIN, _CURSE, _CUT, _PLAIN, _HARD, _PLAIN, _CUT, _PLAIN),
    (_PLAIN, _PLAIN, _HARD, _CUT, _PLAIN, _CURSE, _PLAIN, _HARD, _CUT, _PLAIN),
)
# Primary, Secondary, Insight and Abilities. The third race is for the stock racers.
_SIDES = (
    ((11, 10, 8, 2), (12, 9, 12, 1), (10, 12, 8, 2)),
    ((12, 10, 8, 2), (11, 11, 11, 3), (10, 9, 10, 1), (11, 9, 9, 0)),
)
FEWEST_RUNGS = 3


class Trials(NamedTuple):
    """One race may serve several ends, and is then the same object in each."""

    races: Sequence[RaceScenario]  # for actions, Hazards, stats and tension
    mirrors: Sequence[RaceScenario]  # two identical sides
    ladder: RaceScenario
    duel: RaceScenario


class _Driver(NamedTuple):
    name: str
    keys: Data
    items: Iterable[str] = ()


def trials_of(source: RaceEdition) -> Trials:
    return _of_race(source) if isinstance(source, RaceScenario) else _of_edition(source)


def kinds(racers: Iterable[Racer]) -> list[list[Racer]]:
    """The racers, in groups that differ only in name and side."""
    groups: dict[object, list[Racer]] = {}
    for r in racers:
        kind = *(getattr(r, number) for number in NUMBERS), r.edge, r.snag, r.uses
        groups.setdefault(kind, []).append(r)
    return list(groups.values())


def _of_race(race: RaceScenario) -> Trials:
    field = race.field
    if len(field) < 2:
        raise InputError("an audit needs at least two racers")
    if race.is_under_way:
        raise InputError("an audit judges a whole race, from the Start; this one is under way")
    own = race.changed(racers=[e.changed(strategy=BEST) for e in race.racers], strategies=None)
    players = [racer for racer in field if racer.side == "player"]
    side = players if 0 < len(players) < len(field) else field[: len(field) // 2]
    drivers = [
        _Driver(f"Racer {number}", _keys(race, racer), [i for i in _items(race) if racer.has(i)])
        for number, racer in enumerate(side[: limits.RACERS // 2], 1)
    ]
    course = {key: value for key, value in race.written().items() if key in ("legs", "laps")}
    rungs = kinds(racer for racer in field if racer.side == "gmc")
    ladder = own if len(rungs) >= FEWEST_RUNGS else _race(race, course, _stock(race), ["gmc"])
    return Trials([own], [_race(race, course, drivers)], ladder, _duel(own))


def _duel(race: RaceScenario) -> RaceScenario:
    """The racer with the most to spend on a trick, against the strongest opponent."""
    if len(field := race.field) == 2:
        return race
    items = _items(race)
    tricky = max(field, key=lambda r: (sum(r.has(i) for i in items), r.abilities, r.secondary))
    rest = [racer for racer in field if racer is not tricky]
    rival = max(rest, key=lambda r: (r.side != tricky.side, r.primary, r.secondary))
    return recast(race, dropped={racer.name for racer in rest if racer is not rival})


def _of_edition(edition: RaceEdition) -> Trials:
    """Its own Hazards are dealt out among the courses, and its items go to the first racer."""
    courses = [{"legs": list(legs)} for legs in _COURSES]
    own = [name for name in edition.rulebook.hazards if name not in BOOK_HAZARDS]
    for at, name in enumerate(own * (len(courses) if len(own) < len(courses) else 1)):
        courses[at % len(courses)]["legs"].insert(-2, {"hazard": name})
    sides = [
        [
            _Driver(
                f"Racer {at + 1}",
                dict(zip(NUMBERS, each, strict=True)),
                () if at else _items(edition),
            )
            for at, each in enumerate(side)
        ]
        for side in _SIDES
    ]
    races = [_race(edition, *each) for each in zip(courses, [*sides, _stock(edition)], strict=True)]
    champion = _Driver("Local Champion", {"stock": "Local Champion"})
    duel = _race(edition, courses[1], [sides[0][0], champion])
    return Trials(races, races, races[-1], recast(duel, dropped=("Racer 1", "Player 2")))


def _keys(race: RaceScenario, racer: Racer) -> Data:
    return race.racers[racer.entry].written() | {"count": None, "goal": None}


def _stock(edition: RaceEdition) -> list[_Driver]:
    names = list(edition.rulebook.stock)[: limits.LADDER_RUNGS]
    return [_Driver(name, {"stock": name}) for name in names]


def _items(edition: RaceEdition) -> list[str]:
    return [name for name, action in edition.rulebook.actions.items() if action.racers is not None]


def _race(
    edition: RaceEdition,
    course: Mapping[str, Any],
    drivers: Sequence[_Driver],
    sides: Iterable[str] = SIDES,
) -> RaceScenario:
    """Each side has a copy of each driver. The GMCs keep the plain names."""
    cast = [
        (driver, side, driver.name if side == "gmc" else f"Player {at}")
        for side in sides
        for at, driver in enumerate(drivers, 1)
    ]
    data = {k: v for k, v in edition.written().items() if k in RaceEdition.model_fields}
    for item in _items(edition):
        data["actions"][item]["racers"] = [name for driver, _, name in cast if item in driver.items]
    play = {"strategy": BEST, "target": None}
    racers = [driver.keys | play | {"name": name, "side": side} for driver, side, name in cast]
    return RaceScenario.model_validate({**data, **course, "racers": racers})
