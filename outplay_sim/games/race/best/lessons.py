"""Evidence into a strategy's entries: where some option clearly beats the usual one.

States are split in two, again and again, by whichever fact parts them best. Each part may get a
rule, which overrules those of the larger parts around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outplay_sim.games.race.best.evidence import Sums
from outplay_sim.games.race.best.notes import MOVE, Notebook
from outplay_sim.games.race.conditions import YES_OR_NO, span
from outplay_sim.games.race.strategies import Choice, Spending
from outplay_sim.games.race.terms import POSITION_KEYS

States = NDArray[np.intp]
Gains = NDArray[np.float32]
Box = dict[str, tuple[int, int]]  # the lowest and highest value of each fact that is narrowed

_WORTHWHILE = 4e-5  # the least that a rule must surely add to the chance of winning
_HAZARD = "hazard "
_TOP = 999


class Rule(NamedTuple):
    box: Box
    option: int


@dataclass
class Lesson:
    """One kind of choice, with a row for each state and a column for each option."""

    name: str
    notebook: Notebook
    facts: dict[str, NDArray[np.int64]]
    gain: Gains
    variance: Gains
    legal: NDArray[np.bool_]
    plays: NDArray[np.intp]  # the option that each comes to: with no Ability left, none is spent
    usual: States

    @classmethod
    def of(cls, name: str, notebook: Notebook, evidence: Sums, races: float) -> "Lesson":
        digits, lowest = np.uint64(notebook.digits(name)), np.uint64(2 ** notebook.digits(name) - 1)
        states, row = np.unique(evidence.keys >> digits, return_inverse=True)
        option = (evidence.keys & lowest).astype(np.intp)
        options = notebook.options(name)
        gain, variance, tries = np.zeros((3, len(states), options), np.float32)
        gain[row, option], variance[row, option], tries[row, option] = evidence.columns
        facts, stage = notebook.read(states >> digits, name)
        legs, hazards, _ = (
            np.array(column)[stage] for column in zip(*notebook.stages, strict=True)
        )
        facts |= {"leg": legs} | {_HAZARD + each: hazards == each for each in sorted(set(hazards))}

        spent = tries[:, 1::2].any(axis=0) & (facts["abilities"][:, None] > 0)
        plays = np.arange(options) & ~np.repeat(~spent, 2, axis=1).astype(np.intp)
        gain, variance = (np.take_along_axis(each, plays, 1) for each in (gain, variance))
        legal = np.repeat(tries[:, ::2] + tries[:, 1::2] > 0, 2, axis=1)
        usual = (states & lowest).astype(np.intp)
        return cls(name, notebook, facts, gain / races, variance / races**2, legal, plays, usual)

    def rules(self) -> list[Rule]:
        """In the order in which they are to be tried."""
        splits = [
            (fact, value)
            for fact, values in self.facts.items()
            for value in np.flatnonzero(np.bincount(values))[1:].tolist()
        ]
        above = np.zeros((len(self.usual), len(splits)), np.float32)
        for column, (fact, value) in enumerate(splits):
            above[:, column] = self.facts[fact] >= value
        chosen, decider = self.usual.copy(), np.full(len(self.usual), -1)
        rules: list[Rule] = []
        parts: list[tuple[States, Box]] = [(np.arange(len(chosen)), {})]
        while parts:
            rows, box = parts.pop()
            gain, variance = self.against(rows, chosen)
            while (sure := self.surely(gain.sum(0), variance.sum(0))).max() > _WORTHWHILE:
                option = int(sure.argmax())
                decider[self.apply(option, rows, chosen)] = len(rules)
                rules.append(Rule(box, option))
                gain, variance = self.against(rows, chosen)
            if splits and (best := self._best_split(above[rows], gain, variance)) is not None:
                (fact, value), upper = splits[best], above[rows, best] > 0
                low, high = box.get(fact, (0, _TOP))
                parts.append((rows[~upper], box | {fact: (low, value - 1)}))
                parts.append((rows[upper], box | {fact: (value, high)}))
        return [rules[index] for index in np.unique(decider)[::-1] if index >= 0]

    def apply(self, option: int, rows: States, chosen: States) -> States:
        """Chooses the option in those of these states where it is legal, and gives them."""
        rows = rows.compress(self.legal[rows, option])
        chosen[rows] = self.plays[rows, option]
        return rows

    def against(self, rows: States, chosen: States) -> tuple[Gains, Gains]:
        """What each option would gain on the chosen one in these states, and its variance."""
        now = chosen[rows]
        differs = self.legal[rows] & (self.plays[rows] != now[:, None])
        gain = self.gain[rows] - self.gain[rows, now][:, None]
        variance = self.variance[rows] + self.variance[rows, now][:, None]
        return gain * differs, variance * differs

    def surely(self, gain: Gains, variance: Gains, more: float = 0) -> Gains:
        """The gain, less what luck may have added."""
        errors = (1 if self.notebook.small else 2) + more
        return np.asarray(gain - errors * np.sqrt(np.maximum(variance, 0)))

    def _best_split(self, above: Gains, gain: Gains, variance: Gains) -> int | None:
        """The split that gains most at once, and best gathers the states that promise more."""
        # One state among thousands has to stand out further.
        promise = np.maximum(self.surely(gain, variance, more=1), 0)
        columns = np.concatenate([gain, variance, promise, promise + np.maximum(-gain, 0)], axis=1)
        upper = above.T @ columns
        sides = np.array([upper, columns.sum(0) - upper]).reshape(2, len(upper), 4, -1)
        gains, variances, promises, stakes = sides.transpose(2, 0, 1, 3)
        at_once = np.maximum(self.surely(gains, variances).max(axis=2), 0).sum(0)
        later = (promises**2 / (stakes + 1e-9)).max(axis=2).sum(0)
        sizes = above.sum(0)
        merit = (at_once + later) * ((sizes > 0) & (sizes < len(above)))
        hopeful = at_once.max() > _WORTHWHILE or promise.max(axis=1).sum() > 2 * _WORTHWHILE
        return int(merit.argmax()) if hopeful and merit.max() > 0 else None

    def within(self, box: Box) -> NDArray[np.bool_]:
        inside = np.ones(len(self.usual), bool)
        for fact, (low, high) in box.items():
            inside &= (self.facts[fact] >= low) & (self.facts[fact] <= high)
        return inside

    def entry(self, rule: Rule) -> Choice | Spending:
        """The rule as a strategy's entry."""
        move, spend = divmod(rule.option, 2)
        made = list(self.notebook.scenario.rulebook.moves.values())[move]
        entry: dict[str, Any] = {"do": made.name} if self.name == MOVE else {"roll": self.name}
        if self.name == "pass":  # any other Pass is a move, and has lessons of its own
            entry["after_shortcut"] = True
        for fact, value in self._conditions(rule.box):
            who, _, key = fact.rpartition(".")
            (entry.setdefault(who, {}) if who else entry)[key] = value
        if self.name != MOVE or made.record.aptitude:
            entry["spend"] = bool(spend)
        return (Choice if self.name == MOVE else Spending).model_validate(entry)

    def _conditions(self, box: Box) -> Iterator[tuple[str, Any]]:
        names = [fact for fact in self.facts if fact.startswith(_HAZARD)]
        sure = [name for name in names if box.get(name, (0, 0))[0]]
        if (hazards := sure or [name for name in names if name not in box]) != names:
            yield "hazard", [name.removeprefix(_HAZARD) for name in hazards]
        for fact, (low, high) in box.items():
            if fact == "position":
                yield fact, POSITION_KEYS[low : high + 1]
            elif fact in YES_OR_NO:
                yield fact, bool(low)
            elif fact not in names:
                yield fact, span(low, None if high == _TOP else high)
