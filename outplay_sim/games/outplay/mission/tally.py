"""Counting what happens on a batch of missions, in sums that add up from batch to batch."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
from numpy.typing import NDArray

from outplay_sim.games.outplay.mission.engine import play
from outplay_sim.games.outplay.mission.observer import Observer, Prospect, Throw
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.state import Party
from outplay_sim.games.outplay.roll import PerRun, Runs, ones
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.sampling.dice import Places
from outplay_sim.sampling.sampler import Tally
from outplay_sim.sampling.streams import Streams

# What is totalled for each character over a run. An outcome counts the rolls that reached it.
TOTALS = ("wounds_taken", "damage", "healing", *OUTCOMES)
_CACHED = 2**13  # as many runs' totals as stay in the processor's cache


class Total:
    """A running total for each run, gathered in bytes until they might overflow."""

    def __init__(self, size: int) -> None:
        self._earlier: NDArray[np.int32] | None = None
        self._recent = np.zeros(size, np.uint8)
        self._room = 255

    def add(
        self, amounts: NDArray[np.integer], most: int, at: Places | slice = slice(None)
    ) -> None:
        if most > self._room:  # the bytes may be far from full, as no run has the most every time
            self._room = 255 - int(self._recent.max())
        if most > self._room or amounts.itemsize > 1:
            self._earlier = self.values().astype(np.int32)
            self._earlier[at] += amounts
            self._recent[:], self._room = 0, 255
        else:
            self._recent[at] += amounts.view(np.uint8)
            self._room -= most

    def values(self) -> NDArray[np.integer]:
        return self._recent if self._earlier is None else self._earlier + self._recent


class Tallier(Observer):
    def set_out(self, party: Party) -> None:
        self.party, self.death = party, party.rules.death
        self.counts: Tally = {}
        self.totals = _totals(party.size)

    @contextmanager
    def narrowed(self, kept: Places) -> Iterator[None]:
        whole, self.totals = self.totals, _totals(len(kept))
        yield
        for key, total in self.totals.items():
            whole[key].add(values := total.values(), int(values.max()), kept)
        self.totals = whole

    def scene_began(self, scene: int, skipping: Runs) -> None:
        self.counts["reached", scene] = np.count_nonzero(self.party.going)
        self.dead_before = self.party.wounds >= self.death

    def scene_ended(self, scene: int, passed: Runs | None) -> None:
        counts, wounds = self.counts, self.party.wounds
        counts["ended", scene] = counts["reached", scene] - np.count_nonzero(self.party.going)
        if passed is not None:
            counts["passed", scene] = np.count_nonzero(passed)
        dead = wounds >= self.death
        counts["deadly", scene] = np.count_nonzero((dead > self.dead_before).any(axis=0))
        counts["any_death", scene] = np.count_nonzero(dead.any(axis=0))
        sums, products = _moments([self.totals.pop("hurt", None)])
        counts["hurt", scene] = np.array([sums[0], products[0, 0]])
        # By character: the runs with at least 1, 2 and so on up to a mortal number of Wounds.
        counts["wounds", scene] = np.array(
            [[np.count_nonzero(row > fewer) for fewer in range(self.death)] for row in wounds]
        )

    def rolled(self, prospect: Prospect, throw: Throw) -> None:
        self.totals[prospect.who, "fail"].add(ones(throw.rolling), 1)
        for outcome, needed in zip(OUTCOMES[1:], self.party.rules.outcomes, strict=True):
            self.totals[prospect.who, outcome].add(ones(throw.successes >= needed), 1)

    def wounded(self, who: int, wounds: PerRun) -> None:
        self.totals[who, "wounds_taken"].add(wounds, self.death)
        self.totals["hurt"].add(wounds, self.death)  # the whole party's, in this scene

    def struck(self, who: int, enemy: PerRun, damage: PerRun, left: PerRun) -> None:
        self.totals[who, "damage"].add(damage, int(damage.max()))

    def healed(self, healer: int, who: int, wounds: PerRun) -> None:
        self.totals[healer, "healing"].add(wounds, self.death)


def _totals(size: int) -> defaultdict[object, Total]:
    return defaultdict(partial(Total, size))


def count(scenario: MissionScenario, dice: Streams, size: int) -> Tally:
    ending = play(scenario, dice, size, tallier := Tallier())
    del tallier.party.observer  # or each would keep the other waiting for the collector
    counts = tallier.counts
    for event in ("completed", "all_home", "any_death", "wipe"):
        counts[event] = np.count_nonzero(getattr(ending, event))
    for who, dead in enumerate(ending.dead):
        totals = [tallier.totals.get((who, name)) for name in TOTALS]
        counts["sums", who], counts["products", who] = _moments(totals)
        for cn in scenario.rules.cns if scenario.party[who].cn == "random" else ():
            drawn = ending.cn[who] == cn
            events = drawn, drawn & dead, drawn & ending.completed
            counts["drawn", who, cn] = np.array([np.count_nonzero(each) for each in events])
    return counts


def _moments(totals: list[Total | None]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The sum of each over the runs; and, for the intervals, of the product of each two."""
    sums, products = np.zeros(len(totals)), np.zeros((len(totals), len(totals)))
    if some := [at for at, total in enumerate(totals) if total]:
        values = np.stack([total.values() for total in totals if total])
        for start in range(0, values.shape[1], _CACHED):
            part = values[:, start : start + _CACHED].astype(float)
            sums[some] += part.sum(axis=1)
            products[np.ix_(some, some)] += np.vecdot(part[:, None], part)
    return sums, products
