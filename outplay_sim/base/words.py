"""Matching words as people type them, and putting words into sentences."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from outplay_sim.base.errors import InputError

_OTHER_SPELLINGS = {
    "defense": "defence",
    "dexterousdrifter": "dextrousdrifter",
    "novice": "noviceracer",
    "careful": "carefulracer",
    "expert": "expertracer",
    "champion": "localchampion",
    "pc": "player",
    "players": "player",
    "npc": "gmc",
    "gmcs": "gmc",
    "leader": "lead",
    "runnerup": "runnersup",
    "contender": "contenders",
    "straggler": "stragglers",
    "pressyouradvantage": "pressadvantage",
}
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def folded(word: str) -> str:
    """`word` without what never matters: letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", word).casefold())


def find(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` spells, if any."""
    return _find(typed, tuple(known))


@lru_cache(maxsize=1024)  # each variant of a scenario asks the same again
def _find(typed: str, known: tuple[str, ...]) -> str | None:
    spellings = {folded(word): word for word in known}
    key = folded(typed)
    return spellings.get(key) or spellings.get(_OTHER_SPELLINGS.get(key, key))


def same(one: str, other: str) -> bool:
    """Whether these are spellings of one word."""
    one, other = folded(one), folded(other)
    return _OTHER_SPELLINGS.get(one, one) == _OTHER_SPELLINGS.get(other, other)


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` probably misspells, if any."""
    spellings = {folded(word): word for word in known}
    key = folded(typed)[:100]
    close = get_close_matches(key, spellings, n=1, cutoff=0.7) or [
        word
        for word in spellings
        if sorted(word) == sorted(key) or (len(key) > 2 and word.startswith(key))
    ]
    return spellings[close[0]] if close else None


def unknown(what: str, typed: object, known: Iterable[str]) -> str:
    """Says that `typed` is not a known `what`, with the nearest match and all the choices."""
    known = list(dict.fromkeys(known))
    guess = nearest(str(typed), known)
    hint = f" Did you mean {shown(guess)}?" if guess else ""
    choices = f" Choose from: {', '.join(known)}." if known else " There are none."
    return f"unknown {what} {shown(typed)}.{hint}{choices}"


def choose(what: str, typed: object, known: Iterable[str]) -> str:
    """The known word that `typed` spells, or an error."""
    known = list(known)
    if isinstance(typed, str) and (word := find(typed, known)):
        return word
    raise InputError(unknown(what, typed, known))


def printable(text: str) -> str:
    """`text` with the characters that could steer a terminal written as escapes."""
    return _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shown(value: object) -> str:
    """A user's value as a message quotes it."""
    match value:
        case bool():
            return str(value).lower()
        case dict():
            return "a table"
        case list() | tuple():
            return "a list"
        case int() if value.bit_length() > 100:
            return "a number that large"
    text = printable(str(value))
    text = text if len(text) <= 60 else f"{text[:57]}..."
    return f'"{text}"' if isinstance(value, str) else text


def argument(text: str) -> str:
    """`text` as it is typed in a command. Double quotes work in every shell."""
    return text if re.fullmatch(r"[\w./\\:-]+", text) else f'"{text}"'


def listed(items: Iterable[object], last: str = "and") -> str:
    """Ada, Bram and Cleo."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def from_to(low: str, high: str) -> str:
    """3% to 5%; or just 3%, if the ends print alike."""
    return low if low == high else f"{low} to {high}"


def sentence(text: str) -> str:
    """Capitalises a leading "the", and leaves a name as it was typed."""
    return f"The {text[4:]}" if text.startswith("the ") else text


def counted(number: int, noun: str, plural: str = "") -> str:
    """1 leg, 2 legs."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
