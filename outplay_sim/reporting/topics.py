"""What a report can cover. A topic is one analysis, and the parts of its result that print."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from outplay_sim.analysis.anomalies import anomalies
from outplay_sim.analysis.check import check
from outplay_sim.analysis.choose_cn import choose_cn
from outplay_sim.analysis.contests import contests
from outplay_sim.analysis.course import course
from outplay_sim.analysis.death_spiral import death_spiral
from outplay_sim.analysis.garage import garage
from outplay_sim.analysis.helping import helping
from outplay_sim.analysis.ladder import ladder
from outplay_sim.analysis.mission import mission
from outplay_sim.analysis.odds import odds
from outplay_sim.analysis.race import race
from outplay_sim.analysis.result import Result
from outplay_sim.analysis.rolls import KEYS
from outplay_sim.analysis.rulings import rulings
from outplay_sim.analysis.weights import weights


@dataclass(frozen=True)
class Topic:
    title: str
    about: str
    command: str  # that gives the same numbers
    ask: Callable[..., Result]  # takes a scenario, and a study's keyword arguments
    tables: tuple[str, ...] = ()  # or else all that the command prints
    charts: tuple[str, ...] = ()
    sheet: bool = False  # has a page to itself, to be torn out
    # Whether the report on a scenario has it, unless sections are chosen.
    usual: Callable[[Any], object] = lambda scenario: True


def _modifiers(scenario: Any, **_: object) -> Result:
    """The long table of odds, folded so that the modifiers go across."""
    doubles = scenario.rules.doubles
    result = odds(dice="1..3", modifier="-4..3", view="at-least", doubles=doubles)
    long = result.tables["at_least"]
    keys = {key: KEYS[key] for key in ("direction", "cn", "dice", "bonus")}
    titles = {"cost_or_better": "at least one success", "critical": "a critical"}
    tables = {
        name: replace(
            long,
            title=f"Chance of {title}, by modifier",
            columns=keys | {name: long.columns[name]},
            grid=True,
        )
        for name, title in titles.items()
    }
    return replace(result, tables=tables, findings=[], charts={}, extras=())


def _race(scenario: Any, runs: int | str | None = None, **options: Any) -> Result:
    return race(scenario, races=runs, **options)


def _field(scenario: Any, **_: object) -> Result:
    return replace(check(scenario), findings=[], settings={})


OUTPLAY = {
    "odds": Topic(
        "Outplay odds",
        "Roll Low for physical actions, and High for magical and mental ones. Start with 1d; add "
        "one for Gear, one for a Signature Move or Known Spell, and one for each successful helper.",
        "odds",
        lambda scenario, **_: odds(doubles=scenario.rules.doubles),
        sheet=True,
    ),
    "modifiers": Topic(
        "Modifiers",
        "The modifier is the Bonuses less the Penalties. Each Wound is one Penalty.",
        "odds --dice 1..3 --modifier=-4..3 --view at-least",
        _modifiers,
    ),
    "anomalies": Topic(
        "Where a Bonus hurts",
        "A die counts twice when it hits the CN. A Bonus can move that face off the die.",
        "anomalies",
        lambda scenario, **_: anomalies(doubles=scenario.rules.doubles),
        tables=("curve",),
        charts=("curve",),
    ),
    "wounds": Topic(
        "Wounds",
        "A fail on a dangerous task is a Wound, which makes the next fail more likely.",
        "spiral",
        lambda scenario, **_: death_spiral(doubles=scenario.rules.doubles),
        charts=("spiral",),
    ),
    "helping": Topic(
        "Helping",
        "A successful helper adds a die, and one who fails a dangerous task is wounded. Here the "
        "actor is CN 3, rolling 2d Low.",
        "helping",
        lambda scenario, **_: helping(**scenario.rules.model_dump()),
        charts=("trade",),
    ),
    "choose-cn": Topic(
        "The choice of CN",
        "A high CN is good at Low rolls, and a low CN at High ones, so the best choice depends on "
        "the campaign. What spells are worth is not counted.",
        "choose-cn",
        lambda scenario, **_: choose_cn(doubles=scenario.rules.doubles),
        charts=("campaign",),
    ),
}
_RULINGS = Topic(
    "The rulings that matter",
    "The rules leave some choices to the table. Each is changed here on its own.",
    "rulings {file}",
    rulings,
    charts=("rulings",),
)
RACE = {
    "field": Topic(
        "The field and the course",
        "Pri, Sec and Ins are Primary, Secondary and Insight. On each turn, a racer takes the "
        "first step of its strategy that applies and is legal.",
        "check {file}",
        _field,
    ),
    "race": Topic(
        "Who wins",
        "A podium is one of the first three places. A racer who crashes has no place.",
        "race {file}",
        _race,
        tables=("racers", "sides", "places", "finish"),
        charts=("win",),
    ),
    "course": Topic(
        "The course, leg by leg",
        "Where the Lead changes hands, and where racers come to grief.",
        "course {file}",
        course,
        charts=("lead",),
    ),
    "weights": Topic(
        "Stat weights",
        "What one more point adds to a racer's chance of winning, with all else held.",
        "weights {file}",
        weights,
        charts=("weights",),
    ),
    "contests": Topic(
        "Checks and Contests",
        "A Check is a d20 against an Aptitude: equal or under succeeds. In a Contest both sides "
        "make one, and level sides are a stalemate.",
        "contests",
        lambda scenario, **_: contests(contest=scenario.rules.contest),
        sheet=True,
        usual=lambda scenario: False,
    ),
    "ladder": Topic(
        "The GMC ladder",
        "One GMC of each kind, choosing whom to Pass or Ram at random, or else the weakest.",
        "ladder {file}",
        ladder,
        charts=("together",),
        usual=lambda scenario: False,
    ),
    "garage": Topic(
        "Machines by pilot",
        "Each pilot tries each machine, while the rest of the field keep theirs.",
        "garage {file}",
        garage,
        tables=("garage", "outside"),
        charts=("garage",),
        usual=lambda scenario: scenario.pilot_names(),
    ),
    "rulings": _RULINGS,
}
MISSION = {
    "mission": Topic(
        "Who survives",
        "A mission is completed if someone is alive at the end, and every required scene was passed.",
        "mission {file}",
        mission,
        charts=("survival", "wounds"),
    ),
    "rulings": _RULINGS,
}
ROLLS = {
    "odds": Topic(
        "The odds",
        "These odds are exact.",
        "odds {file}",
        lambda scenario, **_: odds(scenario),
        tables=("odds", "at_least"),
        charts=("outcomes",),
    )
}
BY_KIND = {"race": RACE, "mission": MISSION, "rolls": ROLLS}
