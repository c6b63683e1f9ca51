"""What can be measured in a race, and the races in which each thing happens."""

from collections.abc import Sequence

from outplay_sim.bits.masks import Mask, anyone
from outplay_sim.games.game import Measure
from outplay_sim.games.race.engine import Ending
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.terms import SIDES

PLAYERS_WIN, GMCS_WIN = (Measure(name, "win", "all") for name in SIDES.values())
PODIUM = 3


def aim_of(racer: Racer) -> Measure:
    """The win that a racer plays for."""
    if racer.goal == "side":
        return Measure(SIDES[racer.side], "win", "all")
    return Measure(racer.name, "win")


def is_about(measure: Measure, racer: Racer) -> bool:
    return measure.name == (racer.name if measure.of == "one" else SIDES[racer.side])


def marked(measure: Measure, field: Sequence[Racer], ending: Ending) -> Mask:
    own = ending.of([row for row, racer in enumerate(field) if is_about(measure, racer)])
    if measure.what == "crash":
        return anyone(own.crashed)
    return anyone(own.in_first(PODIUM if measure.what == "podium" else 1))
