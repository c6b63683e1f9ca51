"""BREAK!!'s Checks and Contests."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from outplay_sim.bits.masks import NEVER, Mask, choose, either, pruned, unless
from outplay_sim.bits.numbers import Number, constant, flat, only, precedence, total
from outplay_sim.games.race.rules import ContestRuling

_MODIFIER_DIGITS = 7  # enough for every Bonus and Penalty at once


class Shift(NamedTuple):
    """What helps or hinders a roll in the races `when`: a modifier, "edge" or "snag"."""

    cause: str
    when: Mask
    size: int | str


class Check(NamedTuple):
    """A d20 against an Aptitude."""

    aptitude: Number
    shifts: list[Shift]
    bonus: Number
    penalty: Number
    edge: Mask
    snag: Mask
    dice: tuple[Number, ...]  # two, with an Edge or a Snag
    die: Number  # the one that is kept
    special: Mask
    success: Mask
    fumble: Mask

    def standing(self, contest: ContestRuling, modifier: Number | None = None) -> Number:
        """In a Contest the higher standing wins, and level ones are a stalemate."""
        if contest == "highest-success":
            return only(self.success, self.die)
        if modifier is None:  # a Penalty that is escaped stands for one taken, so none is negative
            escaped = (flat(-size, ~when) for size, when in _sized(self.shifts) if size < 0)
            modifier = self.bonus + total(escaped)
        rungs = ~self.fumble, self.success, self.special, self.edge
        return precedence(*rungs, modifier.digits(0, _MODIFIER_DIGITS), self.die)

    def against(self, other: "Check", contest: ContestRuling) -> tuple[Mask, Mask]:
        """Where this wins the Contest, and where it loses."""
        mine = self.standing(contest, self.bonus + other.penalty)
        return mine.compare(other.standing(contest, other.bonus + self.penalty))


def make_check(
    throw: Callable[[int], Number],
    aptitude: Number,
    shifts: Iterable[Shift] = (),
    contest: ContestRuling = "ladder",
    contested: Mask = NEVER,
) -> Check:
    """`throw` gives the first die, and on request the second."""
    shifts = [shift for shift in shifts if shift.size and shift.when is not NEVER]
    sized = _sized(shifts)
    bonus = total([flat(size, when) for size, when in sized if size > 0])
    penalty = total([flat(-size, when) for size, when in sized if size < 0])
    edge, snag = (either(s.when for s in shifts if s.size == size) for size in ("edge", "snag"))
    edge, snag = pruned(unless(edge, snag)), pruned(unless(snag, edge))
    needed = aptitude + bonus

    def graded(die: Number) -> Check:
        special = die == aptitude
        fumble = unless(die >= 20, special)
        success = special | unless(needed >= die + penalty, fumble)
        return Check(
            aptitude, shifts, bonus, penalty, edge, snag, (die,), die, special, success, fumble
        )

    first = graded(throw(0))
    if edge is NEVER and snag is NEVER:
        return first

    second, level = graded(throw(1)), constant(0)
    better = second.standing("ladder", level) > first.standing("ladder", level)
    if contest != "ladder" and contested is not NEVER:
        better = choose(contested, second.standing(contest) > first.standing(contest), better)
    swapped = choose(better, edge, snag)
    return first._replace(
        dice=(first.die, second.die),
        die=first.die.replaced(swapped, second.die),
        special=choose(swapped, second.special, first.special),
        success=choose(swapped, second.success, first.success),
        fumble=choose(swapped, second.fumble, first.fumble),
    )


def _sized(shifts: list[Shift]) -> list[tuple[int, Mask]]:
    return [(size, when) for _, when, size in shifts if isinstance(size, int)]
