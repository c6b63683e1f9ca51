"""The choices that shape a printed table, chart, report or handout."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypedDict, Unpack

from outplay_sim.base import files, limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.present import FORMS, PAPERS, lengths
from outplay_sim.present.theme import THEMES, Theme

MOST_DIGITS = 8
_WIDEST_TEXT, _LEAST_MARGIN = 480.0, 18.0


class Unplaced(TypedDict, total=False):
    """The `Choices` that no method takes by position."""

    digits: int | None
    title: str | None
    columns: str | Iterable[str] | None
    bare: bool
    show: str | None  # --as
    width: str | None
    theme: files.Where | None


class Choices(Unplaced, total=False):
    """The keyword arguments of whatever prints. Each is as its option on the command line."""

    paper: str | None
    font: files.Where | None


@dataclass(frozen=True)
class Look:
    """Those choices, checked. Lengths are in points."""

    digits: int | None = None
    title: str | None = None
    columns: tuple[str, ...] = ()
    bare: bool = False
    show: str | None = None
    width: float | None = None
    paper: tuple[float, float] = field(default_factory=lambda: lengths.paper(next(iter(PAPERS))))
    theme: Theme = field(default_factory=Theme)

    @classmethod
    def of(cls, **choices: Unpack[Choices]) -> "Look":
        for key in choices.keys() - Choices.__optional_keys__:
            raise InputError(words.unknown("print choice", key, Choices.__annotations__))
        digits, title, show = choices.get("digits"), choices.get("title"), choices.get("show")
        width, paper = choices.get("width"), choices.get("paper")
        if title is not None and len(title := str(title)) > limits.NAME_LENGTH:
            raise InputError(f"a title has at most {limits.NAME_LENGTH} characters")
        look = cls(
            digits=None if digits is None else limits.within("digits", digits, 0, MOST_DIGITS),
            title=title and words.printable(title),
            columns=tuple(names_in(choices.get("columns"))),
            bare=bool(choices.get("bare")),
            show=None if show is None else words.choose("way to show a chance", show, FORMS),
            width=None if width is None else lengths.width(width),
            theme=_theme(choices.get("theme"), choices.get("font")),
        )
        return look if paper is None else replace(look, paper=lengths.paper(paper))

    def text_width(self) -> float:
        """Of a page, and so of its tables and charts."""
        wide = self.paper[0]
        if self.width and self.width > wide - 2 * _LEAST_MARGIN:
            raise InputError("that width leaves the paper no margins; choose a larger --paper")
        return self.width or min(wide * 0.8, _WIDEST_TEXT)

    def titled(self, usual: str) -> str:
        return words.printable(usual) if self.title is None else self.title


def names_in(typed: str | Iterable[str] | None) -> list[str]:
    """Names, given as a list or with commas between them."""
    given = ranges.as_list("" if typed is None else typed)
    return [name.strip() for each in given for name in str(each).split(",") if name.strip()]


def _theme(typed: files.Where | None, font: files.Where | None) -> Theme:
    theme = Theme()
    if name := words.find(str(typed).lower().replace("color", "colour"), THEMES):
        theme = THEMES[name]
    elif typed is not None:
        from outplay_sim.present.theme_file import read  # which needs pydantic

        theme = read(typed)
    if font:
        theme = replace(theme, font=str(font), heading_font=None, chart_font=None)
    if wanted := list(filter(None, [theme.font, theme.heading_font, theme.chart_font])):
        from outplay_sim.present import fonts

        for each in wanted:  # now, so that a missing font costs no run
            fonts.chosen(each)
    return theme
