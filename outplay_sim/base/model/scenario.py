"""What every whole file has, in either game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from pydantic import PrivateAttr

from outplay_sim.base.errors import Location
from outplay_sim.base.model.table import Data, Model
from outplay_sim.base.model.values import Name, Seed


@dataclass(frozen=True)
class Origin:
    """Where a scenario was read from. It takes no part in comparing scenarios."""

    file: str | None = field(default=None, compare=False)  # as typed, or a bundled one's name
    text: str | None = field(default=None, compare=False, repr=False)
    edition: str | None = field(default=None, compare=False)  # the same, of one laid over it


class Scenario(Model):
    """A whole scenario file."""

    kind: ClassVar[str]  # as messages call it: "a race file"
    untitled: ClassVar[str] = "Scenario"  # in place of a title
    tables: ClassVar[dict[str, str]]  # its lists of tables, and what one entry is called

    title: Name | None = None
    seed: Seed | None = None

    _origin: Origin = PrivateAttr(default_factory=Origin)

    @property
    def origin(self) -> Origin:
        return self._origin

    def heading(self, about: str = "") -> str:
        """For a result: The Lantern Run: stat weights."""
        return (self.title or self.untitled) + f": {about}" * bool(about)

    def read_from(self, origin: Origin) -> Self:
        copy = self.model_copy()
        copy._origin = origin
        return copy

    def changed(self, **values: object) -> Self:
        return super().changed(**values).read_from(self.origin)

    def book(self, key: str) -> Mapping[str, Any]:
        """The rulebook's own records, by name, of the kind that the table `key` holds."""
        return {}

    def groups(self) -> Mapping[str, Sequence[Location]]:
        """Each name that stands for several entries, and those entries."""
        return {}

    def opened_entry(self, entry: Model, key: str) -> Data:
        """The entry as it is written, made ready for a new value of `key`."""
        return entry.written()

    def singled_out(self, name: str) -> Self:
        """The same scenario, in which `name` has an entry that is its alone."""
        return self

    def entries(self) -> Iterator[tuple[str, Location]]:
        """Each name that can begin a `--set` path, and the entry that it stands for."""
        for key in self.tables:
            for index, entry in enumerate(getattr(self, key)):
                if name := getattr(entry, "name", None):
                    yield name, (key, index)

    def names(self) -> list[str]:
        """Every name that `entries` gives, or would give after `singled_out`."""
        return [name for name, _ in self.entries()]


S = TypeVar("S", bound=Scenario)
