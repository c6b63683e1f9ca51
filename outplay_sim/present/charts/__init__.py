"""A result's charts, drawn in the house style."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from outplay_sim.base import words
from outplay_sim.base.errors import InputError
from outplay_sim.present import cells, lengths
from outplay_sim.present.charts import bars, heat, lines, style
from outplay_sim.present.charts.canvas import Canvas
from outplay_sim.present.look import Look
from outplay_sim.present.settings import describe
from outplay_sim.present.shape import numbered
from outplay_sim.results.answer import Answer, Table
from outplay_sim.results.charts import Chart, HeatMap, Intervals, Lines, Stack

_KINDS: dict[type[Chart], Callable[[Canvas, Any, Table], None]] = {
    Intervals: bars.intervals,
    Stack: bars.stack,
    Lines: lines.lines,
    HeatMap: heat.heat_map,
}
# Stands in an inline chart for the document's own fonts.
FONTS = "'DejaVu Sans', Verdana, sans-serif"  # few browsers have the first; Verdana is as wide
_TRIES = 4
# No date or version, so that the same chart is always the same bytes.
_UNSIGNED = {
    "png": dict.fromkeys(["Software"]),
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
}


def plot(result: Answer, name: str | None, ax: Axes | None, look: Look) -> Axes:
    """Draws a chart on `ax`, or on a new pyplot figure that is cut to fit it."""
    chart, table = _find(result, name, look)
    small_print = _small_print(chart, table, look)
    if ax is not None:
        with style.house(look.theme, _wording(chart, table)):
            _draw(Canvas(ax, look), chart, table, small_print)
        return ax
    import matplotlib.pyplot as plt

    # Not under our settings: a first figure loads the backend, whose own would then be undone.
    figure = plt.figure(dpi=144, layout="none", facecolor="white")
    with style.house(look.theme, _wording(chart, table)):
        return _fitted(figure, chart, table, look, small_print)


def picture(result: Answer, name: str | None, ending: str, look: Look) -> bytes:
    """A chart as a file that stands alone, with its settings in small print."""
    chart, table = _find(result, name, look)
    small_print = _small_print(chart, table, look, describe(result.settings).replace("\n", " "))
    with style.house(look.theme, _wording(chart, table) + small_print):
        return _saved(chart, table, ending, look, small_print)


def inline_svg(
    result: Answer, name: str, width: float, look: Look | None = None, *, outlined: bool = False
) -> str:
    """A chart for a document. Unless `outlined`, its text stays text, in the document's fonts."""
    look = replace(look or Look(), width=width, title=None)
    chart, table = _find(result, name, look)
    with style.house(look.theme, _wording(chart, table), strict=False), warnings.catch_warnings():
        matplotlib.rcParams["svg.fonttype"] = "path" if outlined else "none"
        warnings.filterwarnings("ignore", "Glyph .* missing")
        svg = _saved(chart, table, "svg", look, _small_print(chart, table, look)).decode()
    return re.sub(r'(<text [^>]*font-family: )[^;"]*', rf"\1{FONTS}", svg[svg.index("<svg") :])


def _find(result: Answer, name: str | None, look: Look) -> tuple[Chart, Table]:
    if not result.charts:
        raise InputError("this result has no chart")
    chart = result.charts[words.choose("chart", name or next(iter(result.charts)), result.charts)]
    table = result.tables[chart.table]
    if table.data.empty:
        raise InputError(f"there is nothing to draw: the table {words.shown(chart.table)} is empty")
    return replace(chart, title=look.titled(chart.title)), numbered(table, look)


def _columns(chart: Chart, table: Table) -> list[str]:
    """The columns that the chart draws on."""
    given = (value for key, value in vars(chart).items() if key not in ("title", "table"))
    named = (each for value in given for each in (value if isinstance(value, tuple) else [value]))
    return [name for name in named if isinstance(name, str) and name in table.data]


def _wording(chart: Chart, table: Table) -> str:
    columns = _columns(chart, table)
    texts = (text for name in columns for text in dict.fromkeys(cells.texts(table, name)))
    return "".join([repr(chart), *texts, *(cells.column(table, name).label for name in columns)])


def _small_print(chart: Chart, table: Table, look: Look, settings: str = "") -> str:
    # Intervals have their place in the legend; the other kinds' may be too thin to see.
    drawn = [] if isinstance(chart, Intervals) else _columns(chart, table)
    return (
        "" if look.bare else f"{cells.margin_note(table, drawn, beside=False)} {settings}".strip()
    )


def _draw(canvas: Canvas, chart: Chart, table: Table, small_print: str) -> float:
    _KINDS[type(chart)](canvas, chart, table)
    return canvas.finish(chart.title, small_print)


def _fitted(figure: Figure, chart: Chart, table: Table, look: Look, small_print: str) -> Axes:
    """A label may overhang its plot, which is then drawn again, that much narrower."""
    room = look.width or style.WIDTH
    for _ in range(_TRIES):
        figure.clear()
        ax = figure.add_subplot()
        if (over := _draw(Canvas(ax, look, room), chart, table, small_print)) < 2:
            return ax
        room = max(room - over, room / 2)
    raise InputError(f"the chart {words.shown(chart.title)} cannot be drawn that narrow")


def _saved(chart: Chart, table: Table, ending: str, look: Look, small_print: str) -> bytes:
    # Text is measured as it will be drawn; a vector file has no pixels to hold.
    figure, file = Figure(dpi=lengths.DPI if ending == "png" else 144), io.BytesIO()
    FigureCanvasAgg(figure)
    _fitted(figure, chart, table, look, small_print)
    if ending == "png":
        lengths.check_png(*figure.get_size_inches() * lengths.INCH)
        pixels = (figure.get_size_inches() * lengths.DPI).round()
        figure.set_size_inches(*(pixels + 0.01) / lengths.DPI)
    figure.savefig(file, format=ending, metadata=_UNSIGNED[ending])
    return file.getvalue()
