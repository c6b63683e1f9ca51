"""The tables of `course`, from its counts."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd

from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import LEAD, POSITION_KEYS, POSITIONS, STRAGGLERS
from outplay_sim.games.race.wording import title
from outplay_sim.results.answer import Column, Table
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, exactly, mean, proportion, ratio
from outplay_sim.sampling.sampler import Tally

ONE_RACER = ("a Straggler", "a Contender", "a Runner-Up", "the leader")
_LEG = {"leg": Column("Leg", "whole"), "name": Column("Location")}
# A share of something rarer than this, in a race, does not keep the run going.
_RARE = 0.25


@dataclass(frozen=True)
class Course:
    """What happened in some races, leg by leg."""

    game: RaceGame
    tally: Tally
    races: int

    @property
    def scenario(self) -> RaceScenario:
        return self.game.scenario

    def wins_from(self, leg: int, position: int) -> Estimate:
        """The chance that one racer, in this position as the leg ends, wins the race."""
        if not (held := self.tally[leg, "held", position])[0]:
            return UNKNOWN
        if position == LEAD and leg == self.scenario.legs_to_play[-1]:
            return exactly(1)
        won = self.tally[leg, "won_from", position]
        return ratio((won, won), held, self.tally[leg, "both", position])

    def trouble(self, leg: int, effect: str) -> Estimate:
        """How many racers Spin Out, or crash, in an average race."""
        reach = self.game.reach
        if not (reach.can_crash(leg=leg) if effect == "crash" else effect in reach.effects(leg)):
            return exactly(0)
        return self._mean((leg, effect), len(self.scenario.field) * (2 if effect != "crash" else 1))

    def watched(self) -> list[Estimate]:
        least, tally = _RARE * self.races, self.tally
        places = product(self.scenario.legs_to_play, POSITIONS)
        moves = (name for name in self.scenario.rulebook.moves if self._tries(name) >= least)
        return [
            *(self.wins_from(leg, at) for leg, at in places if tally[leg, "held", at][0] >= least),
            *map(self._works, moves),
        ]

    def tables(self) -> dict[str, Table]:
        return {"legs": self._legs(), "positions": self._positions(), "actions": self._actions()}

    def _mean(self, key: tuple[Any, ...], most: int) -> Estimate:
        total, squares = self.tally.get(key, (0, 0))
        return mean(total, squares, self.races, most)

    def _tries(self, move: str) -> int:
        return int(self.tally.get((move, "tried"), (0, 0))[0])

    def _works(self, move: str) -> Estimate:
        if not (self.scenario.rulebook.moves[move].record.aptitude or move == "mind-the-road"):
            return UNKNOWN if move == "coast" else exactly(1)
        works = self.tally.get((move, "works"), (0, 0))
        return ratio(works, self.tally[move, "tried"], self.tally[move, "both"])

    def _named(self, number: int) -> dict[str, Any]:
        name, leg = self.scenario.leg_names()[number - 1], self.scenario.course[number - 1]
        return {"leg": number, "name": name, "location": f"{number}. {name}" if leg.name else name}

    def _legs(self) -> Table:
        rows, tally, races = [], self.tally, self.races
        for number in self.scenario.legs_to_play:
            leg = self.scenario.course[number - 1]
            figures = {
                "spin_outs": self.trouble(number, "spin-out"),
                "crashes": self.trouble(number, "crash"),
                "lead_change": proportion(tally[number, "lead_change"], races),
                "lead_empty": proportion(races - tally[number, "led"], races),
                "leader_wins": self.wins_from(number, LEAD),
                "straggler_wins": self.wins_from(number, STRAGGLERS),
                "comeback": proportion(tally[number, "comeback"], races),
            }
            row = self._named(number) | {"hazard": leg.hazard, "shortcut": leg.shortcut}
            for key, figure in figures.items():
                row |= figure.columns(key)
            rows.append(row)
        columns = _LEG | {
            "hazard": Column("Hazard"),
            "spin_outs": Column("Spin-Outs", "number"),
            "crashes": Column("Crashes", "number"),
            "lead_change": Column("New leader", "percent"),
            "lead_empty": Column("Lead empty", "percent"),
        }
        hazards = [title(str(row["hazard"])) * (row["hazard"] != "none") for row in rows]
        if not any(hazards):
            del columns["hazard"]
        note = "Spin-Outs that are not crashes, and crashes, are averages for one race."
        return self._table("Leg by leg", rows, columns, note, printed={"hazard": hazards})

    def _positions(self) -> Table:
        rows = [
            self._named(leg)
            | {"position": POSITION_KEYS[at]}
            | self.wins_from(leg, at).columns("win")
            for leg in self.scenario.legs_to_play
            for at in reversed(POSITIONS)
        ]
        return self._table(
            "One racer's chance of winning, by its position as each leg ends",
            rows,
            _LEG | {"position": Column("Position"), "win": Column("Win", "percent")},
            "Better racers are more often ahead, and that is part of these chances.",
            grid=True,
            printed={"position": [str(row["position"]).title() for row in rows]},
        )

    def _table(
        self, title: str, rows: list[Any], columns: dict[str, Column], note: str, **more: Any
    ) -> Table:
        named = any(leg.name for leg in self.scenario.legs)
        columns = {key: each for key, each in columns.items() if named or key != "name"}
        keys = 1 + named + more.get("grid", False)
        return Table(title, pd.DataFrame(rows), columns, keys, note=note, **more)

    def _actions(self) -> Table:
        rows, turns = [], len(self.scenario.field) * len(self.scenario.legs_to_play)
        for name in filter(self._tries, self.scenario.rulebook.moves):
            tried, works = self._mean((name, "tried"), 2 * turns), self._works(name)
            rows.append({"action": name, **tried.columns("tried"), **works.columns("works")})
        columns = {
            "action": Column("Action"),
            "tried": Column("Tries in a race", "number"),
            "works": Column("Works", "percent", margin=True),
        }
        notes = {
            "shortcut": "A Shortcut works if its Check succeeds; its Pass counts as a Pass. ",
            "mind-the-road": "Minding the Road works if the Hazard Check succeeds. ",
        }
        names = [str(row["action"]) for row in rows]
        note = "".join(notes.get(name, "") for name in names) + "Actions never tried are left out."
        data = pd.DataFrame(
            rows, columns=["action", *UNKNOWN.columns("tried"), *UNKNOWN.columns("works")]
        )
        return Table("Actions", data, columns, printed={"action": [*map(title, names)]}, note=note)
