"""Strategies as they stand on one leg: steps to try in order, of which the first that fits wins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outplay_sim.bits.masks import NEVER, Mask, pruned
from outplay_sim.bits.rows import Trait
from outplay_sim.games.race.conditions import Test
from outplay_sim.games.race.views import Racers


class Step(NamedTuple):
    """A strategy's entry, less its conditions on the course."""

    name: str  # a move's or a roll's
    positions: tuple[int, ...]
    tests: tuple[Test, ...]
    spend: bool | None
    target: str | None = None
    at: str | None = None


Plan = tuple[Step, ...]


@dataclass(eq=False)
class _Link:
    step: Step
    otherwise: "_Link | None"


class Plans:
    """Those of a group of racers. Most plans end alike, and an ending is followed just once."""

    def __init__(self, plans: Sequence[tuple[Plan, Trait]]) -> None:
        links: dict[tuple[Step, _Link | None], _Link] = {}
        self._starts = []
        for plan, trait in plans:
            link = None
            for step in reversed(plan):
                link = links.setdefault((step, link), _Link(step, link))
            self._starts += [(link, trait)] if link else []
        self._links = [*reversed(links.values())]  # each before any that it leads to

    def follow(
        self, racers: Racers, when: Mask, fits: Callable[[Step, Mask], Mask]
    ) -> Iterator[tuple[Step, Mask]]:
        """Each step, and the races in which it is the first that `fits`."""
        waiting = {link: when & racers.having(trait) for link, trait in self._starts}
        for link in self._links:
            if (undecided := pruned(waiting.pop(link, NEVER))) is NEVER:
                continue
            if (taken := fits(link.step, undecided)) is not NEVER:
                yield link.step, taken
            if link.otherwise and taken is not undecided:
                waiting[link.otherwise] = waiting.get(link.otherwise, NEVER) | (undecided ^ taken)
