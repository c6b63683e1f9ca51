"""How much does the way that the players play decide?"""

from typing import NamedTuple

import pandas as pd

from outplay_sim.games.race.assumptions import CARELESS, supposing
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import SENSIBLE
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.figures import percent
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.study.lab import Lab

MOST_RACES = 50_000  # for each way of playing
_MOST_TURNS = 3_200_000  # so that a large race has fewer
_FEWEST_RACES = 5000


class _Way(NamedTuple):
    label: str
    strategy: str
    target: str | None = None


WAYS = {
    "careless": _Way("Carelessly", CARELESS),
    "sensible": _Way("Sensibly", SENSIBLE),
    "team": _Way("As a team", SENSIBLE, "rivals"),
}


def range_of_play(
    lab: Lab, scenario: RaceScenario, known: Estimate, its_runs: int
) -> tuple[dict[str, Table], list[str]]:
    """The table `range` and its finding: the players' chance under three fixed ways of playing.

    The GMCs play as the scenario has them. Both are empty unless it has both sides. A way that is
    the scenario's own has the chance that is `known` for it, so that no page shows two.
    """
    if len({racer.side for racer in scenario.field}) < 2:
        return {}, []
    game = RaceGame(scenario)
    ways = {key: supposing(scenario, w.strategy, w.target, ["player"]) for key, w in WAYS.items()}
    new = {key: each for key, each in ways.items() if not game.plays_like(RaceGame(each))}
    affordable = round(_MOST_TURNS // game.turns(), -3)
    runs = min(its_runs, MOST_RACES, max(affordable, _FEWEST_RACES))
    found = lab.chances([*new.values()], PLAYERS_WIN, key="range", runs=runs) if new else []
    chances = dict.fromkeys(WAYS, known) | dict(zip(new, found, strict=True))
    data = pd.DataFrame(
        {"play": key, **win.columns("win"), "races": runs if key in new else its_runs}
        for key, win in chances.items()
    )
    count = f"{'At least ' * (data['races'].nunique() > 1)}{data['races'].min():,} races each."
    table = Table(
        "The range of play",
        data,
        {"play": Column("If the players play"), "win": Column("They win", "percent", margin=True)},
        printed={"play": [way.label for way in WAYS.values()]},
        note="Careless players are climbers, who spend Abilities at the first chance. A team plays "
        f"sensibly, and spares its own. The GMCs play as written. {count}",
    )
    careless, sensible, team = map(percent, chances.values())
    finding = (
        f"The players win {careless} if they play carelessly, {sensible} if sensibly, "
        f"and {team} as a team."
    )
    return {"range": table}, [finding]
