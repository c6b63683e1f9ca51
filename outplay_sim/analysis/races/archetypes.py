"""Which machine suits each Calling, and which GMCs suit each party?"""

from collections.abc import Iterator
from itertools import cycle, islice, product
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.races.archetype_fields import fields, stretched
from outplay_sim.analysis.races.usual import USUAL_RACE, at_the_start, race_or_usual
from outplay_sim.base import limits, ranges, words
from outplay_sim.games.game import Measure
from outplay_sim.games.race.garage import CALLINGS, HIGHEST_RANK, STOCK
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import HeatMap
from outplay_sim.results.figures import percent
from outplay_sim.scenario.read import Source
from outplay_sim.study.caveats import holds, short_run
from outplay_sim.study.lab import Cell, Effort, Lab, Study

# A party takes its members from here, in order.
PARTY = (
    *("Champion", "Sneak", "Battle Princess", "Factotum"),
    *("Murder Princess", "Sage", "Raider", "Heretic"),
)
_PILOT = Measure("Pilot", "win")
_CREDIT = (
    "The Callings have no Traits. Their Aptitudes are from two fan transcriptions that agree: "
    "github.com/le-as-a/breakrpg-bot and github.com/qu-gg/qu-gg.github.io."
)


def archetypes(
    scenario: Source | None = None,
    *,
    party: ranges.Wholes = "2..6",
    rank: ranges.Wholes = "1,3,5,7,9",
    abilities: int = 2,
    **effort: Unpack[Effort],
) -> Result:
    """BREAK!!'s Callings as racers, on a race's course and under its rules. All play sensibly.

    Tables: `callings` (each in each machine, at the first `rank`) and `fields` (the GMCs
    who make an easy, a fair and a hard race for each size of `party` and each `rank`).
    """
    base = at_the_start(race_or_usual(scenario, USUAL_RACE))
    sizes = ranges.numbers("the party's size", party, 1, len(PARTY))
    ranks = ranges.numbers("the rank", rank, 1, HIGHEST_RANK)
    abilities = limits.within("abilities", abilities, 0, limits.ABILITIES)

    def member(calling: str, rank: int) -> dict[str, Any]:
        return {"calling": calling, "rank": rank, "abilities": abilities}

    pilots = {
        (calling, machine): _race_of(
            base,
            member(calling, ranks[0]) | {"name": _PILOT.name, "machine": machine},
            *({"stock": name} for name in STOCK),
        )
        for calling, machine in product(CALLINGS, base.rulebook.machines)
    }
    wide = stretched(base)
    parties = {
        (size, each): _race_of(wide, *(member(c, each) for c in islice(cycle(PARTY), size)))
        for size, each in product(sizes, ranks)
    }
    lab = Lab(next(iter(pilots.values())), **effort)
    study = _callings(lab, list(pilots.values()))
    data = pd.DataFrame(
        {"calling": calling, "machine": machine}
        | {stat: getattr(race.field[0], stat) for stat in ("primary", "secondary")}
        | study.chance(at, _PILOT).columns("win")
        for at, ((calling, machine), race) in enumerate(pilots.items())
    )
    has = words.counted(abilities, "Ability", "Abilities")
    course = f"the {words.counted(len(base.course), 'leg')} of {base.title or 'this course'}"
    callings = Table(
        "Each Calling's chance of winning in each machine",
        data,
        {
            "calling": Column("Calling"),
            "machine": Column("Machine"),
            "win": Column("Win", "percent"),
        },
        keys=2,
        grid=True,
        note=f"One pilot of rank {ranks[0]} with {has}, against one of each of the five stock "
        f"GMCs, over {course}. All play sensibly. {_CREDIT}",
    )
    assumed = (
        f"A party is the first so many of {words.listed(PARTY[: max(sizes)])}, each with {has} and "
        f"the machine that gives the best Primary, over {course}. All play sensibly."
    )
    # Fields are several points apart, so a short run will do unless more is asked for.
    asked = effort.get("runs") is not None or effort.get("precision") is not None
    table, told = fields(lab, parties, None if asked else short_run(base, lab.runs), assumed)
    chart = HeatMap(
        title=callings.title, table="callings", rows=("calling",), columns=("machine",), value="win"
    )
    return Result(
        title="Callings, machines and fields",
        settings=lab.settings(study) | {"targeting": "random"},
        tables={"callings": callings, "fields": table},
        findings=[*_findings(data, ranks[0]), *told, *holds([lab.scenario])],
        charts={"callings": chart},
    )


def _race_of(base: RaceScenario, *racers: dict[str, Any]) -> RaceScenario:
    """Only the course and the rules stay. Items belong to the file's own racers."""
    items = {key: each.changed(racers=[]) for key, each in base.actions.items() if each.racers}
    return base.changed(racers=racers, actions=base.actions | items, strategies=None)


def _callings(lab: Lab, races: list[RaceScenario]) -> Study:
    """Pilots with the same Primary and Secondary are paired, as most need only be played once."""
    cells = [Cell(at, _PILOT) for at in range(len(races))]
    first: dict[tuple[int, int], Cell] = {}
    numbers = [(race.field[0].primary, race.field[0].secondary) for race in races]
    pairs = [(first.setdefault(own, cell), cell) for own, cell in zip(numbers, cells, strict=True)]
    return lab.study(races, cells, pairs)


def _findings(data: pd.DataFrame, rank: int) -> Iterator[str]:
    wins = data.groupby("calling")["win"]
    best, worst = (
        words.from_to(percent(ends.min()), percent(ends.max())) for ends in (wins.max(), wins.min())
    )
    yield (
        f"At rank {rank}, against the five stock GMCs, the Callings win {best} of races in their "
        f"best machines, and {worst} in their worst."
    )
