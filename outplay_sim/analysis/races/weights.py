"""What is one more point of each stat worth?"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Unpack

import pandas as pd

from outplay_sim.base import words
from outplay_sim.games.game import Measure
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import NUMBERS
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Chart, HeatMap, Intervals
from outplay_sim.results.figures import points
from outplay_sim.results.verdict import CLEAR, VERDICT, Verdict, unmoved
from outplay_sim.sampling.intervals import UNKNOWN
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Pair, Study

_MOST_LISTED = 4  # racers, in a finding or in a chart with a row for each of their stats


def weights(scenario: Source, *, racer: str | None = None, **effort: Unpack[Effort]) -> Result:
    """The change in a racer's chance of winning for one more point, the other stats held.

    Without `racer`, it weighs each player's stats, or everyone's if there are no players.
    Table: `weights`.
    """
    scenario = load_as(RaceScenario, scenario)
    lab, field = Lab(scenario, **effort), scenario.field
    players = [each for each in field if each.side == "player"]
    racers = (players or field) if racer is None else [scenario.racer(racer)]

    scenarios = [scenario]
    pairs: dict[tuple[str, str], Pair] = {}
    for each in racers:
        win = Measure(each.name, "win")
        for stat, highest in NUMBERS.items():
            if (now := getattr(each, stat)) < highest:
                pairs[each.name, stat] = Cell(0, win), Cell(len(scenarios), win)
                scenarios.append(scenario.with_racer(each.name, **{stat: now + 1}))
    study = lab.study(
        scenarios, [Cell(0, Measure(each.name, "win")) for each in racers], pairs.values()
    )

    rows = []
    for each in racers:
        for stat in NUMBERS:
            row: dict[str, Any] = {"name": each.name, "stat": stat, "now": getattr(each, stat)}
            row |= study.chance(0, Measure(each.name, "win")).columns("win")
            if pair := pairs.get((each.name, stat)):
                row |= study.difference(pair, "win_change")
            else:
                row |= UNKNOWN.columns("win_change") | {"verdict": "at its limit"}
            rows.append(row)
    data = pd.DataFrame(rows)
    columns = {
        "name": Column("Racer"),
        "stat": Column("Stat"),
        "now": Column("Now", "whole"),
        "win": Column("Wins now", "percent"),
        "win_change": Column("With one more", "points", margin=True),
    }
    printed = {"stat": [stat.title() for stat in data["stat"]]}
    first = racers[0].name
    claims = {
        pair: f"one more {'Ability' if stat == 'abilities' else f'point of {stat.title()}'}"
        for (name, stat), pair in pairs.items()
        if name == first
    }
    subject = "It" if len(racers) == 1 else f"For {first}, it"
    return Result(
        title=scenario.heading("stat weights"),
        settings=lab.settings(study),
        tables={
            "weights": Table(
                "One more point", data, columns | VERDICT, 2, printed=printed, note=study.note()
            )
        },
        findings=[
            *_findings(study, pairs, [each.name for each in racers]),
            *caveats(lab, scenarios, study, claims, subject),
        ],
        charts={"weights": _chart(len(racers))},
    )


def _chart(racers: int) -> Chart:
    title = "What one more point adds to the chance of winning"
    if racers > _MOST_LISTED:
        return HeatMap(
            title=title, table="weights", rows=("name",), columns=("stat",), value="win_change"
        )
    labels = ("name", "stat") if racers > 1 else ("stat",)
    return Intervals(title=title, table="weights", labels=labels, value="win_change")


def _findings(study: Study, pairs: dict[tuple[str, str], Pair], names: list[str]) -> Iterator[str]:
    groups: dict[tuple[str, Verdict], list[str]] = defaultdict(list)
    for (name, stat), pair in pairs.items():
        groups[stat, study.verdict(pair)].append(name)
    gains, rest = [], defaultdict(list)
    for (stat, verdict), own in groups.items():
        who = words.listed(own) if len(own) <= _MOST_LISTED else f"{len(own)} of them"
        label = stat.title() + f" (for {who})" * (len(own) < len(names))
        if verdict in CLEAR:
            changes = [study.change(pairs[name, stat]).value for name in own]
            ends = words.from_to(points(min(changes)), points(max(changes)))
            gains.append((max(changes), f"{ends} in {label}"))
        else:
            rest[verdict].append(label)
    if gains:
        whom = names[0] if len(names) == 1 else "these racers"
        worth = words.listed(text for _, text in sorted(gains, reverse=True))
        yield f"For {whom}, one more is worth {worth}, in points of winning chance."
    yield from unmoved(rest)
