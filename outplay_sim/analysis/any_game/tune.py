"""What is the smallest change that meets my goals?"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.any_game.scorecard import in_words, name_of
from outplay_sim.analysis.any_game.tune_figures import Figures
from outplay_sim.analysis.any_game.tune_search import Tuning
from outplay_sim.analysis.any_game.tune_values import Varied
from outplay_sim.base import words
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Intervals
from outplay_sim.results.verdict import VERDICT
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, exactly
from outplay_sim.scenario.path_words import path_in_words, value_in_words
from outplay_sim.scenario.read import Source, load
from outplay_sim.study.axes import Vary
from outplay_sim.study.effort import Effort
from outplay_sim.study.search.goals import MET, MISSED, NEARLY, Goal
from outplay_sim.study.search.space import Point

_AIMS = {"=": "{}", "≥": "at least {}", "≤": "at most {}"}


def tune(
    source: Source, vary: Vary, goals: str | Iterable[str], **effort: Unpack[Effort]
) -> Result:
    """The values of a race, mission or edition that meet the goals with the smallest change.

    `vary` is like `{"Ada.primary": range(8, 15)}`, and `goals` like `["Players.win=55%"]`. The
    result's `scenario` has the nearest values. Tables: `found`, `goals` and `changes`.
    """
    base = load(source)
    varied, figures = Varied(base, vary), Figures(base, **effort)
    aims = figures.goals(goals)
    outcome = _Outcome(varied, figures, aims, Tuning(varied, figures, aims))
    found = outcome.found()
    return Result(
        title=f"{name_of(base)}: tuned",
        settings=figures.settings(outcome.nearest, [goal.name for goal in aims])
        | {"combinations_tried": len(outcome.tuning.tried)},
        tables={"found": found, "goals": outcome.goals(), "changes": outcome.changes()},
        findings=list(outcome.findings()),
        charts={
            goal.name: Intervals(
                title=found.columns[goal.name].label,
                table="found",
                labels=("changes",),
                value=goal.name,
                reference=("Goal", goal.target),
            )
            for goal in aims
        },
        extras=("changes",),
        scenario=outcome.nearest,
    )


def goal_names(source: Source) -> dict[str, str]:
    """What a goal can be for, and each in words."""
    known = Figures(load(source)).known
    return {name: figure.label for name, figure in known.items()}


class _Outcome:
    """What the search chose, measured again on dice that it never saw."""

    def __init__(
        self, varied: Varied[Any], figures: Figures, aims: Sequence[Goal], tuning: Tuning
    ) -> None:
        self.varied, self.figures, self.aims, self.tuning = varied, figures, aims, tuning
        self.point = tuning.shown[0]
        self.nearest: Any = varied.scenario(self.point)
        points = list(dict.fromkeys([*tuning.shown, *tuning.alone]))
        changed = [point for point in points if varied.changes(point)]
        variants = [varied.base, *map(varied.scenario, changed)]
        readings = figures.read(variants, [goal.name for goal in aims])
        self.before, *after = (each or [UNKNOWN] * len(aims) for each in readings)
        self.after = dict.fromkeys(points, self.before) | dict(zip(changed, after, strict=True))

    def found(self) -> Table:
        rows = []
        for place, point in enumerate(self.tuning.shown, 1):
            row = {"place": place, "changes": self._changes(point) or "No change"}
            row |= self.varied.values(point)
            for goal, value in zip(self.aims, self.after[point], strict=True):
                row |= _columns(value, goal.name)
            rows.append(row | {"verdict": self._verdict(point)})
        columns = {"place": Column("", "whole"), "changes": Column("Changes")}
        columns |= {
            goal.name: Column(self._heading(goal), goal.style, margin=len(self.aims) < 3)
            for goal in self.aims
        }
        columns["verdict"] = Column("Goal" if len(self.aims) == 1 else "Goals")
        return Table("The nearest, and its runners-up", pd.DataFrame(rows), columns, keys=2)

    def goals(self) -> Table:
        rows = [
            {"goal": goal.name, "sign": goal.sign, "target": goal.target, "style": goal.style}
            | _columns(before, "before")
            | _columns(after, "after")
            | {"verdict": goal.verdict(after)}
            for goal, before, after in zip(
                self.aims, self.before, self.after[self.point], strict=True
            )
        ]
        columns = {"goal": Column("Goal"), "target": Column("Aim")}
        columns |= {key: Column(key.title(), "mixed", margin=True) for key in ("before", "after")}
        printed = {"goal": [*map(self._heading, self.aims)], "target": [*map(self._aim, self.aims)]}
        return Table("The goals", pd.DataFrame(rows), columns | VERDICT, printed=printed)

    def changes(self) -> Table:
        was, now = self.varied.was, self.varied.values(self.point)
        data = pd.DataFrame({"path": [*was], "before": [*was.values()], "after": [*now.values()]})
        printed = {"path": [words.sentence(path_in_words(self.varied.base, path)) for path in was]}
        for key, values in (("before", was), ("after", now)):
            printed[key] = ["" if v is None else value_in_words(v) for v in values.values()]
        columns = {"path": Column("Value"), "before": Column("Before"), "after": Column("After")}
        return Table("The values that were varied", data, columns, printed=printed)

    def findings(self) -> Iterator[str]:
        after, verdict = self.after[self.point], self._verdict(self.point)
        figures = dict.fromkeys(self._is(at, self.point) for at in range(len(self.aims)))
        goals = "the goal" if len(self.aims) == 1 else "every goal"
        judged = {
            MET: f"That meets {goals}.",
            NEARLY: f"That is too close to say whether it meets {goals}; more runs would tell.",
            MISSED: f"That is the nearest found, and it does not meet {goals}.",
        }
        yield f"W{self._with(self.point)[1:]}, {words.listed(figures)}. {judged[verdict]}"
        for at, goal in enumerate(self.aims):
            if goal.verdict(after[at]) == MISSED:
                yield self._why_not(at)
        yield from self.figures.conditions(self.nearest, [goal.name for goal in self.aims])

    def _why_not(self, at: int) -> str:
        goal, tuning, alone = self.aims[at], self.tuning, self.tuning.alone[at]
        searched = f"the {len(tuning.tried):,} combinations tried, of {self.varied.space.size:,}"
        among = "these values" if tuning.complete else searched
        verdicts = [g.verdict(each) for g, each in zip(self.aims, self.after[alone], strict=True)]
        if verdicts[at] != MISSED and MISSED in verdicts:
            other = verdicts.index(MISSED)
            pair = f"The goals for {self._label(goal)} and {self._label(self.aims[other])}"
            return (
                f"{pair} pull against each other: {self._with(alone)}, {self._is(at, alone)}, but "
                f"{self._is(other, alone)}. None of {among} meets every goal."
            )
        aim = f"The goal of {self._aim(goal)} for {self._label(goal)}"
        values = [found[at].value for found in tuning.tried.values()]
        if min(values) < goal.target < max(values) and goal.sign == "=":
            return f"{aim} falls between what {among} give. Vary something finer as well."
        reach = "is out of reach" if tuning.complete else "seems out of reach"
        nearest = in_words(self.after[alone][at], goal.style)
        return f"{aim} {reach}: among {among}, the nearest is {nearest}, {self._with(alone)}."

    def _verdict(self, point: Point) -> str:
        verdicts = {g.verdict(each) for g, each in zip(self.aims, self.after[point], strict=True)}
        return next(each for each in (MISSED, NEARLY, MET) if each in verdicts)

    def _changes(self, point: Point) -> str:
        return "; ".join(map(words.sentence, self.varied.in_words(point)))

    def _with(self, point: Point) -> str:
        changes = self.varied.changes(point).items()
        each = (f"{path_in_words(self.varied.base, p)} at {value_in_words(v)}" for p, v in changes)
        return f"with {words.listed(each) or 'no change'}"

    def _is(self, at: int, point: Point) -> str:
        goal = self.aims[at]
        return f"{self._label(goal)} is {in_words(self.after[point][at], goal.style)}"

    def _label(self, goal: Goal) -> str:
        return self.figures.known[goal.name].phrase

    def _heading(self, goal: Goal) -> str:
        return self.figures.known[goal.name].label

    def _aim(self, goal: Goal) -> str:
        aim = _AIMS[goal.sign].format(in_words(exactly(goal.target), goal.style))
        return f"{aim} ±{goal.within * (100 if goal.of_chance else 1):g}" if goal.within else aim


def _columns(value: Estimate, name: str) -> dict[str, Any]:
    return value.columns(name) if value.low != value.high else {name: value.value}
