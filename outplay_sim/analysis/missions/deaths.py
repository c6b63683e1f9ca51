"""Deaths both ways, falling back and fighting on; and whether the death spiral is their cause."""

from collections.abc import Iterator

import pandas as pd

from outplay_sim.analysis.rolls.naming import Row
from outplay_sim.games.game import Measure
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.scenes import Fight
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import CLEAR, LOWER
from outplay_sim.study.lab import Cell, Lab, Study

_MOST_RUNS = 50_000
_WAYS = {"falling_back": "Falling back", "fighting_on": "Fighting on", "no_spiral": "No spiral"}
_BACK, _ON, _FLAT = range(len(_WAYS))
_DEATH, _COMPLETED = Measure("Party", "any_death", "all"), Measure("Party", "completed", "all")


def both_ways(mission: MissionScenario, lab: Lab, runs: int) -> tuple[Table, list[str]]:
    """The three ways are played on the same dice, which are not those of the other tables."""
    free = [s.changed(cornered=False) if isinstance(s, Fight) else s for s in mission.scenes]
    back = mission.changed(gm=mission.gm.changed(fall_back=True), scenes=free)
    on = back.changed(gm=mission.gm.changed(fall_back=False))
    flat = on.changed(rules=mission.rules.changed(wound="nothing"))
    names = mission.character_names
    measures = {f"{name} dies": Measure(name, "death") for name in names if len(names) > 1}
    rows = [*measures.items(), ("Any death", _DEATH), ("Completed", _COMPLETED)]
    pairs = [
        (_BACK, _ON, _DEATH),
        (_BACK, _ON, _COMPLETED),
        (_BACK, _FLAT, _DEATH),
        (_ON, _FLAT, _DEATH),
    ]
    study = lab.study(
        [back, on, flat],
        [Cell(at, measure) for at in range(len(_WAYS)) for _, measure in rows],
        [(Cell(one, measure), Cell(other, measure)) for one, other, measure in pairs],
        runs=min(runs, _MOST_RUNS),
    )
    data = []
    for label, measure in rows:
        row: Row = {"name": measure.name, "event": measure.what, "result": label}
        for at, way in enumerate(_WAYS):
            row |= study.chance(at, measure).columns(way)
        data.append(row)
    columns = {"result": Column("Result")} | {k: Column(v, "percent") for k, v in _WAYS.items()}
    note = (
        "Falling back, nobody volunteers for a roll that cannot succeed; fighting on, everyone is "
        "cornered. No spiral is fighting on, if Wounds made no roll harder. "
        f"Each is from {study.runs:,} other runs."
    )
    table = Table("Deaths, both ways", pd.DataFrame(data), columns, note=note)
    return table, list(_findings(study))


def _findings(study: Study) -> Iterator[str]:
    def verdict(one: int, other: int, measure: Measure = _DEATH) -> str:
        return study.verdict((Cell(one, measure), Cell(other, measure)))

    back, on, flat = (study.chance(at, _DEATH) for at in range(len(_WAYS)))
    if differ := verdict(_BACK, _ON) in CLEAR:
        won = [percent(study.chance(at, _COMPLETED)) for at in (_BACK, _ON)]
        price = f" The mission is completed in {won[0]} and {won[1]}."
        yield (
            f"There is a death in {percent(back)} of runs if characters fall back from rolls that "
            f"cannot succeed, and in {percent(on)} if they fight on."
        ) + price * (verdict(_BACK, _ON, _COMPLETED) in CLEAR)
    if verdict(_ON, _FLAT) == LOWER:
        most = flat.high < on.low / 2
        either = not differ or (
            verdict(_BACK, _FLAT) == LOWER and (flat.high < back.low / 2) == most
        )
        when = "The" if either else "When they fight on, the"
        yield (
            f"{when} death spiral is the cause of {'most' if most else 'some'} deaths: if Wounds "
            f"made no roll harder, there would be a death in {percent(flat)} of runs"
            f"{', even fighting on' * differ}."
        )
