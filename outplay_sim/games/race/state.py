"""A batch of races under way: what every rule can see, and the one way in which racers roll."""

from collections.abc import Iterable, Mapping, Sequence

from outplay_sim.bits.masks import NEVER, Mask, either, unless, words_for
from outplay_sim.games.race.checks import Check, Shift, make_check
from outplay_sim.games.race.course import Leg
from outplay_sim.games.race.dice import Dice
from outplay_sim.games.race.field import Field
from outplay_sim.games.race.observer import Observer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import Stat
from outplay_sim.games.race.views import Racers
from outplay_sim.sampling.streams import Key

_OFF_COURSE = Leg.model_construct()


class Race:
    """`variants` differ only in their racers' numbers and strategies."""

    def __init__(
        self, variants: Sequence[RaceScenario], dice: Dice, size: int, observer: Observer
    ) -> None:
        self.variants, self.scenario = variants, variants[0]
        self.rulebook = self.scenario.rulebook
        self.rules = self.rulebook.rules
        self.dice = dice
        self.size = size
        self.observer = observer
        self.field = Field([v.field for v in variants], words_for(size), self.rulebook.limits)
        for name, action in self.rulebook.actions.items():
            if action.uses:
                self.field.limit(name)
        self._two_dice = any(racer.edge or racer.snag for racer in self.field.everybody)
        # The Start comes one before the first leg, and the Finish one after the last.
        self.leg_number = self.scenario.from_leg - 1

    @property
    def leg(self) -> Leg:
        course = self.scenario.course
        return course[self.leg_number - 1] if 0 < self.leg_number <= len(course) else _OFF_COURSE

    @property
    def legs_left(self) -> int:
        """This one included."""
        return len(self.scenario.course) + 1 - self.leg_number

    def roll(
        self,
        purpose: tuple[Key, ...],
        racers: Racers,
        stats: Mapping[Stat, Mask],
        spend: Mask = NEVER,
        shifts: Iterable[Shift] = (),
        contested: Mask = NEVER,
    ) -> Check:
        """A Check on each Aptitude in its races. It uses up a curse, and an Ability to `spend`."""
        rolling, (first, *rest) = either(stats.values()), stats
        aptitude = racers.aptitude(first)  # where nobody rolls, any will do
        for stat in rest:
            aptitude = aptitude.replaced(stats[stat], racers.aptitude(stat))
        if (ability := rolling & spend) is not NEVER:
            ability = ability & (racers.abilities != 0)
            racers.abilities, _ = racers.abilities.minus_one(ability)
        curse = self.rules.curse_penalty
        shifts = [
            *shifts,
            Shift("Ability", ability, self.rules.ability_bonus),
            Shift("curse", racers.cursed, curse if curse == "snag" else -curse),
            *(_natural(racers, stats) if self._two_dice else ()),
        ]
        racers.cursed = unless(racers.cursed, rolling)
        key = (self.leg_number, *purpose)
        return make_check(
            lambda number: self.dice.d20((*key, number), racers.shape),
            aptitude,
            shifts,
            self.rules.contest,
            contested,
        )


def _natural(racers: Racers, stats: Mapping[Stat, Mask]) -> Iterable[Shift]:
    """The Edges and Snags that racers have on every roll of an Aptitude."""
    for stat, when in stats.items():
        for size in ("edge", "snag"):
            has = racers.where((size, stat), lambda racer: stat in getattr(racer, size))  # noqa: B023
            yield Shift(stat.title(), when & has, size)
