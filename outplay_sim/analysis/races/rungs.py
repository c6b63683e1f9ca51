"""The rungs of a ladder of GMCs: who they are, the races between them, and if they are even."""

from collections.abc import Sequence

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.race.garage import STOCK
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.results.verdict import CLEAR, HIGHER, UNSURE, Verdict, judge
from outplay_sim.sampling.intervals import Estimate

EVEN, UNEVEN, FLAT = "even", "uneven", "flat"
_WIDEST = 2  # how many times another a step of an even ladder may be


def rungs_of(scenario: RaceScenario) -> tuple[RaceScenario, list[Racer]]:
    """One racer of each kind among the GMCs, or among everyone if they are too few.

    An edition's own stock racers join a ladder of all the book's, and so the scenario too.
    """
    present = [entry.stock for entry in scenario.racers if entry.stock]
    if set(STOCK) <= set(present):
        taken = [*present, *scenario.names()]
        play = scenario.racers[-1].strategy
        new = [name for name in scenario.rulebook.stock if not words.find(name, taken)]
        more = [{"stock": name, "strategy": play} for name in new]
        scenario = scenario.changed(racers=[*scenario.racers, *more])
    kinds: dict[object, Racer] = {}
    for racer in scenario.field:
        kinds.setdefault((scenario.racers[racer.entry].changed(count=None), racer.uses), racer)
    gmcs = [racer for racer in kinds.values() if racer.side == "gmc"]
    rungs = gmcs if len(gmcs) > 1 else list(kinds.values())
    if not 2 <= len(rungs) <= limits.LADDER_RUNGS:
        raise InputError(
            f"a ladder needs from 2 to {limits.LADDER_RUNGS} kinds of racer, not {len(rungs)}"
        )
    return scenario, rungs


def race_of(
    base: RaceScenario, racers: Sequence[Racer], target: str, names: bool = False
) -> RaceScenario:
    """These racers, numbered or with their `names`, each with its items.

    All are on one side, so that nobody has the advantage of acting later.
    """
    seats = {each.name if names else str(at): each for at, each in enumerate(racers, 1)}
    same = {"side": "gmc", "target": target, "count": None, "goal": None}
    entries = [base.racers[each.entry].changed(name=seat, **same) for seat, each in seats.items()]
    items = {
        key: item.changed(racers=[seat for seat in seats if seats[seat].has(key)])
        for key, item in base.actions.items()
        if item.racers
    }
    return base.changed(racers=entries, actions=base.actions | items)


def evenness(steps: Sequence[Estimate], verdicts: Sequence[Verdict] = ()) -> str:
    """EVEN if every step is surely up and none is over twice another; FLAT if none matters."""
    found = set(verdicts or map(judge, steps))
    if not found & {*CLEAR, UNSURE}:
        return FLAT
    if found - {HIGHER, UNSURE} and found & set(CLEAR):
        return UNEVEN
    if max(step.low for step in steps) > _WIDEST * min(step.high for step in steps):
        return UNEVEN
    alike = max(step.high for step in steps) <= _WIDEST * min(step.low for step in steps)
    return EVEN if alike and found == {HIGHER} else UNSURE
