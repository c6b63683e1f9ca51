"""Playing a batch of races, or of variants side by side, and how they end."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from outplay_sim.bits.lots import Seating
from outplay_sim.bits.masks import (
    Mask,
    anyone,
    filled,
    tuned,
    words_for,
)
from outplay_sim.bits.numbers import Number
from outplay_sim.games.race import stages
from outplay_sim.games.race.dice import Dice
from outplay_sim.games.race.field import players_first
from outplay_sim.games.race.observer import Observer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.tactics import Tactics
from outplay_sim.games.race.terms import LEAD
from outplay_sim.sampling.forecast import headway
from outplay_sim.sampling.streams import Streams


@dataclass(frozen=True)
class Ending:
    """Each race's result, with a row for each racer in file order."""

    place: Number  # from 0; the crashed come last, and have no place
    crashed: Mask
    lead_empty: Mask

    def of(self, rows: list[int]) -> "Ending":
        return Ending(self.place.map(lambda bit: bit[rows]), self.crashed[rows], self.lead_empty)

    def placed(self, place: int) -> Mask:
        return (self.place == place - 1) & ~self.crashed

    def in_first(self, places: int) -> Mask:
        return (self.place < places) & ~self.crashed


def room(scenario: RaceScenario) -> int:
    """The most races that memory allows at once, of one variant or of several."""
    return min(5 * 2**21 // len(scenario.field), 2**21)


def batch_size(scenario: RaceScenario) -> int:
    """Big, to be fast; smaller for a long race, as a replay draws its whole batch's dice."""
    racers = len(scenario.field)
    work = (len(scenario.legs_to_play) + 2) * racers * (racers + 12)
    size = 2**19
    while size > 2**15 and (size > room(scenario) or size * work > 6 * 10**9):
        size //= 2
    return size


def file_order(scenario: RaceScenario) -> list[int]:
    """The row that each racer has during the race."""
    rows = {racer.name: row for row, racer in enumerate(players_first(scenario.field))}
    return [rows[racer.name] for racer in scenario.field]


def kinship(scenario: RaceScenario) -> Hashable:
    """What variants must have in common to be played in one batch."""
    seats = tuple((r.side, r.position, r.states) for r in players_first(scenario.field))
    tables = scenario.rulebook.actions, scenario.rulebook.hazards
    rules = scenario.rules, *(tuple(table.items()) for table in tables)
    turn = (
        scenario.turn and file_order(scenario)[scenario.field.index(scenario.racer(scenario.turn))]
    )
    return rules, scenario.legs, scenario.legs_to_play, turn, seats


def play(
    scenario: RaceScenario, dice: Streams, size: int, observer: Observer | None = None
) -> Ending:
    """Plays `size` races."""
    return play_variants([scenario], dice, size, observer)[0]


def play_again(
    scenario: RaceScenario, dice: Streams, size: int, index: int, observer: Observer
) -> Ending:
    """Plays just the race at `index` among those, on the dice that it had."""
    race = Race([scenario], Dice(dice, Seating(only=index, of=size)), 1, observer)
    return _run(race, Tactics)[0]


def play_variants(
    variants: Sequence[RaceScenario],
    dice: Streams,
    size: int,
    observer: Observer | None = None,
    tactics: Callable[[Race], Tactics] = Tactics,
) -> list[Ending]:
    """Plays `size` races of each, side by side. They must be of one `kinship`."""
    race = Race(variants, Dice(dice, Seating(len(variants))), size, observer or Observer())
    return _run(race, tactics)


@tuned()
def _run(race: Race, tactics: Callable[[Race], Tactics]) -> list[Ending]:
    race.observer.set_out(race)
    playing, field, words = tactics(race), race.field, words_for(race.size)
    stages.start(race, playing)
    legs = len(race.scenario.legs_to_play)
    for leg in range(legs):
        stages.run_leg(race, playing)
        headway((leg + 1) / legs)
    places, crashed = stages.finish(race, playing), filled(field.flag("crashed"), field.shape)
    lead_empty = ~anyone(field.in_position(LEAD))
    endings = []
    for index, variant in enumerate(race.variants):
        own = file_order(variant), slice(index * words, (index + 1) * words)
        endings.append(
            Ending(Number(bit[own] for bit in places.bits), crashed[own], lead_empty[own[1]])
        )
    return endings
