"""All the rules of a race as one object: the book's, with an edition's changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, TypeVar

from outplay_sim.base import words
from outplay_sim.base.model import Model
from outplay_sim.games.race.actions import ADVANCE, BOOK_ACTIONS, STEPS, Action
from outplay_sim.games.race.course import BOOK_HAZARDS, NO_HAZARD, Hazard, Leg
from outplay_sim.games.race.garage import MACHINES, STOCK, Machine, Stock
from outplay_sim.games.race.rules import RaceRules
from outplay_sim.games.race.terms import LEAD, RUNNERS_UP, positions

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Move:
    """An action as a strategy names it. One with several directions is a move for each."""

    name: str  # ram-ahead
    action: str  # ram, as its uses and Abilities go
    record: Action
    step: int | None  # from the actor's position to the target's
    positions: tuple[int, ...]

    def suits(self, leg: Leg) -> bool:
        """Whether the leg has what it needs."""
        has = {"shortcut": leg.shortcut, "hazard": leg.hazard != NO_HAZARD}
        return all(has.get(need, True) for need in self.record.needs)


@dataclass(frozen=True)
class Rulebook:
    rules: RaceRules
    actions: Mapping[str, Action]
    hazards: Mapping[str, Hazard]
    machines: Mapping[str, Machine]
    stock: Mapping[str, Stock]

    def amended(self, edition: Any) -> Self:
        """With an edition's rules and tables. A table with a book name amends that record."""
        actions = _merged(self.actions, edition.actions, amending=True)
        if edition.rules.shortcut == "move-up":
            actions["shortcut"] = actions["shortcut"].model_copy(update={"needs": ("shortcut",)})
        return type(self)(
            edition.rules,
            actions,
            _merged(self.hazards, edition.hazards, amending=True),
            _merged(self.machines, edition.machines),
            _merged(self.stock, edition.stock),
        )

    @cached_property
    def moves(self) -> dict[str, Move]:
        moves = {}
        for action, record in self.actions.items():
            ways = list(dict.fromkeys(record.against))
            for way in ways or [""]:
                name = f"{action}-{way}" if len(ways) > 1 else action
                moves[name] = Move(name, action, record, STEPS.get(way), positions(record.position))
        return moves

    def moves_for(self, do: str) -> list[Move]:
        """What a strategy's `do` tries, in order."""
        name = words.choose("action", do, ["advance", *self.moves])
        return [self.moves[each] for each in (ADVANCE if name == "advance" else [name])]

    @cached_property
    def rolls(self) -> list[str]:
        """Each roll on which an Ability can be spent."""
        rolled = [name for name, action in self.actions.items() if action.aptitude]
        return ["start", *rolled, "defence", *self.hazards, "finish"]

    @property
    def stock_by_strength(self) -> list[str]:
        """The weakest first."""
        return sorted(self.stock, key=lambda n: (self.stock[n].primary, self.stock[n].secondary))

    @cached_property
    def limits(self) -> dict[int, int]:
        """How many racers a position holds. The others are never full."""
        return {RUNNERS_UP: self.rules.runners_up, LEAD: 1}


@cache
def book() -> Rulebook:
    keys = ("primary", "secondary")
    return Rulebook(
        RaceRules(),
        {name: Action.model_validate(record) for name, record in BOOK_ACTIONS.items()},
        {name: Hazard.model_validate(record) for name, record in BOOK_HAZARDS.items()},
        {n: Machine.model_validate(dict(zip(keys, v, strict=True))) for n, v in MACHINES.items()},
        {n: Stock.model_validate(dict(zip(keys, v, strict=True))) for n, v in STOCK.items()},
    )


def _merged(old: Mapping[str, M], new: Mapping[str, M], *, amending: bool = False) -> dict[str, M]:
    merged = dict(old)
    for typed, record in new.items():
        name = words.find(typed, old) or typed
        if amending and name in old:
            given = {key: getattr(record, key) for key in record.model_fields_set}
            record = old[name].model_copy(update=given)
        merged[name] = record
    return merged
