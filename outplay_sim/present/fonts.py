"""Fonts for charts and PDFs. The bundled ones come first, so output is the same on every machine;
an installed one is used only on request, or for characters that they lack."""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.ttLib import TTCollection, TTFont

from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.present.theme import FONT_ENDINGS

SERIF = "Libertinus Serif"  # built into typst, for text and tables
REGULAR, BOLD = 400, 700
logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on every oddity of a font


class Face(NamedTuple):
    file: Path
    number: int = 0  # within a collection

    def opened(self) -> Any:
        return TTFont(self.file, fontNumber=self.number, lazy=True, recalcTimestamp=False)


@dataclass(frozen=True)
class Family:
    name: str
    regular: Face
    bold: Face

    @property
    def characters(self) -> frozenset[str]:
        return _characters(self.regular)


# Shipped with matplotlib, which is slow to import. It is for charts, and what the serif lacks.
_BUNDLED = Path(str(getattr(find_spec("matplotlib"), "origin", ""))).parent / "mpl-data/fonts/ttf"
SANS = Family(
    "DejaVu Sans", Face(_BUNDLED / "DejaVuSans.ttf"), Face(_BUNDLED / "DejaVuSans-Bold.ttf")
)


def chosen(font: str) -> Family:
    """The font that the user asked for by name or file. Of a collection's, it is the first."""
    path = Path(font).expanduser()
    if path.suffix.lower() in FONT_ENDINGS:
        if (found := _families([path])) and found[0].characters:
            return _with_bold(found[0])
        problem = "is not a font that can be printed" if path.is_file() else "no such file"
        raise InputError(f"font {words.printable(font)}: {problem}")
    installed = {family.name: family for family in _installed()} | {SANS.name: SANS}
    if name := words.find(font, installed):
        return installed[name]
    guess = words.nearest(font, installed)
    hint = f" Did you mean {words.shown(guess)}?" if guess else ""
    raise InputError(
        f"no font named {words.shown(font)} is installed.{hint} "
        f"Give an installed font's name, or a {words.listed(FONT_ENDINGS, 'or')} file."
    )


def covering(text: str, font: str | None = None, *, strict: bool = True) -> list[Family]:
    """Fonts, in order of preference, that between them have every character of `text`."""
    families = [chosen(font), SANS] if font else [SANS]
    # Spaces, joiners and variation selectors need no shape.
    missing = {c for c in set(text) if unicodedata.category(c)[0] != "Z" and not _is_control(c)}
    for family in families:
        missing -= family.characters
    for family in _installed() if missing else ():
        if missing & family.characters:
            families.append(family)
            missing -= family.characters
        if not missing:
            break
    if missing and strict:
        raise InputError(_unprintable([c for c in dict.fromkeys(text) if c in missing]))
    return families


def _is_control(character: str) -> bool:
    selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return selector or unicodedata.category(character) in ("Cc", "Cf")


def _unprintable(characters: list[str]) -> str:
    named = [f'"{c}" (U+{ord(c):04X})' for c in characters[:5]]
    if len(characters) > len(named):
        named.append(words.counted(len(characters) - len(named), "other character"))
    return (
        f"no font on this computer has {words.listed(named, 'or')}. "
        "Install one that does, or give its file with --font (in Python, font=)."
    )


@cache
def _characters(face: Face) -> frozenset[str]:
    """Nothing, for a font that is damaged or holds only bitmaps."""
    try:
        with face.opened() as font:
            outlined = any(table in font for table in ("glyf", "CFF ", "CFF2"))
            return frozenset(map(chr, font.getBestCmap() if outlined else ()))
    except Exception:  # fontTools has no one error for a damaged file
        return frozenset()


@cache
def _installed() -> list[Family]:
    from matplotlib.font_manager import findSystemFonts

    found = _families(sorted(map(Path, findSystemFonts())))
    # A last-resort font has a box for every character.
    usable = (family for family in found if "lastresort" not in words.folded(family.name))
    return sorted(usable, key=lambda family: family.name)


def _with_bold(family: Family) -> Family:
    """A file such as Lora-Regular.ttf has its bold beside it."""
    file = family.regular.file
    beside = [each for each in file.parent.iterdir() if each.name[:3] == file.name[:3]]
    kin = _families(each for each in sorted(beside) if each.suffix == file.suffix)
    bold = next((each.bold for each in kin if each.name == family.name), family.bold)
    return Family(family.name, family.regular, bold)


class _Style(NamedTuple):
    family: str
    slants: bool
    odd_width: bool
    weight: int

    def distance(self, weight: int) -> tuple[bool, bool, int]:
        """From the plain upright face of that weight."""
        return self.slants, self.odd_width, abs(self.weight - weight)


def _families(files: Iterable[Path]) -> list[Family]:
    faces: dict[str, dict[Face, _Style]] = defaultdict(dict)
    for file in files:
        for face, style in _styles(file).items():
            faces[style.family][face] = style

    def nearest(among: dict[Face, _Style], weight: int) -> Face:
        return min(among, key=lambda face: among[face].distance(weight))

    return [Family(name, nearest(f, REGULAR), nearest(f, BOLD)) for name, f in faces.items()]


def _styles(file: Path) -> dict[Face, _Style]:
    try:
        with file.open("rb") as opened:
            several = opened.read(4) == b"ttcf"
            opened.seek(0)
            fonts = (
                TTCollection(opened, lazy=True).fonts if several else [TTFont(opened, lazy=True)]
            )
            return {Face(file, number): _style(font) for number, font in enumerate(fonts)}
    except Exception:
        return {}


def _style(font: Any) -> _Style:
    name = font["name"].getDebugName(16) or font["name"].getDebugName(1) or ""
    style = font.get("OS/2")
    width, weight = (style.usWidthClass, style.usWeightClass) if style else (5, REGULAR)
    return _Style(name, bool(font["head"].macStyle & 2), width != 5, weight)
