"""The settings that every sampled result names, and how much sampling a precision takes."""

from typing import Any

from outplay_sim import limits, ranges
from outplay_sim.errors import InputError
from outplay_sim.magi.scenario import RaceScenario
from outplay_sim.model import Scenario
from outplay_sim.sampling.intervals import runs_for


def settings_of(scenario: Scenario, seed: int, runs: int) -> dict[str, Any]:
    is_race = isinstance(scenario, RaceScenario)
    settings = {
        "scenario": scenario.title,
        "seed": seed,
        "races" if is_race else "runs": runs,
        "rules": scenario.rules.model_dump(),
    }
    if isinstance(scenario, RaceScenario):
        settings["targeting"] = {racer.name: racer.target for racer in scenario.field}
    return {key: value for key, value in settings.items() if value is not None}


def effort(precision: float | str) -> tuple[float, int]:
    """The margin that `precision` asks for, and the runs that give it to any chance."""
    margin = ranges.chance("precision", precision)
    if margin < limits.FINEST_PRECISION:
        raise InputError(f"precision can be no finer than {limits.FINEST_PRECISION:.3%}")
    return margin, runs_for(margin)
