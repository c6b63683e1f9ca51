"""Paths and their values in the game's words: "Queen's Wounds", for `scenes.6.enemies.1.wounds`."""

from collections.abc import Mapping

from outplay_sim.base import words
from outplay_sim.base.errors import Location
from outplay_sim.base.model import Model, Scenario
from outplay_sim.scenario.paths import follow, holder_at, resolve, whose

# Keys that have no title of their own, and are not plain words.
_TERMS = {"cn": "CN", "count": "number", "on_fail": "result of failing"} | {
    word.lower(): word
    for word in (
        *("Might", "Deftness", "Grit", "Insight", "Aura", "Primary", "Secondary", "Abilities"),
        *("Aptitude", "Calling", "Hazard", "Shortcut", "Wounds", "Gear"),
    )
}


def path_in_words(scenario: Scenario, path: str) -> str:
    place = resolve(scenario, path)
    location = place.locations[0]
    owner, depth = _owner(scenario, location)
    if depth == 2 and location[0] in scenario.tables:
        sides = [name for name, at in scenario.groups().items() if len(at) > 1]
        entries = [each[:2] for each in place.locations]
        side = next((name for name in sides if list(scenario.groups()[name]) == entries), None)
        owner = f"the {side}" if side else whose(scenario, path) or owner
    steps = [
        f"#{step + 1}" if isinstance(step, int) else _key_in_words(scenario, location[: at + 1])
        for at, step in enumerate(location)
        if at >= depth and (step not in ("rules", "gm", "aptitudes") or at == len(location) - 1)
    ]
    what = " ".join(steps)
    if not (owner and what):
        return owner or what
    return (
        f"{owner}' {what}" if owner.startswith("the ") and owner[-1] == "s" else f"{owner}'s {what}"
    )


def value_in_words(value: object) -> str:
    """A value as a table prints it: "hard driving", "yes", "−1"."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return words.listed(map(value_in_words, value)) or "none"
    if isinstance(value, str):
        return words.printable(value.replace("-", " ") if value.islower() else value)
    return str(value).replace("-", "−")


def _owner(scenario: Scenario, location: Location) -> tuple[str, int]:
    """The innermost thing with a name on the way to a location, and how many steps lead to it."""
    for depth in range(len(location), 2, -1):
        node = follow(scenario, location[:depth])
        if isinstance(node, Model) and (name := getattr(node, "name", None)):
            return name, depth
    table, name = (*location, None)[:2]
    if isinstance(name, int) and table in scenario.tables:
        return f"{scenario.tables[str(table)]} {name + 1}", 2
    if isinstance(name, str) and isinstance(follow(scenario, location[:1]), Mapping):
        return name.replace("-", " ").title() if name.islower() else name, 2
    return "", 0


def _key_in_words(scenario: Scenario, location: Location) -> str:
    key = str(location[-1])
    about = getattr(holder_at(scenario, location[:-1]), "model_fields", {}).get(key)
    return (about and about.title) or _TERMS.get(key, key.replace("_", " "))
