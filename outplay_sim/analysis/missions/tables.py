"""The tables of a mission, from its summed counts."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
import pandas as pd

from outplay_sim.analysis.rolls.naming import KEYS, OUTCOME_COLUMNS, Row
from outplay_sim.games.outplay.mission.bounds import Known
from outplay_sim.games.outplay.mission.foresight import Foresight
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.tally import TOTALS
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.results.answer import Column, Table
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, exactly, mean, proportion, ratio
from outplay_sim.sampling.sampler import Tally

EVENTS = {
    "completed": "Completed",
    "all_home": "Completed with no death",
    "any_death": "Any death",
    "wipe": "Everyone dies",
}
_NAME = {"name": Column("Character")}


def scene_label(row: Row) -> str:
    return f"{row['scene']}. {row['name']}"


def _chance(hits: int, runs: int, known: Known) -> Estimate:
    """What the rules settle, such as that nobody dies in a rest, has no interval."""
    return proportion(hits, runs) if known is None else exactly(hits / runs)


@dataclass(frozen=True)
class Counted:
    scenario: MissionScenario
    counts: Tally
    runs: int
    foresight: Foresight

    def chance(self, event: str) -> Estimate:
        return _chance(self.counts[event], self.runs, self.foresight.happens(event))

    def death(self, who: int) -> Estimate:
        return _chance(self._or_more(who, -1)[-1], self.runs, self.foresight.dead(who))

    def party(self) -> Table:
        rows = [
            {"name": sheet.name, "cn": sheet.cn}
            | self.death(who).columns("death")
            | self._wounds(who).columns("wounds")
            | self._measure(who, "wounds_taken")
            | self._measure(who, "damage")
            | self._measure(who, "healing")
            for who, sheet in enumerate(self.scenario.party)
        ]
        columns = _NAME | {
            "cn": KEYS["cn"],
            "death": Column("Dies", "percent", margin=True),
            "wounds_taken": Column("Wounds taken", "number"),
            "wounds": Column("At the end", "number"),
            "damage": Column("Damage", "number"),
            "healing": Column("Healing", "number"),
        }
        note = "Averages for one run. Damage is dealt, and healing given, by that character."
        return Table("The party", pd.DataFrame(rows), columns, note=note)

    def mission(self) -> Table:
        rows = [
            {"event": event, "result": label} | self.chance(event).columns("chance")
            for event, label in EVENTS.items()
        ]
        columns = {"result": Column("Result"), "chance": Column("Chance", "percent", margin=True)}
        return Table("The mission", pd.DataFrame(rows), columns)

    def scenes(self) -> Table:
        rows = []
        for index, keys in enumerate(self._scene_keys()):
            row = keys | {"kind": self.scenario.scenes[index].kind}
            for name, estimate in self._scene(index).items():
                row |= estimate.columns(name)
            rows.append(row)
        columns = {
            "label": Column("Scene"),
            "reached": Column("Reached", "percent"),
            "passed": Column("Passed", "percent"),
            "wounds_taken": Column("Wounds", "number"),
            "death": Column("A death", "percent"),
            "all_alive": Column("All alive", "percent"),
        }
        note = (
            "Passed is out of the runs that reach the scene; the rest are out of all runs. "
            "Wounds are those that the whole party takes there, on average."
        )
        return Table("Scene by scene", pd.DataFrame(rows), columns, note=note)

    def outcomes(self) -> Table:
        rows = []
        for who, name in enumerate(self.scenario.character_names):
            row: Row = {"name": name} | self._measure(who, "fail", "rolls")
            for outcome in OUTCOMES:
                row |= self._share(who, outcome).columns(outcome)
            rows.append(row)
        columns = _NAME | {"rolls": Column("Rolls a run", "number")} | OUTCOME_COLUMNS
        return Table("How each character's rolls come out", pd.DataFrame(rows), columns)

    def progress(self) -> Table:
        rows = [
            keys
            | {"character": name}
            | self._alive(who, index).columns("alive")
            | self._wounds(who, index).columns("wounds")
            for index, keys in enumerate(self._scene_keys())
            for who, name in enumerate(self.scenario.character_names)
        ]
        columns = {
            "label": Column("Scene"),
            "character": Column("Character"),
            "alive": Column("Alive", "percent"),
            "wounds": Column(f"Mean Wounds (dead is {self.scenario.rules.death})", "number"),
        }
        note = "A run that has ended stays as it ended."
        return Table("Each character after each scene", pd.DataFrame(rows), columns, 2, note=note)

    def drawn(self) -> Table:
        """For the characters whose CN is random."""
        rows = []
        for who, name in enumerate(self.scenario.character_names):
            for cn in self.scenario.rules.cns:
                runs, died, completed = self.counts.get(("drawn", who, cn), (0, 0, 0))
                if runs:
                    rows.append(
                        {"name": name, "cn": cn}
                        | _chance(died, runs, self.foresight.dead(who)).columns("death")
                        | _chance(completed, runs, self.foresight.going).columns("completed")
                    )
        columns = _NAME | {
            "cn": KEYS["cn"],
            "death": Column("Dies", "percent", margin=True),
            "completed": Column("Mission completed", "percent", margin=True),
        }
        return Table("By the CN that was drawn", pd.DataFrame(rows), columns, keys=2)

    def _scene(self, index: int) -> dict[str, Estimate]:
        counts, runs, outlook = self.counts, self.runs, self.foresight.scenes[index]
        reached, passed = counts["reached", index], counts.get(("passed", index))
        (hurt, squares), intact = counts["hurt", index], runs - counts["any_death", index]
        seen = reached and passed is not None
        return {
            "reached": _chance(reached, runs, outlook.reached),
            "passed": _chance(passed or 0, reached, outlook.passed) if seen else UNKNOWN,
            "wounds_taken": self._mean(hurt, squares, outlook.hurts),
            "death": _chance(counts["deadly", index], runs, None if outlook.kills else False),
            "all_alive": _chance(intact, runs, self.foresight.happens("any_death", index)),
        }

    def _scene_keys(self) -> list[Row]:
        names = self.scenario.scene_names()
        keys = [{"scene": number, "name": name} for number, name in enumerate(names, 1)]
        return [row | {"label": scene_label(row)} for row in keys]

    def _or_more(self, who: int, scene: int) -> list[int]:
        """The runs with at least 1, 2 and so on Wounds after the scene."""
        return self.counts["wounds", scene % len(self.scenario.scenes)][who].tolist()  # type: ignore[no-any-return]

    def _alive(self, who: int, scene: int) -> Estimate:
        return _chance(
            self.runs - self._or_more(who, scene)[-1], self.runs, self.foresight.dead(who, scene)
        )

    def _wounds(self, who: int, scene: int = -1) -> Estimate:
        counts = self._or_more(who, scene)
        squares = sum((2 * fewer + 1) * count for fewer, count in enumerate(counts))
        least, most = self.foresight.scenes[scene].wounds[who]
        return exactly(most) if least == most else mean(sum(counts), squares, self.runs, most)

    def _mean(self, total: float, squares: float, possible: bool) -> Estimate:
        """Of a number with no fixed bound, for which an extreme is twice its typical size."""
        extreme = max(self.scenario.rules.death, 2 * sqrt(squares / self.runs))
        return mean(total, squares, self.runs, extreme) if possible else exactly(0)

    def _measure(self, who: int, measure: str, column: str = "") -> Row:
        at = TOTALS.index(measure)
        total, squares = self.counts["sums", who][at], self.counts["products", who][at, at]
        possible = bool(self.foresight.may[who] & {*(OUTCOMES if measure == "fail" else [measure])})
        return self._mean(total, squares, possible).columns(column or measure)

    def _share(self, who: int, outcome: str) -> Estimate:
        """An outcome's share of the rolls. A run's rolls hang together, so runs are the sample."""
        sums, products = self.counts["sums", who], self.counts["products", who]
        at, size = TOTALS.index(outcome), len(TOTALS)
        every_roll = np.eye(size)[TOTALS.index("fail")]
        just = np.eye(size)[at] - np.eye(size, k=1)[at]  # this or better, less the better
        if not every_roll @ sums:
            return UNKNOWN
        possible = self.foresight.may[who] & {*OUTCOMES}
        if outcome not in possible or len(possible) == 1:
            return exactly(float(outcome in possible))
        top, bottom = ([each @ sums, each @ products @ each] for each in (just, every_roll))
        return ratio(top, bottom, just @ products @ every_roll)
