"""What a race's counts show, and whether that lasts when it is played in other ways."""

from collections.abc import Iterator

from outplay_sim.analysis.races.race_tables import Finishes
from outplay_sim.base import words
from outplay_sim.games.game import Measure
from outplay_sim.games.race.assumptions import SENSIBLY, plays
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import CLEAR, HIGHER, UNSURE, Verdict, judge, size, stands
from outplay_sim.sampling.intervals import paired, proportion
from outplay_sim.study.caveats import short_run, stated
from outplay_sim.study.lab import Cell, Lab, Pair, Study

_MOST_NAMED = 4
_MOST_TRIED = 8  # racers whose strategies are set beside sensible play


def findings(ends: Finishes) -> list[str]:
    return [*_favourite(ends), *_fairness(ends)]


def tried_otherwise(lab: Lab, ends: Finishes) -> tuple[list[str], list[str]]:
    """Findings on near conditions, and on losing strategies. They share one short study."""
    scenario, near = ends.game.scenario, ends.game.near()
    chosen: dict[int, Racer] = {}  # one racer for each entry
    for racer in sorted(ends.racing, key=lambda each: each.side != "player"):
        if plays(scenario, racer) != SENSIBLY and not racer.searching:
            chosen.setdefault(racer.entry, racer)
    tried = list(chosen.values())[:_MOST_TRIED]

    # With `best` play as it was found, so that nobody searches again.
    mended = [lab.played.with_racer(racer.name, strategy=None) for racer in tried]
    scenarios = [*near.values(), *[lab.played] * bool(tried), *mended]
    wins = [*(Measure(name, "win") for name in ends.wins), PLAYERS_WIN]
    cells = [Cell(at, each) for at in range(len(near)) for each in wins]
    changes = {
        racer.name: (Cell(len(near), win), Cell(at, win))
        for at, racer in enumerate(tried, len(near) + 1)
        for win in [Measure(racer.name, "win")]
    }
    runs = short_run(scenario, ends.races)
    study = lab.study(scenarios, cells, changes.values(), key="near", runs=runs)
    flips = {condition: list(_flips(ends, study, at)) for at, condition in enumerate(near)}
    some = f" Only {len(tried)} racers were tried." * (len(chosen) > len(tried))
    return stated([scenario], flips), [each + some for each in _losing(scenario, study, changes)]


def _behind(wins: dict[str, int], races: int) -> tuple[str, dict[str, Verdict]]:
    """Who won most, and the verdict on that lead over each other racer."""
    best, pairs = max(wins, key=wins.__getitem__), len(wins) * (len(wins) - 1) // 2
    leads = {name: paired(wins[best], n, races, pairs) for name, n in wins.items() if name != best}
    return best, {name: judge(lead) for name, lead in leads.items()}


def _favourite(ends: Finishes) -> Iterator[str]:
    best, behind = _behind(ends.wins, ends.races)
    chance = percent(ends.chances(list(ends.wins).index(best))["win"])
    level = [best, *(name for name, verdict in behind.items() if verdict != HIGHER)]
    names = words.listed(level) if len(level) <= _MOST_NAMED else f"{len(level)} racers"
    if not ends.won:
        yield "Nobody won any of these races."
    elif len(level) == 1:
        yield f"{best} {'is the favourite, winning' if behind else 'wins'} {chance} of races."
    elif UNSURE in behind.values():
        yield f"There were too few runs to say who is the favourite, of {names}."
    else:
        yield f"The favourites are {names}: each is within a point of {chance}."


def _fairness(ends: Finishes) -> Iterator[str]:
    if 0 < ends.share("player") < 1 and ends.won:
        verdict = _against_share(ends.side_wins("player"), ends.won, ends.share("player"))
        fair = percent(ends.share("player") * ends.won / ends.races)
        text = f"The players win {percent(ends.side_chance('player'))}, "
        text += stands(verdict, f"their fair share of {fair}")
        if fair != percent(ends.share("player")):
            text += f" (somebody wins {percent(proportion(ends.won, ends.races))} of races)"
        yield f"{text}."


def _against_share(wins: int, won: int, share: float) -> Verdict:
    return judge(proportion(wins, won).less(share)) if won else UNSURE


def _flips(ends: Finishes, study: Study, at: int) -> Iterator[str]:
    """Under a near condition: another favourite, or the players across their fair share."""
    there = {name: study.hits[Cell(at, Measure(name, "win"))] for name in ends.wins}
    (favourite, behind), (best, beaten) = _behind(ends.wins, ends.races), _behind(there, study.runs)
    if beaten.get(favourite) == HIGHER and behind[best] != UNSURE:
        chances = (percent(study.chance(at, Measure(n, "win")), 0) for n in (best, favourite))
        yield f"{best} wins more than {favourite}: {' against '.join(chances)}"
    share = ends.share("player")
    was = _against_share(ends.side_wins("player"), ends.won, share)
    now = _against_share(study.hits[Cell(at, PLAYERS_WIN)], sum(there.values()), share)
    if 0 < share < 1 and now in CLEAR and was not in (now, UNSURE):
        yield f"the players' chance is {stands(now, 'their fair share')}"


def _losing(scenario: RaceScenario, study: Study, changes: dict[str, Pair]) -> Iterator[str]:
    if losing := [
        f"{name} gives up {size(study.change(pair).value, rough=True)} playing "
        + plays(scenario, scenario.racer(name))
        for name, pair in changes.items()
        if study.verdict(pair) == HIGHER
    ]:
        yield f"Beside sensible play, and with the others unchanged, {words.listed(losing)}."
