"""What goes with a race's scorecard: its tables of actions and Hazards, and its conditions."""

from collections.abc import Iterable, Sequence

import pandas as pd

from outplay_sim.analysis.any_game.scorecard import Line
from outplay_sim.analysis.races.audit.trials import trials_of
from outplay_sim.base import words
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.wording import title
from outplay_sim.results.answer import Column, Table
from outplay_sim.sampling.intervals import UNKNOWN
from outplay_sim.scenario.overrides import overridden

_WORTH = "Worth is the most that any racer's chance of winning"


def other_contest(source: RaceEdition) -> RaceEdition:
    (other,) = set(source.rules.choices()["contest"]) - {source.rules.contest}
    return overridden(source, {"rules.contest": other})


def details(source: RaceEdition, lines: Sequence[Line]) -> tuple[dict[str, Table], list[str]]:
    named = {line.name: line for line in lines}

    def table(noun: str, names: Iterable[str], use: str, note: str) -> Table:
        keys, rows = noun.lower(), []
        for name in names:
            if worth := named.get(f"{name}.worth"):
                often = named[f"{name}.use"].value if f"{name}.use" in named else UNKNOWN
                row = {keys: name, **often.columns("use"), **worth.value.columns("worth")}
                rows.append(row | {"verdict": worth.verdict})
        columns = {keys: Column(noun), "use": Column(use, "percent")}
        columns |= {"worth": Column("Worth", "points", margin=True), "verdict": Column("Verdict")}
        data = pd.DataFrame(rows) if rows else pd.DataFrame(columns=list(columns))
        return Table(
            f"{noun}s", data, columns, printed={keys: [*map(title, data[keys])]}, note=note
        )

    rulebook = source.rulebook
    return {
        "actions": table("Action", rulebook.actions, "Turns", f"{_WORTH} falls without it."),
        "hazards": table("Hazard", rulebook.hazards, "Failed", f"{_WORTH} moves without it."),
    }, [_conditions(source)]


def _conditions(source: RaceEdition) -> str:
    where = "on this course and in this field"
    if not isinstance(source, RaceScenario):
        sizes = words.listed(len(race.field) for race in trials_of(source).races)
        where = f"on three ordinary courses, in fields of {sizes}"
    return (
        f"This holds {where}, with everyone on the best play that was found. An action's worth is "
        "the most that a racer's chance of winning falls when it alone goes without, and adapts. "
        "Margins cover the dice, not the search."
    )
