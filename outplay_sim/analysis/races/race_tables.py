"""The tables of `race`, from its counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from outplay_sim.games.game import Measure
from outplay_sim.games.race.game import RaceGame, side_names
from outplay_sim.games.race.measures import PODIUM
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.terms import SIDES, Side
from outplay_sim.results.answer import Column, Table
from outplay_sim.sampling.intervals import Estimate, exactly, proportion
from outplay_sim.sampling.sampler import Tally
from outplay_sim.study.lab import Study

STAT_COLUMNS = {"primary": Column("Pri", "whole"), "secondary": Column("Sec", "whole")}
RACER_COLUMNS = {
    "win": Column("Win", "percent", margin=True),
    "podium": Column("Podium", "percent"),
    "crash": Column("Crash", "percent"),
}


def racer_odds(study: Study, at: int, name: str) -> dict[str, Any]:
    """The figures for RACER_COLUMNS."""
    chances = (study.chance(at, Measure(name, what)).columns(what) for what in RACER_COLUMNS)
    return {key: value for chance in chances for key, value in chance.items()}


@dataclass(frozen=True)
class Finishes:
    """How some races ended."""

    game: RaceGame
    tally: Tally
    races: int

    @cached_property
    def field(self) -> list[Racer]:
        return self.game.scenario.field

    @property
    def racing(self) -> list[Racer]:
        return self.game.scenario.racing

    @cached_property
    def wins(self) -> dict[str, int]:
        return {r.name: int(n) for r, n in zip(self.field, self.tally["places"][:, 0], strict=True)}

    @cached_property
    def won(self) -> int:
        """The races that somebody wins."""
        return sum(self.wins.values())

    def side_wins(self, side: Side) -> int:
        return sum(self.wins[racer.name] for racer in self.field if racer.side == side)

    def side_chance(self, side: Side) -> Estimate:
        return self._chance(self.side_wins(side), Measure(SIDES[side], "win", "all"))

    def share(self, side: Side) -> float:
        """A side's part of the field."""
        return sum(racer.side == side for racer in self.racing) / max(len(self.racing), 1)

    def chances(self, row: int) -> dict[str, Estimate]:
        places, name = self.tally["places"][row], self.field[row].name
        hits = {
            "win": places[0],
            "podium": places[:PODIUM].sum(),
            "crash": self.tally["crash"][row],
        }
        return {what: self._chance(hits[what], Measure(name, what)) for what in hits}

    def widest(self) -> list[Estimate]:
        """The chance with the widest margin in any table: the one nearest to a half."""
        places = self.tally["places"]
        counts = [*places.flat, *places[:, :PODIUM].sum(axis=1), *self.tally["crash"]]
        counts += [*map(self.side_wins, SIDES), self.tally["lead_empty"], self.won]
        return [proportion(min(counts, key=lambda hits: abs(2 * hits - self.races)), self.races)]

    def tables(self) -> dict[str, Table]:
        return {
            "racers": self._racers(),
            "sides": self._sides(),
            "places": self._places(),
            "finish": self._finish(),
        }

    def _chance(self, hits: int, measure: Measure) -> Estimate:
        known = self.game.settled(measure)
        return proportion(hits, self.races) if known is None else exactly(known)

    def _racers(self) -> Table:
        rows = []
        for row, racer in enumerate(self.field):
            keys = ("name", "side", "primary", "secondary", "insight", "abilities")
            data: dict[str, Any] = {key: getattr(racer, key) for key in keys}
            data |= {"strategy": racer.strategy_name, "target": racer.target}
            for what, chance in self.chances(row).items():
                data |= chance.columns(what)
            rows.append(data)
        columns = {
            "name": Column("Racer"),
            "side": Column("Side"),
            **STAT_COLUMNS,
            "strategy": Column("Strategy"),
        }
        printed = {"side": side_names(self.field)}
        return Table("Racers", pd.DataFrame(rows), columns | RACER_COLUMNS, printed=printed)

    def _sides(self) -> Table:
        sides = [side for side in SIDES if any(racer.side == side for racer in self.field)]
        rows = [
            {
                "side": side,
                "racers": sum(racer.side == side for racer in self.field),
                **self.side_chance(side).columns("win"),
                "fair_share": self.share(side) * self.won / self.races,
            }
            for side in sides
        ]
        columns = {
            "side": Column("Side"),
            "racers": Column("Racers", "whole"),
            "win": RACER_COLUMNS["win"],
            "fair_share": Column("Fair share", "percent"),
        }
        note = "A fair share is of the races that somebody wins." * (self.won < self.races)
        printed = {"side": [SIDES[side] for side in sides]}
        return Table("Sides", pd.DataFrame(rows), columns, printed=printed, note=note)

    def _places(self) -> Table:
        rows = []
        for row, racer in enumerate(self.field):
            own = self.chances(row)
            out = own["win"].low == 1 or own["crash"].low == 1
            for place, hits in enumerate(self.tally["places"][row], 1):
                never = out or place > len(self.racing)
                chance = exactly(0) if never else proportion(hits, self.races)
                chance = own["win"] if place == 1 else chance
                rows.append({"name": racer.name, "place": place, **chance.columns("chance")})
        columns = {
            "name": Column("Racer"),
            "place": Column("Place", "whole"),
            "chance": Column("Chance of finishing there", "percent"),
        }
        return Table("Chance of each place", pd.DataFrame(rows), columns, keys=2, grid=True)

    def _finish(self) -> Table:
        safe = any(self.game.settled(Measure(r.name, "crash")) is False for r in self.field)
        unwon = exactly(0) if safe else proportion(self.races - self.won, self.races)
        chances = {
            "The Lead is empty": proportion(self.tally["lead_empty"], self.races),
            "Everyone has crashed": unwon,
        }
        rows = [{"event": event, **chance.columns("chance")} for event, chance in chances.items()]
        columns = {
            "event": Column("At the Finish"),
            "chance": Column("Chance", "percent", margin=True),
        }
        return Table("The Finish", pd.DataFrame(rows), columns)
