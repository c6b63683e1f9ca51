"""How far can best play be trusted? Intervals cover the dice alone, so this covers the search."""

import pandas as pd

from outplay_sim.games.game import Measure
from outplay_sim.games.race.best.notes import Notebook
from outplay_sim.games.race.best.search import FOUND, ROUNDS, ROUNDS_AGAIN, Training
from outplay_sim.games.race.measures import aim_of
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.figures import rounded
from outplay_sim.study.lab import Cell, Lab, Pair

_RACES = 100_000


def soundness(lab: Lab, scenario: RaceScenario, found: RaceScenario) -> tuple[Table, str]:
    """For a scenario with racers on `best`, and what was `found` for it: a table and a finding."""
    seekers = [racer for racer in scenario.field if racer.searching]
    starts = {racer.name: found.racer(racer.name).strategy for racer in seekers}
    again = Training(scenario, lab.sampler, starts, key="again")
    again.run(ROUNDS_AGAIN - 1)
    # A crowd leaves little to find, so a short search comes near what a full one would.
    rounds = ROUNDS if Notebook(scenario).small else ROUNDS_AGAIN
    other = Training(scenario, lab.sampler, key="other seed").run(rounds)

    # One of each kind changes its play, while everyone else keeps theirs.
    scenarios = [found, other]
    gains: dict[str, Pair] = {}
    for learner, strategy in zip(again.learners, again.strategies, strict=True):
        aim = aim_of(scenario.racer(name := learner.names[0]))
        gains |= dict.fromkeys(learner.names, (Cell(0, aim), Cell(len(scenarios), aim)))
        scenarios.append(found.with_strategies({name: strategy}, FOUND))
    wins = {racer.name: Measure(racer.name, "win") for racer in scenario.field}
    shifts = {name: (Cell(0, win), Cell(1, win)) for name, win in wins.items()}
    study = lab.study(
        scenarios, pairs=[*gains.values(), *shifts.values()], key="sound", runs=_RACES
    )

    data = pd.DataFrame(
        {"name": name}
        | (study.change(gains[name]).columns("gain") if name in gains else {})
        | study.change(shift).columns("other_seed")
        for name, shift in shifts.items()
    )
    columns = {
        "name": Column("Racer"),
        "gain": Column("Gain by searching again", "points", margin=True),
        "other_seed": Column("Win, if found with another seed", "points", margin=True),
    }
    gain, shift = (
        rounded(max(data["gain"].max(), 0), 1, 2),
        rounded(data["other_seed"].abs().max(), 1, 2),
    )
    search = "a search" if rounds == ROUNDS else "a shorter search"
    finding = (
        f"Best play is found by practice, and has no single answer. The most that a racer gained "
        f"by searching again was {gain} points, and {search} with another seed moved a chance of "
        f"winning by up to {shift}. The margins cover the dice alone."
    )
    return Table("How sound the search is", data, columns, note="In percentage points."), finding
