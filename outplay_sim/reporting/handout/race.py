"""What a race's handout says."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from outplay_sim.analysis.races.race import race
from outplay_sim.base import words
from outplay_sim.base.model import Data
from outplay_sim.games.race import wording
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import POSITION_KEYS, POSITION_NAMES, STATS
from outplay_sim.present import cells
from outplay_sim.present.look import Look
from outplay_sim.present.result import Result
from outplay_sim.present.shape import numbered
from outplay_sim.reporting.handout.odds import quick, small_print
from outplay_sim.study.caveats import holds
from outplay_sim.study.lab import Effort, Lab

_ROLLING = (
    "Roll a d20, at or under the Aptitude plus any modifier. The Aptitude itself is a special "
    "success; any other 20 is a fumble. In a Contest, both roll."
)
_EDGES = "With an Edge, roll two dice and keep the better; with a Snag, the worse."
_START = (
    "Primary Check. A special success starts in the Runners-Up, a success in the Contenders, and "
    "a failure in the Stragglers."
)


def sheet(scenario: RaceScenario, gm: bool, effort: Effort) -> Callable[[Look], Data]:
    result = None
    if gm:
        scenario, result = _played(scenario, effort)
    field, rulebook = scenario.field, scenario.rulebook
    known = [racer for racer in field if gm or racer.side == "player"]
    laps = f"{scenario.laps} laps of " * (scenario.laps > 1)
    data = {
        "copy": "The GM's copy" if gm else "The players' copy",
        "about": f"{laps}{words.counted(len(scenario.legs), 'leg')}, "
        + words.counted(len(field), "racer"),
        "laps": scenario.laps,
        "legs": _legs(scenario),
        "track": [
            {"name": name, "holds": rulebook.limits.get(at), "racers": _at(field, key)}
            for at, (key, name) in enumerate(zip(POSITION_KEYS, POSITION_NAMES, strict=True))
        ],
        "racers": [_racer(racer, scenario, racer in known) for racer in field],
        "crashed": _at(field, "crashed"),
        "rules": _rules(scenario, known) | (_strategies(scenario) if gm else {}),
    }
    return lambda look: data | _odds(result, look)


def _played(scenario: RaceScenario, effort: Effort) -> tuple[RaceScenario, Result]:
    """The race with any `best` play found, and its odds: one search, so that the two agree."""
    lab = Lab(scenario, **effort)
    options = quick(scenario.races, "races", effort | {"seed": lab.sampler.seed})
    if not any(racer.searching for racer in scenario.field):
        return scenario, race(scenario, **options)
    # What was found suits no other rules, and its name means nothing at the table.
    result, named = race(lab.played, brief=True, **options), holds([lab.played])
    findings = [each for each in result.findings if each not in named] + holds([scenario])
    return lab.played, replace(result, findings=findings)


def _at(field: list[Racer], position: str) -> list[str]:
    return [racer.name for racer in field if racer.position == position]


def _legs(scenario: RaceScenario) -> list[Data]:
    size, hazards = len(scenario.legs), scenario.rulebook.hazards
    return [
        {
            "name": leg.name or "",
            "hazard": wording.title(leg.hazard)
            + f" {words.signed(leg.modifier)}" * bool(leg.modifier)
            if leg.hazard in hazards
            else "",
            "shortcut": leg.shortcut,
            "done": len(range(number, scenario.from_leg, size)),  # laps on which it is past
        }
        for number, leg in enumerate(scenario.course[:size], 1)
    ]


def _racer(racer: Racer, scenario: RaceScenario, known: bool) -> Data:
    """What anyone at the table can see; and if it is `known`, its sheet."""
    states = {"Advantage": "advantage", "Cursed": "cursed"}
    seen = {
        "name": racer.name,
        "gmc": racer.side == "gmc",
        "states": [(name, key in racer.states) for name, key in states.items()],
    }
    if not known:
        return seen | {"about": "", "stats": [], "ticks": []}
    left, actions = dict(racer.uses), scenario.rulebook.actions
    items = [n for n, action in actions.items() if action.racers and n not in left]
    about = [racer.machine, *map(wording.title, items)]
    for name, stats in (("Edge", racer.edge), ("Snag", racer.snag)):
        about += [f"{name} on {words.listed(s.title() for s in STATS if s in stats)}"] * bool(stats)
    ticks = {"Abilities": racer.abilities} | {wording.title(n): uses for n, uses in left.items()}
    return seen | {
        "about": " · ".join(filter(None, about)),
        "stats": [(stat.title(), getattr(racer, stat)) for stat in STATS],
        "ticks": [(name, count) for name, count in ticks.items() if count > 0],
    }


def _rules(scenario: RaceScenario, known: list[Racer]) -> dict[str, list[tuple[str, str]]]:
    """Just what can come up on this course. An item of a GMC's is part of its stats."""
    rulebook, legs = scenario.rulebook, scenario.course
    said = wording.rules_in_words(rulebook)
    hazards = [name for name in rulebook.hazards if any(leg.hazard == name for leg in legs)]
    has = {"hazard": bool(hazards), "shortcut": any(leg.shortcut for leg in legs)}
    actions = []
    for name, action in rulebook.actions.items():
        owners = [racer.name for racer in known if racer.has(name)]
        if action.racers:
            action = action.model_copy(update={"racers": tuple(owners)})
        usable = (
            action.racers != () and action.uses != 0 and all(has.get(n, True) for n in action.needs)
        )
        if usable and (action.aptitude or any(dict(action.on_win).values())):
            actions.append((wording.title(name), wording.action_in_words(action, rulebook.rules)))

    def rules(*keys: str) -> str:
        return " ".join(said["rules", key][1] for key in keys)

    bonuses = rules("ability_bonus", "advantage_bonus", "curse_penalty")
    edged = any(racer.edge or racer.snag for racer in known)
    edged |= bool({"edge", "snag"} & set(dict(rulebook.rules).values()))
    placed = all(racer.position for racer in scenario.field)
    running = [
        ("Rolls", f"{_ROLLING} {rules('contest')}"),
        ("Modifiers", bonuses + f" {_EDGES}" * edged),
        *[("The Start", _START)] * (not placed),
        ("Each leg", f"{rules('turn_order', 'initiative')} Then all roll for any Hazard."),
        ("Spin-Outs", f"A Straggler crashes. {rules('spin_to', 'spin_out', 'ram')}"),
        ("The Finish", f"Places go by position. {rules('finish')}"),
    ]
    groups = {
        "On your turn, take one action": actions,
        "Hazards": [said["hazards", n] for n in hazards],
    }
    return {name: each for name, each in (groups | {"Running the race": running}).items() if each}


