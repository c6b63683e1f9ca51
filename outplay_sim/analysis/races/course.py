"""Is my course any good?"""

from collections.abc import Iterator
from math import isnan
from typing import Unpack

from outplay_sim.analysis.races.course_tables import ONE_RACER, Course
from outplay_sim.base import words
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.tally import count_course
from outplay_sim.games.race.terms import POSITIONS
from outplay_sim.present.result import Result
from outplay_sim.results.charts import Chart, Intervals, Lines
from outplay_sim.results.figures import percent, rounded
from outplay_sim.sampling.intervals import Estimate, clearly_most, proportion
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.caveats import short_run, stated
from outplay_sim.study.lab import Effort, Lab

_CHARTS: dict[str, Chart] = {
    "positions": Lines(
        title="One racer's chance of winning, by its position as each leg ends",
        table="positions",
        x="location",
        y=("win",),
        by=("position",),
    ),
    "lead": Lines(
        title="The fight for the Lead, leg by leg",
        table="legs",
        x="location",
        y=("lead_change", "lead_empty"),
        y_label="Chance",
    ),
    "trouble": Lines(
        title="Spin-Outs and crashes, leg by leg",
        table="legs",
        x="location",
        y=("spin_outs", "crashes"),
        y_label="Number in a race",
    ),
    "actions": Intervals(
        title="How often each action works", table="actions", labels=("action",), value="works"
    ),
}


def course(scenario: Source, **effort: Unpack[Effort]) -> Result:
    """What happens on each leg, what each position is worth, and how often each action works.

    Tables: `legs`, `positions`, `actions`.
    """
    scenario = load_as(RaceScenario, scenario)
    lab, game = Lab(scenario, **effort), RaceGame(scenario)
    near = game.near()
    run = lab.run(count_course, lambda tally, races: Course(game, tally, races).watched())
    seen, runs = Course(game, run.tally, run.runs), short_run(scenario, run.runs)
    tallies = lab.tallies(count_course, list(near.values()), runs, "near")
    flips = {
        condition: list(_flips(seen, Course(RaceGame(other), tally, runs)))
        for (condition, other), tally in zip(near.items(), tallies, strict=True)
    }
    return Result(
        title=scenario.heading("the course"),
        settings=run.settings,
        tables=seen.tables(),
        findings=[*_findings(seen), *stated([scenario], flips)],
        charts=_CHARTS,
    )


def _halfway(seen: Course) -> tuple[int, dict[str, Estimate]]:
    """The middle leg, and one racer's chance from each position that was held as it ended."""
    legs = seen.scenario.legs_to_play
    leg = legs[(len(legs) - 1) // 2]
    chances = {ONE_RACER[at]: seen.wins_from(leg, at) for at in reversed(POSITIONS)}
    return leg, {who: chance for who, chance in chances.items() if not isnan(chance.value)}


def _crashes(seen: Course) -> dict[str, Estimate]:
    names, legs = seen.scenario.leg_names(), seen.scenario.legs_to_play
    alike = len(set(names)) < len(names)
    return {names[leg - 1] + f" (leg {leg})" * alike: seen.trouble(leg, "crash") for leg in legs}


def _findings(seen: Course) -> Iterator[str]:
    last, (leg, chances) = seen.scenario.legs_to_play[-1], _halfway(seen)
    if leg < last and chances:
        each = words.listed(f"{percent(chance)} for {who}" for who, chance in chances.items())
        yield f"After leg {leg} of {last}, one racer's chance of winning is {each}."
    empty = proportion(seen.races - seen.tally[last, "led"], seen.races)
    yield f"The Lead is empty at the Finish in {percent(empty)} of races."
    crashes = _crashes(seen)
    if not any(each.high for each in crashes.values()):
        yield "Nobody can crash."
    elif worst := clearly_most(crashes):
        value = crashes[worst].value
        often = f"{rounded(value, 2)} a race" if value >= 0.05 else f"1 in {1 / value:,.0f} races"
        yield f"{worst} has the most crashes: {often}."


def _flips(seen: Course, near: Course) -> Iterator[str]:
    (leg, before), (_, after) = _halfway(seen), _halfway(near)
    for was, now, text in (
        (before, after, f"after leg {leg}, {{}} has a better chance than {{}}"),
        (_crashes(seen), _crashes(near), "{} has more crashes than {}"),
    ):
        first, second = clearly_most(was), clearly_most(now)
        if first in now and second and first != second:
            yield text.format(second, first)
