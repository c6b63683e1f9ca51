"""Keys and values as a form labels them, where the models give no title."""

import re

from outplay_sim.base.words import capital
from outplay_sim.games.race.wording import title

_TERMS = {"cn": "CN", "gm": "The GM's choices", "gmc": "GMC", "legs": "Course"}
_TERMS |= {"runners-up": "Runners-Up", "spin-out": "Spin-Out"}
_NOUNS = {"party": "character", "stock": "stock racer", "hazards": "Hazard", "spend_on": "roll"}


def key_label(key: str) -> str:
    return _TERMS.get(key) or capital(key.replace("_", " "))


def value_label(value: str) -> str:
    """A name with capitals of its own is left as it is."""
    return _TERMS.get(value) or title(value) if value.islower() else value


def blank_label(help: str) -> str:
    """For the choice of leaving a key out: what then holds, if its help says so in a word."""
    said = re.match(r"By default, (\w+)\.", help)
    return f"({said[1]})" if said else "–"


def noun(key: str) -> str:
    """What one entry of a list is called."""
    return _NOUNS.get(key) or key.replace("ies", "y").removesuffix("s")
