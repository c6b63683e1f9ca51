"""When a move is legal: by the leg, the racer's uses, its position, and the field around it."""

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, either, truth
from outplay_sim.games.race.rulebook import Move
from outplay_sim.games.race.sight import Sight
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.terms import LEAD, POSITIONS


class Legality:
    """For the racer whose turn it is, as the turn begins."""

    def __init__(self, race: Race, sight: Sight) -> None:
        self.race, self.sight, self.actor = race, sight, sight.racers
        self._legal: dict[tuple[str, tuple[int, ...]], Mask] = {}

    def can(self, name: str, positions: tuple[int, ...] = POSITIONS) -> Mask:
        """The races in which the actor is in one of `positions`, and the move is legal."""
        if (name, positions) not in self._legal:
            move = self.race.rulebook.moves[name]
            legal = self._allowed(move)
            here = tuple(at for at in positions if at in move.positions)
            if legal is not NEVER and (move.step is not None or move.record.needs):
                legal = legal & self._by_position({at: self._open(move, at) for at in here})
            elif legal is not NEVER:
                legal = legal & self.sight.at(here)
            self._legal[name, positions] = legal
        return self._legal[name, positions]

    def _allowed(self, move: Move) -> Mask:
        """By the leg, and by the actor's items and uses."""
        if not move.suits(self.race.leg):
            return NEVER
        if move.record.uses:
            return self.actor.uses(move.action) != 0
        return self.actor.where(("has", move.action), lambda racer: racer.has(move.action))

    def _open(self, move: Move, at: int) -> Mask:
        """Whether the field allows the move from this position."""
        field, needs, legal = self.race.field, move.record.needs, ALWAYS
        if "full-ahead" in needs:
            legal = field.full(at + 1)
            if move.step == 1:
                return legal
        elif "room-ahead" in needs:
            legal = truth(at != LEAD) & ~field.full(at + 1)
        if move.step is None or legal is NEVER:
            return legal
        others = 1 if move.step else 2
        return (
            legal & (field.held(at + move.step) >= others) if at + move.step in POSITIONS else NEVER
        )

    def _by_position(self, legal: dict[int, Mask]) -> Mask:
        return either(
            self.sight.at((at,)) & when for at, when in legal.items() if when is not NEVER
        )
