"""Exact odds, in whole numbers of ways."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from math import inf, sqrt
from operator import mul

import numpy as np

from outplay_sim.games.outplay.roll import Direction, as_low, worths, wounded
from outplay_sim.games.outplay.rules import BOOK, OutplayRules

Ways = tuple[int, ...]  # of getting 0, 1, 2 and so on

_share = lru_cache(maxsize=4096)(Fraction)  # a long table has few different chances


@dataclass(frozen=True)
class Odds:
    """The chance of each number of successes."""

    ways: Ways

    @cached_property
    def _or_more(self) -> Ways:
        return tuple(accumulate(reversed(self.ways), initial=0))[::-1]

    def between(self, fewest: int, most: int | None = None) -> Fraction:
        """The chance of `fewest` to `most` successes; by default, of `fewest` or more."""
        end = len(self.ways)
        beyond = 0 if most is None else self._or_more[min(most + 1, end)]
        return _share(self._or_more[min(fewest, end)] - beyond, self._or_more[0])

    def exactly(self, count: int) -> Fraction:
        return self.between(count, count)

    def mean(self, cap: int | None = None) -> Fraction:
        """The average successes, counting no more than `cap` of them."""
        return Fraction(sum(self._or_more[1:][:cap]), self._or_more[0])

    def deviation(self) -> float:
        """The standard deviation of the successes."""
        squares = sum(count * count * ways for count, ways in enumerate(self.ways))
        return sqrt(Fraction(squares, self._or_more[0]) - self.mean() ** 2)


@dataclass(frozen=True)
class Roll:
    """One Outplay Roll, with the rules under which it is made."""

    cn: int
    direction: Direction
    dice: int = 1
    bonus: int = 0  # Bonuses less Penalties, other than Wounds
    wounds: int = 0
    helpers: tuple["Roll", ...] = ()
    rules: OutplayRules = BOOK

    @property
    def pool(self) -> int:
        """The dice that Wounds leave, before any help."""
        return int(wounded(self.dice, self.bonus, self.wounds, self.rules)[0])

    @property
    def modifier(self) -> int:
        return int(wounded(self.dice, self.bonus, self.wounds, self.rules)[1])

    @property
    def low_cn(self) -> int:
        return as_low(self.cn, self.direction, self.rules)

    @property
    def doubles(self) -> str:
        return self.rules.doubles

    @property
    def fails(self) -> Fraction:
        return self.odds.between(0, self.rules.outcomes[0] - 1)

    @property
    def helps(self) -> Fraction:
        """The chance that this roll, made by a helper, adds a die."""
        return self.odds.between(self.rules.to_help)

    def reaches(self, outcome: str) -> Fraction:
        """The chance of that outcome or better."""
        return self.odds.between(self.rules.needs(outcome))

    @cached_property
    def odds(self) -> Odds:
        pool, modifier = map(int, wounded(self.dice, self.bonus, self.wounds, self.rules))
        die = _die(self.low_cn, modifier, self.rules)
        odds = _pool(die, pool)
        for helper in self.helpers:
            helps, total = helper.helps.as_integer_ratio()
            extra = zip_longest(die, [self.rules.die], fillvalue=0)  # the die, or nothing
            added = tuple(helps * rolled + (total - helps) * not_ for rolled, not_ in extra)
            odds = Odds(together(odds.ways, added))
        return odds


def together(one: Ways, other: Ways) -> Ways:
    """The ways of each sum of two independent counts."""
    return tuple(np.convolve(np.array(one, object), np.array(other, object)))


@lru_cache(maxsize=1024)
def _die(cn: int, modifier: int, rules: OutplayRules) -> Ways:
    return tuple(map(worths(cn, modifier, rules).count, range(max(rules.double, 1) + 1)))


@lru_cache(maxsize=8192)
def _pool(die: Ways, dice: int) -> Odds:
    return Odds(die if dice == 1 else together(_pool(die, dice - 1).ways, die))


def attacks_needed(attack: Odds, wounds: int) -> float:
    """The average number of attacks that deal so many Wounds; endless if they deal none."""
    if not (hits := float(attack.between(1))):
        return inf
    total = sum(attack.ways)
    damage = [ways / total for ways in attack.ways[1:wounds]]
    needed: list[float] = []  # with 1, 2 and so on Wounds left to deal
    for _ in range(wounds):
        needed.append((1 + sum(map(mul, damage, reversed(needed)))) / hits)
    return needed[-1]


def dealt_within(attack: Odds, wounds: int, attacks: int) -> list[Fraction]:
    """The chance of having dealt so many Wounds after 1, 2 and so on up to `attacks` attacks."""
    short: Ways = (1,)  # the ways of each total that is still too small
    chances = []
    for made in range(1, attacks + 1):
        short = together(short, attack.ways[:wounds])[:wounds]
        chances.append(1 - Fraction(sum(short), sum(attack.ways) ** made))
    return chances


def _fails_until_death(roll: Roll) -> list[Fraction]:
    return [replace(roll, wounds=each).fails for each in range(roll.wounds, roll.rules.death)]


def tasks_until_death(roll: Roll) -> Fraction | None:
    """The average number of dangerous tasks that kill, unhealed; None if they never do."""
    fails = _fails_until_death(roll)
    return sum((1 / fail for fail in fails), Fraction(0)) if all(fails) else None


def death_within(roll: Roll, tasks: int) -> Fraction:
    """The chance that so many dangerous tasks kill, unhealed."""
    total = roll.rules.die**roll.dice
    return _all_within(tuple(int(fail * total) for fail in _fails_until_death(roll)), total, tasks)


@lru_cache(maxsize=1024)
def _all_within(fails: Ways, total: int, tasks: int) -> Fraction:
    """`fails` are, out of the `total`, the ways to take each Wound in turn."""
    alive = [1] + [0] * (len(fails) - 1)  # ways, by Wounds gained
    for _ in range(tasks):
        hurt = [ways * fail for ways, fail in zip(alive, fails, strict=True)]
        moves = zip(alive, hurt, [0, *hurt[:-1]], strict=True)
        alive = [ways * total - left + came for ways, left, came in moves]
    return 1 - Fraction(sum(alive), total**tasks)
