"""What one browser tab has to itself: where it is looking, and what it was last told."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from outplay_sim.base.errors import InputError, Location
from outplay_sim.workbench.bench import Bench
from outplay_sim.workbench.editing.desk import Desk
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.views.tags import Handler

TEXT = "Text"  # the one view that every document has


@dataclass(eq=False)
class Tab:
    bench: Bench
    download: Callable[[bytes, str], None]  # a file's content and name
    reveal: Callable[[int], None]  # a line of the text
    view: str = ""
    pickers: dict[str, str] = field(default_factory=dict)  # scripts that ask the user for files
    tool: str = ""
    dialog: str = ""
    file_name: str = ""  # as typed for Save as
    notice: str = ""
    problem: str = ""
    opened: Location | None = None  # the entry that shows all its fields
    added: Location | None = None  # the entry that takes the focus as it appears
    touched: set[Location] = field(default_factory=set)  # fields that stay in view, though emptied

    @property
    def desk(self) -> Desk:
        return self.bench.desk

    def sets(self, **values: Any) -> Handler:
        """A handler that changes this tab alone."""
        return lambda: vars(self).update(values)

    def edits(
        self, change: Callable[..., Revision], typing: Hashable = None, *, moves: bool = False
    ) -> Handler:
        """A handler that edits the document, unless its entries have moved since it was drawn."""
        seen = self.desk.layout

        def handle(*value: Any) -> None:
            if seen != self.desk.layout:
                raise InputError("The scenario had just changed, so that was not done. Try again.")
            self.desk.edit(lambda revision: change(revision, *value), typing, moves=moves)

        return handle
