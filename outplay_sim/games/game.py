"""What an analysis may ask of any game that is played out."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from outplay_sim.base.model import Scenario
from outplay_sim.bits.masks import Mask
from outplay_sim.sampling.sampler import Sampler
from outplay_sim.sampling.streams import Streams

S = TypeVar("S", bound=Scenario)

_GROUPS = {"Players": "the players'", "GMCs": "the GMCs'", "Party": "the party's"}
_DOING = {
    "win": "winning",
    "podium": "a podium",
    "crash": "crashing",
    "completed": "completing the mission",
    "any_death": "a death",
    "wipe": "a wipe",
    "death": "dying",
}


class Measure(NamedTuple):
    """A yes-or-no result of one run, by which scenarios are compared."""

    name: str
    what: str
    of: Literal["one", "all"] = "one"  # a racer or character, or a whole side or party

    def __str__(self) -> str:
        return f"{self.name}: {self.what.replace('_', ' ')}"

    @property
    def phrase(self) -> str:
        """Ada's chance of winning; the players' chance of winning."""
        if self.of == "all":
            return f"{_GROUPS[self.name]} chance of {self.doing}"
        return f"{'the one called ' * (self.name in _GROUPS)}{self.name}'s chance of {self.doing}"

    @property
    def doing(self) -> str:
        return _DOING[self.what]


def house_rules(edition: Any) -> dict[str, list[str]]:
    """For a result's settings: the rules that differ from the book, if any do."""
    return {"house_rules": sentences} if (sentences := edition.differences()) else {}


@dataclass(frozen=True)
class Game(ABC, Generic[S]):
    """A scenario, as something to play. Workers receive it."""

    scenario: S
    counted: ClassVar[str]  # what its runs are called, in a file and in a result

    @classmethod
    def prepared(cls, scenarios: Sequence[S], sampler: Sampler) -> list[S]:
        """The scenarios as they are played, with whatever must first be worked out for them."""
        return list(scenarios)

    @abstractmethod
    def measures(self) -> list[Measure]:
        """All that can be measured, the one that says most about the whole scenario first."""

    @abstractmethod
    def batch_size(self) -> int: ...

    @abstractmethod
    def marks(self, wanted: Sequence[Measure], dice: Streams, size: int) -> dict[Measure, Mask]:
        """Plays a batch, and marks the runs in which each wanted thing happens."""

    @abstractmethod
    def conditions(self) -> dict[str, Any]:
        """The rules and choices under which its numbers hold."""

    def room(self) -> int:
        """The most runs of several variants that may be played side by side."""
        return self.batch_size()

    def kinship(self) -> Hashable:
        """Games that have the same can be played side by side, in one batch."""
        return id(self)

    @classmethod
    def marks_together(
        cls, games: Sequence[Self], wanted: Sequence[Sequence[Measure]], dice: Streams, size: int
    ) -> list[dict[Measure, Mask]]:
        """What `marks` gives for each of these games, which are of one `kinship`."""
        return [game.marks(own, dice, size) for game, own in zip(games, wanted, strict=True)]

    def turns(self) -> int:
        """How much there is to play in one run."""
        return 1

    def settled(self, measure: Measure) -> bool | None:
        """Whether the rules make it happen in every run, or in none. None if dice decide."""
        return None

    def plays_like(self, other: Self) -> bool:
        """Whether the two differ only in what the rules never use."""
        return self.scenario == other.scenario

    def house_actions(self) -> dict[str, bool]:
        """Each action that the house rules add or amend, and whether anyone would take it."""
        return {}

    def assumes(self) -> str:
        """How it is played, as a clause for a finding."""
        return ""

    def near(self) -> dict[str, S]:
        """The scenario under each nearby condition, by a clause that names the condition."""
        return {}

    def settings(self, seed: int, runs: int) -> dict[str, Any]:
        read = {"scenario": self.scenario.title, "file": self.scenario.origin.file}
        return {**read, "seed": seed, self.counted: runs, **self.conditions()}
