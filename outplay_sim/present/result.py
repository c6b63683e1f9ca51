"""What every analysis returns: its answer, and each way to print it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Unpack

from outplay_sim.base import files
from outplay_sim.present import CHART_ENDINGS, TABLE_ENDINGS, export
from outplay_sim.present.formats import render
from outplay_sim.present.look import Choices, Look, Unplaced
from outplay_sim.results.answer import Answer, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class _Displayed(Table):
    """A table that prints itself, at a prompt or in a notebook."""

    def __repr__(self) -> str:
        return render(Answer("", {}, {"table": self}), "table", None, Look())

    def _repr_html_(self) -> str:
        return render(Answer("", {}, {"table": self}), "html", None, Look())


@dataclass(frozen=True, eq=False, repr=False)
class Result(Answer):
    """Named pandas tables (`result["racers"]`), what they show, and the settings behind them.

    Whatever prints takes the command line's print options as keywords: `digits=0`, `width="4in"`.
    """

    def table(self, name: str | None = None) -> Table:
        return _Displayed(**vars(super().table(name)))

    def text(
        self, format: str = "table", table: str | None = None, **choices: Unpack[Choices]
    ) -> str:
        """The result, or one table, in any of the command line's formats."""
        return render(self, format, table, Look.of(**choices))

    def plot(
        self,
        chart: str | None = None,
        ax: "Axes | None" = None,
        font: str | None = None,
        **choices: Unpack[Unplaced],
    ) -> "Axes":
        """Draws a chart, by default the main one, on `ax` or on a new figure."""
        from outplay_sim.present.charts import plot

        return plot(self, chart, ax, Look.of(font=font, **choices))

    def table_file(
        self, ending: str, table: str | None = None, **choices: Unpack[Choices]
    ) -> bytes:
        """What `save` writes to a file with this ending."""
        return export.table_file(self, ending, table, Look.of(**choices))

    def chart_file(
        self, ending: str, chart: str | None = None, **choices: Unpack[Choices]
    ) -> bytes:
        """What `save_chart` writes to a file with this ending."""
        return export.chart_file(self, ending, chart, Look.of(**choices))

    def save(
        self,
        path: files.Where,
        table: str | None = None,
        font: str | None = None,
        **choices: Unpack[Unplaced],
    ) -> None:
        """Writes the result, or one table, in the format that the file's ending names."""
        content = partial(self.table_file, table=table, font=font, **choices)
        export.save(path, TABLE_ENDINGS, content)

    def save_chart(
        self,
        path: files.Where,
        chart: str | None = None,
        font: str | None = None,
        **choices: Unpack[Unplaced],
    ) -> None:
        """Writes a chart as PDF, SVG or PNG."""
        content = partial(self.chart_file, chart=chart, font=font, **choices)
        export.save(path, CHART_ENDINGS, content)

    def save_all(
        self, folder: files.Where, endings: str | Iterable[str] = "pdf", **choices: Unpack[Choices]
    ) -> list[str]:
        """Writes every table and chart as a file of its own, and gives the files' names."""
        made = export.all_pieces(self, export.endings_of(endings), Look.of(**choices))
        return export.save_pieces(folder, made)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.text("html")
