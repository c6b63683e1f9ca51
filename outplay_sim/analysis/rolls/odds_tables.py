"""The tables of `odds`: each view of the same rolls."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from outplay_sim.analysis.rolls.fit import Fit, fit
from outplay_sim.analysis.rolls.naming import OR_BETTER, OUTCOME_LABELS, Row, key_columns, keys_of
from outplay_sim.games.outplay.exact import Odds, Roll
from outplay_sim.results.answer import Column, Table
from outplay_sim.sampling.intervals import exactly, proportion

# A column's fewest and most successes; None is any number.
Events = Mapping[str, tuple[int, int | None]]

AT_LEAST = dict(
    zip(["cost_or_better", "success_or_better", "critical"], OR_BETTER.values(), strict=True)
)
_FIT = {"p_value": Column("Fit (p)", "number")}
_SPREAD = {"mean": Column("Mean successes", "number"), "sd": Column("SD", "number")}
_SUCCESSES = Column("Successes", "whole")
_WIDEST_GRID = 9  # columns of successes


@dataclass(frozen=True)
class Views:
    """Some rolls, with their names if they have any and their counts if they were rolled."""

    rolls: list[Roll]
    names: list[str] | None
    counts: list[list[int]] | None = None

    @cached_property
    def keys(self) -> dict[str, Column]:
        keys = key_columns(self.rolls)
        if self.names:
            return {key: keys[key] for key in keys.keys() & {"doubles"}} | {"name": Column("Roll")}
        return keys

    @cached_property
    def fits(self) -> list[Fit]:
        rolled = zip(self.rolls, self.counts or [], strict=False)
        return [fit(roll.odds, counts) for roll, counts in rolled]

    @cached_property
    def most(self) -> int:
        """The most successes that any of the rolls can have, or else 1."""
        return max(n or 1 for odds in self._odds for n, ways in enumerate(odds.ways) if ways)

    def size(self, table: str) -> int:
        """How many rows a table will have."""
        if table == "successes":
            return sum(len(roll.odds.ways) for roll in self.rolls)
        return len(self.rolls) * (self.most if table == "pools" else 1)

    def exactly(self) -> Table:
        fewest = (0, *self.rolls[0].rules.outcomes)
        most = [*(count - 1 for count in fewest[1:]), None]
        rows = self._rows(dict(zip(OUTCOME_LABELS, zip(fewest, most, strict=True), strict=True)))
        spreads = {
            odds: {"mean": float(odds.mean()), "sd": odds.deviation()} for odds in self._odds
        }
        for row, roll in zip(rows, self.rolls, strict=True):
            row |= spreads[roll.odds]
        for row, each in zip(rows, self.fits, strict=False):
            row["p_value"] = each.p_value
        note = self.rolls[0].rules.said()["outcomes"]
        note += " SD is the standard deviation of the successes." * (not self.counts)
        last = _FIT if self.counts else _SPREAD
        return self._table("Chance of each outcome", rows, OUTCOME_LABELS, note, after=last)

    def at_least(self) -> Table:
        needs = zip(AT_LEAST, self.rolls[0].rules.outcomes, strict=True)
        rows = self._rows({name: (fewest, None) for name, fewest in needs})
        return self._table("Chance of at least each outcome", rows, AT_LEAST)

    def pools(self) -> Table:
        rows = [
            self._row(index, {"at_least": (count, None)}) | {"successes": count}
            for index in range(len(self.rolls))
            for count in range(1, self.most + 1)
        ]
        across = {"successes": Column("At least", "whole")}
        title, grid = "Chance of at least so many successes", not self.counts
        return self._table(title, rows, {"at_least": "Chance"}, across=across, grid=grid)

    def successes(self) -> Table:
        rows = [
            self._row(index, {"exactly": (count, count), "at_least": (count, None)})
            | {"successes": count}
            for index, roll in enumerate(self.rolls)
            for count in range(len(roll.odds.ways))
        ]
        narrow = max(len(roll.odds.ways) for roll in self.rolls) <= _WIDEST_GRID
        grid = narrow and len(self.rolls) > 1 and not self.counts
        return self._table(
            "Chance of each number of successes",
            rows,
            {"exactly": "Exactly", "at_least": "At least"},
            "Each cell is the chance of exactly that many." * grid,
            across={"successes": _SUCCESSES},
            grid=grid,
        )

    def beside(self, table: Table) -> Table:
        """The table with each roll's sampled odds under its exact ones, where they can be read."""
        events = [name for name in table.columns if f"{name}_sampled" in table.columns]
        rows: list[Row] = []
        for index, row in enumerate(table.data.to_dict("records")):
            rolled = {
                f"{name}{end}": row[f"{name}_sampled{end}"]
                for name in events
                for end in ("", "_low", "_high")
            }
            rows.append(self._keys[index] | {"odds": "exact"} | {n: row[n] for n in events})
            rows.append(
                self._keys[index] | {"odds": "rolled", "p_value": self.fits[index].p_value} | rolled
            )
        columns = self.keys | {"odds": Column("Odds")} | {n: table.columns[n] for n in events}
        title = f"{table.title}, exact and rolled"
        return Table(title, pd.DataFrame(rows), columns | _FIT, len(self.keys) + 1)

    def _rows(self, events: Events) -> list[Row]:
        exact = {odds: self._exact(odds, events) for odds in self._odds}
        return [
            self._keys[index] | exact[roll.odds] | self._sampled(index, events)
            for index, roll in enumerate(self.rolls)
        ]

    def _row(self, index: int, events: Events) -> Row:
        exact = self._exact(self.rolls[index].odds, events)
        return self._keys[index] | exact | self._sampled(index, events)

    @cached_property
    def _odds(self) -> set[Odds]:
        """However many the rolls, few of them differ in their odds."""
        return {roll.odds for roll in self.rolls}

    @cached_property
    def _keys(self) -> list[Row]:
        rows = [keys_of(roll) | {"helpers": len(roll.helpers)} for roll in self.rolls]
        return (
            [{"name": n} | row for n, row in zip(self.names, rows, strict=True)]
            if self.names
            else rows
        )

    def _exact(self, odds: Odds, events: Events) -> Row:
        return {name: odds.between(*ends) for name, ends in events.items()}

    def _sampled(self, index: int, events: Events) -> Row:
        row: Row = {}
        if self.counts:
            counts = self.counts[index]
            for name, (fewest, most) in events.items():
                hits = sum(counts[fewest : None if most is None else most + 1])
                certain = self.rolls[index].odds.between(fewest, most) in (0, 1)
                seen = exactly(hits / sum(counts)) if certain else proportion(hits, sum(counts))
                row |= seen.columns(f"{name}_sampled")
        return row

    def _table(
        self,
        title: str,
        rows: list[Row],
        labels: Mapping[str, str],
        note: str = "",
        *,
        across: Mapping[str, Column] = {},
        after: Mapping[str, Column] = {},
        grid: bool = False,
    ) -> Table:
        columns = {**self.keys, **across}
        keys = len(columns)
        for name, label in labels.items():
            columns[name] = Column(label, "percent")
            if self.counts:
                columns[f"{name}_sampled"] = Column("Rolled", "percent", margin=len(labels) < 4)
        return Table(title, pd.DataFrame(rows), {**columns, **after}, keys, grid, note=note)
