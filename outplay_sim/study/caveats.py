"""The conditions that a finding holds under, and the near ones under which it flips."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from outplay_sim.base import words
from outplay_sim.games.played import Played, game_of
from outplay_sim.results import verdict
from outplay_sim.results.verdict import CLEAR, MATTERS, UNSURE, UNUSED
from outplay_sim.study.counts import Cell, Pair, Study
from outplay_sim.study.lab import Lab

# A flip is a large change, so a short run finds it: this many, or fewer of a large scenario.
_RUNS, _FEWEST_RUNS, _TURNS = 16_000, 2000, 1_000_000
_MOST_FLIPS = 3


def short_run(scenario: Played, runs: int) -> int:
    """How many runs to spend on a side question, beside `runs` on the main one."""
    return min(runs, _RUNS, max(_TURNS // game_of(scenario).turns(), _FEWEST_RUNS))


def holds(scenarios: Sequence[Played]) -> list[str]:
    """A finding that states the first scenario's conditions, if its game has any."""
    usual = game_of(scenarios[0]).assumes()
    varied = any(game_of(each).assumes() != usual for each in scenarios[1:])
    start = "Apart from what is varied, this" if varied else "This"
    return [*_idle(scenarios), f"{start} holds when {usual}."] if usual else []


def _idle(scenarios: Sequence[Played]) -> Iterator[str]:
    """Or a designer would read unchanged odds as a rule that makes no difference."""
    taken: dict[str, bool] = {}
    for each in scenarios:
        for action, used in game_of(each).house_actions().items():
            taken[action] = taken.get(action, False) or used
    if idle := [action for action in taken if not taken[action]]:
        yield (
            f"Nobody's strategy takes {words.listed(idle, 'or')} here, so the odds say nothing of "
            "that house rule. Best play would try it (--play best)."
        )


def caveats(
    lab: Lab,
    scenarios: Sequence[Played],
    study: Study,
    claims: Mapping[Pair, str],
    subject: str = "It",
) -> list[str]:
    """Findings on the conditions of a study, whose main claims are tried again under near ones.

    Each claim is a pair, with words for what changes in it: "one more Primary".
    """
    claims = {pair: cause for pair, cause in claims.items() if study.verdict(pair) != UNSURE}
    nears = {at: game_of(scenarios[at]).near() for at in {c.at for pair in claims for c in pair}}
    variants: dict[tuple[str, int], Played] = {}
    tried: list[tuple[str, Pair]] = []
    for pair in claims:
        first, second = (nears[cell.at] for cell in pair)
        for condition in first:
            # A condition may undo the very change that is claimed.
            undone = pair[0].at != pair[1].at and first[condition] == second.get(condition)
            if condition in second and not undone:
                variants |= {(condition, cell.at): nears[cell.at][condition] for cell in pair}
                tried.append((condition, pair))
    if not tried:
        return holds(scenarios)

    index = {key: at for at, key in enumerate(variants)}
    again = {
        (condition, (a, b)): (
            Cell(index[condition, a.at], a.measure),
            Cell(index[condition, b.at], b.measure),
        )
        for condition, (a, b) in tried
    }
    runs = short_run(scenarios[0], study.runs)
    near = lab.study(list(variants.values()), pairs=again.values(), key="near", runs=runs)

    def flips() -> Iterator[tuple[str, str]]:
        for (condition, pair), there in again.items():
            if flipped(study, pair, near, there):
                same = pair[0].measure == pair[1].measure
                what = pair[0].measure.phrase if same else f"the chance of {pair[0].measure.doing}"
                effect = verdict.moves(near.verdict(there), what, near.change(there).value, True)
                yield condition, f"{claims[pair]} {effect}"

    # What is used neither here nor there has not been put to any test.
    found: dict[str, list[str]] = {
        condition: []
        for (condition, pair), there in again.items()
        if {study.verdict(pair), near.verdict(there)} != {UNUSED}
    }
    for condition, text in flips():
        found[condition].append(text)
    return stated(scenarios, found, subject)


def stated(
    scenarios: Sequence[Played], flips: Mapping[str, Sequence[str]], subject: str = "It"
) -> list[str]:
    """The conditions, then what flips under each near one that was tried."""
    steady = [condition for condition, found in flips.items() if not found]
    same = [f"{subject} was not seen to flip {words.listed(steady, 'or')}."] * bool(steady)
    return [
        *filter(None, [" ".join([*holds(scenarios), *same])]),
        *(
            f"But {condition}, {'; '.join(islice(found, _MOST_FLIPS))}."
            for condition, found in flips.items()
            if found
        ),
    ]


def flipped(study: Study, pair: Pair, near: Study, there: Pair) -> bool:
    """Whether a change turns round, or one that clearly matters appears or vanishes."""
    was, now = study.verdict(pair), near.verdict(there)
    if UNSURE in (was, now) or was == now or not {was, now} & set(CLEAR):
        return False
    clear = study.change(pair) if was in CLEAR else near.change(there)
    return {was, now} == set(CLEAR) or min(abs(clear.low), abs(clear.high)) > MATTERS
