"""Which rulings matter here?"""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple, Unpack

import pandas as pd

from outplay_sim.base import words
from outplay_sim.games.played import PLAYED, Played, game_of
from outplay_sim.games.race.measures import GMCS_WIN
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Intervals
from outplay_sim.results.verdict import CLEAR, VERDICT, Verdict, moves, overall, unmoved
from outplay_sim.scenario.overrides import overridden
from outplay_sim.scenario.path_words import path_in_words, value_in_words
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study import measures
from outplay_sim.study.caveats import caveats
from outplay_sim.study.lab import Cell, Effort, Lab, Pair, Study

_TOLD = 2  # how many of the largest changes are findings
_KEYS = {"ruling": Column("Ruling"), "instead": Column("Instead")}
_THEN = {"after": Column("Then", "percent")}


class _Other(NamedTuple):
    """A ruling's other value."""

    key: str
    now: str
    value: str
    title: str
    meaning: str

    def __str__(self) -> str:
        return f'the ruling "{self.meaning}"'


def rulings(scenario: Source, **effort: Unpack[Effort]) -> Result:
    """What each other ruling would change in a race or mission, largest first.

    Tables: `rulings` (the chance that each moves most), `overall` (the main chance) and
    `meanings`.
    """
    base = load_as(PLAYED, scenario)
    lab, others = Lab(base, **effort), _others(base)
    scenarios = [base, *(overridden(base, {f"rules.{o.key}": o.value}) for o in others)]
    watched = game_of(base).measures()
    # Places say little that wins do not, and one side's loss is the other's gain.
    watched = [m for m in watched if m.what != "podium" and m != GMCS_WIN]
    each_moves = [
        [(Cell(0, measure), Cell(at, measure)) for measure in watched]
        for at in range(1, len(scenarios))
    ]

    # The largest of many changes flatters itself, so it is chosen on other dice than measure it.
    every = [pair for own in each_moves for pair in own]
    first = lab.study(scenarios, pairs=every, key="choose", runs=ceil(lab.runs / 4))
    largest = [max(own, key=lambda pair: abs(first.change(pair).value)) for own in each_moves]
    main = [own[0] for own in each_moves]
    study = lab.study(scenarios, pairs=largest + main, pilot=first)
    order = sorted(range(len(others)), key=lambda row: -abs(study.change(largest[row]).value))
    others = [others[row] for row in order]
    largest, main = ([pairs[row] for row in order] for pairs in (largest, main))

    tables = {
        "rulings": _table("What each ruling moves most", study, others, largest, measures.COLUMNS),
        "overall": _table(
            f"What each ruling does to {watched[0].phrase}", study, others, main, _THEN
        ),
    }
    charts = {
        name: Intervals(
            title=table.title,
            table=name,
            labels=(*_KEYS, *[*measures.COLUMNS] * (name == "rulings")),
            value="change",
        )
        for name, table in tables.items()
    }
    tables["meanings"] = Table(
        "What each would mean",
        tables["overall"].data[list(_KEYS)].assign(meaning=[each.meaning for each in others]),
        _KEYS | {"meaning": Column("Meaning")},
        keys=2,
        printed=_printed(others),
    )
    clear = [(p, str(o)) for p, o in zip(largest, others, strict=True) if study.verdict(p) in CLEAR]
    told = dict(clear[:_TOLD])
    return Result(
        title=base.heading("the rulings that matter"),
        settings=lab.settings(study),
        tables=tables,
        findings=[
            *_findings(study, told, others, largest, main),
            *caveats(lab, scenarios, study, told, "That"),
        ],
        charts=dict(charts),
    )


def _others(base: Played) -> list[_Other]:
    now, meanings = game_of(base).conditions()["rules"], base.rules.offers(base)
    return [
        _Other(
            key,
            now[key],
            value,
            path_in_words(base, f"rules.{key}"),
            meanings[key][value].removesuffix("."),
        )
        for key, values in base.rules.choices().items()
        for value in values
        if value != now.get(key, value)
    ]


def _printed(others: list[_Other]) -> dict[str, list[str]]:
    values = [value_in_words(each.value) for each in others]
    return {"ruling": [each.title for each in others], "instead": values}


def _table(
    title: str, study: Study, others: list[_Other], pairs: list[Pair], shown: dict[str, Column]
) -> Table:
    rows = []
    for other, (before, after) in zip(others, pairs, strict=True):
        row: dict[str, Any] = {"ruling": other.key, "now": other.now, "instead": other.value}
        row |= {"name": after.measure.name, "measure": str(after.measure)}
        row |= study.chance(*before).columns("before") | study.chance(*after).columns("after")
        rows.append(row | study.difference((before, after)))
    columns = _KEYS | shown | {"change": Column("Change", "points", margin=True)}
    printed = _printed(others) | measures.printed([after.measure for _, after in pairs])
    return Table(title, pd.DataFrame(rows), columns | VERDICT, 2, False, printed, study.note())


def _findings(
    study: Study, told: dict[Pair, str], others: list[_Other], *columns: list[Pair]
) -> Iterator[str]:
    for pair, ruling in told.items():
        effect = moves(study.verdict(pair), pair[0].measure.phrase, study.change(pair).value)
        yield words.sentence(f"{ruling} {effect}.")
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    titles = defaultdict(list)
    for other, *pairs in zip(others, *columns, strict=True):
        verdicts[other.title] += map(study.verdict, pairs)
    for title, own in verdicts.items():
        titles[overall(own)].append(title)
    yield from unmoved(titles)
