"""What prints for a result, in any format meant for people."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from outplay_sim.base import words
from outplay_sim.present.cells import Printed, printed
from outplay_sim.present.look import Look
from outplay_sim.present.settings import describe
from outplay_sim.present.shape import check_columns, shaped
from outplay_sim.results.answer import Answer, Table


@dataclass(frozen=True)
class Page:
    title: str
    story: list[str]
    tables: list[Printed]
    findings: list[str]
    settings: list[str]
    unprinted: tuple[str, ...]  # the tables that print only by name
    look: Look

    def reworded(self, change: Callable[[str], str]) -> "Page":
        story, findings, settings = (
            list(map(change, lines)) for lines in (self.story, self.findings, self.settings)
        )
        tables = [table.reworded(change) for table in self.tables]
        title = change(self.title)
        return Page(title, story, tables, findings, settings, self.unprinted, self.look)


def page(result: Answer, table: str | None, look: Look) -> Page:
    """The whole result, or just the named table and its settings."""
    names = [table] if table else [name for name in result.tables if name not in result.extras]
    chosen = [result.table(name) for name in names]
    check_columns(chosen, look)
    tables = [set_out(each, look) for each in chosen]
    settings = [] if look.bare else describe(result.settings).splitlines()
    title = look.titled(result.title)
    # One title is enough for one table.
    alone = len(tables) == 1 and look.title is not None
    if table or (not result.story and chosen and (alone or chosen[0].title == result.title)):
        title, tables[0] = "", replace(tables[0], title=look.titled(chosen[0].title))
    if table:
        return Page("", [], tables, [], settings, (), look)
    story, findings = (list(map(words.printable, each)) for each in (result.story, result.findings))
    return Page(title, story, tables, findings, settings, () if look.bare else result.extras, look)


def set_out(table: Table, look: Look) -> Printed:
    cells = printed(shaped(table, look))
    return replace(cells, notes=[]) if look.bare else cells
