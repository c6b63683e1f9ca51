"""Which machine should each pilot take?"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.races.usual import race_or_usual
from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.games.game import Measure
from outplay_sim.games.race.odds import check_odds
from outplay_sim.games.race.racers import Racer
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table, probability
from outplay_sim.results.charts import HeatMap
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import LOWER, SMALL, UNSURE, UNUSED, VERDICT, size
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.scenario.read import Source
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Study

VARIED_PILOTS = "open-garage"
_BEST, _SAME = "best", "the same as the best"
_TRIED_AGAIN = 2  # pilots, under near conditions


def garage(scenario: Source | None = None, **effort: Unpack[Effort]) -> Result:
    """Each pilot in each machine, while the rest of the field keeps theirs.

    With no scenario, it uses the bundled `open-garage`. Tables: `garage` (pilots by machines),
    `machines` (each against the pilot's best) and `outside` (the odds outside a race).
    """
    base = race_or_usual(scenario, VARIED_PILOTS)
    if not (pilots := base.pilot_names()):
        raise InputError("this race has no pilot: give a racer all five aptitudes, or a calling")
    lab, machines = Lab(base, **effort), base.rulebook.machines
    scenarios = [base.with_racer(name, machine=machine) for name in pilots for machine in machines]
    indices = iter(range(len(scenarios)))
    cells = {
        name: {machine: Cell(next(indices), Measure(name, "win")) for machine in machines}
        for name in pilots
    }
    pairs = [pair for own in cells.values() for pair in combinations(own.values(), 2)]
    study = lab.study(scenarios, pairs=pairs)

    rows, claims = [], {}
    for name, own in cells.items():
        best, *rest = sorted(own, key=lambda machine: -study.hits[own[machine]])
        for machine, cell in own.items():
            row = _row(scenarios[cell.at].racer(name), machine, study.chance(*cell))
            row |= {"verdict": _BEST} if machine == best else study.difference((own[best], cell))
            rows.append(row | ({"verdict": _SAME} if row["verdict"] == UNUSED else {}))
        if name in pilots[:_TRIED_AGAIN]:
            claims[own[best], own[rest[0]]] = f"the {rest[0]} in place of the {best}"
    subject = f"The choice for {words.listed(pilots[:_TRIED_AGAIN])}"
    data = pd.DataFrame(rows)
    tables = _tables(data, study)
    return Result(
        title=base.heading("machines by pilot"),
        settings=lab.settings(study),
        tables=tables,
        findings=[*_findings(data), *caveats(lab, scenarios, study, claims, subject)],
        charts={
            "garage": HeatMap(
                title=tables["garage"].title,
                table="garage",
                rows=("name",),
                columns=("machine",),
                value="win",
            )
        },
    )


def _row(racer: Racer, machine: str, win: Estimate) -> dict[str, Any]:
    return {
        "name": racer.name,
        "machine": machine,
        "primary": racer.primary,
        "secondary": racer.secondary,
        "maneuver": probability(check_odds(racer.primary)),
        "stay_on": probability(check_odds(racer.secondary)),
        **win.columns("win"),
    }


def _tables(data: pd.DataFrame, study: Study) -> dict[str, Table]:
    keys = {"name": Column("Pilot"), "machine": Column("Machine")}
    win = {"win": Column("Win", "percent")}
    change = {"change": Column("Against the best", "points", margin=True)} | VERDICT
    outside = {
        "primary": Column("Primary", "whole"),
        "secondary": Column("Secondary", "whole"),
        "maneuver": Column("Difficult maneuver", "percent"),
        "stay_on": Column("Staying on", "percent"),
    }
    wins = data[[*keys, "win", "win_low", "win_high"]]
    return {
        "garage": Table(
            "Each pilot's chance of winning in each machine", wins, keys | win, keys=2, grid=True
        ),
        "machines": Table(
            "Against each pilot's best",
            data.drop(columns=["maneuver", "stay_on"]),
            keys | win | change,
            2,
            note=study.note(),
        ),
        "outside": Table(
            "Outside a race",
            data[[*keys, *outside]],
            keys | outside,
            2,
            note="These odds are exact.",
        ),
    }


def _findings(data: pd.DataFrame) -> Iterator[str]:
    if (pilots := data["name"].nunique()) > 1:
        never = [
            m for m, own in data.groupby("machine", sort=False) if (own["verdict"] == LOWER).all()
        ]
        best = set(data["machine"][data["verdict"].isin([_BEST, _SAME, SMALL])])
        if never:
            yield f"None of these {pilots} pilots does best in the {words.listed(never, 'or')}."
        elif best == set(data["machine"]):
            yield "Each machine is the best for one of these pilots, or within a point of it."
    if (costs := data["change"][data["verdict"] == LOWER]).size:
        yield f"The wrong machine costs a pilot up to {size(costs.min())} of winning chance."
    picks: list[str] = []
    for name, rows in data.groupby("name", sort=False):
        good = rows[rows["verdict"] != LOWER].sort_values("win", ascending=False, kind="stable")
        chance = percent(Estimate(*good[["win", "win_low", "win_high"]].iloc[0]))
        why = "too few runs to say which" if UNSURE in set(good["verdict"]) else "within a point"
        machines = f"the {words.listed(good['machine'], 'or')}"
        machines = "any" if len(good) == len(rows) else machines
        level = f", {why}" * (len(good) > 1)
        picks.append(f"{name}{',' if picks else ' is'} {machines} ({chance} to win{level})")
    yield f"While the others keep theirs, the best machine for {'; for '.join(picks)}."
