"""The settings behind a result, in the game's words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from outplay_sim.base import words

_COUNTS = ("races", "runs", "rolls")
# These are long enough for a line of their own.
_CHOICES = {"gm": "The GM's choices", "rules": "Rulings", "targeting": "Targeting"}
_OWN = ("scenario", "file", "house_rules", *_CHOICES)


def describe(settings: Mapping[str, Any]) -> str:
    """The run on one line, any house rules on the next, and the rulings on another."""
    given = _given(settings)
    # A comparison's other scenarios have keys like file_b.
    ends = dict.fromkeys(key[-2:] for key in given if key[:-2] in _OWN and key[-2] == "_")
    read = list(filter(None, (_read(given, end) for end in ("", *ends))))
    own = {key + end for key in _OWN for end in ("", *ends)}
    run = [f"scenario{'s' * (len(read) > 1)}: {words.listed(read)}"] if read else []
    run += [_setting(key, value) for key, value in given.items() if key not in own]
    first, house = "; ".join(run), given.get("house_rules")
    choices = (
        f"{name} – {_choices(key, given[key])}." for key, name in _CHOICES.items() if key in given
    )
    lines = [
        first and f"{words.capital(first)}.",
        house and f"House rules: {' '.join(house)}",
        " ".join(choices),
    ]
    return "\n".join(words.printable(line) for line in lines if line)


def _read(given: Mapping[str, Any], end: str) -> str:
    """A scenario's title, and the file that it was read from."""
    title, file = (_spelled("", given.get(key + end, "")) for key in ("scenario", "file"))
    return f"{title} ({file})" if title and file else title or file


def _given(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value not in (None, "", [], (), {})}


def _setting(key: str, value: Any) -> str:
    if key in _COUNTS and isinstance(value, int):
        return words.counted(value, key.removesuffix("s"))
    colon = "" if type(value) in (int, float) else ":"
    return f"{key.replace('_', ' ')}{colon} {_spelled(key, value)}"


def _spelled(key: str, value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() if key != "seed":  # which is spelt as it is typed
            return f"{value:,}"
        case float():
            return f"{value * 100:g}%" if key in ("precision", "target") else f"{value:g}"
        case Mapping():
            return ", ".join(_setting(str(name), item) for name, item in _given(value).items())
        case list() | tuple():
            return ", ".join(_spelled(key, item) for item in value)
    return str(value)


def _choices(key: str, value: Any) -> str:
    if not isinstance(value, Mapping):
        return _spelled(key, value)
    if key == "targeting":
        return _targeting(value)
    titles, given = _titles(key, value), _given(value)
    said = ((titles[name], _spelled(name, given[name])) for name in given if name in titles)
    return "; ".join(f"{title}: {text.replace('-', ' ')}" for title, text in said)


def _titles(key: str, values: Mapping[str, Any]) -> dict[str, str]:
    """Of the rules, just the rulings: a number that is not the book's is among the house rules."""
    # Imported here, so that an answer about one game does not load the other.
    from outplay_sim.games.outplay.rules import OutplayRules

    model: Any = OutplayRules
    if key == "gm":
        from outplay_sim.games.outplay.mission.scenario import MissionScenario

        model = MissionScenario.model_fields[key].annotation
    elif not values.keys() <= model.model_fields.keys():
        from outplay_sim.games.race.rules import RaceRules

        model = RaceRules
    names = model.choices() if key == "rules" else model.model_fields
    return {n: model.model_fields[n].title or n.replace("_", " ").capitalize() for n in names}


def _targeting(targets: Mapping[str, Any]) -> str:
    """The commonest target, then who does otherwise."""
    named = {name: _spelled("", target) for name, target in targets.items()}
    usual, *others = (target for target, _ in Counter(named.values()).most_common())
    exceptions = [
        f"{other} for {words.listed(name for name in named if named[name] == other)}"
        for other in others
    ]
    return f"{usual}, but {'; '.join(exceptions)}" if exceptions else usual
