"""What new documents, entries and values start as."""

from collections.abc import Mapping

from outplay_sim.base import places, words
from outplay_sim.base.model import Data, Scenario
from outplay_sim.games.outplay.mission.scenes import KINDS
from outplay_sim.games.race.strategies import BUILT_IN, built_in

DOCUMENTS = {
    "Race": """\
title = "My race"

legs = [
  {},
  { hazard = "hard-driving" },
  {},
]

[[racers]]
name = "Player"
primary = 11
secondary = 10

[[racers]]
stock = "Careful Racer"
""",
    "Mission": """\
title = "My mission"

[[party]]
name = "Hero"
cn = 3

[[scenes]]
kind = "fight"
enemies = [{ name = "Enemy" }]
""",
    "List of rolls": """\
title = "My rolls"

[[rolls]]
name = "Roll"
cn = 3
direction = "low"
""",
    "Magi-Races edition": 'title = "My Magi-Races"\n\n[rules]\nrunners_up = 3\n',
    "Outplay edition": 'title = "My Outplay"\n\n[rules]\ndie = 6\n',
}

_APTITUDES = {"might": 10, "deftness": 9, "grit": 9, "insight": 8, "aura": 8}
_SHEET = {
    "gear": ["Weapon", "Tool", "Charm"],
    "focus": "Charm",
    "moves": [{"name": "Signature Move", "gear": "Weapon"}],
    "spells": [{"name": "Spell", "effect": "damage"}],
    "adapt": True,
}
# By list, the shapes that an entry can have. A shape is known by its first key.
_SHAPES: dict[str, dict[str, Data]] = {
    "racers": {
        "Stock GMC": {"stock": "Novice Racer"},
        "Calling": {"calling": "Factotum", "rank": 1},
        "Pilot": {"aptitudes": _APTITUDES},
        "Bare numbers": {"primary": 10, "secondary": 10},
    },
    "actions": {
        "Check": {"aptitude": "secondary", "on_win": {"self": "advantage"}},
        "Contest": {"aptitude": "secondary", "against": "ahead", "on_win": {"self": "swap"}},
    },
    "party": {"Full sheet": _SHEET, "Name and CN": {}},
    "scenes": {kind.title(): {"kind": kind} for kind in KINDS},
}
# For a number that must be given. Any other starts as 1.
NUMBERS = {"cn": 3, "primary": 10, "secondary": 10} | _APTITUDES


def shapes(key: str, scenario: Scenario) -> Mapping[str, Data]:
    """For the entries of one of a scenario's own lists."""
    if key == "strategies":
        return {f"Like {name}": built_in(name).written() for name in BUILT_IN}
    found = dict(_SHAPES.get(key, {}))
    if key == "scenes" and not _has_magic(scenario):
        del found["Spell"]
    return found


def shape_of(entry: object, among: Mapping[str, Data]) -> str | None:
    """The last shape is for whatever fits no other."""
    for name, shape in among.items():
        key = next(iter(shape), "name")
        given = places.at(entry, (key,))
        if given is not None and (key != "kind" or words.find(str(given), [shape[key]])):
            return name
    return next(reversed(list(among)), None)


def _has_magic(mission: Scenario) -> bool:
    knows = (getattr(each, "spells", ()) for each in getattr(mission, "party", ()))
    casts = (getattr(each, "kind", "") == "spell" for each in getattr(mission, "scenes", ()))
    return any(knows) or any(casts)
