"""Putting imported characters into a scenario."""

from outplay_sim.base import words
from outplay_sim.base.errors import InputError, Mistake, ScenarioError
from outplay_sim.base.model import Data, Model, drafting
from outplay_sim.games.played import PLAYED, Played
from outplay_sim.scenario.read import Source, load_as, loads
from outplay_sim.scenario.rosters.roster import Joins, Member, Roster

JOINS: dict[str, Joins] = {"race": "racers", "mission": "party"}

_STARTERS: dict[Joins, str] = {
    "racers": """\
title = "My race"

# The locations between the Start and the Finish, in order.
legs = [
  {},
  { shortcut = true },
  { hazard = "hard-driving" },
  {},
  { hazard = "curse-corner" },
  {},
]

# A pilot takes its best machine, unless you add one, like machine = "Heart Flyer".
# To allow Abilities in the race, add abilities = 2.
[[racers]]

# To add rivals, take the # from these lines.
# [[racers]]
# stock = "Hotshot"
# count = 2
""",
    "party": """\
title = "My mission"

[[party]]

[[scenes]]
kind = "task"
name = "Climb the wall"
who = "everyone"
direction = "low" # or "high", for magical and mental things
dice = 2
dangerous = true  # a fail is a Wound

[[scenes]]
kind = "fight"
name = "The guards"
enemies = [{ name = "Guard", wounds = 3, count = 2 }]
""",
}
# The keys that give a racer's numbers, or make a character's full sheet. They change together.
_NUMBERS = {"aptitudes", "calling", "rank", "stock", "primary", "secondary", "insight"}
_SHEET = {"gear", "focus", "moves", "spells"}


def host(into: Source | None, joins: Joins | None, edition: Source | None) -> Played:
    """The scenario that a party joins: the user's, or a starter that has nobody in it yet."""
    if into is not None:
        kinds = tuple(kind for kind in PLAYED if joins in (None, JOINS[kind.kind]))
        return load_as(kinds, into, edition=edition)
    with drafting():
        return load_as(PLAYED, loads(_STARTERS[joins or "racers"]), edition=edition)


def joined(base: Played, rosters: list[Roster]) -> tuple[Played, list[str]]:
    """The scenario with these characters in it, and what that changed."""
    key = JOINS[base.kind]
    members = [member for roster in rosters for member in roster.members]
    for roster in (each for each in rosters if each.joins != key):
        theirs = "BREAK!! racers" if roster.joins == "racers" else "Outplay characters"
        raise InputError(f"{roster.members[0].source}: has {theirs}, who cannot join a {base.kind}")
    _refuse_repeats(members)
    entries = [entry for entry in getattr(base, key) if entry.written()]
    tables: list[Data] = [entry.written() for entry in entries]
    made: list[Member | None] = [None] * len(tables)
    numbers = {words.folded(_label(entry)): index for index, entry in enumerate(entries)}
    old, new = [], []
    for member in members:
        if (index := numbers.get(words.folded(member.table["name"]))) is None:
            new.append(member)
        else:
            tables[index], made[index] = _updated(base, entries[index], member.table), member
            old.append(_label(entries[index]))
    # They go after the players, and so before any GMCs that follow.
    at = max((i + 1 for i, e in enumerate(entries) if getattr(e, "team", "") != "gmc"), default=0)
    tables[at:at], made[at:at] = [member.table for member in new], new
    try:
        scenario = base.changed(**{key: tables})
    except ScenarioError as error:
        mistakes = [_traced(each, key, made) for each in error.mistakes]
        raise ScenarioError(base.origin.file or f"the {base.kind}", mistakes) from None
    names = {"Added": [member.table["name"] for member in new], "Updated": old}
    return scenario, [f"{done} {words.listed(each)}." for done, each in names.items() if each]


def _label(entry: Model) -> str:
    return str(getattr(entry, "label", None) or entry.written()["name"])


def _refuse_repeats(members: list[Member]) -> None:
    first: dict[str, Member] = {}
    for member in members:
        name = member.table["name"]
        if (earlier := first.setdefault(words.folded(name), member)) is not member:
            there = ", ".join(filter(None, [earlier.source, earlier.where]))
            problem = f"{words.shown(name)} is also in {there}; rename or remove one"
            raise ScenarioError("", [member.mistake(("name",), problem)])


def _updated(base: Played, entry: Model, new: Data) -> Data:
    """The entry with what the file says. What it is silent on stays, like a machine."""
    old = entry.written()
    if "cn" in new:
        gone = _SHEET if _SHEET & set(new) else set()
        if new["cn"] != old["cn"] and not gone:
            old = base.opened_entry(entry, "cn")
    else:
        gone = _NUMBERS if "aptitudes" in new else _NUMBERS | {"machine"}
    kept = {key: value for key, value in old.items() if key not in gone or key in new}
    side = {"side": "gmc"} if "stock" in old and "stock" not in new and "side" not in old else {}
    return kept | side | new | {"name": _label(entry)}


def _traced(mistake: Mistake, key: str, made: list[Member | None]) -> Mistake:
    match mistake.location:
        case (table, int(index), *rest) if table == key and (member := made[index]):
            return member.mistake(tuple(rest), mistake.problem)
    return mistake
