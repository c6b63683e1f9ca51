"""What is counted in a batch of races: the Finish, and how the race went leg by leg."""

from collections import defaultdict

import numpy as np

from outplay_sim.bits.masks import NEVER, Mask, anyone, count, filled
from outplay_sim.bits.numbers import Number, headcount, moment
from outplay_sim.games.race import engine
from outplay_sim.games.race.checks import Check
from outplay_sim.games.race.observer import Attempt, Observer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.terms import LEAD, POSITIONS, STRAGGLERS
from outplay_sim.games.race.views import Racers
from outplay_sim.sampling.sampler import Tally
from outplay_sim.sampling.streams import Streams


def count_finishes(scenario: RaceScenario, dice: Streams, size: int) -> Tally:
    """`places[racer, place]` counts from 0 for the winner."""
    ending = engine.play(scenario, dice, size)
    places = [count(ending.placed(place + 1), size) for place in range(len(ending.crashed))]
    return {
        "places": np.array(places).T,
        "crash": count(ending.crashed, size),
        "lead_empty": count(ending.lead_empty, size),
    }


def count_course(scenario: RaceScenario, dice: Streams, size: int) -> Tally:
    """Counts by (leg, move or Hazard; figure). What can repeat in a race has its squares too."""
    ending = engine.play(scenario, dice, size, log := _CourseLog())
    winner = ending.placed(1)[np.argsort(engine.file_order(scenario))]
    tally: Tally = {}
    for leg, position in log.positions.items():
        leader, before = position[LEAD], log.positions.get(leg - 1, position)[LEAD]
        tally[leg, "led"] = count(anyone(leader), size)
        tally[leg, "lead_change"] = count(anyone(leader & ~before), size)
        tally[leg, "leader_wins"] = count(anyone(leader & winner), size)
        tally[leg, "comeback"] = count(anyone(position[STRAGGLERS] & winner), size)
        for at in POSITIONS:
            held, won = headcount(position[at], len(winner)), anyone(position[at] & winner)
            tally[leg, "held", at] = np.array([moment(size, held), moment(size, held, held)])
            tally[leg, "won_from", at] = count(won, size)
            tally[leg, "both", at] = moment(size, held, Number([won]))
    for key, times in log.times.items():
        tally[key] = np.array([moment(size, times), moment(size, times, times)])
    for name in (*scenario.rulebook.moves, *scenario.rulebook.hazards):
        tally[name, "both"] = moment(size, log.times[name, "tried"], log.times[name, "works"])
    return tally


class _CourseLog(Observer):
    """Notes how often things happen in each race. A Hazard "works" for a racer who passes it."""

    def set_out(self, race: Race) -> None:
        self.race = race
        digits = (4 * len(race.field.rows) * len(race.scenario.legs_to_play)).bit_length()
        self.times: dict[tuple[int | str, str], Number] = defaultdict(
            lambda: Number([NEVER] * digits)
        )
        self.positions: dict[int, list[Mask]] = {}  # after each leg

    def standings(self) -> None:
        self.positions[self.race.leg_number] = list(map(self.race.field.in_position, POSITIONS))

    def rolled(self, roll: str, racers: Racers, when: Mask, check: Check) -> None:
        if roll == "hazard":
            self._note((self.race.leg.hazard, "tried"), racers, when)
            self._note((self.race.leg.hazard, "works"), racers, when & check.success)
            minded = when & racers.minding & check.success
            self._note(("mind-the-road", "works"), racers, minded)

    def attempted(self, attempt: Attempt) -> None:
        name, actor = attempt.move.name, attempt.actor
        self._note((name, "tried"), actor, attempt.tried)
        if name != "mind-the-road":  # which works if the Hazard Check does
            self._note((name, "works"), actor, attempt.won)

    def affected(self, effect: str, racers: Racers, when: Mask) -> None:
        if effect in ("crash", "spin-out"):
            self._note((self.race.leg_number, effect), racers, when)

    def _note(self, key: tuple[int | str, str], racers: Racers, when: Mask) -> None:
        if when is not NEVER:
            for row in np.atleast_2d(filled(when, racers.shape)):
                self.times[key] = self.times[key].plus_one(row).pruned()
