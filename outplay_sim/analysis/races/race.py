"""Who wins this race?"""

from typing import Unpack

from outplay_sim.analysis.races import race_findings
from outplay_sim.analysis.races.race_tables import Finishes
from outplay_sim.analysis.races.range_of_play import range_of_play
from outplay_sim.analysis.races.soundness import soundness
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.tally import count_finishes
from outplay_sim.present.result import Result
from outplay_sim.results.charts import HeatMap, Intervals
from outplay_sim.sampling.forecast import repeated
from outplay_sim.sampling.sampler import Sampling
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.caveats import holds
from outplay_sim.study.effort import Budget
from outplay_sim.study.lab import Lab

_MOST_PLACES = 12  # in a table that prints without being asked for


def race(
    scenario: Source,
    *,
    races: int | str | None = None,
    precision: float | str | None = None,
    brief: bool = False,
    **sampling: Unpack[Sampling],
) -> Result:
    """Each racer's and each side's chances. Tables: `racers`, `sides`, `range`, `places`, `finish`.

    Under `best` play, the table `soundness` says how far the search can be trusted.
    With `precision`, it plays until every interval is that narrow, or until `races` if given.
    `brief` plays the race only as it is written, and so has neither that nor `range`.
    """
    scenario = load_as(RaceScenario, scenario)
    lab = Lab(scenario, Budget.of_run(scenario, races, precision), **sampling)
    game = RaceGame(scenario)
    with repeated(1 if brief else 2):  # a search's soundness takes as long again
        found = lab.played
    run = lab.run(count_finishes, lambda tally, played: Finishes(game, tally, played).widest())
    ends = Finishes(game, run.tally, run.runs)
    tables, findings = ends.tables(), race_findings.findings(ends)
    if brief:
        findings += holds([scenario])
    else:
        ranged, told = range_of_play(lab, found, ends.side_chance("player"), run.runs)
        tables = {name: tables[name] for name in ("racers", "sides")} | ranged | tables
        conditions, losing = race_findings.tried_otherwise(lab, ends)
        findings += [*conditions, *told, *losing]
        if any(racer.searching for racer in scenario.field):
            tables["soundness"], sound = soundness(lab, scenario, found)
            findings.append(sound)
    return Result(
        title=scenario.heading(),
        settings=run.settings,
        tables=tables,
        findings=findings + run.shortfall,
        charts={
            "win": Intervals(
                title="Each racer's chance of winning",
                table="racers",
                labels=("name",),
                value="win",
                group="side",
                reference=("Fair share", ends.won / ends.races / max(len(ends.racing), 1)),
            ),
            "places": HeatMap(
                title="Each racer's chance of each place",
                table="places",
                rows=("name",),
                columns=("place",),
                value="chance",
            ),
        },
        extras=("places",) if len(ends.field) > _MOST_PLACES else (),
    )
