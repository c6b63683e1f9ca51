"""What a racer can see as it chooses: the facts that a strategy's conditions ask about."""

from typing import Any

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, anyone, choose, filled, unless
from outplay_sim.bits.numbers import Number, among, constant, headcount, only, rows_of
from outplay_sim.games.race.actions import STEPS
from outplay_sim.games.race.conditions import Test
from outplay_sim.games.race.field import Everyone, OneEach, Racers, is_player
from outplay_sim.games.race.terms import LEAD, POSITIONS

_COUNTED = {"stragglers": 0, "contenders": 1, "runners_up": 2, "lead": 3}


class Sight:
    """It holds until anything changes. `known` has the facts about the roll in hand."""

    def __init__(self, racers: Racers, **known: Mask) -> None:
        self.racers = racers
        self._field = racers.field
        self._position = racers.position
        self._seen: dict[Any, Any] = {fact: Number([mask]) for fact, mask in known.items()}

    def at(self, positions: tuple[int, ...]) -> Mask:
        if positions not in self._seen:
            self._seen[positions] = self._position.among(positions, len(POSITIONS))
        return self._seen[positions]  # type: ignore[no-any-return]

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
        if who != "leader" and not isinstance(racers, OneEach):  # each has other neighbours
            singles = (
                OneEach(field, racers.rows[row : row + 1], ALWAYS)
                for row in range(len(racers.rows))
            )
            return rows_of([Sight(one).fact(f"{who}.{fact}") for one in singles], field.shape[1])
        them, led = self._others(who), ~self.at((LEAD,)) if who == "leader" else ALWAYS
        if fact == "ally":
            players = field.trait("player", is_player, field.rows)
            allies = players.any_in(them), anyone(unless(them, players.mask))
            return led & choose(racers.where("player", is_player), *allies)
        if fact == "secondary":
            values = Everyone(field).aptitude(fact)
        else:
            values = Number(plane.mask() for plane in field.planes[fact])
        return only(led, values.highest(them, alone=who == "leader"))

    def _others(self, who: str) -> Mask:
        if who not in self._seen:
            field, racers = self._field, self.racers
            if who == "leader":
                self._seen[who] = field.in_position(LEAD)
            else:
                aims = [at for at in POSITIONS if at - STEPS[who] in POSITIONS]
                there = among((self.at((at - STEPS[who],)), constant(at)) for at in aims)
                when = self.at(tuple(at - STEPS[who] for at in aims))
                self._seen[who] = field.others_in(there, when, racers)
        return self._seen[who]  # type: ignore[no-any-return]
