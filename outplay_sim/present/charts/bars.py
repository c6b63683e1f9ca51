"""Charts with a row for each label: values with their intervals, and stacked parts."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from outplay_sim.present import cells
from outplay_sim.present.charts import style
from outplay_sim.present.charts.canvas import GAP, Canvas, axis_label, measure, wrap
from outplay_sim.results.answer import Table
from outplay_sim.results.charts import Intervals, Stack
from outplay_sim.sampling.intervals import LEVEL

Lengths = NDArray[np.float64]
_STRIDE = 1.04  # from one panel to the next, in panels
MOST_ROWS = 130  # beyond which a chart grows no taller, and names only some


def intervals(canvas: Canvas, chart: Intervals, table: Table) -> None:
    ax, column = canvas.ax, cells.column(table, chart.value)
    value, low, high = np.array(cells.estimates(table, chart.value)).T
    texts = cells.texts(table, chart.value)
    right = max(map(measure, set(texts))) + 2 * GAP
    y, legible = _rows(canvas, table, chart.labels, right, pitch=14)
    ends = [0, *low, *high, *([chart.reference[1]] if chart.reference else [])]
    canvas.scale("x", ends, column.style, margin=0.04)
    if column.style != "points":  # bars stand on the axis
        ax.set_xlim(left=0)
    canvas.label("x", axis_label(column))
    ax.axvline(0, color=canvas.ink, linewidth=0.7, clip_on=False)

    groups = np.array(cells.names(table, [chart.group]) if chart.group else [""] * len(y))
    for index, group in enumerate(dict.fromkeys(groups.tolist())):
        rows = groups == group
        sample: Line2D | Patch
        if column.style == "points":
            [sample] = ax.plot(value[rows], y[rows], **canvas.palette.stroke(index))
            sample.set(linestyle="", markersize=4.5, clip_on=False, zorder=4)
        else:
            _bars(canvas, y[rows], 0 * y[rows], value[rows], **canvas.palette.fill(index))
            sample = Patch(**canvas.palette.fill(index))
        if len(set(groups)) > 1:
            canvas.key(sample, group)
    if chart.reference:
        name, at = chart.reference
        line = ax.axvline(at, color=canvas.ink, linewidth=0.8, linestyle=(0, (4, 2)))
        canvas.key(line, name)
    if (high > low).any():
        ax.errorbar(
            low, y, xerr=[0 * y, high - low], fmt="none", color=canvas.ink, lw=0.8, capsize=2
        )
        whisker = Line2D([], [], color=canvas.ink, linewidth=0.8)
        canvas.key(whisker, f"{LEVEL:.0%} interval")
    if column.style == "points":
        ax.grid(True, axis="y", color=style.RULE, linewidth=0.5, linestyle=":")
    for text, at in zip(texts, y, strict=True) if legible else ():
        canvas.beside(text, at, right, ha="right")


def stack(canvas: Canvas, chart: Stack, table: Table) -> None:
    outer = [cells.places(cells.texts(table, key))[0] for key in chart.labels[:-1]]
    table = table.taken(sorted(range(len(table.data)), key=lambda row: [o[row] for o in outer]))
    panel_of, panels = cells.places(cells.names(table, [chart.panels] if chart.panels else []))
    keys = zip(panel_of, cells.names(table, chart.labels), strict=True)
    row_of, _ = cells.places(cells.counted_apart(keys))
    first = np.unique(row_of, return_index=True)[1].tolist()
    right = 0 if chart.panels else measure("100%") / 2
    rows, legible = _rows(canvas, table.taken(first), chart.labels, right, pitch=13)
    parts = np.nan_to_num([[each.value for each in cells.estimates(table, p)] for p in chart.parts])
    whole = round(float(parts.sum(axis=0).max()), 9) or 1.0
    y, ends = rows[row_of], parts.cumsum(axis=0) + np.array(panel_of) * whole * _STRIDE
    if chart.panels:  # every bar is the whole, so its panel's name says more than a scale
        canvas.ax.set_xlim(0, whole * ((len(panels) - 1) * _STRIDE + 1))
        canvas.ax.xaxis.tick_top()
        canvas.ax.tick_params(length=0)
        middles = [whole * (index * _STRIDE + 0.5) for index in range(len(panels))]
        named = [wrap(name, canvas.size[0] / len(panels), weight="bold") for name in panels]
        canvas.ticks("x", middles, named, weight="bold")
    else:
        canvas.scale("x", [0, whole], cells.column(table, chart.parts[0]).style, grid=False)
    scale = canvas.size[0] / canvas.ax.get_xlim()[1]
    shades = canvas.palette.shades()(np.linspace(0.1, 1, len(parts)))
    for name, sizes, end, shade in zip(chart.parts, parts, ends, map(tuple, shades), strict=True):
        _bars(
            canvas, y, end - sizes, end, 0.82, facecolor=shade, edgecolor="white", lw=0.5 * legible
        )
        canvas.key(Patch(facecolor=shade), cells.column(table, name).label)
        ink = canvas.palette.ink_on(shade)
        for text, size, stop, at in zip(cells.texts(table, name), sizes, end, y, strict=True):
            if legible and size * scale > 10 and size * scale > measure(text, style.SMALL) + 1:
                canvas.write(text, stop - size / 2, at, size=style.SMALL, color=ink)


def _rows(
    canvas: Canvas, table: Table, labels: tuple[str, ...], right: float, pitch: float
) -> tuple[Lengths, bool]:
    """Names the rows, top down and in groups. Gives their places, and whether numbers fit them."""
    names = cells.names(table, labels)
    every, pitch = ceil(len(names) / MOST_ROWS), max(pitch, 18) if len(names) < 8 else pitch
    named = [wrap(name, canvas.width * 0.5) for name in names[::every]]
    # In pitches: a row whose name wraps is taller, and a group begins with a gap.
    lines = np.repeat([name.count("\n") + 1 for name in named], every)[: len(names)]
    heights, gaps = np.maximum((lines * style.LINE + 2) / pitch, 1), np.zeros(len(names))
    gaps[cells.group_starts([cells.texts(table, name) for name in labels[:-1]])] = 0.5
    bottoms = (heights + gaps).cumsum()
    y = bottoms - heights / 2
    canvas.place(max(map(measure, named)) + GAP, right, (bottoms[-1] + 0.2) * pitch / every)
    canvas.ticks("y", list(y[::every]), named)
    canvas.ax.set_ylim(bottoms[-1] + 0.1, -0.1)
    return y, canvas.size[1] / bottoms[-1] >= style.SMALL


def _bars(
    canvas: Canvas, y: Lengths, start: Lengths, end: Lengths, height: float = 0.68, **look: Any
) -> None:
    """As one path, since `barh` takes a millisecond a bar."""
    top, bottom = y - height / 2, y + height / 2
    corners = np.array([[start, top], [end, top], [end, bottom], [start, bottom]])
    shapes = Path.make_compound_path_from_polys(corners.transpose(2, 0, 1)[end != start])
    canvas.ax.add_artist(PathPatch(shapes, **({"lw": 0} | look)))
