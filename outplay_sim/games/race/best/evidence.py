"""What practice shows: how each option did, in each state in which it was tried.

A choice is judged by how the racer's chances moved over that leg. Its chances as a leg ends are
those of all who stood alike, blended with what followed in that very race, which is less sure but
misses nothing. This is the lambda-return of reinforcement learning.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from outplay_sim.bits.masks import unpack
from outplay_sim.bits.numbers import to_array
from outplay_sim.games.race import engine
from outplay_sim.games.race.best.notes import Keys
from outplay_sim.games.race.best.practice import Learner, Note, Practice
from outplay_sim.games.race.measures import aim_of, marked
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.sampling.streams import Streams

Worths = NDArray[np.float64]

_BLEND = 0.5  # the weight of what followed
_PLACING = 0.01  # what first place is worth beside a win, so that it only breaks ties
# Outlooks are hashed into this many digits, in which few of those that occur meet another.
_BINS, _SCRAMBLE = 17, np.uint64(0x9E3779B97F4A7C15)
_SCALE = 2**14  # changes are whole numbers of 16 digits, so that their sums are exact


@dataclass(frozen=True)
class Sums:
    """Columns of figures that add up, with a row for each key, in order."""

    keys: Keys
    columns: Worths

    @classmethod
    def of(cls, parts: Sequence[Self]) -> Self:
        keys, rows = np.unique(np.concatenate([each.keys for each in parts]), return_inverse=True)
        columns = np.concatenate([each.columns for each in parts], axis=1)
        return cls(keys, np.array([np.bincount(rows, column) for column in columns]))


def practise(
    scenario: RaceScenario, learners: Sequence[Learner], calm: int, dice: Streams, size: int
) -> dict[tuple[int, str], Sums]:
    """By learner and lesson: the tries, and the sum and the sum of squares of their changes."""
    practice = Practice(learners, calm, dice.of("practice"))
    (ending,) = engine.play_variants([scenario], dice, size, practice, lambda race: practice)
    whose = {name: index for index, each in enumerate(learners) for name in each.names}
    found = defaultdict(list)
    for row in practice.rows:
        name = practice.race.field.racers[row].name
        for lesson, sums in _judged(practice, row, _reward(scenario, ending, name, size)):
            found[whose[name], lesson].append(sums)
    return {key: Sums.of(parts) for key, parts in found.items()}


def weighed(tried: Sums, digits: int) -> Sums:
    """What each option would gain if always taken in its state, and the variance of that."""
    tries, total, squares = tried.columns
    _, state = np.unique(tried.keys >> np.uint64(digits), return_inverse=True)
    visits, mean = np.bincount(state, tries)[state], total / tries
    usual = np.bincount(state, total)[state] / visits
    # A few tries may all go one way, so their scatter is taken about the state's mean, and
    # steadied by that of the state and of all.
    scatter = squares - 2 * usual * total + tries * usual**2
    overall = scatter.sum() / tries.sum() or _SCALE**2 / 100
    typical = (np.bincount(state, scatter)[state] + 8 * overall) / (visits + 8)
    variance = (scatter + 4 * typical) / (tries + 4) / tries
    columns = visits * (mean - usual) / _SCALE, visits**2 * variance / _SCALE**2
    compared = tries < visits  # a state in which just one option was tried shows nothing
    return Sums(tried.keys[compared], np.array([*columns, tries])[:, compared])


def _reward(scenario: RaceScenario, ending: engine.Ending, name: str, size: int) -> Worths:
    field, racer = scenario.field, scenario.racer(name)
    won, own = unpack(marked(aim_of(racer), field, ending), size), field.index(racer)
    placing = 1 - to_array(ending.place[own].bits, size) / len(field)
    return won + _PLACING * placing * ~unpack(ending.crashed[own], size)


def _judged(practice: Practice, row: int, worth: Worths) -> Iterator[tuple[str, Sums]]:
    """From the Finish back to the Start."""
    scenario, size = practice.race.scenario, len(worth)
    for leg in reversed(range(scenario.from_leg - 1, len(scenario.course) + 2)):
        # Races with no random choice stand for all. The more choices, the fewer of them are left.
        faithful, log = np.ones(size), practice.logs.pop((row, leg), None)
        if log:
            weights = np.append((1 - 0.5**practice.calm) ** -np.arange(8.0), [0] * 8)
            faithful = weights.take(to_array([*log.choices.bits, log.strayed], size).view(np.int64))
        outlook = to_array(practice.outlooks.get((row, leg - 1), []), size)
        alike = (outlook * _SCRAMBLE >> np.uint64(64 - _BINS)).view(np.int64)
        # One race counts a little for itself, in case none that stood alike was faithful.
        total, races = np.bincount(alike, worth * faithful), np.bincount(alike, faithful)
        before = (total.take(alike) + worth / 8) / (races.take(alike) + 1 / 8)
        change = worth - before
        if log:
            steps = ((change.clip(-1.9, 1.9) + 2) * _SCALE + 0.5).astype(np.int64).view(np.uint64)
            for lesson, notes in log.notes.items():
                stage = practice.notebook.stage(leg)
                yield from ((lesson, _summed(note, steps, stage)) for note in notes)
        worth = before + _BLEND * np.minimum(faithful, 1 / _BLEND) * change


def _summed(note: Note, steps: Keys, stage: int) -> Sums:
    """Sorting keys with their changes in their low digits is the quickest way to group them."""
    both = to_array(list(note.digits), len(steps), shift=16) | steps
    both = both.compress(unpack(note.made, len(steps)))
    both.sort()
    keys, changes = both >> np.uint64(16), (both.view(np.int64) & 0xFFFF) - 2 * _SCALE
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    sums = [np.add.reduceat(each, starts) for each in (changes, changes * changes)]
    columns = np.array([np.diff(starts, append=len(keys)), *sums], float)
    return Sums(keys[starts] | np.uint64(stage << len(note.digits)), columns)
