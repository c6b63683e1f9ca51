"""Which GMCs give my players this chance?"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.races.handicap_search import (
    Opposition,
    stock_fields,
    tuned_gmcs,
    with_stock,
)
from outplay_sim.analysis.races.range_of_play import range_of_play
from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.played import game_of
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import NUMBERS
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Intervals
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import MATTERS
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.effort import Effort
from outplay_sim.study.lab import Lab
from outplay_sim.study.search.gauge import Variants

_STOCK_SHOWN = 4
_PARTED = (
    "With every copy of a GMC alike, nothing was found within a point of the target. So copies "
    "are tuned one by one, and those that differ each have an entry of their own."
)


def handicap(
    scenario: Source,
    *,
    target: float | str,
    keep: str | Iterable[str] = (),
    **effort: Unpack[Effort],
) -> Result:
    """GMCs against whom the players, as the file plays them, win about `target` of the time.

    The players, and the GMCs named in `keep`, stay as written. The result's `scenario` has the
    chosen field. Tables: `fields`, `gmcs` (the tuned stats) and `range` (by how the players play).
    """
    base = load_as(RaceScenario, scenario)
    goal, lab, kept = ranges.chance("the target", target), Lab(base, **effort), _kept(base, keep)
    players = sum(racer.side == "player" for racer in base.field)
    if not 0 < players < limits.RACERS:
        raise InputError(f"a handicap needs from 1 to {limits.RACERS - 1} players, not {players}")
    own = _free(base, kept)
    if not (room := limits.RACERS - players - len(kept)):
        raise InputError("every GMC is kept, and the race has no room for another")
    size = len(own) or min(max(players - len(kept), 1), room)
    start = base if own else with_stock(base, Counter({"Careful Racer": size}), ())
    variants = Variants(lab)
    tuned = tuned_gmcs(variants, start, goal, _free(start, kept))
    sizes = [size] if variants.slow else [1, *range(size - 2, size + 3), 2 * size]
    sizes = [n for n in set(sizes) if 0 < n <= room]
    # Once a race is under way, it is too late for newcomers.
    stock = (
        [] if base.is_under_way else stock_fields(variants, base, goal, sizes, own, _STOCK_SHOWN)
    )

    # A stock field is chosen only if the tuned miss by over a point, and no character is lost.
    miss = abs(tuned.nearest.win - goal)
    nearer = [field for field in stock if miss > max(MATTERS, abs(field.win - goal))]
    characters = any(racer.machine or base.racers[racer.entry].name for racer in own)
    chosen = nearer[0] if nearer and not characters else tuned.nearest
    listed = [tuned.nearest, *stock]
    ends = [tuned.weakest, tuned.strongest] if miss > MATTERS / 2 else []
    scenarios = [base, *(field.scenario for field in listed), *ends]
    now, *measured = (win for (win,) in variants.chances(scenarios, [PLAYERS_WIN]))
    wins = {field.label: win for field, win in zip(listed, measured, strict=False)}
    stock.sort(key=lambda field: (field is not chosen, abs(wins[field.label].value - goal)))
    played = variants.prepared(chosen.scenario)
    ranged, remarks = range_of_play(lab, played, wins[chosen.label], lab.runs)
    return Result(
        title=base.heading(f"GMCs for a {percent(goal)} chance"),
        settings=game_of(base).settings(lab.sampler.seed, lab.runs) | {"target": goal},
        tables={
            "fields": _fields([tuned.nearest, *stock], wins, chosen, goal, kept),
            "gmcs": _gmcs(start, tuned.nearest.scenario),
            **ranged,
        },
        findings=[
            _of_tuned(now, measured[0], measured[len(listed) :], goal, size, added=not own),
            *[_PARTED] * tuned.parted,
            *(_of_stock(field, wins[field.label], field is chosen) for field in stock[:1]),
            *(f"Against the chosen field, t{text[1:]}" for text in remarks),
        ],
        charts={
            "fields": Intervals(
                title="The players' chance of winning against each field",
                table="fields",
                labels=("field",),
                value="win",
                reference=("Target", goal),
            )
        },
        scenario=chosen.scenario,
    )


def _kept(base: RaceScenario, keep: str | Iterable[str]) -> list[str]:
    """The GMCs that are named, alone or by the name that copies share."""
    known = [name for r in base.field for name in (r.name, base.racers[r.entry].label)]
    names = {words.choose("racer", each, known) for each in ranges.as_list(keep)}
    alone = {racer.name for racer in base.field}
    return [
        racer.name
        for racer in base.field
        if racer.side == "gmc"
        and (racer.name in names or base.racers[racer.entry].label in names - alone)
    ]


def _free(scenario: RaceScenario, kept: list[str]) -> list[Racer]:
    return [racer for racer in scenario.field if racer.side == "gmc" and racer.name not in kept]


def _fields(
    shown: list[Opposition],
    wins: dict[str, Estimate],
    chosen: Opposition,
    goal: float,
    kept: list[str],
) -> Table:
    rows = []
    for field in shown:
        win = wins[field.label]
        row: dict[str, Any] = {"field": field.label}
        row["gmcs"] = sum(racer.side == "gmc" for racer in field.scenario.field)
        row |= win.columns("win") | win.less(goal).columns("miss")
        rows.append(row | {"chosen": field is chosen})
    columns = {
        "field": Column("Field"),
        "win": Column("Players win", "percent", margin=True),
        "miss": Column("From target", "points"),
        "chosen": Column("Chosen"),
    }
    note = f"Each field also has {words.listed(kept)}, as written." if kept else ""
    return Table("The nearest fields", pd.DataFrame(rows), columns, note=note)


def _gmcs(before: RaceScenario, after: RaceScenario) -> Table:
    pairs = [pair for pair in zip(before.field, after.field, strict=True) if pair[0].side == "gmc"]
    rows = [{key: getattr(new, key) for key in ("name", *NUMBERS)} for _, new in pairs]
    printed = {
        stat: [
            " → ".join(dict.fromkeys(str(getattr(racer, stat)) for racer in pair)) for pair in pairs
        ]
        for stat in NUMBERS
    }
    columns = {"name": Column("GMC")} | {stat: Column(stat.title(), "whole") for stat in NUMBERS}
    return Table("The tuned GMCs", pd.DataFrame(rows), columns, printed=printed)


def _of_tuned(
    now: Estimate, tuned: Estimate, ends: list[Estimate], goal: float, size: int, added: bool
) -> str:
    gmcs = words.counted(size, "GMC")
    text = f"As the file plays them, the players win {percent(now)} now, and {percent(tuned)} "
    text += f"with {gmcs} added and tuned." if added else "against the tuned GMCs."
    if tuned.low - MATTERS <= goal <= tuned.high + MATTERS:
        return text
    if ends and not ends[1].low <= goal <= ends[0].high:
        reach = f"from {percent(ends[1])} to {percent(ends[0])}"
        return f"{text} The target is out of reach: the stats of {gmcs} can give them {reach}."
    return f"{text} No stats were found that come within a point of the target."


def _of_stock(field: Opposition, win: Estimate, chosen: bool) -> str:
    start = "A stock field is nearer, so it is chosen:" if chosen else "The nearest stock field is"
    return f"{start} {field.label}, against which they win {percent(win)}."
