"""The house style. Whatever colour tells apart, lightness, dashes or markers tell apart too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.font_manager import fontManager
from matplotlib.typing import ColorType

from outplay_sim.present.fonts import Family

WIDTH = 345.0  # points: an A5 page's text, and still legible when shrunk to a column
TEXT, SMALL, TITLE = 8.5, 7.0, 10.0
LINE = 1.25 * TEXT
INK, MUTED, RULE, BAND = "#1a1a1a", "#555555", "#dddddd", "#f2f2f2"

# For ordered values, light to dark; and for changes, loss to gain.
SHADES = LinearSegmentedColormap.from_list("shades", ["#f4f8fb", "#a9cbe6", "#3f86bd", "#0b2f55"])
CHANGES = LinearSegmentedColormap.from_list("changes", ["#d98a1f", "#ffffff", "#1f5f99"])

_FILLS = ("#3f86bd", "#f3c577", "#b9b9b9", "#8fd0b9", "#cc79a7")
_HATCHES = ("", "", "////", "....", "xxxx", "\\\\\\\\")
# Okabe and Ito's colours, less the yellow. Three lengths that share no factor give 140 looks.
_STROKES = ("#0072b2", "#d55e00", "#009e73", "#1a1a1a", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
_MARKERS = "os^Dv"

_SETTINGS = {
    "font.size": TEXT,
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelcolor": INK,
    "hatch.color": "white",
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "svg.hashsalt": "outplay-sim",  # or each SVG's ids would be random
}
_LOCK = threading.RLock()  # matplotlib has one set of settings for all threads


@contextmanager
def house(families: list[Family]) -> Iterator[None]:
    """matplotlib's settings are ours within this block, and the user's again after it."""
    # Only TrueType outlines can be embedded as Type 42, the kind that printers ask for.
    truetype = all(family.files[0].suffix.lower() == ".ttf" for family in families)
    with _LOCK:
        fonts = {
            "font.family": [_registered(family) for family in families],
            "pdf.fonttype": 42 if truetype else 3,
        }
        with matplotlib.style.context(["default", _SETTINGS | fonts]):
            yield


def fill(index: int) -> dict[str, Any]:
    return {"facecolor": _FILLS[index % len(_FILLS)], "hatch": _HATCHES[index % len(_HATCHES)]}


def stroke(index: int) -> dict[str, Any]:
    looks = {"color": _STROKES, "linestyle": _DASHES, "marker": _MARKERS}
    return {key: choices[index % len(choices)] for key, choices in looks.items()}


def ink_on(colour: ColorType) -> str:
    red, green, blue = to_rgb(colour)
    return "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.5 else INK


def _registered(family: Family) -> str:
    """matplotlib's name for the family, once it knows the files."""
    known = {font.fname for font in fontManager.ttflist}
    for file in map(str, family.files):
        if file not in known:
            fontManager.addfont(file)
    return next(font.name for font in fontManager.ttflist if font.fname == str(family.files[0]))
