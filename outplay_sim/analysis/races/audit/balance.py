"""Whether the stats, the GMCs and the two sides are in balance."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, hypot

from outplay_sim.analysis.any_game.scorecard import Line, averaged, graded
from outplay_sim.analysis.races.audit.sitting import Sitting
from outplay_sim.analysis.races.audit.trials import kinds
from outplay_sim.analysis.races.rungs import evenness
from outplay_sim.games.game import Measure
from outplay_sim.games.race.measures import GMCS_WIN, PLAYERS_WIN
from outplay_sim.games.race.terms import NUMBERS
from outplay_sim.results.figures import percent, rounded
from outplay_sim.results.verdict import HIGHER, UNSURE, judge
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, paired, proportion
from outplay_sim.study.lab import Cell

_WEIGHED = 4  # the most kinds of racer in one race whose stats are weighed
_FAIR = 0.02


def stat_lines(sitting: Sitting, stats: Sequence[str]) -> Iterator[Line]:
    """What one more point adds to a racer's chance, on average, and that beside the Primary's."""
    gains = _gains(sitting, ["primary", *stats])
    for stat, gain in gains.items():
        if stat == "primary":
            verdict = judge(gain)
            grade = {HIGHER: ("the yardstick", None), UNSURE: (UNSURE, None)}.get(verdict)
            yield Line("primary.worth", "", gain, "points", *(grade or ("dead", False)))
            continue
        share = _over(gain, gains["primary"])
        # Only a Shortcut asks for Insight, and Abilities are no Aptitude, so neither is judged.
        scale = (("negligible", None), 0.1, ("minor", None), 1 / 3, ("counts", None))
        if stat == "secondary":
            scale = (("too weak", False), 1 / 3, ("counts", True), 1.5, ("outweighs it", False))  # type: ignore[assignment]
        detail = f"{rounded(gain.value, 1, 2)} points" if gain is not UNKNOWN else ""
        yield Line(f"{stat}.worth", "", gain, "points", "")
        yield Line(f"{stat}.share", "", share, "number", *graded(share, *scale), detail)


def ladder_lines(sitting: Sitting) -> Iterator[Line]:
    race = sitting.trials.ladder
    twinned = any(race is each for each in sitting.trials.mirrors)
    gmcs = kinds(racer for racer in race.field if twinned or racer.side == "gmc")
    copies, runs = min(map(len, gmcs)), sitting.finishes(race).runs
    wins = sorted(sum(sitting.wins(race, r.name) for r in kind[:copies]) for kind in gmcs)
    # No race has two winners, so each pair of counts is one of gains and losses.
    steps = [paired(upper, lower, runs) for lower, upper in pairwise(wins)]
    steps = [Estimate(*(end / copies for end in step)) for step in steps]
    if not steps:
        yield Line("ladder.evenness", "", UNKNOWN, "number", "flat", False)
        return
    verdict, low, high = evenness(steps), min(steps), max(steps)
    sound = None if verdict == UNSURE else verdict == "even"
    detail = f"steps of {rounded(low.value, 1, 2)} to {rounded(high.value, 1, 2)} points"
    yield Line("ladder.evenness", "", _over(low, high), "number", verdict, sound, detail)


def side_lines(sitting: Sitting) -> Iterator[Line]:
    """The players' share of the races that somebody wins, where it is farthest from half."""
    shares = []
    for race in sitting.trials.mirrors:
        players, gmcs = (sitting.finishes(race).hits[Cell(0, m)] for m in (PLAYERS_WIN, GMCS_WIN))
        shares += [proportion(players, players + gmcs)] if players + gmcs else []
    share = max(shares, key=lambda each: abs(each.value - 0.5), default=UNKNOWN)
    scale = ("favours the GMCs", False), 0.5 - _FAIR, ("fair", True), 0.5 + _FAIR
    grade = graded(share, *scale, ("favours the players", False))
    detail = f"{percent(min(shares))} to {percent(max(shares))}" if len(shares) > 1 else ""
    yield Line("sides.players", "", share, "percent", *grade, detail)


def _gains(sitting: Sitting, stats: Iterable[str]) -> dict[str, Estimate]:
    """Racers keep their tactics: to adapt to one point would gain them next to nothing."""
    gains: dict[str, list[Estimate]] = {stat: [] for stat in stats}
    for race in sitting.trials.races:
        found, racers = sitting.play.found(race), [kind[0] for kind in kinds(race.field)]
        tried = [
            (racer, stat)
            for racer in racers[:: ceil(len(racers) / _WEIGHED)]
            for stat in gains
            if getattr(racer, stat) < NUMBERS[stat]
        ]
        raised = [found.with_racer(r.name, **{stat: getattr(r, stat) + 1}) for r, stat in tried]
        wins = [Measure(racer.name, "win") for racer, _ in tried]
        pairs = [(Cell(0, win), Cell(at, win)) for at, win in enumerate(wins, 1)]
        study = sitting.compare([found, *raised], pairs, 1 / len(sitting.trials.races) ** 0.5)
        for (_, stat), pair in zip(tried, pairs, strict=True):
            gains[stat].append(study.change(pair))
    return {stat: averaged(each) if each else UNKNOWN for stat, each in gains.items()}


def _over(top: Estimate, bottom: Estimate) -> Estimate:
    """One figure over another, which must clearly be above nothing."""
    if not bottom.low > 0:
        return UNKNOWN
    value = top.value / bottom.value
    margin = hypot(top.margin, value * bottom.margin) / bottom.low
    return Estimate(value, value - margin, value + margin)
