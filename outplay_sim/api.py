"""The public API. Import it as `outplay_sim`."""

from outplay_sim.analysis.result import Result
from outplay_sim.errors import InputError, OutplayError, ScenarioError
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.read import load, loads
from outplay_sim.scenario.write import dumps, save

__all__ = [
    "InputError",
    "OutplayError",
    "Result",
    "ScenarioError",
    "bundled",
    "dumps",
    "load",
    "loads",
    "save",
]
