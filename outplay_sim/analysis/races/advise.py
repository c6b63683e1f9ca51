"""What should this racer do now?"""

from collections.abc import Iterable, Iterator
from typing import Any, Unpack

import pandas as pd

from outplay_sim.analysis.races.race_tables import RACER_COLUMNS, racer_odds
from outplay_sim.base import ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.game import Measure
from outplay_sim.games.race import wording
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.measures import aim_of
from outplay_sim.games.race.options import options
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import BEST, Choice, surely_built_in
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.results.charts import Intervals
from outplay_sim.results.figures import percent
from outplay_sim.results.verdict import HIGHER, UNSURE, size
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.effort import Effort
from outplay_sim.study.lab import Cell, Lab, Pair, Study


def advise(
    scenario: Source, *, racer: str, acted: str | Iterable[str] = (), **effort: Unpack[Effort]
) -> Result:
    """Ranks each legal move of the racer who moves next, if it then plays `best`.

    `acted` names racers who have had their turn in this leg, beside those that the file marks.
    Tables: `moves`, the best first; and `racers`, everyone's odds after the best move.
    """
    base = _to_move(load_as(RaceScenario, scenario), racer, acted)
    lab, name = Lab(base, **effort), str(base.turn)
    searching = base.with_racer(name, strategy=surely_built_in(BEST), target=None)
    (found,) = RaceGame.prepared([searching], lab.sampler)
    plan, aim = found.racer(name).strategy, aim_of(base.racer(name))
    choices = list(options(base))
    scenarios = [found.with_strategy(name, "move", plan.led_by(choice)) for choice in choices]
    wishes = (aim, Measure(name, "podium"), Measure(name, "crash"))
    everyone = [Measure(each.name, what) for each in base.field for what in RACER_COLUMNS]
    ranking = lab.study(
        scenarios, [Cell(at, each) for at in range(len(choices)) for each in (aim, *everyone)]
    )
    order = sorted(range(len(choices)), key=lambda at: _merit(ranking, at, wishes), reverse=True)

    # The best of many has been lucky, so its lead comes from fresh dice.
    top = [scenarios[at] for at in order[:2]]
    pairs = [(Cell(1, aim), Cell(0, aim))] * (len(top) > 1)
    study = lab.study(top, [Cell(0, aim)], pairs, key="lead")
    tables = {
        "moves": _moves(ranking, choices, order, wishes),
        "racers": _racers(base, ranking, order[0]),
    }
    chance = percent(ranking.chance(order[0], aim))
    findings = _findings(
        base, [choices[at] for at in order], f"{aim.phrase} is {chance}", study, pairs
    )
    leg = base.leg_names()[base.from_leg - 1]
    return Result(
        title=base.heading(f"{name}'s move, {leg}"),
        settings=lab.settings(ranking),
        tables=tables,
        findings=list(findings),
        charts={
            "moves": Intervals(
                title=words.sentence(f"{aim.phrase}, by this move"),
                table="moves",
                labels=("move",),
                value="win",
            )
        },
    )


def _to_move(scenario: RaceScenario, racer: str, acted: str | Iterable[str]) -> RaceScenario:
    name = scenario.racer(racer).name
    if unplaced := [each.name for each in scenario.field if each.position is None]:
        raise InputError(
            f"advice is for a race under way, and {unplaced[0]} has no position. Give every racer "
            'one, like position = "contenders", and say which leg is next, like from_leg = 5.'
        )
    for other in ranges.as_list(acted):
        scenario = scenario.with_racer(scenario.racer(other).name, acted=True)
    if scenario.racer(name).position == "crashed":
        raise InputError(f"{name} has crashed, and so has no move")
    if "acted" in scenario.racer(name).states:
        raise InputError(f"{name} is marked as having acted, and so has no move in this leg")
    return scenario.changed(turn=name)


def _merit(study: Study, at: int, wishes: tuple[Measure, ...]) -> tuple[float, ...]:
    win, podium, crash = (study.chance(at, each).value for each in wishes)
    return win, podium, -crash, -at


def _label(choice: Choice) -> str:
    text = wording.title(choice.do) + f" against {choice.at}" * bool(choice.at)
    return text + " with an Ability" * bool(choice.spend)


def _moves(
    study: Study, choices: list[Choice], order: list[int], wishes: tuple[Measure, ...]
) -> Table:
    rows = []
    for at in order:
        choice = choices[at]
        row: dict[str, Any] = {"action": choice.do, "target": choice.at, "ability": choice.spend}
        row["move"] = _label(choice)
        for key, wish in zip(RACER_COLUMNS, wishes, strict=True):
            row |= study.chance(at, wish).columns(key)
        rows.append(row)
    columns = {"action": Column("Action"), "target": Column("Target"), "ability": Column("Ability")}
    columns |= RACER_COLUMNS
    data = pd.DataFrame(rows)
    printed = {"action": list(map(wording.title, data["action"]))}
    return Table("Moves, the best first", data, columns, keys=3, printed=printed)


def _racers(scenario: RaceScenario, study: Study, best: int) -> Table:
    rows = [
        {"name": racer.name, "position": racer.position} | racer_odds(study, best, racer.name)
        for racer in scenario.field
    ]
    columns = {"name": Column("Racer"), "position": Column("Now")}
    columns |= RACER_COLUMNS
    printed = {"position": [str(racer.position).title() for racer in scenario.field]}
    return Table(
        "Everyone's odds after the best move", pd.DataFrame(rows), columns, printed=printed
    )


def _findings(
    scenario: RaceScenario, ranked: list[Choice], chance: str, study: Study, pairs: list[Pair]
) -> Iterator[str]:
    name = scenario.turn
    yield (
        f"The best move found is {_label(ranked[0])}. After it {chance}, if {name} goes on with "
        "best play, and the others play as the file says."
    )
    for pair in pairs:
        if (verdict := study.verdict(pair)) == HIGHER:
            yield f"That is {size(study.change(pair).value)} more than after {_label(ranked[1])}."
        elif verdict == UNSURE:
            yield f"There were too few runs to tell that from {_label(ranked[1])}."
        else:
            yield f"{_label(ranked[1])} does about as well."
    racing = [each for each in scenario.racing if each.name != name]
    if waiting := [each.name for each in racing if "acted" not in each.states]:
        who = "Everyone else" if len(waiting) == len(racing) > 1 else words.listed(waiting)
        yield f"{who} will still act in this leg. Mark any who have already had their turn."
