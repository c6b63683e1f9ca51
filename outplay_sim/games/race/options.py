"""Every move that is open to the racer who moves next, in a race under way."""

from collections.abc import Iterator

from outplay_sim.bits.masks import holds
from outplay_sim.games.race.dice import Dice
from outplay_sim.games.race.observer import Observer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.stages import next_turn
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.strategies import Choice
from outplay_sim.games.race.tactics import Tactics
from outplay_sim.sampling.streams import Streams


def options(scenario: RaceScenario) -> Iterator[Choice]:
    """Each legal move, at each target, with and without an Ability: as an entry for this leg."""
    race = Race([scenario], Dice(Streams(0)), 1, Observer())
    race.leg_number += 1
    turn, racer = next_turn(race, Tactics(race)), scenario.racer(str(scenario.turn))
    field, here = race.field, turn.actor.position.value(0)
    for name, move in race.rulebook.moves.items():
        if not holds(turn.can(name), 0):
            continue
        step = move.step
        if move.record.on_win.self == "shortcut" and holds(field.full(here + 1), 0):
            step = 1
        targets: list[str | None] = [None]
        if step is not None:
            there = field.in_position(here + step)
            targets = [
                r.name
                for row, r in enumerate(field.racers)
                if holds(there, 0, row) and r is not racer
            ]
        for target in targets:
            for spend in (False, True)[: 1 + bool(racer.abilities and move.record.aptitude)]:
                yield Choice(do=name, at=target, spend=spend, leg=scenario.from_leg)
