"""What changes between scenarios, or between editions?"""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.any_game.compare_rolls import compare_rolls
from outplay_sim.analysis.any_game.versions import (
    Version,
    going,
    heading,
    house_rules,
    rules_table,
    versions,
)
from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.games.game import Measure
from outplay_sim.games.played import PLAYED, game_of
from outplay_sim.games.race.measures import GMCS_WIN
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Chart, HeatMap, Intervals
from outplay_sim.results.figures import points
from outplay_sim.results.verdict import CLEAR, UNSURE, UNUSED, VERDICT, moves, overall
from outplay_sim.scenario.read import Source
from outplay_sim.study import measures
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Pair, Study

_TOLD = 3  # how many of the largest changes a finding gives


def compare(
    a: Source,
    b: Source | None = None,
    *more: Source,
    shared_dice: bool = True,
    **effort: Unpack[Effort],
) -> Result:
    """Every chance that some races, or some missions, have in common by name.

    One scenario and some editions give it as written and under each. Outplay editions alone give
    exact odds. Tables: `changes` (from the first to each other), `chances` and `rules`.
    """
    sources = [each for each in (a, b, *more) if each is not None]
    return compare_versions(versions(sources), shared_dice=shared_dice, **effort)


def compare_versions(
    found: Sequence[Version], *, shared_dice: bool = True, **effort: Unpack[Effort]
) -> Result:
    scenarios = [each.scenario for each in found]
    if type(scenarios[0]) not in PLAYED:
        return compare_rolls(found)
    each_has = [dict.fromkeys(game_of(each).measures()) for each in scenarios]
    common = [measure for measure in each_has[0] if all(measure in own for own in each_has)]
    if not common:
        raise InputError("the scenarios have no side or name in common, so nothing compares")
    lab = Lab(scenarios[0], **effort)
    pairs = [(Cell(0, m), Cell(at, m)) for at in range(1, len(found)) for m in common]
    study = lab.study(scenarios, pairs=pairs, shared_dice=shared_dice)

    two = len(found) == 2
    tables = {"changes": _changes(study, found, pairs), "chances": _chances(study, found, common)}
    findings, claims = [], {}
    for at, version in enumerate(found[1:], 1):
        own = [pair for pair in pairs if pair[1].at == at]
        own.sort(key=lambda p: (study.verdict(p) not in CLEAR, -abs(study.change(p).value)))
        cause = going(found[0], version)
        findings.append(" ".join(_findings(study, cause, own, common[0])))
        claims[own[0]] = cause
    shared = {each.name for each in common}
    if lone := dict.fromkeys(
        m.name for own in each_has for m in own if m not in common and m.name not in shared
    ):
        findings.append(f"Left out, since not every scenario has them: {words.listed(lone)}.")
    return Result(
        title=heading(found),
        settings=_settings(lab, study, found) | ({} if shared_dice else {"dice": "separate"}),
        tables=(tables if two else dict(reversed(tables.items()))) | rules_table(found),
        findings=findings + caveats(lab, scenarios, study, claims, "The largest change"),
        charts={"changes": _chart(tables["changes"].title, two)},
        extras=("chances" if two else "changes",),
    )


def _chart(title: str, two: bool) -> Chart:
    rows = tuple(measures.COLUMNS)
    if two:
        return Intervals(title=title, table="changes", labels=rows, value="change")
    return HeatMap(title=title, table="changes", rows=rows, columns=("version",), value="change")


def _settings(lab: Lab, study: Study, found: Sequence[Version]) -> dict[str, Any]:
    """The first's, and whatever differs in another under its letter: `rules_b`."""
    first = lab.settings(study)
    return (
        first
        | house_rules(found)
        | {
            f"{key}_{chr(ord('a') + at)}": value
            for at, each in enumerate(found)
            for key, value in game_of(each.scenario).settings(lab.sampler.seed, study.runs).items()
            if value != first.get(key) and key != "house_rules"
        }
    )


def _changes(study: Study, found: Sequence[Version], pairs: list[Pair]) -> Table:
    data = pd.DataFrame(
        measures.columns(before.measure)
        | {"version": found[after.at].name}
        | study.chance(*before).columns("a")
        | study.chance(*after).columns("b")
        | study.difference((before, after))
        for before, after in pairs
    )
    two = len(found) == 2
    keys = measures.COLUMNS if two else {"version": Column("Version")} | measures.COLUMNS
    columns = keys | {
        "a": Column(found[0].name, "percent"),
        "b": Column(found[1].name if two else "Then", "percent"),
        "change": Column("Change", "points", margin=True),
    }
    return Table(
        f"What {going(*found)} changes" if two else "What each changes, beside the first",
        data,
        columns | VERDICT,
        len(keys),
        printed=measures.printed([before.measure for before, _ in pairs]),
        note=study.note(),
    )


def _chances(study: Study, found: Sequence[Version], common: list[Measure]) -> Table:
    cells = [Cell(at, measure) for measure in common for at in range(len(found))]
    data = pd.DataFrame(
        measures.columns(cell.measure)
        | {"version": found[cell.at].name}
        | study.chance(*cell).columns("chance")
        for cell in cells
    )
    columns = {"version": Column("Version"), "chance": Column("Chance", "percent")}
    printed = measures.printed([cell.measure for cell in cells])
    return Table("Side by side", data, measures.COLUMNS | columns, 3, True, printed)


def _findings(study: Study, cause: str, pairs: list[Pair], main: Measure) -> Iterator[str]:
    """`pairs` come with the largest clear change first."""
    verdicts, step = [study.verdict(pair) for pair in pairs], words.sentence(cause)
    clear = [pair for pair, verdict in zip(pairs, verdicts, strict=True) if verdict in CLEAR]
    if overall(verdicts) == UNUSED:
        yield f"{step} changes nothing that is ever used."
        return
    if not clear:
        yield f"{step} {moves(overall(verdicts), 'each chance', 0)}."
        return
    first = next(pair for pair in pairs if pair[0].measure == main)
    yield f"{step} {moves(study.verdict(first), main.phrase, study.change(first).value)}."
    told = [pair for pair in clear if pair[0].measure != GMCS_WIN] or clear
    changes = words.listed(
        f"{points(study.change(pair).value)} in {pair[0].measure.phrase}" for pair in told[:_TOLD]
    )
    yield f"It clearly changes {len(clear)} of {len(pairs)} chances; most, in points: {changes}."
    if unsure := verdicts.count(UNSURE):
        yield f"For {unsure} more, there were too few runs to say."
