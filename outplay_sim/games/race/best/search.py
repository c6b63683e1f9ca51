"""Finding `best` play: rounds of practice, each with what the rounds before it taught."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil

import numpy as np

from outplay_sim.base import limits
from outplay_sim.bits.masks import count
from outplay_sim.games.race import engine
from outplay_sim.games.race.best.evidence import Sums, practise, weighed
from outplay_sim.games.race.best.lessons import Lesson
from outplay_sim.games.race.best.notes import MOVE, TARGET, Notebook
from outplay_sim.games.race.best.practice import Learner
from outplay_sim.games.race.measures import aim_of, marked
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import BEST, TARGETS, Strategy
from outplay_sim.sampling.forecast import repeated
from outplay_sim.sampling.sampler import Sampler
from outplay_sim.sampling.streams import Key, Streams

ROUNDS, ROUNDS_AGAIN = 8, 3  # from `sensible`, and from what was best in a race much like this
FOUND = f"{BEST}-found"  # what the strategies that are found are called
_WORK = 3.7e7  # in a round: races by legs by the cost of a leg
_PROOF = 160_000  # races
_MEMORY = 0.7  # how much of the evidence is kept from round to round
_CLEARLY_PAYS = 0.006  # what a choice of target must gain, since it moves the others far more


def prepared(scenarios: Sequence[RaceScenario], sampler: Sampler) -> list[RaceScenario]:
    """The scenarios, with `best` found. Each later one starts from what the first found."""
    first, *others = scenarios
    with repeated(1 + len(others) * ROUNDS_AGAIN / ROUNDS):
        found = [Training(first, sampler).run(ROUNDS)]
    for done, other in enumerate(others):
        with repeated(len(others) - done):
            found.append(_adapted(other, first, found[0], sampler))
    return found


def _adapted(
    scenario: RaceScenario, first: RaceScenario, found: RaceScenario, sampler: Sampler
) -> RaceScenario:
    """Under the same rules, only the racers who were changed search again."""
    if not any(racer.searching for racer in scenario.field):
        return scenario
    before = {racer.name: racer for racer in first.field}
    known = {r.name: r.strategy for r in found.field if r.strategy_name.startswith(FOUND)}
    known = known if _carries_over(first, scenario) else {}
    searching = [racer for racer in scenario.field if racer.searching]
    same = (scenario.rulebook, scenario.course, len(scenario.field)) == (
        first.rulebook,
        first.course,
        len(before),
    )
    kept = [
        r.name for r in searching if same and r.name in known and _kind(r) == _kind(before[r.name])
    ]
    if len(kept) == len(searching) and scenario.field != first.field:
        kept = []  # only their rivals changed, and they must answer that
    scenario = scenario.with_strategies({name: known[name] for name in kept}, FOUND)
    afresh = any(racer.name not in known for racer in searching)
    return Training(scenario, sampler, known).run(ROUNDS if afresh else ROUNDS_AGAIN)


def _carries_over(first: RaceScenario, scenario: RaceScenario) -> bool:
    """Whether the names and legs that the first's strategies speak of are the same in the other."""
    old, new = first.rulebook, scenario.rulebook
    named = old.moves.keys() <= new.moves.keys() and {*old.rolls} <= {*new.rolls}
    return named and len(first.course) == len(scenario.course)


def _gains(
    found: RaceScenario, trials: Sequence[tuple[str, Strategy]], dice: Streams, size: int
) -> list[tuple[int, int]]:
    """For each racer's other strategy: the races with its win only then, and only otherwise."""
    others = [found.with_strategies({name: plan}, FOUND) for name, plan in trials]
    first, *endings = engine.play_variants([found, *others], dice, size)
    gains = []
    for (name, _), ending in zip(trials, endings, strict=True):
        before, after = (marked(aim_of(found.racer(name)), found.field, e) for e in (first, ending))
        gains.append((count(after & ~before, size), count(before & ~after, size)))
    return gains


def _kind(racer: Racer) -> Racer:
    return replace(racer, name="", entry=0)


