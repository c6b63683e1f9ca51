"""The public API. Import it as `outplay_sim`."""

from outplay_sim.analysis.any_game.audit import audit
from outplay_sim.analysis.any_game.check import check
from outplay_sim.analysis.any_game.compare import compare
from outplay_sim.analysis.any_game.replay import replay
from outplay_sim.analysis.any_game.rosters import imported
from outplay_sim.analysis.any_game.rulings import rulings
from outplay_sim.analysis.any_game.sweep import sweep
from outplay_sim.analysis.any_game.tune import tune
from outplay_sim.analysis.missions.mission import mission
from outplay_sim.analysis.races.advise import advise
from outplay_sim.analysis.races.archetypes import archetypes
from outplay_sim.analysis.races.contests import contests
from outplay_sim.analysis.races.course import course
from outplay_sim.analysis.races.garage import garage
from outplay_sim.analysis.races.handicap import handicap
from outplay_sim.analysis.races.ladder import ladder
from outplay_sim.analysis.races.race import race
from outplay_sim.analysis.races.strategy import strategy
from outplay_sim.analysis.races.weights import weights
from outplay_sim.analysis.rolls.anomalies import anomalies
from outplay_sim.analysis.rolls.attacks import attacks
from outplay_sim.analysis.rolls.choose_cn import choose_cn
from outplay_sim.analysis.rolls.compare_cn import compare_cn
from outplay_sim.analysis.rolls.death_spiral import death_spiral
from outplay_sim.analysis.rolls.helping import helping
from outplay_sim.analysis.rolls.odds import odds
from outplay_sim.analysis.rolls.typed import Helper
from outplay_sim.base.errors import InputError, OutplayError, ScenarioError
from outplay_sim.present.result import Result
from outplay_sim.reporting.handout import Handout, handout
from outplay_sim.reporting.report import Report, report
from outplay_sim.scenario.bundled import bundled
from outplay_sim.scenario.read import load, loads
from outplay_sim.scenario.write import dumps, save

__all__ = [
    "Handout",
    "Helper",
    "InputError",
    "OutplayError",
    "Report",
    "Result",
    "ScenarioError",
    "advise",
    "anomalies",
    "archetypes",
    "attacks",
    "audit",
    "bundled",
    "check",
    "choose_cn",
    "compare",
    "compare_cn",
    "contests",
    "course",
    "death_spiral",
    "dumps",
    "garage",
    "handicap",
    "handout",
    "helping",
    "imported",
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
    "tune",
    "weights",
]
