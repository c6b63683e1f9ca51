"""A report's sections on Outplay."""

from dataclasses import replace
from functools import partial
from typing import Any

from outplay_sim.analysis.missions.mission import mission
from outplay_sim.analysis.rolls.anomalies import anomalies
from outplay_sim.analysis.rolls.choose_cn import choose_cn
from outplay_sim.analysis.rolls.compare_cn import compare_cn
from outplay_sim.analysis.rolls.death_spiral import death_spiral
from outplay_sim.analysis.rolls.helping import helping
from outplay_sim.analysis.rolls.naming import KEYS
from outplay_sim.analysis.rolls.odds import odds
from outplay_sim.base import words
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.rules import OutplayEdition
from outplay_sim.present.result import Result
from outplay_sim.reporting.topic import AUDIT, RULINGS, Topic, on_request


def _modifiers(edition: Any) -> Result:
    """Long tables of odds, folded so that the modifiers go across."""
    result = odds(dice="1..3", modifier="-4..3", view="at-least", edition=edition)
    long, keys = result.table(), {key: KEYS[key] for key in ("direction", "cn", "dice", "bonus")}
    tables = {}
    for name, what in (("cost_or_better", "not failing"), ("critical", "a critical")):
        columns = keys | {name: long.columns[name]}
        table = replace(long, title=f"Chance of {what}", columns=columns, keys=len(keys), grid=True)
        possible = long.data.groupby("dice")[name].transform("max") > 0
        tables[name] = table.taken(list(long.data.index[possible]))
    return Result("Modifiers", result.settings, tables)


def _party(scenario: MissionScenario) -> str:
    party = words.listed(f"{each.name} (CN {each.cn})" for each in scenario.party)
    scenes = words.counted(len(scenario.scenes), "scene")
    return (
        f"The party is {party}, and the mission has {scenes}. "
        "It is completed if someone lives to the end, and each required scene is passed."
    )


def _cns(edition: OutplayEdition) -> str:
    cns = edition.rules.cns
    return (
        f"An Outplay character has one Character Number (CN), from {cns[0]} to {cns[-1]}. Physical "
        "actions roll Low, under it; magical and mental ones roll High, over it. A pool is 1d, 2d "
        "with Gear, or 3d with a Signature Move or Known Spell."
    )


CNS = Topic(
    "How do the CNs compare?",
    _cns,
    "compare-cn",
    compare_cn,
    exact=True,
    tables=(),
    charts=("cns",),
)
RULES = {
    "cns": CNS,
    "anomalies": Topic(
        "Can a Bonus hurt?",
        "A die that hits the CN is a double. Where that goes by its modified value, a large "
        "Bonus leaves no face that can.",
        "anomalies",
        anomalies,
        exact=True,
        tables=(),
        charts=("curve",),
    ),
    "choose-cn": Topic(
        "Which CN suits a campaign?",
        "The best choice depends on how often a campaign calls for High rolls. What spells are "
        "worth is not counted.",
        "choose-cn",
        choose_cn,
        exact=True,
        tables=("best",),
        charts=("campaign",),
    ),
    "wounds": Topic(
        "How steep is the death spiral?",
        "A fail on a dangerous task is a Wound.",
        "spiral --direction both",
        partial(death_spiral, direction="both"),
        exact=True,
        tables=("survival",),
        charts=("spiral",),
    ),
    "helping": Topic(
        "Is it worth helping?",
        "A successful helper adds a die, and one who fails a dangerous task is wounded.",
        "helping",
        helping,
        exact=True,
        tables=("helpers",),
        charts=("trade",),
    ),
    "odds": Topic(
        "Outplay odds",
        "Roll Low for physical actions, and High for magical and mental ones. The pool is 1d, "
        "2d with Gear, or 3d with a Signature Move or Known Spell. A successful helper adds 1d.",
        "odds",
        odds,
        exact=True,
        sheet=True,
    ),
    "modifiers": Topic(
        "Modifiers",
        "The modifier is the Bonuses less the Penalties.",
        "odds --dice 1..3 --modifier=-4..3 --view at-least",
        _modifiers,
        exact=True,
        sheet=True,
    ),
}
MISSION = {
    "mission": Topic("Who survives?", _party, "mission", mission, charts=("survival",)),
    "rulings": RULINGS,
    "audit": on_request(AUDIT),
}
ROLLS = {
    "odds": Topic(
        "The odds",
        "Each of the file's rolls, by its name.",
        "odds",
        lambda scenario, **_: odds(scenario),
        tables=("at_least",),
        charts=("outcomes",),
    )
}
