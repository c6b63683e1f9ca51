"""What a text says: its scenario, or else its mistakes; and as much of a form as it allows."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from outplay_sim.base.errors import InputError, Location, Mistake, ScenarioError
from outplay_sim.base.model import Data, Scenario
from outplay_sim.scenario import edit, syntax
from outplay_sim.scenario.kinds import Kind, kind_of
from outplay_sim.scenario.read import loads
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Group, Part
from outplay_sim.workbench.editing.forms import form_of
from outplay_sim.workbench.faults import explained

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Parsed:
    data: Data | None  # None if the text is not TOML
    scenario: Scenario | None
    mistakes: list[Mistake]

    @property
    def kind(self) -> Kind | None:
        return None if self.data is None else kind_of(self.data)

    @cached_property
    def form(self) -> Group | None:
        if self.data is None:
            return None
        try:
            sketch = self.scenario or kind_of(self.data).salvaged(self.data, defaults=True)
            return form_of(sketch, self.data, self.mistakes)
        except Exception as error:
            explained(error)
            return None


@lru_cache(maxsize=64)
def reading(text: str) -> Parsed:
    data = None
    try:
        data = syntax.parse(text, "")
        return Parsed(data, loads(text), [])
    except ScenarioError as error:
        return Parsed(data, None, error.mistakes)
    except Exception as error:  # or a draft that trips the reader could never be mended
        return Parsed(data, None, [Mistake((), explained(error))])


def form_in(revision: Revision) -> Group:
    if not (form := reading(revision.text).form):
        raise InputError("The text has a mistake that the forms cannot show; mend it under Text.")
    return form


def part_at(revision: Revision, at: Location, kind: type[P]) -> P:
    if not isinstance(part := form_in(revision).find(at), kind):
        raise InputError("That is no longer there.")
    return part


def spelt_out(revision: Revision, at: Location) -> str:
    """The text, with whatever is short on the way to this place written in full."""
    text = revision.text
    for part in (part_at(revision, at[:size], Part) for size in range(1, len(at) + 1)):
        text = edit.put(text, part.location, part.value) if part.short else text
    return text
