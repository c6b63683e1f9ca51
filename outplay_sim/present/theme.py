"""A book's fonts and colours."""

from dataclasses import dataclass

FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
# Okabe and Ito's colours, less the yellow.
_SERIES = ("#0072b2", "#d55e00", "#009e73", "#1a1a1a", "#cc79a7", "#e69f00", "#56b4e9")


@dataclass(frozen=True)
class Theme:
    """A font is a name or a file; with none, a bundled one is used. Colours are #rrggbb."""

    font: str | None = None
    heading_font: str | None = None
    chart_font: str | None = None
    ink: str = "#1a1a1a"
    accent: str = "#0b2f55"  # headings and rules
    colours: tuple[str, ...] = _SERIES  # a chart's series; its shades are tints of the first


THEMES = {
    "colour": Theme(),
    "black": Theme(ink="#000000", accent="#000000", colours=("#000000",)),
}


def lightness(colour: str) -> float:
    """From 0 to 1, as it prints in grey."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def toned(colour: str, wanted: float) -> str:
    """`colour` mixed with white or black to this lightness, so that any theme works in grey."""
    has = lightness(colour)
    end = float(wanted > has)
    share = (wanted - has) / (end - has) if wanted != has else 0
    mixed = (round(part + (255 * end - part) * share) for part in bytes.fromhex(colour[1:]))
    return f"#{bytes(mixed).hex()}"
