"""The settings that every sampled result names, and how much sampling a precision takes."""

from typing import Any

from outplay_sim import limits, ranges
from outplay_sim.analysis.measures import Played
from outplay_sim.errors import InputError
from outplay_sim.magi.scenario import RaceScenario
from outplay_sim.sampling.intervals import runs_for


def settings_of(scenario: Played, seed: int, runs: int) -> dict[str, Any]:
    rules = scenario.rules.model_dump()
    settings: dict[str, Any] = {"scenario": scenario.title, "seed": seed}
    if isinstance(scenario, RaceScenario):
        targeting = {racer.name: racer.target for racer in scenario.field}
        return settings | {"races": runs, "rules": rules, "targeting": targeting}
    return settings | {"runs": runs, "gm": scenario.gm.model_dump(), "rules": rules}


def effort(precision: float | str) -> tuple[float, int]:
    """The margin that `precision` asks for, and the runs that give it to any chance."""
    margin = ranges.chance("precision", precision)
    if margin < limits.FINEST_PRECISION:
        raise InputError(f"precision can be no finer than {limits.FINEST_PRECISION:.3%}")
    return margin, runs_for(margin)
