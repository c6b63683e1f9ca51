"""What a racer can see as it chooses: the facts that a strategy's conditions ask about."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, anyone, choose, filled, unless
from outplay_sim.bits.numbers import Number, among, constant, headcount, only, rows_of
from outplay_sim.games.race.actions import STEPS
from outplay_sim.games.race.conditions import Test
from outplay_sim.games.race.field import is_player
from outplay_sim.games.race.terms import LEAD, POSITIONS
from outplay_sim.games.race.views import Everyone, OneEach, Racers

T = TypeVar("T")

_COUNTED = {"stragglers": 0, "contenders": 1, "runners_up": 2, "lead": 3}


class Sight:
    """It holds until anything changes. `known` has the facts about the roll in hand."""

    def __init__(self, racers: Racers, **known: Mask) -> None:
        self.racers = racers
        self._field = racers.field
        self._position = racers.position
        self._seen: dict[Any, Any] = {fact: Number([mask]) for fact, mask in known.items()}

    def at(self, positions: tuple[int, ...]) -> Mask:
        return self._remembered(positions, lambda: self._position.among(positions, len(POSITIONS)))

    def passes(self, tests: tuple[Test, ...], when: Mask) -> Mask:
        """Those of the races `when` in which all the tests hold."""
        for test in tests:
            if when is NEVER:
                break
            if test not in self._seen:
                self._seen[test] = self.fact(test.fact).between(test.low, test.high)
            when = when & self._seen[test]
        return when

    def fact(self, name: str) -> Number:
        if name not in self._seen:
            value = self._look(name)
            self._seen[name] = value if isinstance(value, Number) else Number([value])
        return self._seen[name]  # type: ignore[no-any-return]

    def _look(self, name: str) -> Number | Mask:
        field, racers = self._field, self.racers
        match name:
            case _ if name in _COUNTED:
                return field.held(_COUNTED[name]).minus_one(self.at((_COUNTED[name],)))[0]
            case "others":
                return self._count(~field.flag("crashed"), ~racers.crashed)
            case "to_act":
                return self._count(~(field.flag("crashed") | field.flag("acted")), ~racers.acted)
            case _ if "." in name:
                return self._of_others(*name.split("."))
            case "after_shortcut" | "rammed" | "outspent":
                return NEVER
        return getattr(racers, name)  # type: ignore[no-any-return]

    def _count(self, racers: Mask, oneself: Mask) -> Number:
        counted = headcount(filled(racers, self._field.shape), len(self._field.rows))
        return counted.minus_one(oneself)[0]

    def _of_others(self, who: str, fact: str) -> Number | Mask:
        """Whether any of them is so, or the highest number that one of them has."""
        field, racers = self._field, self.racers
        if who == "leader":
            led = ~self.at((LEAD,))
            them = self._remembered(who, lambda: field.in_position(LEAD))
        elif isinstance(racers, OneEach):
            led, them = ALWAYS, self._remembered(who, lambda: self._neighbours(racers, STEPS[who]))
        else:  # each has other neighbours
            rows = (racers.rows[row : row + 1] for row in range(len(racers.rows)))
            each = [Sight(OneEach(field, own, ALWAYS)).fact(f"{who}.{fact}") for own in rows]
            return rows_of(each, field.shape[1])
        if fact == "ally":
            players = field.trait("player", is_player, field.rows)
            allies = players.any_in(them), anyone(unless(them, players.mask))
            return led & choose(racers.where("player", is_player), *allies)
        if fact == "secondary":
            values = Everyone(field).aptitude(fact)
        else:
            values = Number(plane.mask() for plane in field.planes[fact])
        return only(led, values.highest(them, alone=who == "leader"))

    def _neighbours(self, racer: OneEach, step: int) -> Mask:
        froms = tuple(at for at in POSITIONS if at + step in POSITIONS)
        there = among((self.at((at,)), constant(at + step)) for at in froms)
        return racer.others_in(there, self.at(froms))

    def _remembered(self, key: Hashable, look: Callable[[], T]) -> T:
        if key not in self._seen:
            self._seen[key] = look()
        return self._seen[key]  # type: ignore[no-any-return]
