"""The fixed words of a race: positions, sides and Aptitudes."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from outplay_sim.base import limits, words
from outplay_sim.base.model import one_of, whole

PositionName = Literal["stragglers", "contenders", "runners-up", "lead"]
Position = Annotated[PositionName, one_of("position", PositionName)]
POSITION_KEYS: tuple[PositionName, ...] = get_args(PositionName)
POSITION_NAMES = tuple(key.title() for key in POSITION_KEYS)
STRAGGLERS, CONTENDERS, RUNNERS_UP, LEAD = POSITIONS = tuple(range(4))

Side = Literal["player", "gmc"]
SIDES: dict[Side, str] = {"player": "Players", "gmc": "GMCs"}

Stat = Literal["primary", "secondary", "insight"]
STATS: tuple[Stat, ...] = get_args(Stat)
RolledStat = Annotated[Stat, one_of("Aptitude", Stat)]
LOWEST_APTITUDE, HIGHEST_APTITUDE = 1, 20
# Each number that a racer has, and the highest that it may be.
NUMBERS: dict[str, int] = {**dict.fromkeys(STATS, HIGHEST_APTITUDE), "abilities": limits.ABILITIES}
Aptitude = Annotated[int, whole(LOWEST_APTITUDE, HIGHEST_APTITUDE)]


def positions(keys: Iterable[str] | None) -> tuple[int, ...]:
    """The named positions, back to front. No list at all means every one."""
    return tuple(at for at in POSITIONS if keys is None or POSITION_KEYS[at] in keys)


def as_the_book_spells(names: Iterable[str]) -> AfterValidator:
    """For a name that is the book's or the edition's. The scenario checks that it is either."""
    known = list(names)
    return AfterValidator(lambda typed: words.find(typed, known) or typed)


def titled(name: str) -> str:
    """oil-slick is the Oil Slick. A name with capitals of its own stays as it was typed."""
    parts = name.replace("_", " ").replace("-", " ").split()
    return " ".join(map(str.capitalize, parts)) if name.islower() else name
