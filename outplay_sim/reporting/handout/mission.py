"""What a mission's handout says."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from outplay_sim.analysis.missions.mission import mission
from outplay_sim.analysis.rolls.cards import odds_card, outcomes_card
from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Data
from outplay_sim.games.outplay.mission.characters import Character
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.present import cells
from outplay_sim.present.look import Look
from outplay_sim.present.page import set_out
from outplay_sim.present.shape import numbered
from outplay_sim.reporting.handout.odds import quick, small_print
from outplay_sim.results.answer import Table
from outplay_sim.study.lab import Effort

_ROLLING = (
    "Physical actions roll Low: each die under your CN is a success. Magical and mental ones roll "
    "High: each die over it is. A Bonus moves every die your way, and a Penalty the other."
)
_MOST_SCENES, _MOST_FIGURES = 10, 1800  # enough for the largest party whose CNs are known


def sheet(scenario: MissionScenario, gm: bool, effort: Effort) -> Callable[[Look], Data]:
    odds = [
        [outcomes_card(scenario, each.name), _unexplained(odds_card(scenario, each.name))]
        for each in scenario.party
    ]

    figures = sum(len(outcomes.data) * len(OUTCOMES) + len(hurt.data) for outcomes, hurt in odds)
    if figures > _MOST_FIGURES:
        problem = f"the cards would have {figures:,} figures, and a page holds {_MOST_FIGURES:,}"
        raise InputError(f"{problem}; give each character a CN, or print fewer characters")
    result = mission(scenario, **quick(scenario.runs, "runs", effort)) if gm else None

    def data(look: Look) -> Data:
        from outplay_sim.present.typeset import table_data

        def printed(tables: list[Table]) -> list[Data]:
            return [table_data(replace(set_out(each, look), notes=[])) for each in tables]

        cards = [
            _card(each) | {"tables": printed(tables)}
            for each, tables in zip(scenario.party, odds, strict=True)
        ]
        shown: Data = {"findings": [], "tables": [], "settings": "These odds are exact."}
        if result:
            party, scenes = numbered(result.table("party"), look), result.table("scenes")
            for card, dies in zip(cards, cells.texts(party, "death"), strict=True):
                card["dies"] = f"Dies {dies}"
            shown = {
                "findings": result.findings,
                "tables": printed([_worst(scenes)]),
                "settings": f"The cards' tables are exact. {small_print(result, [party, scenes])}",
            }
        return shown | {
            "copy": "The GM's copy" if gm else "The players' copy",
            "about": f"Odds for {words.counted(len(cards), 'character')}",
            "death": scenario.rules.death,
            "cards": cards,
            "rules": {"Making a roll": _rules(scenario)},
        }

    return data


def _card(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "about": " · ".join(filter(None, [character.title, character.ancestry])),
        "cn": character.cn if isinstance(character.cn, int) else "",
        "wounds": character.wounds,
        "dies": "",
    }


def _unexplained(table: Table) -> Table:
    """The table above it says what gives each pool."""
    columns = {name: column for name, column in table.columns.items() if name != "using"}
    return replace(table, columns=columns, keys=table.keys - 1)


def _worst(scenes: Table) -> Table:
    if len(scenes.data) <= _MOST_SCENES:
        return scenes
    rows = sorted(scenes.data["wounds_taken"].nlargest(_MOST_SCENES).index)
    return replace(scenes.taken(rows), title=f"The {_MOST_SCENES} scenes that wound most")


def _rules(scenario: MissionScenario) -> list[tuple[str, str]]:
    said = scenario.rules.said()
    rules, stepped = scenario.rules, ["wounds_per_step"] * (scenario.rules.wounds_per_step > 1)
    groups = {
        "Rolls": ["die", *["best_face_succeeds"] * rules.best_face_succeeds],
        "Doubles": ["doubles", "double"],
        "Outcomes": ["outcomes"],
        "Helping": ["help"],
        "Wounds": ["wound", *stepped, "death"],
    }
    return [
        (name, " ".join([said[key] for key in keys] + [_ROLLING] * (name == "Rolls")))
        for name, keys in groups.items()
    ]
