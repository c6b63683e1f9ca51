"""Tasks: who attempts one, who helps, and whether it is passed."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from outplay_sim.base import words
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.mission.approaches import for_task
from outplay_sim.games.outplay.mission.narrowing import Narrowing
from outplay_sim.games.outplay.mission.observer import Prospect
from outplay_sim.games.outplay.mission.scenes import BEST, After, SpellScene, Task
from outplay_sim.games.outplay.mission.state import Party, any_of, first_of
from outplay_sim.games.outplay.roll import DIRECTIONS, Amount, PerRun, Runs, ones, span, worths
from outplay_sim.games.outplay.rules import OUTCOMES, OutplayRules
from outplay_sim.sampling.streams import Streams


def task(party: Party, scene: Task, dice: Streams) -> Runs:
    """Plays the task once, with its tries. It is passed if each actor still alive succeeded."""
    # A part is one named character's, or None for whoever has the best odds.
    best = words.find(scene.who[0], [BEST])
    parts: list[int | None] = [None] if best else [*party.scenario.members(scene.who)]
    done = {part: np.zeros(party.size, bool) for part in parts}
    with Narrowing(party, done) as narrowing:
        for attempt in range(scene.tries):
            failed = _attempt(party, scene, done, dice.of(attempt))
            if attempt + 1 == scene.tries or not narrowing.goes_on(failed):
                break
    passed = any_of(done.values())
    for part in parts:
        if part is not None and not scene.stand_in:
            passed = passed & (done[part] | ~party.alive(part))
    return passed


def _attempt(party: Party, scene: Task, done: dict[int | None, Runs], dice: Streams) -> Runs:
    """A try at each part that is not `done`. Says where one of them failed."""
    tried, failed = np.zeros((2, party.size), bool)
    for part in done:
        own = dice.of(BEST if part is None else part)
        for who, rolling in _actors(party, scene, part, party.going & ~done[part]):
            got = helped_roll(party, scene, own, _prospect(party, scene, who), rolling)
            done[part] |= got >= party.rules.needs(scene.needs)
            tried |= rolling
            failed |= rolling & ~done[part]
            if scene.after:
                left = _left_by(scene.after, got, party.rules)
                party.modify_next_roll(who, left * ones(rolling))
    party.round_passes(tried)
    return np.asarray(failed)


def helped_roll(
    party: Party, scene: Task | SpellScene, dice: Streams, actor: Prospect, rolling: Runs
) -> PerRun:
    """The helpers roll, then the actor. Danger is the same for them all."""

    def roll(prospect: Prospect, runs: Runs, dice: Streams, helped: Amount = 0) -> PerRun:
        got = party.roll(prospect, runs, dice, helped)
        if unhurt_from := scene.unhurt_from(party.rules):
            party.wound(prospect.who, ones(runs & (got < unhurt_from)))
        return got

    helped: Amount = 0
    for prospect, asked in _helpers(party, scene, actor, rolling):
        helping = party.volunteers(prospect, asked, party.scenario.forces(scene))
        got = roll(prospect, helping, dice.of("help", prospect.who))
        helped = helped + ones(got >= party.rules.to_help)
    return roll(actor, rolling, dice, helped)


def _helpers(
    party: Party, scene: Task | SpellScene, actor: Prospect, rolling: Runs
) -> Iterator[tuple[Prospect, Runs]]:
    """Each helper's roll. It follows the actor's direction, which may go by a CN that was drawn."""
    for helper in scene.helpers:
        friend = party.scenario.index(helper.who)
        if friend == actor.who or not (able := rolling & party.alive(friend)).any():
            continue
        for way in DIRECTIONS:
            cns = [cn for cn, each in actor.approaches.items() if each.direction == way]
            if cns:
                how = for_task(party.scenario, friend, helper, way)
                asked = able & party.with_cn(actor.who, cns)
                yield party.prospect(friend, how, actor.purpose, helper.modifier, actor.who), asked


def _prospect(party: Party, scene: Task, who: int) -> Prospect:
    return party.prospect(who, for_task(party.scenario, who, scene), "task", scene.modifier)


def _left_by(after: After, got: PerRun, rules: OutplayRules) -> PerRun:
    left = np.full(len(got), after.fail, np.int8)
    for worse, outcome in pairwise(OUTCOMES):
        left += ones(got >= rules.needs(outcome)) * (
            getattr(after, outcome) - getattr(after, worse)
        )
    return left


def _actors(party: Party, scene: Task, part: int | None, open_: Runs) -> Iterator[tuple[int, Runs]]:
    """Who takes the part, in which of the runs where it is still `open_`."""
    actors = {}
    if part is not None:
        actors[part] = open_ & party.alive(part)
        open_ = open_ ^ actors[part]
    if (part is None or scene.stand_in) and open_.any():
        for who, best in _best(party, scene, open_).items():
            actors[who] = actors[who] | best if who in actors else best
    return ((who, rolling) for who, rolling in actors.items() if rolling.any())


def _best(party: Party, scene: Task, open_: Runs) -> dict[int, Runs]:
    """Where each character has the best odds, unhelped; if level, fewer Wounds, then list order."""
    if len(party.everyone) == 1:
        return {0: open_ & party.alive(0)}
    prospects, die = [_prospect(party, scene, who) for who in party.everyone], party.rules.die
    ranks = _ranks(max(span(each.pool)[1] for each in prospects), scene.needs, party.rules)
    merits = {}
    for who, each in enumerate(prospects):
        row = np.asarray(each.pool - 1, np.uint16) * die + np.asarray(each.cn - 1, np.uint16)
        # A modifier as large as the die changes no face.
        column = np.clip(each.modifier, np.int8(-die), np.int8(die)) + die
        rank = ranks.take(row * ranks.shape[-1] + column.astype(np.uint8))
        merits[who] = (rank - party.wounds[who].view(np.uint8)) * party.alive(who)
    highest = reduce(np.maximum, merits.values())
    return first_of({who: merit == highest for who, merit in merits.items()}, open_ & (highest > 0))


@lru_cache(maxsize=64)
def _ranks(largest: int, needs: str, rules: OutplayRules) -> NDArray[np.unsignedinteger]:
    """The exact odds by pool, CN and modifier, as ranks far enough apart for Wounds to fit in."""
    dice = {
        (cn, modifier): tuple(sorted(worths(cn, modifier, rules)))
        for cn in range(1, rules.die + 1)
        for modifier in range(-rules.die, rules.die + 1)
    }
    chances = {
        (pool, die): Roll(cn, "low", pool, modifier, rules=rules).reaches(needs)
        for die, (cn, modifier) in {die: key for key, die in dice.items()}.items()
        for pool in range(1, largest + 1)
    }
    rank = {each: place * rules.death for place, each in enumerate(sorted({*chances.values()}), 1)}
    ranks = {key: rank[chance] for key, chance in chances.items()}
    table = [[ranks[pool, die] for die in dice.values()] for pool in range(1, largest + 1)]
    kind = np.min_scalar_type(max(rank.values()))
    return np.array(table, kind).reshape(largest, rules.die, -1)
