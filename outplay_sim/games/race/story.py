"""One race of a batch, told die by die."""

from collections.abc import Callable, Iterator

from outplay_sim.base import words
from outplay_sim.bits.masks import Mask, first_row, holds
from outplay_sim.games.race import wording
from outplay_sim.games.race.checks import Check
from outplay_sim.games.race.course import NO_HAZARD
from outplay_sim.games.race.observer import Attempt, Observer
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.terms import LEAD, POSITION_NAMES, POSITIONS
from outplay_sim.games.race.views import OneEach, Racers

_ROLLS = {
    "start": "starts",
    "start-contest": "contests the Runners-Up",
    "initiative": "rolls to act first",
    "finish": "sprints for the line",
}
_TRIES = {
    "press-ahead": "Presses Ahead",
    "pass": "tries to Pass",
    "press-advantage": "Presses the Advantage",
    "ram": "Rams",
    "shortcut": "tries the Shortcut",
    "mind-the-road": "Minds the Road",
    "coast": "coasts",
}
_EFFECTS = {
    "forward": "moves up to the {}",
    "swap": "takes that place in the {}",
    "back": "falls back to the {}",
    "drop": "drops to the {}",
    "spin-out": "Spins Out",
    "crash": "crashes",
    "curse": "is cursed",
    "advantage": "holds an advantage",
}


class Story(Observer):
    """Follows the race at `index` in its batch."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self.lines: list[str] = []
        # After the Start and after each leg: each racer's position, or None once crashed.
        self.positions: list[dict[str, int | None]] = []

    def set_out(self, race: Race) -> None:
        self.race, self._legs = race, race.scenario.leg_names()
        placed = all(racer.position for racer in race.field.racers)
        self.lines.append("As the race stands" if placed else "Start")

    def leg_began(self) -> None:
        leg, number = self.race.leg, self.race.leg_number
        title = f"Leg {number}" + f": {self._legs[number - 1]}" * bool(leg.name)
        notes = [wording.title(leg.hazard)] * (leg.hazard != NO_HAZARD) + [
            "Shortcut"
        ] * leg.shortcut
        self.lines += ["", ", ".join([title, *notes])]

    def standings(self) -> None:
        field = self.race.field
        position, crashed = field.position, field.flag("crashed")
        now = {
            racer.name: None if self._holds(crashed, row) else position.value(self.index, row)
            for row, racer in enumerate(field.racers)
        }
        self.positions.append(now)
        for at in (*reversed(POSITIONS), None):
            names = ", ".join(name for name, where in now.items() if where == at)
            if names or at == LEAD:
                label = "Crashed" if at is None else POSITION_NAMES[at]
                self.lines.append(f"    {label}: {names or 'nobody'}")
        if self.race.legs_left == 1:
            self.lines += ["", "Finish"]

    def rolled(self, roll: str, racers: Racers, when: Mask, check: Check) -> None:
        tries = _ROLLS.get(roll) or f"faces {wording.title(self.race.leg.hazard)}"
        for name, row in self._who(racers, when):
            self.lines.append(f"  {name} {tries}: {self._roll(check, row)}.")

    def attempted(self, attempt: Attempt) -> None:
        for name, _ in self._who(attempt.actor, attempt.tried):
            action, check = attempt.move.action, attempt.check
            text = f"{name} {_TRIES.get(action) or f'uses {wording.title(action)}'}"
            if check and attempt.target and attempt.defence:
                ((rival, _),) = self._who(attempt.target, attempt.tried)
                text += f"{'' if action in _TRIES else ' on'} {rival}: {self._roll(check)}. "
                text += f"{rival} answers {self._roll(attempt.defence)}. "
                if self._holds(attempt.won):
                    text += f"{name} wins {self._why(check, attempt.defence)}"
                elif self._holds(attempt.lost):
                    text += f"{rival} wins {self._why(attempt.defence, check)}"
                else:
                    text += "A stalemate, as they are level"
            elif check:
                text += f": {self._roll(check)}"
            self.lines.append(f"  {text}.")

    def affected(self, effect: str, racers: Racers, when: Mask) -> None:
        for name, row in self._who(racers, when):
            where = POSITION_NAMES[racers.position.value(self.index, row)]
            text = f"{name} {_EFFECTS[effect].format(where)}."
            if isinstance(racers, OneEach):  # it follows from the turn just told
                self.lines[-1] += f" {text}"
            else:
                self.lines.append(f"  {text}")

    def _who(self, racers: Racers, when: Mask) -> Iterator[tuple[str, int]]:
        """The name of each racer in question, and its row in the Masks."""
        names = [racer.name for racer in racers.field.racers[racers.rows.start : racers.rows.stop]]
        if not isinstance(racers, OneEach):
            yield from ((name, row) for row, name in enumerate(names) if self._holds(when, row))
        elif self._holds(when):
            yield names[first_row(racers.who, self.index)], 0

    def _roll(self, check: Check, row: int = 0) -> str:
        """7 against 11 with +2 (Ability), a success"""
        text = f"{check.die.value(self.index, row)} against {check.aptitude.value(self.index, row)}"
        shifts = [shift for shift in check.shifts if self._holds(shift.when, row)]
        if sized := [shift for shift in shifts if isinstance(shift.size, int)]:
            causes = ", ".join(_cause(shift.cause) for shift in sized)
            text += f" with {words.signed(self._modifier(check, row))} ({causes})"
        for size, mask in (("edge", check.edge), ("snag", check.snag)):
            if self._holds(mask, row):
                dice = words.listed(die.value(self.index, row) for die in check.dice)
                causes = ", ".join(_cause(shift.cause) for shift in shifts if shift.size == size)
                text += f", kept from {dice} by {wording.size(size)} ({causes})"
        grades = {
            "special success": check.special,
            "success": check.success,
            "fumble": check.fumble,
        }
        grade = next((grade for grade, mask in grades.items() if self._holds(mask, row)), "failure")
        return f"{text}, a {grade}"

    def _modifier(self, check: Check, row: int = 0) -> int:
        return check.bonus.value(self.index, row) - check.penalty.value(self.index, row)

    def _why(self, winner: Check, loser: Check) -> str:
        """The first rung that parts them."""
        rungs: dict[str, Callable[[Check], int]] = {
            "as the other fumbled": lambda check: not self._holds(check.fumble),
            "with the only success": lambda check: self._holds(check.success),
            "by the special success": lambda check: self._holds(check.special),
            "by the Edge": lambda check: self._holds(check.edge),
            "by the larger modifier": self._modifier,
        }
        if self.race.rules.contest != "ladder":
            rungs = {"with the only success": rungs["with the only success"]}
        parting = (why for why, rung in rungs.items() if rung(winner) != rung(loser))
        return next(parting, "by the higher die")

    def _holds(self, mask: Mask, row: int = 0) -> bool:
        return holds(mask, self.index, row)


def _cause(name: str) -> str:
    """A shift's cause: a word of the rules, or the name of a move or Hazard."""
    own = {"mind-the-road": "Minding the Road", "curse": "curse", "advantage": "advantage"}
    return own.get(name) or wording.title(name)
