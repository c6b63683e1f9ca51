"""The public API. Import it as `outplay_sim`."""

from outplay_sim.analysis.anomalies import anomalies
from outplay_sim.analysis.attacks import attacks
from outplay_sim.analysis.choose_cn import choose_cn
from outplay_sim.analysis.death_spiral import death_spiral
from outplay_sim.analysis.helping import helping
from outplay_sim.analysis.odds import odds
from outplay_sim.analysis.result import Result
from outplay_sim.analysis.rolls import Helper
from outplay_sim.errors import InputError, OutplayError, ScenarioError
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.read import load, loads
from outplay_sim.scenario.write import dumps, save

__all__ = [
    "Helper",
    "InputError",
    "OutplayError",
    "Result",
    "ScenarioError",
    "anomalies",
    "attacks",
    "bundled",
    "choose_cn",
    "death_spiral",
    "dumps",
    "helping",
    "load",
    "loads",
    "odds",
    "save",
]
