"""How much input is accepted. Anything larger is refused before work begins."""

from numbers import Integral

from outplay_sim.base.errors import InputError
from outplay_sim.base.words import shown

FILE_BYTES = 1_000_000
NAME_LENGTH = 200
SEED = 2**63 - 1
WORKERS = 1024

RACERS = 64
LEGS = 100
LEGS_PLAYED = 300  # over all the laps
RACE_TURNS = 6400  # racers by legs, over all the laps
RUNNERS_UP = 8
ABILITIES = 100
STRATEGIES = 10_000
STRATEGY_ACTIONS = 1000
CONTESTS = 10_000
RACES = 10_000_000_000
HOUSE_TABLES = 50  # of each kind: Hazards, actions, machines and stock racers

DICE = 100
MODIFIER = 20
ROLLS = 1_000_000_000_000
DIE = 20
DEATH = 20
SPELLS = 20
SUCCESSES = 100
HELPERS = 10
TASKS = 100  # in a row, in the death spiral
NAMED_ROLLS = 1000
ODDS_ROWS = 100_000

PARTY = 12
SCENES = 500
REPEATS = 1000
TASK_DICE = 20
ENEMIES = 100
ENEMY_WOUNDS = 100
ROUNDS = 1000
MISSION_ROLLS = 150_000  # in one run: repeats by tries or rounds by all who roll
MINUTE = 100
DAYS = 1000
ATTEMPTS = 10_000
RUNS = 10_000_000_000

TURNS = 10**13  # variants by runs by the turns in each
FINEST_PRECISION = 0.00001
LADDER_RUNGS = 16
SWEEP_CELLS = 1000
RANGE_VALUES = 1000
REPORT_FILES = 50
COMPARED = 12
TUNED_VALUES = 8
ROSTER_BYTES = 20_000_000
SHEET_CELLS = 2_000_000  # that an imported sheet spans
TYPESET_CELLS = 30_000


def within(what: str, value: object, low: int, high: int) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        problem = f"must be a whole number from {low:,} to {high:,}, not {shown(value)}"
        raise InputError(f"{what} {problem}".strip())
    return int(value)