def _strategies(scenario: RaceScenario) -> dict[str, list[tuple[str, str]]]:
    """One card for all the GMCs who play alike."""
    alike = defaultdict(list)
    for racer in scenario.field:
        if racer.side == "gmc":
            strategy = scenario.trimmed(racer.strategy, racer)
            lines = strategy.changed(target=racer.target).card(abilities=racer.abilities > 0)
            turn = strategy.changed(target="random").card(abilities=False)
            steps = [str(number) for number, _ in enumerate(turn, 1)]
            alike[tuple(zip_longest(steps, lines, fillvalue=""))].append(racer.name)
    cards = {}
    for card, names in alike.items():
        whose = "the GMCs" if len(alike) == 1 and len(names) > 1 else words.listed(names)
        cards[f"Playing {whose}: take the first step that you can"] = list(card)
    return cards


def _odds(result: Result | None, look: Look) -> Data:
    if result is None:
        return {"odds": [], "findings": [], "settings": ""}
    table = numbered(result.table("racers"), look)
    columns = ("win", "podium", "crash")
    texts = [[(name.title(), text) for text in cells.texts(table, name)] for name in columns]
    return {
        "odds": list(zip(*texts, strict=True)),
        "findings": result.findings,
        "settings": small_print(result, [table]),
    }
