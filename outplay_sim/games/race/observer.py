"""What a race tells whoever is watching: the tally of a million races, or the replay of one."""

from typing import TYPE_CHECKING, NamedTuple

from outplay_sim.bits.masks import Mask
from outplay_sim.games.race.checks import Check
from outplay_sim.games.race.rulebook import Move
from outplay_sim.games.race.views import OneEach, Racers

if TYPE_CHECKING:
    from outplay_sim.games.race.state import Race


class Attempt(NamedTuple):
    """The races in which a move was tried, won and lost. A stalemate is neither."""

    move: Move
    actor: OneEach
    tried: Mask
    won: Mask
    lost: Mask
    check: Check | None = None
    target: OneEach | None = None
    defence: Check | None = None


class Observer:
    """Hears each event for the whole batch. Arrays may change later, so copy what must last."""

    def set_out(self, race: "Race") -> None: ...

    def leg_began(self) -> None: ...

    def standings(self) -> None:
        """After the Start, and after each leg."""

    def rolled(self, roll: str, racers: Racers, when: Mask, check: Check) -> None:
        """`roll` is start, start-contest, initiative, hazard or finish."""

    def attempted(self, attempt: Attempt) -> None:
        """Told before its effects."""

    def affected(self, effect: str, racers: Racers, when: Mask) -> None:
        """Told after it has happened. A `spin-out` is followed, at once or later, by a `drop`."""
