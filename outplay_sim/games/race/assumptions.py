"""How a race is played, in words; and the same race played in other ways."""

from collections import Counter
from collections.abc import Collection

from outplay_sim.base import words
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.strategies import BEST, SENSIBLE, surely_built_in
from outplay_sim.games.race.terms import Side

CARELESS = "climber"
SENSIBLY = "sensibly"
_WAYS = {SENSIBLE: SENSIBLY, BEST: "the best way that was found", "cautious": "cautiously"}
_TARGETING = {
    "random": "targets are picked by lot",
    "weakest": "everyone targets the weakest",
    "strongest": "everyone targets the strongest",
    "rivals": "everyone targets the other side",
}
_CONTESTS = {
    "ladder": "if a failed Check can win a Contest",
    "highest-success": "if only a success can win a Contest",
}
_MOST_NAMED = 2


def assumes(scenario: RaceScenario) -> str:
    """A clause on the strategies, the targeting and the rules."""
    field = scenario.field
    ways = {racer.name: plays(scenario, racer) for racer in field}
    usual = Counter(ways.values()).most_common(1)[0][0]
    others = [f"{name} plays {way}" for name, way in ways.items() if way != usual]
    clauses = [*others, f"everyone {'else ' * bool(others)}plays {usual}"]
    if 0 < len(others) == len(field) - 1 <= _MOST_NAMED:
        clauses = [f"{name} plays {way}" for name, way in ways.items()]
    elif len(others) > _MOST_NAMED:
        clauses = ["each racer plays its own strategy"]
    if targets := {racer.target for racer in field if not racer.searching}:
        mixed = "targets are picked as the file says"
        clauses.append(mixed if len(targets) > 1 else _TARGETING[targets.pop()])
    rules = "the listed house rules" if scenario.differences() else "the usual rulings"
    return words.listed([*clauses, f"{rules} apply"])


def plays(scenario: RaceScenario, racer: Racer) -> str:
    """What follows "plays": sensibly; as a brawler."""
    name = racer.strategy_name
    if racer.strategy is scenario.strategies.get(name):
        return f'the strategy "{name}"'
    return _WAYS.get(name, f"as a {name}")


def near(scenario: RaceScenario) -> dict[str, RaceScenario]:
    """The race as another table might play it. None of these takes a search."""
    field = scenario.field
    sensible = all(plays(scenario, racer) == SENSIBLY for racer in field)
    way, how = (CARELESS, "carelessly") if sensible else (SENSIBLE, SENSIBLY)
    found = {f"if everyone plays {how}": supposing(scenario, way)}
    if any(racer.searching for racer in field):
        return found
    if len(field) > 2:
        target = "random" if all(racer.target == "weakest" for racer in field) else "weakest"
        racers = [entry.changed(target=target) for entry in scenario.racers]
        found[f"if {_TARGETING[target]}"] = scenario.changed(racers=racers)
    if len(field) > 1:
        contest = next(each for each in _CONTESTS if each != scenario.rules.contest)
        found[_CONTESTS[contest]] = scenario.changed(rules=scenario.rules.changed(contest=contest))
    return found


def supposing(
    scenario: RaceScenario,
    strategy: str,
    target: str | None = None,
    sides: Collection[Side] = ("player", "gmc"),
) -> RaceScenario:
    """A copy in which these sides play a built-in strategy, though the file has its name too."""
    name = surely_built_in(strategy)
    racers = [
        entry.changed(strategy=name, target=target) if entry.team in sides else entry
        for entry in scenario.racers
    ]
    return scenario.changed(racers=racers)
