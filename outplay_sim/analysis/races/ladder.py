"""Are the GMCs an even ladder?"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.races.race_tables import RACER_COLUMNS, STAT_COLUMNS, racer_odds
from outplay_sim.analysis.races.rungs import evenness, race_of, rungs_of
from outplay_sim.analysis.races.usual import at_the_start, race_or_usual
from outplay_sim.base import limits, words
from outplay_sim.games.game import Measure
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Chart, HeatMap, Intervals
from outplay_sim.results.figures import rounded
from outplay_sim.results.verdict import HIGHER, LOWER, UNSURE, VERDICT
from outplay_sim.scenario.read import Source
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Pair, Study

STOCK_LADDER = "stock-ladder"
TARGETING = {"random": "Targets by lot", "weakest": "Weakest targeted"}
_UNDER = {"random": "targets by lot", "weakest": "the weakest targeted"}
_FIRST, _SECOND = Measure("1", "win"), Measure("2", "win")
_NAME = {"name": Column("Racer")}
_WIN = {"win": Column("Win", "percent")}


def ladder(
    scenario: Source | None = None,
    *,
    field_size: int = 6,
    brief: bool = False,
    **effort: Unpack[Effort],
) -> Result:
    """The scenario's GMCs, or the five stock ones, on its course and under its rules.

    Tables: `together`, `steps` (from each rung to the next), `head_to_head`, and `fields` and
    `fields_weakest` (one racer in a race of `field_size`, the rest all of one kind), which
    `brief` leaves out.
    """
    field_size = limits.within("the field's size", field_size, 2, limits.RACERS)
    base, rungs = rungs_of(at_the_start(race_or_usual(scenario, STOCK_LADDER)))
    lab = Lab(base, **effort)

    wins = [[Cell(at, Measure(rung.name, "win")) for rung in rungs] for at in range(len(TARGETING))]
    cells = [
        Cell(cell.at, cell.measure._replace(what=what))
        for own in wins
        for cell in own
        for what in RACER_COLUMNS
    ]
    pairs = [pair for own in wins for pair in combinations(own, 2)]
    races = [race_of(base, rungs, target, names=True) for target in TARGETING]
    together = lab.study(races, cells, pairs)
    rungs.sort(key=lambda rung: together.chance(0, Measure(rung.name, "win")).value)

    # Two racers have no choice of target.
    duels = list(combinations(rungs, 2))
    cells = [Cell(at, measure) for at in range(len(duels)) for measure in (_FIRST, _SECOND)]
    dueled = lab.study([race_of(base, duel, "random") for duel in duels], cells, key="duels")

    steps = {
        target: [
            (Cell(at, Measure(lower.name, "win")), Cell(at, Measure(upper.name, "win")))
            for lower, upper in pairwise(rungs)
        ]
        for at, target in enumerate(TARGETING)
    }
    claims = {
        (a, b): f"going from {a.measure.name} to {b.measure.name}" for a, b in steps["random"]
    }
    tables = {
        "together": _together(rungs, together),
        "steps": _steps(steps, together),
        "head_to_head": _head_to_head(rungs, duels, dueled),
    }
    settings = lab.settings(together) | {"targeting": words.listed(TARGETING)}
    settings["races_in_a_duel"] = dueled.runs
    if not brief:
        crowded, settings["races_in_a_field"] = _fields(lab, base, rungs, field_size)
        tables |= crowded
    return Result(
        title=base.heading("the ladder"),
        settings=settings,
        tables=tables,
        findings=[
            *(" ".join(_findings(together, target, own)) for target, own in steps.items()),
            *caveats(lab, races, together, claims, "The order of the rungs"),
        ],
        charts=_charts(tables, len(rungs)),
    )


def _targets(data: pd.DataFrame) -> dict[str, list[str]]:
    return {"targeting": [TARGETING[each] for each in data["targeting"]]}


def _together(rungs: list[Racer], study: Study) -> Table:
    rows = [
        {"targeting": target, "name": rung.name}
        | {stat: getattr(rung, stat) for stat in STAT_COLUMNS}
        | racer_odds(study, at, rung.name)
        for at, target in enumerate(TARGETING)
        for rung in rungs
    ]
    columns = {"targeting": Column("Targeting")} | _NAME | STAT_COLUMNS | RACER_COLUMNS
    data = pd.DataFrame(rows)
    return Table("All together", data, columns, keys=2, printed=_targets(data))


def _steps(steps: dict[str, list[Pair]], study: Study) -> Table:
    data = pd.DataFrame(
        {"targeting": target, "lower": lower.measure.name, "upper": upper.measure.name}
        | study.difference((lower, upper), "step")
        for target, own in steps.items()
        for lower, upper in own
    )
    columns = {"targeting": Column("Targeting"), "lower": Column("From"), "upper": Column("To")}
    columns |= {"step": Column("Step", "points", margin=True)} | VERDICT
    title = "Steps in the chance of winning, all together"
    return Table(title, data, columns, 3, printed=_targets(data), note=study.note())


def _head_to_head(rungs: list[Racer], duels: list[tuple[Racer, Racer]], study: Study) -> Table:
    chances = {}
    for at, (one, other) in enumerate(duels):
        chances[one.name, other.name] = study.chance(at, _FIRST)
        chances[other.name, one.name] = study.chance(at, _SECOND)
    rows = [
        {"name": one.name, "against": other.name}
        | (chances[one.name, other.name].columns("win") if one is not other else {})
        for one in rungs
        for other in rungs
    ]
    return Table(
        "Head to head",
        pd.DataFrame(rows),
        _NAME | {"against": Column("Against")} | _WIN,
        2,
        grid=True,
        note="Each row's chance of winning a race of two against each column.",
    )


def _fields(
    lab: Lab, base: RaceScenario, rungs: list[Racer], size: int
) -> tuple[dict[str, Table], int]:
    crowds = [(target, one, rest) for target in TARGETING for one in rungs for rest in rungs]
    races = [race_of(base, [one, *[rest] * (size - 1)], target) for target, one, rest in crowds]
    study = lab.study(races, [Cell(at, _FIRST) for at in range(len(crowds))], key="fields")
    data = pd.DataFrame(
        {"targeting": target, "name": one.name, "against": rest.name}
        | study.chance(at, _FIRST).columns("win")
        for at, (target, one, rest) in enumerate(crowds)
    )
    return {
        name: Table(
            f"One against a field of {size - 1}, with {_UNDER[target]}",
            data[data["targeting"] == target].reset_index(drop=True),
            _NAME | {"against": Column("Against")} | _WIN,
            keys=2,
            grid=True,
            note="Each row's chance of winning when all its rivals are of the column's kind.",
        )
        for name, target in zip(("fields", "fields_weakest"), TARGETING, strict=True)
    }, study.runs


def _charts(tables: dict[str, Table], rungs: int) -> dict[str, Chart]:
    together = Intervals(
        title="The chance of winning, all together",
        table="together",
        labels=("targeting", "name"),
        value="win",
        reference=("Fair share", 1 / rungs),
    )
    return {"together": together} | {
        name: HeatMap(
            title=table.title, table=name, rows=("name",), columns=("against",), value="win"
        )
        for name, table in tables.items()
        if table.grid
    }


def _findings(study: Study, target: str, pairs: list[Pair]) -> Iterator[str]:
    steps = [study.change(pair) for pair in pairs]
    ends = (min(step.value for step in steps), max(step.value for step in steps))
    sizes = words.from_to(*(rounded(end, 1, 2) for end in ends))
    shape = evenness(steps, list(map(study.verdict, pairs)))
    if len(steps) == 1:
        yield f"With {_UNDER[target]}, the one step is {sizes} points."
    elif shape == UNSURE:
        yield f"With {_UNDER[target]}, there were too few runs to say whether the ladder is even."
    else:
        yield f"With {_UNDER[target]} the ladder is {shape}, with steps of {sizes} points."
    for pair in pairs:
        (lower, upper), verdict = (cell.measure.name for cell in pair), study.verdict(pair)
        if verdict == LOWER:
            yield f"{lower} then wins more than {upper}."
        elif verdict == UNSURE:
            yield f"There were too few runs to tell {lower} from {upper}."
        elif verdict != HIGHER:
            yield f"{lower} and {upper} are in effect one rung, under a point apart."
