"""The lines of an audit, in either game: a named number with a plain verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, isnan
from typing import Any

from outplay_sim.base.model import Scenario
from outplay_sim.games.game import house_rules
from outplay_sim.games.outplay.rules import OutplayEdition
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.results.answer import MISSING, Style
from outplay_sim.results.figures import percent, rounded
from outplay_sim.results.verdict import UNSURE
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.scenario.kinds import EDITIONS

# A verdict, and whether it is a sound one.
Grade = tuple[str, bool | None]


@dataclass(frozen=True)
class Line:
    name: str  # as a goal spells it: "ram.worth"
    label: str  # as it prints: "Worth of Ram"
    value: Estimate  # if exact, all three are the same
    style: Style
    verdict: str  # a word or a few: "dead", "fair". A line with none only backs up another.
    sound: bool | None = None  # None if it only describes, or cannot yet be called
    detail: str = ""


def graded(value: Estimate, *scale: Grade | float) -> Grade:
    """The grade of a value, on a scale of grades from low to high with the limits between them."""

    def grade(end: float) -> Grade:
        passed = sum(end >= limit for limit in scale[1::2] if not isinstance(limit, tuple))
        return scale[2 * passed]  # type: ignore[return-value]

    sure = not isnan(value.value) and grade(value.low) == grade(value.high)
    return grade(value.value) if sure else (UNSURE, None)


def averaged(values: Sequence[Estimate]) -> Estimate:
    """Of figures that were measured apart."""
    mean = sum(each.value for each in values) / len(values)
    below = hypot(*(each.value - each.low for each in values)) / len(values)
    above = hypot(*(each.high - each.value for each in values)) / len(values)
    return Estimate(mean, mean - below, mean + above)


def in_words(value: Estimate, style: Style) -> str:
    """55.2%; 1.4 points; 2.85; 12."""
    if isnan(value.value):
        return MISSING
    digits, shift = {"percent": (1, 2), "points": (1, 2), "number": (2, 0)}.get(style, (0, 0))
    text = percent(value) if style == "percent" else rounded(value.value, digits, shift)
    return f"{text} points" if style == "points" else text


def name_of(source: Scenario) -> str:
    """What a heading calls a scenario or an edition."""
    game = next(game for kind, game in EDITIONS.items() if isinstance(source, kind))
    return source.title or source.origin.file or game


def rules_judged(source: RaceEdition | OutplayEdition) -> dict[str, Any]:
    """The settings that say which rules were judged."""
    settings = {"file": source.origin.file, "rules": source.rules.model_dump()}
    return settings | house_rules(source)
