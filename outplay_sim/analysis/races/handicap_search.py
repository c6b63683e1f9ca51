"""The two ways to give the players a chance: other numbers for the GMCs, or stock GMCs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from math import log
from typing import NamedTuple

from outplay_sim.analysis.races.recast import recast
from outplay_sim.base import words
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.games.race.racers import Entry, Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import HIGHEST_APTITUDE, LOWEST_APTITUDE
from outplay_sim.results.verdict import MATTERS
from outplay_sim.study.search.gauge import Variants
from outplay_sim.study.search.goals import Goal
from outplay_sim.study.search.nearest import Search
from outplay_sim.study.search.space import Axis, Point, Space, spaced

MOST_ABILITIES = 4  # that tuning gives a GMC
_RANGES = {
    "primary": (LOWEST_APTITUDE, HIGHEST_APTITUDE),
    "abilities": (0, MOST_ABILITIES),
    "secondary": (LOWEST_APTITUDE, HIGHEST_APTITUDE),
}
_LEVELS = 200  # the most stock fields of one size that are told apart
_TRIES, _SLOW_TRIES = 60, 20


class Opposition(NamedTuple):
    label: str
    scenario: RaceScenario
    win: float  # the players' chance, on the dice that chose it


class Tuned(NamedTuple):
    nearest: Opposition
    weakest: RaceScenario
    strongest: RaceScenario
    parted: bool  # whether copies were tuned each by itself


def tuned_gmcs(
    variants: Variants, base: RaceScenario, target: float, gmcs: Sequence[Racer]
) -> Tuned:
    """Copies stay alike, unless they then miss by over a point and come clearly nearer apart."""
    copies = [[*own] for _, own in groupby(gmcs, lambda gmc: gmc.entry)]
    alike = _tuned(variants, base, target, copies, parted=False)
    if (miss := abs(alike.nearest.win - target)) <= MATTERS or len(copies) == len(gmcs):
        return alike
    apart = _tuned(variants, base, target, [[gmc] for gmc in gmcs], parted=True)
    return apart if abs(apart.nearest.win - target) < miss - MATTERS / 2 else alike


def _tuned(
    variants: Variants, base: RaceScenario, target: float, groups: list[list[Racer]], parted: bool
) -> Tuned:
    """Primary moves the odds in large steps; Abilities and Secondary fill the gaps."""
    now = {stat: tuple(getattr(group[0], stat) for group in groups) for stat in _RANGES}
    ladders = {stat: _ladder(now[stat], *ends) for stat, ends in _RANGES.items()}

    def total(rung: tuple[int, ...]) -> int:
        return sum(value * len(group) for value, group in zip(rung, groups, strict=True))

    @cache
    def build(point: Point) -> RaceScenario:
        rungs = {stat: ladders[stat][at] for stat, at in zip(ladders, point, strict=True)}
        stats = {
            gmc.name: {stat: rung[seat] for stat, rung in rungs.items()}
            for seat, group in enumerate(groups)
            for gmc in group
        }
        return recast(base, stats)

    space = Space([Axis.around([*map(total, ladders[stat])], total(now[stat])) for stat in now])
    goal, tries = Goal("", "=", target), _SLOW_TRIES if variants.slow else _TRIES
    ((point, win),) = _nearest(variants, space, build, goal, tries)
    weakest, strongest = map(build, space.ends)
    return Tuned(Opposition("Tuned GMCs", build(point), win), weakest, strongest, parted)


def stock_fields(
    variants: Variants,
    base: RaceScenario,
    target: float,
    sizes: Iterable[int],
    replaced: Sequence[Racer],
    many: int,
) -> list[Opposition]:
    """The nearest fields of stock GMCs, of any of these sizes, in place of the `replaced`."""
    sizes = sorted(sizes)
    ladders = [stock_ladder(base, size) for size in sizes]
    levels = min(len(ladders[-1]) - 1, _LEVELS)
    fields: dict[Point, Counter[str]] = {
        (at, round(step / (len(ladder) - 1) * levels)): kinds
        for at, ladder in enumerate(ladders)
        for step, kinds in enumerate(ladder)
    }

    @cache
    def build(point: Point) -> RaceScenario:
        return with_stock(base, fields[point], replaced)

    # Each doubling of the field costs the players about as much as the last.
    axes = [Axis(each, [0] * len(each)) for each in ([*map(log, sizes)], range(levels + 1))]
    first = [
        point
        for at in spaced(range(len(sizes)), 3)
        for point in spaced([point for point in fields if point[0] == at], 4)
    ]
    goal, tries = Goal("", "=", target, within=0), _SLOW_TRIES // 2 if variants.slow else _TRIES
    found = _nearest(variants, Space(axes, [*fields]), build, goal, tries, many, first)
    return [Opposition(_label(fields[point]), build(point), win) for point, win in found]


def _nearest(
    variants: Variants,
    space: Space,
    build: Callable[[Point], RaceScenario],
    goal: Goal,
    tries: int,
    many: int = 1,
    first: Sequence[Point] = (),
) -> list[tuple[Point, float]]:
    """The nearest `many` points, each with the players' chance."""
    search = Search(
        space,
        [goal],
        lambda points, care: variants.chances([*map(build, points)], [PLAYERS_WIN], care),
        tries=tries,
        many=many,
        rough_first=not variants.slow,
        first=first,
        family=lambda point: variants.family(build(point)),
    )
    return [(point, search.tried[point][0].value) for point in search.nearest()[:many]]


def stock_ladder(base: RaceScenario, size: int) -> list[Counter[str]]:
    """From all of the weakest kind to all of the strongest, promoting one racer at a time."""
    kinds = base.rulebook.stock_by_strength
    steps = range((len(kinds) - 1) * size + 1)
    return [Counter(kinds[(step + seat) // size] for seat in range(size)) for step in steps]


def _label(kinds: Counter[str]) -> str:
    return ", ".join(words.counted(number, kind) for kind, number in kinds.items())


def with_stock(base: RaceScenario, kinds: Counter[str], replaced: Sequence[Racer]) -> RaceScenario:
    """The newcomers play as those whom they replace do, if those all play alike."""
    before = [base.racers[racer.entry].written() for racer in replaced]
    play = {
        key: value
        for key, value in (before[0].items() if before else ())
        if key in ("strategy", "target", "goal") and all(each.get(key) == value for each in before)
    }
    added = [
        Entry.model_validate({"stock": kind, "count": number if number > 1 else None} | play)
        for kind, number in kinds.items()
    ]
    return recast(base, dropped={racer.name for racer in replaced}, added=added)


def _ladder(start: tuple[int, ...], low: int, high: int) -> list[tuple[int, ...]]:
    """From all `low` to all `high` by way of `start`, a point for one of them at a time."""
    ladder = [start]
    for step in (-1, 1):
        now = list(start)
        for seat in [*range(len(start))][::step] * (max(high, *start) - low):
            if now[seat] > low if step < 0 else now[seat] < high:
                now[seat] += step
                ladder.insert(0 if step < 0 else len(ladder), tuple(now))
    return ladder
