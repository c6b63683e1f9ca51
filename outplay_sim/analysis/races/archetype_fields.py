"""The GMCs who make an easy, a fair and a hard race for each of many parties."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

import numpy as np
import pandas as pd

from outplay_sim.analysis.races.handicap_search import stock_ladder, with_stock
from outplay_sim.base import words
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import HIGHEST_APTITUDE, LOWEST_APTITUDE
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.figures import percent
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.study.lab import Lab

RACES = {"easy": 0.7, "fair": 0.5, "hard": 0.3}  # the players' chance of winning
_BELOW, _ABOVE = 4, 8  # how far the stock racers are stretched, in points
_NEAR = 0.05  # a field that surely misses its chance by more is marked

Troupe = tuple[int, int]  # its size and rank
_Field = tuple[Troupe, int]  # with a rung of its ladder


def stretched(base: RaceScenario) -> RaceScenario:
    """With stock racers past both ends, like Local Champion +2, as high ranks outgrow them."""
    stock = base.rulebook.stock
    weakest, *_, strongest = base.rulebook.stock_by_strength
    more = {
        f"{name} {words.signed(shift)}": {
            stat: min(max(value + shift, LOWEST_APTITUDE), HIGHEST_APTITUDE)
            for stat, value in stock[name]
            if value
        }
        for name, shifts in ((weakest, range(-_BELOW, 0)), (strongest, range(1, _ABOVE + 1)))
        for shift in shifts
        if LOWEST_APTITUDE <= stock[name].primary + shift <= HIGHEST_APTITUDE
    }
    return base.changed(stock=base.stock | more)


def fields(
    lab: Lab, parties: Mapping[Troupe, RaceScenario], runs: int | None, assumed: str
) -> tuple[Table, list[str]]:
    """A GMC for each player. A few rungs of each ladder are tried, and the rest lie between."""
    ladders = {party: stock_ladder(race, len(race.field)) for party, race in parties.items()}

    def measured(tries: list[_Field], key: str, runs: int | None) -> dict[_Field, Estimate]:
        tries = list(dict.fromkeys(tries))
        races = [with_stock(parties[party], ladders[party][rung], ()) for party, rung in tries]
        return dict(zip(tries, lab.chances(races, PLAYERS_WIN, key=key, runs=runs), strict=True))

    def nearest(party: Troupe, goal: float) -> int:
        rungs = sorted(rung for each, rung in seen if each == party)
        wins = np.interp(range(len(ladders[party])), rungs, [seen[party, r].value for r in rungs])
        return int(abs(wins - goal).argmin())

    rough = ceil((runs or lab.runs) / 4)
    ends = [(p, rung) for p, own in ladders.items() for rung in (0, len(own) // 2, len(own) - 1)]
    seen = measured(ends, "choose", rough)
    for again in (True, True, False):
        chosen = {(p, kind): (p, nearest(p, RACES[kind])) for p in parties for kind in RACES}
        if again and (new := [each for each in chosen.values() if each not in seen]):
            seen |= measured(new, "choose", rough)

    wins, rows, texts = measured(list(chosen.values()), "fields", runs), [], []
    for ((size, rank), kind), (party, rung) in chosen.items():
        win, label = wins[party, rung], _label(ladders[party][rung])
        near = win.low - _NEAR <= RACES[kind] <= win.high + _NEAR
        row = {"party": size, "rank": rank, "race": kind, "field": label, "near": near}
        rows.append(row | win.columns("win"))
        unbroken = ", ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in label.split(", "))
        texts.append(f"{unbroken} ({percent(win, 0)}){'*' * (not near)}")
    data = pd.DataFrame(rows)
    margin = ceil(max(win.margin for win in wins.values()) * 1000) / 10
    note = (
        "There is a GMC for each player, with no Abilities; +2 adds 2 to its Aptitudes. In "
        f"brackets is the players' chance, sampled to ±{margin} points. {assumed}"
    )
    columns = {"party": Column("Party", "whole"), "rank": Column("Rank", "whole")}
    table = Table(
        "The GMCs for an easy, a fair and a hard race",
        data,
        columns | {"race": Column("Race"), "field": Column("GMCs")},
        keys=3,
        grid=True,
        printed={"field": texts, "race": [f"{k.title()} ({RACES[k]:.0%})" for k in data["race"]]},
        note=note,
    )
    missed = int((~data["near"]).sum())
    told = f"{missed} of the {len(data)} fields, marked *, missed the chance by over 5 points."
    return table, [told] * bool(missed)


def _label(kinds: Counter[str]) -> str:
    return ", ".join(f"{number} × {kind.replace(' Racer', '')}" for kind, number in kinds.items())
