"""A theme as a user writes it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from outplay_sim.base import files, words
from outplay_sim.base.errors import InputError, ScenarioError
from outplay_sim.base.model import Many, Model, Name, how_many
from outplay_sim.present.theme import FONT_ENDINGS, THEMES, Theme
from outplay_sim.scenario import finding, syntax
from outplay_sim.scenario.mistakes import with_lines


def _colour(typed: object) -> str:
    from matplotlib.colors import CSS4_COLORS

    text = words.folded(str(typed))
    digits = str(CSS4_COLORS.get(text, text)).lower().removeprefix("#")
    if not isinstance(typed, str) or len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        raise InputError(f'must be a colour, like "#8b1a1a" or "navy", not {words.shown(typed)}')
    return "#" + "".join(digit * (6 // len(digits)) for digit in digits)


Colour = Annotated[str, BeforeValidator(_colour)]


class _Written(Model):
    font: Name | None = None
    heading_font: Name | None = None
    chart_font: Name | None = None
    ink: Colour | None = None
    accent: Colour | None = None
    colours: Annotated[Many[Colour], how_many("colours", 1, 20)] = ()


def read(path: files.Where) -> Theme:
    """A font's file is looked for beside the theme. With no colours, charts take the accent."""
    if not Path(path).expanduser().is_file():
        raise InputError(f"{words.unknown('theme', str(path), THEMES)} Or give a theme's file.")
    path = Path(path).expanduser()
    text, name = finding.read(path)
    data = syntax.parse(text, name)
    try:
        written = _Written.checked(data, name)
    except ScenarioError as error:
        raise ScenarioError(name, with_lines(error.mistakes, text)) from None
    given = written.model_dump(exclude_defaults=True)
    for key, value in given.items():
        if key.endswith("font") and value.lower().endswith(FONT_ENDINGS):
            given[key] = str(path.parent / Path(value).expanduser())
    if "accent" in given:
        given.setdefault("colours", (given["accent"], *Theme().colours[1:]))
    return replace(Theme(), **given)
