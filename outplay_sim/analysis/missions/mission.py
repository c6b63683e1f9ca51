"""Will this mission kill the party?"""

from collections.abc import Iterator
from typing import Unpack

import pandas as pd

from outplay_sim.analysis.missions.deaths import both_ways
from outplay_sim.analysis.missions.tables import EVENTS, Counted
from outplay_sim.base import words
from outplay_sim.games.outplay.mission import tally
from outplay_sim.games.outplay.mission.game import MissionGame
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.rules import BOOK
from outplay_sim.present.result import Result
from outplay_sim.results.charts import Chart, Intervals, Lines
from outplay_sim.results.figures import percent, rounded
from outplay_sim.sampling.intervals import Estimate, clearly_most, proportion
from outplay_sim.sampling.sampler import Sampling, Tally
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.effort import Budget
from outplay_sim.study.lab import Lab

_CHARTS: dict[str, Chart] = {
    "survival": Lines(
        title="Who is alive after each scene",
        table="progress",
        x="label",
        y=("alive",),
        by=("character",),
    ),
    "wounds": Lines(
        title="Wounds after each scene",
        table="progress",
        x="label",
        y=("wounds",),
        by=("character",),
    ),
    "hurt": Intervals(
        title="Where the party gets hurt",
        table="scenes",
        labels=("label",),
        value="wounds_taken",
    ),
    "deaths": Intervals(title="Who dies", table="party", labels=("name",), value="death"),
}


def mission(
    scenario: Source,
    *,
    runs: int | str | None = None,
    precision: float | str | None = None,
    brief: bool = False,
    **sampling: Unpack[Sampling],
) -> Result:
    """Plays a mission many times: how often it is completed, who dies, and where.

    With a `precision`, such as "0.1%", it stops once the chances of completing it and of each
    death are known that closely, or after `runs` if those are given. If `brief`, it plays only the
    file as written, and leaves out the table `deaths`.
    """
    loaded = load_as(MissionScenario, scenario)
    foresight = MissionGame(loaded).foresight
    lab = Lab(loaded, Budget.of_run(loaded, runs, precision), **sampling)

    def watched(counts: Tally, played: int) -> list[Estimate]:
        so_far = Counted(loaded, counts, played, foresight)
        return [*map(so_far.chance, EVENTS), *map(so_far.death, range(len(loaded.party)))]

    run = lab.run(tally.count, watched)
    counted = Counted(loaded, run.tally, run.runs, foresight)
    tables = {"party": counted.party(), "mission": counted.mission()}
    causes: list[str] = []
    if foresight.at_risk and not brief:
        tables["deaths"], causes = both_ways(loaded, lab, run.runs)
    if any(sheet.cn == "random" for sheet in loaded.party):
        tables["drawn"] = counted.drawn()
    tables |= {"scenes": counted.scenes(), "outcomes": counted.outcomes()}
    tables["progress"] = counted.progress()
    findings = [*_fates(counted), *causes, *_places(counted, tables["scenes"].data)]
    return Result(
        loaded.heading(),
        run.settings,
        tables,
        [*findings, *_unlearnt(loaded), *run.shortfall],
        _CHARTS,
        extras=("progress",),
    )


def _fates(counted: Counted) -> Iterator[str]:
    completed, _, any_death, wipe = (percent(counted.chance(event)) for event in EVENTS)
    names = counted.scenario.character_names
    if len(names) == 1:
        yield f"{names[0]} completes the mission in {completed} of runs, and dies in {wipe}."
        return
    deaths = f"Someone dies in {any_death}, and everyone in {wipe}."
    deaths = "Nobody can die." if counted.foresight.happens("any_death") is False else deaths
    yield f"The party completes the mission in {completed} of runs. {deaths}"
    risks = {name: counted.death(who) for who, name in enumerate(names)}
    if most := clearly_most(risks):
        yield f"{most} is the most likely to die, at {percent(risks[most])}."


def _places(counted: Counted, scenes: pd.DataFrame) -> Iterator[str]:
    names = [f"scene {number} ({name})" for number, name in enumerate(scenes["name"], 1)]
    ends = scenes[["wounds_taken", "wounds_taken_low", "wounds_taken_high"]].to_numpy()
    hurt = {name: Estimate(*row) for name, row in zip(names, ends, strict=True) if row[0]}
    if worst := clearly_most(hurt):
        yield (
            f"The most Wounds are taken in {worst}: {rounded(hurt[worst].value, 2)} of the "
            f"{rounded(scenes['wounds_taken'].sum(), 2)} in an average run."
        )
    ended = {name: counted.counts["ended", index] for index, name in enumerate(names)}
    shares = {name: proportion(runs, sum(ended.values())) for name, runs in ended.items() if runs}
    if worst := clearly_most(shares):
        yield f"Of the runs that fail, {percent(shares[worst])} end in {worst}."


def _unlearnt(mission: MissionScenario) -> Iterator[str]:
    """A sheet that was written by the book loses what the edition does not allow."""
    for sheet in mission.party:
        if sheet.cn != "random":
            lost = sheet.known_spells(sheet.cn, BOOK)[mission.rules.spells(sheet.cn) :]
            if lost:
                spells = words.listed((spell.name for spell in lost), "or")
                yield f"Under these rules, {sheet.name} does not know {spells}."
