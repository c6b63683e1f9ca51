"""The actions, one record each: when it is legal, what it rolls, at whom, and what it does.

The book's are of the same form as a designer's. `effects.py` has what each effect means.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from outplay_sim.base import limits, words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import Many, Mistakes, Model, Modifier, Name, how_many, one_of, whole
from outplay_sim.games.race.terms import Position, RolledStat

BOOK_ACTIONS: dict[str, dict[str, Any]] = {
    "press-ahead": {
        "needs": "room-ahead",
        "aptitude": "primary",
        "on_win": {"self": "forward"},
    },
    "pass": {
        "needs": "full-ahead",
        "aptitude": "primary",
        "against": "ahead",
        "on_win": {"self": "swap"},
    },
    "press-advantage": {
        "position": "lead",
        "aptitude": "secondary",
        "on_win": {"self": "advantage"},
    },
    "ram": {
        "aptitude": "secondary",
        "against": ["ahead", "beside", "behind"],
        "on_win": {"target": "spin-out"},
        "on_loss": {"self": "spin-out"},
    },
    "mind-the-road": {
        "needs": "hazard",
        "on_win": {"self": "mind"},
    },
    "shortcut": {
        "position": ["stragglers", "contenders", "runners-up"],
        "needs": ["shortcut", "full-ahead"],
        "aptitude": "insight",
        "on_win": {"self": "shortcut"},
    },
    "coast": {},
}
# A strategy's "advance" is whichever of these is legal.
ADVANCE = ("press-ahead", "pass")
# The book's actions that an edition may amend, and the keys that it may change.
AMENDABLE = ("press-ahead", "pass", "press-advantage", "ram", "shortcut")
AMENDMENTS = ("aptitude", "modifier", "uses", "on_loss")

STEPS = {"ahead": 1, "beside": 0, "behind": -1}  # from the actor's position to the target's
NEEDS = {
    "room-ahead": "the position ahead has room",
    "full-ahead": "the position ahead is full",
    "hazard": "the leg has a Hazard",
    "shortcut": "the leg has a Shortcut",
}
EFFECTS = {
    "forward": "moves up one position",
    "back": "falls back to the nearest position with room, or crashes if a Straggler",
    "spin-out": "Spins Out",
    "curse": "is cursed",
    "advantage": "gains an advantage",
    "crash": "crashes",
    "swap": "changes places with the target",
    "mind": "Minds the Road",
    "shortcut": "makes a Pass at once, as from a Shortcut",
}
_OWN = ("swap", "mind", "shortcut")  # never a target's
Effect = Annotated[str, one_of("effect", EFFECTS)]


class Effects(Model):
    self: Effect | None = Field(None, title="To the racer")
    target: Effect | None = Field(None, title="To the target")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return {"self": EFFECTS, "target": {k: v for k, v in EFFECTS.items() if k not in _OWN}}


class Action(Model):
    """An [actions.NAME] table."""

    position: Annotated[Many[Position], how_many("positions", 1, 4)] | None = Field(
        None, title="From", description="The positions from which it is legal; by default, all."
    )
    needs: Many[Annotated[str, one_of("need", NEEDS)]] = Field(
        (), description="What else must hold for it to be legal."
    )
    aptitude: RolledStat | None = Field(None, description="Without one, it always works.")
    against: Many[Annotated[str, one_of("direction", STEPS)]] = Field(
        (), description="It is a Contest with a racer there; otherwise it is a Check."
    )
    modifier: Modifier = Field(0, description="On the acting racer's roll.")
    uses: Annotated[int, whole(0, limits.LEGS)] | None = Field(
        None, description="Tries a race, for each racer; by default, any number."
    )
    racers: Annotated[Many[Name], how_many("racers", 0, limits.RACERS)] | None = Field(
        None, description="Who has it, which makes it an item; by default, everyone."
    )
    on_win: Effects = Field(default_factory=Effects, title="On a win")
    on_loss: Effects = Field(default_factory=Effects, title="On a loss")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        offers = {"needs": NEEDS, "against": dict.fromkeys(STEPS, "")}
        return offers | {"racers": dict.fromkeys(scenario.racer_names(), "")}

    def is_for(self, *names: str) -> bool:
        """An item goes to a racer by its own name, or by that of the entry that it is a copy of."""
        return self.racers is None or any(words.find(name, self.racers) for name in names)

    def nonsense(self) -> Mistakes:
        """Of a whole record, and so not of an amendment on its own."""
        if self.against and not self.aptitude:
            yield Mistake(("against",), 'makes a Contest, which needs an aptitude, like "primary"')
        if {"room-ahead", "full-ahead"} <= set(self.needs):
            yield Mistake(("needs",), "the position ahead cannot both have room and be full")
        for key, effects in (("on_win", self.on_win), ("on_loss", self.on_loss)):
            no_target = "needs a target, so the action must be a Contest, against a racer"
            if effects.target in _OWN:
                yield Mistake((key, "target"), f'"{effects.target}" can only be for self')
            elif effects.target and not self.against:
                yield Mistake((key, "target"), no_target)
            if effects.self == "swap" and not self.against:
                yield Mistake((key, "self"), f'"swap" {no_target}')
            if effects.self == "shortcut" and (self.against or key == "on_loss"):
                yield Mistake((key, "self"), '"shortcut" can only be won, and not in a Contest')
