"""The public API. Import it as `outplay_sim`."""

from outplay_sim.analysis.anomalies import anomalies
from outplay_sim.analysis.attacks import attacks
from outplay_sim.analysis.check import check
from outplay_sim.analysis.choose_cn import choose_cn
from outplay_sim.analysis.compare import compare
from outplay_sim.analysis.contests import contests
from outplay_sim.analysis.course import course
from outplay_sim.analysis.death_spiral import death_spiral
from outplay_sim.analysis.garage import garage
from outplay_sim.analysis.handicap import handicap
from outplay_sim.analysis.helping import helping
from outplay_sim.analysis.ladder import ladder
from outplay_sim.analysis.mission import mission
from outplay_sim.analysis.odds import odds
from outplay_sim.analysis.race import race
from outplay_sim.analysis.replay import replay
from outplay_sim.analysis.result import Result
from outplay_sim.analysis.rolls import Helper
from outplay_sim.analysis.rulings import rulings
from outplay_sim.analysis.strategy import strategy
from outplay_sim.analysis.sweep import sweep
from outplay_sim.analysis.weights import weights
from outplay_sim.errors import InputError, OutplayError, ScenarioError
from outplay_sim.reporting.report import Report, report
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.read import load, loads
from outplay_sim.scenario.write import dumps, save

__all__ = [
    "Helper",
    "InputError",
    "OutplayError",
    "Report",
    "Result",
    "ScenarioError",
    "anomalies",
    "attacks",
    "bundled",
    "check",
    "choose_cn",
    "compare",
    "contests",
    "course",
    "death_spiral",
    "dumps",
    "garage",
    "handicap",
    "helping",
    "ladder",
    "load",
    "loads",
    "mission",
    "odds",
    "race",
    "replay",
    "report",
    "rulings",
    "save",
    "strategy",
    "sweep",
    "weights",
]
