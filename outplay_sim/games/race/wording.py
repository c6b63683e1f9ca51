"""The rules of a race, in the game's words."""

from outplay_sim.base import words
from outplay_sim.games.race.actions import EFFECTS, NEEDS, Action, Effects
from outplay_sim.games.race.course import NO_HAZARD, Hazard
from outplay_sim.games.race.rulebook import Rulebook
from outplay_sim.games.race.rules import MEANINGS, RaceRules
from outplay_sim.games.race.terms import POSITION_NAMES, positions, titled

_TITLES = {
    "press-advantage": "Press your Advantage",
    "mind-the-road": "Mind the Road",
    "ram-ahead": "Ram ahead",
    "ram-beside": "Ram beside",
    "ram-behind": "Ram behind",
    NO_HAZARD: "No Hazard",
}


def title(name: str) -> str:
    """What the game calls an action, a move or a Hazard."""
    return _TITLES.get(name) or titled(name)


def size(amount: int | str) -> str:
    """+2, an Edge, a Snag, nothing."""
    if isinstance(amount, str):
        return {"edge": "an Edge", "snag": "a Snag"}[amount]
    return words.signed(amount) if amount else "nothing"


def in_positions(keys: tuple[str, ...] | None) -> str:
    """the Lead or Runners-Up"""
    return "the " + words.listed((POSITION_NAMES[at] for at in reversed(positions(keys))), "or")


def rules_in_words(rulebook: Rulebook) -> dict[tuple[str, str], tuple[str, str]]:
    """Each rule's name and its text, by its table and key."""
    rules = rulebook.rules
    found = {
        ("rules", key): (str(RaceRules.model_fields[key].title), f"{text}.")
        for key, text in _numbers_and_rulings(rules).items()
    }
    for name, action in rulebook.actions.items():
        found["actions", name] = title(name), action_in_words(action, rules)
    for name, hazard in rulebook.hazards.items():
        found["hazards", name] = title(name), hazard_in_words(hazard)
    for name, machine in rulebook.machines.items():
        taken = f"Primary {machine.primary.title()}, Secondary {machine.secondary.title()}."
        found["machines", name] = name, taken
    for name, stock in rulebook.stock.items():
        numbers = (f"{key.title()} {value}" for key, value in stock if value)
        found["stock", name] = name, f"{', '.join(numbers)}."
    return found


def _numbers_and_rulings(rules: RaceRules) -> dict[str, str]:
    curse = rules.curse_penalty if rules.curse_penalty == "snag" else -rules.curse_penalty
    return {
        "runners_up": f"The Runners-Up hold {rules.runners_up}",
        "ability_bonus": f"An Ability gives {size(rules.ability_bonus)} on one roll",
        "advantage_bonus": f"An advantage gives {size(rules.advantage_bonus)} on the next defence",
        "mind_bonus": f"Minding the Road gives {size(rules.mind_bonus)} at the Hazard",
        "shortcut_bonus": f"A Shortcut gives {size(rules.shortcut_bonus)} on its Pass",
        "curse_penalty": f"A curse gives {size(curse)} on the next roll",
    } | {key: meanings[getattr(rules, key)] for key, meanings in MEANINGS.items()}


def hazard_in_words(hazard: Hazard) -> str:
    roll = f"{str(hazard.aptitude).title()} Check{_at(hazard.modifier)}"
    return f"{roll}. A racer who fails {EFFECTS[str(hazard.on_fail)]}."


def action_in_words(action: Action, rules: RaceRules) -> str:
    if action.uses == 0 or action.racers == ():
        return "Not allowed."
    when = [f"for {words.listed(action.racers)}"] if action.racers else []
    when += [f"from {in_positions(action.position)}"] * bool(action.position)
    when += [f"if {words.listed(NEEDS[need] for need in action.needs)}"] * bool(action.needs)
    if action.uses:
        when.append({1: "once", 2: "twice"}.get(action.uses, f"{action.uses} times") + " a race")
    won, lost = (_effects(action, each, rules) for each in (action.on_win, action.on_loss))
    if action.aptitude:
        roll = f"{action.aptitude.title()} {'Contest' if action.against else 'Check'}"
        roll += _at(action.modifier)
        roll += f" with a racer {words.listed(action.against, 'or')}" * bool(action.against)
        good, bad = ("a win", "a loss") if action.against else ("a success", "a failure")
        parts = [roll, won and f"on {good}, {won}", lost and f"on {bad}, {lost}"]
    else:
        parts = [won or "nothing happens"]
    return " ".join(f"{words.capital(part)}." for part in (", ".join(when), *parts) if part)


def _at(modifier: int) -> str:
    return f" at {words.signed(modifier)}" * bool(modifier)


def _effects(action: Action, effects: Effects, rules: RaceRules) -> str:
    sure = {"room-ahead", "full-ahead"} & set(action.needs)
    free_pass = f"makes a Pass at once, with {size(rules.shortcut_bonus)} added"
    texts = EFFECTS | {
        "forward": EFFECTS["forward"] + " if there is room" * (not sure),
        "mind": f"gets {size(rules.mind_bonus)} at this leg's Hazard",
        "shortcut": free_pass + ", or moves up if there is room" * (not sure),
    }
    each = {"the racer": effects.self, "the target": effects.target}
    return words.listed(f"{who} {texts[effect]}" for who, effect in each.items() if effect)
