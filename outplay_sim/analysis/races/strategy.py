"""How should this racer play?"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Any, Unpack

import pandas as pd

from outplay_sim.base import words
from outplay_sim.games.game import Measure
from outplay_sim.games.race import wording
from outplay_sim.games.race.actions import ADVANCE
from outplay_sim.games.race.best.card import card as card_of
from outplay_sim.games.race.best.search import ROUNDS, Training
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.measures import aim_of
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import (
    BEST,
    BUILT_IN,
    Choice,
    Strategy,
    built_in,
    surely_built_in,
)
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Intervals
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import HIGHER, LOWER, MATTERS, UNUSED, VERDICT, moves, size
from outplay_sim.sampling.forecast import repeated
from outplay_sim.sampling.intervals import exactly
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.effort import Effort
from outplay_sim.study.lab import Cell, Lab, Pair, Study

_NOW, _FOUND, _CARD = "as now", "best found", "the card"


def strategy(scenario: Source, *, racer: str, **effort: Unpack[Effort]) -> Result:
    """Searches for a racer's best play against the others', and ranks it with the built-in ones.

    The result's `scenario` has the racer on the best found. Tables: `strategies`, `plan` (a card
    to follow at the table) and `actions` (what each is worth to the best found).
    """
    base = load_as(RaceScenario, scenario)
    name, lab = base.racer(racer).name, Lab(base, **effort)
    (settled,) = RaceGame.prepared([base], lab.sampler)
    who = settled.racer(name)
    aim = aim_of(who)
    search = Training(
        settled.with_racer(name, strategy=surely_built_in(BEST), target=None),
        lab.sampler,
        key="one",
    )
    with repeated(2):  # the card and the ranking take as long again
        search.run(ROUNDS)
    (best,) = search.strategies

    def study(
        strategies: list[Strategy], pairs: list[tuple[Strategy, Strategy]], key: str
    ) -> tuple[Study, dict[Strategy, Cell]]:
        cells = {each: Cell(at, aim) for at, each in enumerate(dict.fromkeys(strategies))}
        scenarios = [settled.with_strategy(name, "trial", each) for each in cells]
        paired = [(cells[one], cells[other]) for one, other in pairs if one != other]
        runs = None if key == "final" else ceil(lab.runs / 2)
        return lab.study(scenarios, cells.values(), paired, key=key, runs=runs), cells

    def judge(drafts: list[Strategy]) -> list[float]:
        trial, cells = study(drafts, [], f"card {len(drafts[0].card())}")
        return [trial.chance(*cells[each]).value for each in drafts]

    card = card_of(search, judge)

    # The winner of a search has been lucky, so all that is shown comes from fresh dice.
    plans = {_NOW: who.strategy.changed(target=who.target), _FOUND: best, _CARD: card}
    plans |= {each: built_in(each).changed(target=who.target) for each in BUILT_IN}
    open_to = RaceGame(search.scenario).reach.moves(search.scenario.racer(name)) - {"coast"}
    variants = {
        move: (_forbidding(best, move), best.led_by(Choice(do=move)))
        for move in base.rulebook.moves
        if move in open_to
    }
    pairs = [(plans[_NOW], each) for each in plans.values()] + [(best, card)]
    pairs += [pair for no, yes in variants.values() for pair in ((no, best), (best, yes))]
    final, cells = study([each for pair in pairs for each in pair], pairs, "final")

    ranked = {label: (cells[plans[_NOW]], cells[each]) for label, each in plans.items()}
    worth = {
        move: ((cells[no], cells[best]), (cells[best], cells[yes]))
        for move, (no, yes) in variants.items()
    }
    tables = {
        "strategies": _strategies(final, ranked),
        "plan": _plan(card, name, bool(who.abilities)),
        "actions": _actions(final, worth),
    }
    return Result(
        title=base.heading(f"how {name} should race"),
        settings=lab.settings(final) | {"practice_races": search.races},
        tables=tables,
        findings=list(_findings(final, aim, ranked, tables["actions"].data)),
        charts={
            "strategies": Intervals(
                title=words.sentence(f"{aim.phrase}, by {name}'s strategy"),
                table="strategies",
                labels=("strategy",),
                value="win",
            ),
            "actions": Intervals(
                title=f"What each action is worth to {name}",
                table="actions",
                labels=("action",),
                value="worth",
            ),
        },
        scenario=base.with_strategy(name, BEST, best),
    )


def _forbidding(strategy: Strategy, move: str) -> Strategy:
    kept = [each for each in strategy.actions if each.do != move]
    if move in ADVANCE:
        (other,) = set(ADVANCE) - {move}
        kept = [each.changed(do=other) if each.do == "advance" else each for each in kept]
    return strategy.changed(actions=kept)


def _strategies(study: Study, ranked: dict[str, Pair]) -> Table:
    rows = [
        {"strategy": name}
        | study.chance(*after).columns("win")
        | (study.difference((before, after)) if before != after else {"verdict": "the same"})
        for name, (before, after) in ranked.items()
    ]
    changes = ["change", "change_low", "change_high"]
    data = pd.DataFrame(rows).reindex(
        columns=["strategy", "win", "win_low", "win_high", *changes, "verdict"]
    )
    columns = {
        "strategy": Column("Strategy"),
        "win": Column("Win", "percent", margin=True),
        "change": Column("Against now", "points", margin=True),
    }
    data = data.sort_values("win", ascending=False, kind="stable", ignore_index=True)
    return Table("Strategies", data, columns | VERDICT, note=study.note())


def _plan(card: Strategy, name: str, abilities: bool) -> Table:
    steps = [(str(step), rule) for step, rule in enumerate(card.card(abilities), 1)]
    columns = {"step": Column("Step"), "rule": Column("Rule")}
    note = "For each turn or roll, follow the first line that applies and is legal."
    return Table(f"{name}'s card", pd.DataFrame(steps, columns=list(columns)), columns, note=note)


def _actions(study: Study, worth: dict[str, tuple[Pair, Pair]]) -> Table:
    rows = []
    for move, (having, insisting) in worth.items():
        row: dict[str, Any] = {"action": move} | study.change(insisting).columns("always")
        if having[0] == having[1]:
            row |= exactly(0).columns("worth") | {"verdict": UNUSED}
        else:
            row |= study.difference(having, "worth")
        if row["verdict"] == HIGHER:
            row["verdict"] = "dominant" if row["always_low"] > -MATTERS else "useful at times"
        rows.append(row)
    columns = {
        "action": Column("Action"),
        "worth": Column("Worth", "points", margin=True),
        "always": Column("If always taken", "points", margin=True),
    }
    note = (
        "An action's worth is what the best found loses when it is forbidden, with no new search. "
        f"A dominant one helps, and costs under a point if taken whenever legal. {study.note()}"
    )
    data = pd.DataFrame(rows).reindex(
        columns=list(dict.fromkeys([*columns, *VERDICT, *(key for row in rows for key in row)]))
    )
    data = data.sort_values("worth", ascending=False, kind="stable", ignore_index=True)
    table = Table("What each action is worth", data, columns | VERDICT, note=note)
    return replace(table, printed={"action": list(map(wording.title, data["action"]))})


def _findings(
    study: Study, aim: Measure, ranked: dict[str, Pair], actions: pd.DataFrame
) -> Iterator[str]:
    (now, found), (_, card) = ranked[_FOUND], ranked[_CARD]
    before, after, simple = (percent(study.chance(*cell)) for cell in (now, found, card))
    if now == found:
        yield f"Nothing was found that beats the present play: {aim.phrase} is {before}."
    else:
        change = moves(study.verdict((now, found)), aim.phrase, study.change((now, found)).value)
        others = "while the others play as the file says"
        yield f"The best play found {change}: from {before} to {after}, {others}."
    if card == found:
        yield "The card is the whole of it."
    elif (verdict := study.verdict((found, card))) == LOWER:
        loss = size(study.change((found, card)).value)
        yield f"The card alone gives {simple}, so it gives up {loss} against the whole."
    else:
        change = moves(verdict, "that", study.change((found, card)).value)
        yield f"The card alone gives {simple}. In place of the whole, it {change}."
    if unused := [wording.title(name) for name in actions["action"][actions["verdict"] == UNUSED]]:
        yield f"The best found has no use for {words.listed(unused, 'or')}."
