"""How often each action and Hazard comes into play, and what it is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outplay_sim.analysis.any_game.scorecard import Grade, Line, averaged, graded
from outplay_sim.analysis.races.audit.sitting import Sitting
from outplay_sim.analysis.races.audit.trials import kinds
from outplay_sim.games.game import Measure
from outplay_sim.games.race.actions import ADVANCE
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import CERTAIN, HIGHER, MATTERS, UNSURE, UNUSED, Verdict
from outplay_sim.sampling.intervals import UNKNOWN, Estimate, exactly, mean, paired, ratio
from outplay_sim.study.lab import Cell

DEAD, DOMINANT, MATTERING = "dead", "dominant", "matters"
_TRIED = 6  # the most kinds of racer in one race that are tried without an action
_ADAPTED = 3  # and the most of those that search for how to do without it
_DECISIVE = 0.1  # it would turn an even duel into 60 to 40


class Worth(NamedTuple):
    fall: Estimate  # in the racer's chance of winning, without it
    verdict: Verdict
    racer: Racer | None = None
    chance: float = 0  # the racer's, with it


class _Need(NamedTuple):
    """A racer's need of an action, on the dice that choose."""

    fall: float
    action: str
    racer: Racer
    race: RaceScenario
    both: list[RaceScenario]  # as it is played without the action, and with it


def action_lines(sitting: Sitting, actions: Sequence[str]) -> Iterator[Line]:
    races = sitting.trials.races
    for action, worth in _worths(sitting, races, actions):
        use = _use(sitting, action)
        verdict, sound = _grade(worth, use.value > 0.5)
        if action in ADVANCE and verdict == DOMINANT:
            verdict, sound = "the way forward", True
        detail = f"{percent(use)} of turns{_whose(worth, races)}" if worth.racer else ""
        yield Line(f"{action}.use", "", use, "percent", "")
        yield Line(f"{action}.worth", "", worth.fall, "points", verdict, sound, detail)


def hazard_lines(sitting: Sitting, hazards: Sequence[str]) -> Iterator[Line]:
    """A Hazard's worth is the most that it moves any racer's chance, either way."""
    for hazard in hazards:
        races = [r for r in sitting.trials.races if any(leg.hazard == hazard for leg in r.course)]
        if not races:
            yield Line(f"{hazard}.worth", "", exactly(0), "points", UNUSED)
            continue
        changes = []
        for race in races:
            found = sitting.play.found(race)
            legs = [
                leg.changed(hazard=None, modifier=None) if spelt.hazard == hazard else leg
                for leg, spelt in zip(found.legs, found.course, strict=False)
            ]
            both = [found.changed(legs=legs), found]
            pairs = {racer.name: _pair(racer, 0, 1) for racer in race.field}
            study = sitting.glance(both, pairs.values())
            changes += [(study.change(pairs[r.name]).value, r, race, both) for r in race.field]
        change, racer, race, both = max(changes, key=lambda each: abs(each[0]))
        pair = _pair(racer, 0, 1) if change >= 0 else _pair(racer, 1, 0)
        study = sitting.compare(both, [pair])
        worth = Worth(study.change(pair), study.verdict(pair), racer, study.chance(*pair[1]).value)
        use = averaged([_failed(sitting, race, hazard) for race in races])
        detail = f"{percent(use)} fail it{_whose(worth, sitting.trials.races)}"
        yield Line(f"{hazard}.use", "", use, "percent", "")
        yield Line(f"{hazard}.worth", "", worth.fall, "points", *_grade(worth), detail)


def trick_lines(sitting: Sitting, titles: dict[str, str]) -> Iterator[Line]:
    """The most that one action, other than the way forward, is worth to either of two."""
    tricks = [action for action in titles if action not in ADVANCE]
    ((action, worth),) = _worths(sitting, [sitting.trials.duel], tricks, just_one=True)
    grade = graded(worth.fall, ("none decides it", True), _DECISIVE, ("decides it", False))
    yield Line(
        "duel.trick", "", worth.fall, "points", *grade, titles[action] if worth.racer else ""
    )


