"""Whether a race stays open: the fight for the Lead, comebacks, luck, and crashes in a duel."""

from collections.abc import Iterator
from math import sqrt

from outplay_sim.analysis.any_game.scorecard import Line, averaged, graded
from outplay_sim.analysis.races.audit.sitting import Sitting
from outplay_sim.games.game import Measure
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.results.figures import percent
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, proportion, z_score


def tension_lines(sitting: Sitting) -> Iterator[Line]:
    races = sitting.trials.races
    changes = averaged([_lead_changes(sitting, race) for race in races])
    scale = ("a procession", False), 0.2, ("lively", True), 0.8, ("never held", False)
    yield Line("lead.changes", "", changes, "percent", *graded(changes, *scale))

    holds = averaged([_leader_wins(sitting, race) for race in races])
    fair = sum(1 / len(race.field) for race in races) / len(races)
    scale = (
        ("no help", False),
        fair,
        ("can be caught", True),
        (1 + fair) / 2,
        ("decided early", False),
    )
    detail = f"a fair share is {percent(fair)}"
    yield Line("lead.holds", "", holds, "percent", *graded(holds, *scale), detail)

    halfway = (sitting.tally(race)[(len(race.course) + 1) // 2, "comeback"] for race in races)
    comeback = averaged([proportion(hits, sitting.runs) for hits in halfway])
    grade = graded(comeback, ("no way back", False), 0.02, ("possible", True))
    yield Line("stragglers.comeback", "", comeback, "percent", *grade)

    decided = averaged([_decided(sitting, race) for race in races])
    grade = graded(
        decided, ("mostly luck", None), 0.25, ("both count", None), 0.5, ("mostly stats", None)
    )
    yield Line("stats.decide", "", decided, "percent", *grade)


def crash_lines(sitting: Sitting) -> Iterator[Line]:
    duel = sitting.trials.duel
    each = [sitting.finishes(duel).chance(0, Measure(racer.name, "crash")) for racer in duel.field]
    crash = max(each)
    grade = graded(crash, ("mostly raced out", True), 0.25, ("won by crashing", False))
    yield Line(
        "duel.crashes", "", crash, "percent", *grade, f"{duel.field[0].name} v {duel.field[1].name}"
    )


def _lead_changes(sitting: Sitting, race: RaceScenario) -> Estimate:
    """The share of legs that end with a new leader."""
    legs = range(1, len(race.course) + 1)
    each = [proportion(sitting.tally(race)[leg, "lead_change"], sitting.runs) for leg in legs]
    return Estimate(*(sum(ends) / len(ends) for ends in zip(*each, strict=True)))


def _leader_wins(sitting: Sitting, race: RaceScenario) -> Estimate:
    tally, leg = sitting.tally(race), (len(race.course) + 2) // 3
    return proportion(tally[leg, "leader_wins"], led) if (led := tally[leg, "led"]) else UNKNOWN


def _decided(sitting: Sitting, race: RaceScenario) -> Estimate:
    """The share of the variance in who wins that is known beforehand. Equals have none."""
    wins = [sitting.wins(race, racer.name) for racer in race.field]
    if not (total := sum(wins)):
        return UNKNOWN
    squares, cubes = (sum((each / total) ** power for each in wins) for power in (2, 3))
    luck = 1 - 1 / len(wins)
    value = (squares - 1 / len(wins)) / luck
    margin = z_score() * (2 * sqrt(max(cubes - squares**2, 0) / total) + 2 / total) / luck
    return Estimate(max(value, 0), max(value - margin, 0), min(value + margin, 1))
