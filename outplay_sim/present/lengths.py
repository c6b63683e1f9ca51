"""Widths and paper sizes as people type them, in points."""

import re

from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.present import PAPERS

INCH = 72.0
DPI, _MOST_PIXELS = 300, 50_000_000  # of a PNG
_UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "cm": INCH / 2.54}
_UNITS |= {"mm": INCH / 25.4, "pt": 1.0, "pc": 12.0}
_LENGTH = rf"\s*(\d{{0,6}}[.,]?\d{{1,6}})\s*({'|'.join(_UNITS)})?\s*"
_WIDTHS, _SIDES = (1.5, 48), (3.5, 48)  # inches


def width(typed: object) -> float:
    found = re.fullmatch(_LENGTH, str(typed).lower())
    if not found or not found[2]:
        raise InputError(f"width needs a unit, like 4.5in or 110mm, not {words.shown(typed)}")
    return _within("width", found[1], found[2], _WIDTHS)


def paper(typed: object) -> tuple[float, float]:
    """With no unit, sides under 50 are inches, and longer ones millimetres."""
    size = PAPERS.get(words.find(str(typed), PAPERS) or "", str(typed))
    if not (found := re.fullmatch(f"{_LENGTH}[x×]{_LENGTH}", size.lower())):
        raise InputError(f"{words.unknown('paper', typed, PAPERS)} Or give a size, like 7x10in.")
    wide, wide_unit, tall, tall_unit = found.groups()
    unit = tall_unit or wide_unit or ("in" if _number(tall) < 50 else "mm")
    what = "each side of the paper"
    return _within(what, wide, wide_unit or unit, _SIDES), _within(what, tall, unit, _SIDES)


def check_png(wide: float, tall: float) -> None:
    if wide * tall * (DPI / INCH) ** 2 > _MOST_PIXELS:
        raise InputError("that is too large for a PNG; save it as PDF or SVG")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _within(what: str, number: str, unit: str, inches: tuple[float, float]) -> float:
    points, (low, high) = _number(number) * _UNITS[unit], inches
    if not low * INCH <= points <= high * INCH:
        allowed = f"{low}in to {high}in ({low * 25.4:.0f}mm to {high * 25.4:,.0f}mm)"
        raise InputError(f"{what} must be from {allowed}, not {number}{unit}")
    return points
