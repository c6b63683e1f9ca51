"""How does a result move with one or two values?"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, Unpack

import pandas as pd

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.game import Measure
from outplay_sim.games.played import PLAYED, Played, game_of
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Chart, HeatMap, Lines
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import CLEAR, HIGHER, VERDICT, moves, overall
from outplay_sim.sampling.intervals import proportion
from outplay_sim.scenario.overrides import overridden
from outplay_sim.scenario.path_words import path_in_words, value_in_words
from outplay_sim.scenario.paths import resolve, whose
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study import measures
from outplay_sim.study.axes import Vary, axes
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Study, against_first


def sweep(
    scenario: Source, vary: Vary, *, measure: str | None = None, **effort: Unpack[Effort]
) -> Result:
    """A race or mission at every value of one or two paths: `{"Ada.primary": range(6, 17)}`.

    `measure` is the chance to follow, such as "Ada.crash". Tables: `sweep` for that one, and
    `all` for every chance.
    """
    base = load_as(PLAYED, scenario)
    tried, lab = axes(base, vary, 2), Lab(base, **effort)
    if (size := prod(map(len, tried.values()))) > limits.SWEEP_CELLS:
        raise InputError(f"a sweep needs from 1 to {limits.SWEEP_CELLS:,} cells, not {size:,}")
    grid = [dict(zip(tried, values, strict=True)) for values in product(*tried.values())]
    scenarios = [overridden(base, values) for values in grid]
    each_has = [game_of(each).measures() for each in scenarios]
    followed = _followed(base, each_has, list(tried), measure)
    pairs = against_first(scenarios, followed)
    cells = [Cell(at, each) for at, own in enumerate(each_has) for each in own]
    study = lab.study(scenarios, [*cells, Cell(0, followed)], pairs)

    rows = [values | study.chance(at, followed).columns("chance") for at, values in enumerate(grid)]
    for row, pair in zip(rows[1:], pairs, strict=True):
        row |= study.difference(pair)
    names = {path: path_in_words(base, path) for path in tried}
    shown = [{path: value_in_words(value) for path, value in values.items()} for values in grid]
    keys = {
        path: Column(words.capital(names[path]), "whole" if _all_whole(values) else "text")
        for path, values in tried.items()
    }
    printed = {p: [each[p] for each in shown] for p in tried if keys[p].style == "text"}
    title = f"{words.sentence(followed.phrase)}, by {words.listed(names.values())}"
    columns = keys | {"chance": Column("Chance", "percent", margin=len(tried) == 1)}
    if changes := len(tried) == 1 and bool(pairs):
        columns |= {"change": Column("Change from the first", "points", margin=True)} | VERDICT
    note = study.note() * changes
    main = Table(title, pd.DataFrame(rows), columns, len(keys), len(keys) == 2, printed, note)

    everything = pd.DataFrame(
        grid[at] | measures.columns(each) | study.chance(at, each).columns("chance")
        for at, each in cells
    )
    printed = {path: [texts[at] for at, _ in cells] for path, texts in printed.items()}
    printed |= measures.printed([each for _, each in cells])
    columns = keys | measures.COLUMNS | {"chance": Column("Chance", "percent")}

    places = [words.listed(f"{names[p]} at {each[p]}" for p in tried) for each in shown]
    claims = {
        pair: "the change in "
        + words.listed(
            f"{names[path]} from {shown[0][path]} to {value}"
            for path, value in shown[pair[1].at].items()
            if value != shown[0][path]
        )
        for pair in sorted(pairs, key=lambda pair: -abs(study.change(pair).value))[:1]
    }
    subject = "The largest change" if len(pairs) > 1 else "It"
    return Result(
        title=base.heading("sweep"),
        settings=lab.settings(study) | {"varied": words.listed(names.values())},
        tables={
            "sweep": main,
            "all": Table("Every chance", everything, columns, len(keys) + 2, printed=printed),
        },
        findings=[
            *_findings(study, followed, places, words.listed(names.values(), "or")),
            *caveats(lab, scenarios, study, claims, subject),
        ],
        charts=_charts(title, list(tried)),
        extras=("all",),
    )


def _followed(
    base: Played, each_has: list[list[Measure]], paths: list[str], typed: str | None
) -> Measure:
    """The measure asked for; or else that of the racer who is varied; or else the main one."""
    sets = list(map(set, each_has))
    seen = dict.fromkeys(measure for own in each_has for measure in own)
    # A side is there even when it is alone, or has nobody.
    common = [m for m in seen if m.of == "all" or all(m in each for each in sets)]
    if not common:
        raise InputError("no racer is in every cell of this sweep, so there is nothing to follow")
    if typed is not None:
        return measures.named(typed, common)
    owned = [path for path in paths if resolve(base, path).locations[0][-1] != "count"]
    owned = [path for path in owned if resolve(base, path).locations[0][0] == "racers"]
    varied = {Measure(whose(base, path) or "", "win") for path in owned}.intersection(common)
    return varied.pop() if len(varied) == 1 else min(common, key=lambda each: each.of != "all")


def _all_whole(values: list[Any]) -> bool:
    return all(type(value) is int for value in values)


def _charts(title: str, paths: list[str]) -> dict[str, Chart]:
    lines = Lines(title=title, table="sweep", x=paths[0], y=("chance",), by=tuple(paths[1:]))
    if len(paths) == 1:
        return {"lines": lines}
    heat = HeatMap(
        title=title, table="sweep", rows=(paths[0],), columns=(paths[1],), value="chance"
    )
    return {"heat-map": heat, "lines": lines}


def _findings(study: Study, followed: Measure, places: list[str], varied: str) -> Iterator[str]:
    def cell(at: int) -> str:
        return f"{percent(study.chance(at, followed))} with {places[at]}"

    hits = [study.hits[Cell(at, followed)] for at in range(len(places))]
    low, high = hits.index(min(hits)), hits.index(max(hits))
    # The two ends may differ clearly, though neither does from the first.
    least, most = (proportion(hits[at], study.runs, len(places)) for at in (low, high))
    verdict = overall([*map(study.verdict, study.gained), *[HIGHER] * (least.high < most.low)])
    if len(places) == 1:
        yield words.sentence(f"{followed.phrase} is {cell(0)}.")
    elif verdict in CLEAR:
        yield words.sentence(f"{followed.phrase} runs from {cell(low)} to {cell(high)}.")
    else:
        yield f"Over the values tried, {varied} {moves(verdict, followed.phrase, 0)}."