@dataclass
class Training:
    """For every racer who is on `best`, all at once."""

    scenario: RaceScenario
    sampler: Sampler
    starts: Mapping[str, Strategy] = field(default_factory=dict)  # in place of `sensible`
    key: Key = "best"  # another gives other dice
    races: int = 0  # played so far

    def __post_init__(self) -> None:
        alike = defaultdict(list)
        for racer in self.scenario.field:
            if racer.searching:
                start = self.starts.get(racer.name) or self.scenario.trimmed(racer.strategy, racer)
                alike[_kind(racer), start].append(racer.name)
        self.learners = [Learner(tuple(names), start) for (_, start), names in alike.items()]
        self.strategies = [learner.usual for learner in self.learners]
        self._notebook = Notebook(self.scenario)
        self._evidence: dict[tuple[int, str], Sums] = {}
        self._weight = self._noted = 0.0  # the races that the evidence stands for

    @property
    def found(self) -> RaceScenario:
        pairs = zip(self.learners, self.strategies, strict=True)
        plans = {name: plan for each, plan in pairs for name in each.names}
        return self.scenario.with_strategies(plans, FOUND)

    def run(self, rounds: int) -> RaceScenario:
        for number in range(rounds if self.learners else 0):
            with repeated(rounds - number):
                self.practise(2 * number >= rounds or rounds < ROUNDS)
            self.strategies = list(map(self._taught, range(len(self.learners))))
        if self.learners and rounds == ROUNDS:
            self._prove()
        return self.found

    def _prove(self) -> None:
        """Practice can mislead, so what it taught must hold its own against what it began with."""
        found, trials = self.found, []
        for index, (learner, taught) in enumerate(zip(self.learners, self.strategies, strict=True)):
            less = {taught.changed(spend_on=learner.usual.spend_on): None, learner.usual: None}
            trials += [(index, each) for each in less if each != taught]
        races = min(self.races // (len(trials) + 1), _PROOF)
        if not trials or races < _PROOF // 8:  # too few to tell
            return
        named = [(self.learners[index].names[0], plan) for index, plan in trials]
        size = min(races, engine.room(found) // 2)
        fewest = ceil(len(trials) / (engine.room(found) // size - 1))
        parts = np.array_split(
            range(len(trials)), min(max(fewest, self.sampler.hands()), len(trials))
        )
        plays = [partial(_gains, found, [named[at] for at in part]) for part in parts]
        gains = np.zeros((len(trials), 2))
        for at, _, more in self.sampler.batches(plays, races, size, (self.key, "proof")):
            gains[parts[at]] += more
        sure = gains[:, 0] - gains[:, 1] - 1.5 * np.sqrt(gains.sum(axis=1))
        for at in np.argsort(sure, kind="stable"):  # the largest last, so that it stands
            if sure[at] > 0:
                self.strategies[trials[at][0]] = trials[at][1]

    def practise(self, late: bool) -> None:
        """Random choices teach the one who makes them, and mislead those who race against it."""
        racers, legs = len(self.scenario.field), len(self.scenario.legs_to_play) + 1
        learning = sum(len(each.names) for each in self.learners)
        races = int(min(_WORK / (legs * (racers * (racers + 12) / 20 + 4 * learning)), 2**20))
        batch = (
            int(min(max(2**22 / (legs * learning), 2**10), 2**18, max(races / 2, 2**10))) // 64 * 64
        )
        races = max(round(races / batch / 2) * 2, 1) * batch
        calm = 2 + late if learning > 1 else 1 if self._notebook.small else 2
        play = partial(practise, self.found, self.learners, calm)
        tried = defaultdict(list)
        for *_, sums in self.sampler.batches([play], races, batch, (self.key, self.races)):
            for key, each in sums.items():
                tried[key].append(each)
        fade = np.array([[_MEMORY], [_MEMORY**2], [1]])
        for key in sorted(tried.keys() | self._evidence.keys()):
            parts = (
                [weighed(Sums.of(tried[key]), self._notebook.digits(key[1]))]
                if key in tried
                else []
            )
            parts += (
                [Sums(old.keys, old.columns * fade)] if (old := self._evidence.get(key)) else []
            )
            self._evidence[key] = Sums.of(parts)
        self._noted = self._noted * _MEMORY + races / 2**calm  # only random targets are noted
        self.races, self._weight = self.races + races, self._weight * _MEMORY + races

    def lessons(self, learner: int) -> Iterator[Lesson]:
        races = self._weight * len(self.learners[learner].names)
        for (whose, name), evidence in self._evidence.items():
            if whose == learner and name != TARGET and len(evidence.keys):
                yield Lesson.of(name, self._notebook, evidence, races)

    def target(self, learner: int) -> str:
        usual, evidence = self.learners[learner].usual.target, self._evidence.get((learner, TARGET))
        if evidence is None:
            return usual
        options = (evidence.keys & np.uint64(2 ** self._notebook.digits(TARGET) - 1)).astype(
            np.intp
        )
        gain, variance = (np.bincount(options, each, len(TARGETS)) for each in evidence.columns[:2])
        now = list(TARGETS).index(usual)
        sure = gain - gain[now] - 2 * np.sqrt(variance + variance[now])
        noted = self._noted * len(self.learners[learner].names)
        pays = sure.max() > _CLEARLY_PAYS * noted
        return list(TARGETS)[sure.argmax()] if pays else usual

    def _taught(self, learner: int) -> Strategy:
        entries: dict[str, list[object]] = {"actions": [], "spend_on": []}
        for lesson in self.lessons(learner):
            key = "actions" if lesson.name == MOVE else "spend_on"
            entries[key] += map(lesson.entry, lesson.rules())
        usual = self.learners[learner].usual
        for key, new in entries.items():
            old = getattr(usual, key)
            entries[key] = [*new[max(len(new) + len(old) - limits.STRATEGY_ACTIONS, 0) :], *old]
        return usual.changed(**entries, target=self.target(learner))