def _worths(
    sitting: Sitting, races: Sequence[RaceScenario], actions: Sequence[str], just_one: bool = False
) -> Iterator[tuple[str, Worth]]:
    needs: dict[str, list[_Need]] = {action: [] for action in actions}
    for race in races if actions else ():
        used = [action for action in actions if _tries(sitting, race, action)]
        tried = [(action, racer) for action in used for racer in _likeliest(sitting, race, action)]
        barred = [sitting.play.barred(race, racer.name, action) for action, racer in tried]
        pairs = [_pair(racer, at, 0) for at, (_, racer) in enumerate(tried, 1)]
        study = sitting.glance([sitting.play.found(race), *barred], pairs)
        for (action, racer), pair, without in zip(tried, pairs, barred, strict=True):
            both = [without, sitting.play.found(race)]
            needs[action].append(_Need(study.change(pair).value, action, racer, race, both))
    if just_one:
        needs = {actions[0]: [need for own in needs.values() for need in own]}

    for action, own in needs.items():
        if not own:
            allowed = any(racer.has(action) for race in races for racer in race.field)
            unseen = paired(0, 0, sitting.runs) if allowed else exactly(0)
            yield action, Worth(unseen, UNUSED if allowed else CERTAIN)
            continue
        need = _greatest(sitting, own)
        study = sitting.compare(need.both, [pair := _pair(need.racer, 0, 1)])
        fall, chance = study.change(pair), study.chance(*pair[1]).value
        yield need.action, Worth(fall, study.verdict(pair), need.racer, chance)


def _greatest(sitting: Sitting, needs: list[_Need]) -> _Need:
    """Adapting only lessens a fall, so each adapts in turn while the next might fall further."""
    needs = sorted(needs, key=lambda need: -need.fall)
    adapted: list[_Need] = []
    for need in needs[:_ADAPTED]:
        most = max((each.fall for each in adapted), default=0)
        if need.fall < most + max(most / 4, MATTERS / 3):
            break
        # It searches again with the action too, or the mere search would count against it.
        both = [sitting.play.adapted(need.race, need.racer.name, a) for a in (need.action, None)]
        study = sitting.glance(both, [pair := _pair(need.racer, 0, 1)])
        adapted.append(need._replace(fall=study.change(pair).value, both=both))
    return max(adapted, key=lambda need: need.fall, default=needs[0])


def _likeliest(sitting: Sitting, race: RaceScenario, action: str) -> list[Racer]:
    """The likeliest winner of each kind that has the action."""
    favourites = sorted(race.field, key=lambda racer: -sitting.wins(race, racer.name))
    return [kind[0] for kind in kinds(favourites) if kind[0].has(action)][:_TRIED]


def _pair(racer: Racer, before: int, after: int) -> tuple[Cell, Cell]:
    win = Measure(racer.name, "win")
    return Cell(before, win), Cell(after, win)


def _grade(worth: Worth, constant: bool = False) -> Grade:
    """Dominant is taken on most turns, or is behind most of a racer's chance."""
    if worth.verdict == CERTAIN:
        return "forbidden", None
    if worth.verdict == UNSURE:
        return UNSURE, None
    if worth.verdict != HIGHER:
        return DEAD if worth.verdict != UNUSED else f"{DEAD}: {UNUSED}", False
    if worth.fall.value < MATTERS and not constant:
        return "slight", None
    return (DOMINANT, False) if constant or worth.fall.low > worth.chance / 2 else (MATTERING, True)


def _whose(worth: Worth, races: Sequence[RaceScenario]) -> str:
    """An edition's racers are nobody's, so they go unnamed."""
    return f"; most to {worth.racer.name}" if worth.racer and len(races) == 1 else ""


def _tries(sitting: Sitting, race: RaceScenario, action: str) -> list[Sequence[float]]:
    """The sum and the sum of squares, for each of the action's moves that was ever tried."""
    moves = [name for name, move in race.rulebook.moves.items() if move.action == action]
    counts = (sitting.tally(race).get((move, "tried"), (0, 0)) for move in moves)
    return [each for each in counts if each[0]]


def _use(sitting: Sitting, action: str) -> Estimate:
    """The share of legs on which a racer who has the action takes it."""
    shares = []
    for race in sitting.trials.races:
        if turns := len(race.course) * sum(racer.has(action) for racer in race.field):
            counts = _tries(sitting, race, action) or [(0, 0)]
            times = [mean(total, squares, sitting.runs, turns) for total, squares in counts]
            shares.append(Estimate(*(sum(ends) / turns for ends in zip(*times, strict=True))))
    return averaged(shares) if shares else exactly(0)


def _failed(sitting: Sitting, race: RaceScenario, hazard: str) -> Estimate:
    tally = sitting.tally(race)
    if not tally.get((hazard, "tried"), [0])[0]:
        return UNKNOWN
    passed = ratio(
        tally.get((hazard, "works"), (0, 0)), tally[hazard, "tried"], tally[hazard, "both"]
    )
    return Estimate(1 - passed.value, 1 - passed.high, 1 - passed.low)
