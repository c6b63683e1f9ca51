"""Measuring the points of a search by playing the scenarios that they stand for."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from outplay_sim.games.game import Game, Measure
from outplay_sim.games.played import Played, game_of
from outplay_sim.sampling.forecast import repeated
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.study.lab import Cell, Lab
from outplay_sim.study.search.nearest import Care

P = TypeVar("P", bound=Played)
_RUNS = {"rough": 0.2, "close": 1, "deciding": 4}  # beside those of what is shown
_FEWEST_RUNS = 64
_SEARCHES = 15  # about how long all the tries then take, beside finding the lab's own best play


class Variants:
    """Variants of the lab's scenario. `best` is found once for each, starting from the lab's."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        # By the variant's id, which its game keeps alive.
        self._games: dict[int, Game[Any]] = {}
        self._prepared: dict[int, Played] = {}

    @cached_property
    def slow(self) -> bool:
        """Whether each try needs a search of its own, beside which the runs cost little."""
        with repeated(_SEARCHES):
            return bool(self.lab.played != self.lab.scenario)

    def family(self, variant: Played) -> Hashable:
        """What variants have in common if they cost less to try together."""
        return id(variant) if self.slow else self._game(variant).kinship()

    def prepared(self, variant: P) -> P:
        if id(variant) not in self._prepared:
            both = [self.lab.played] + [variant] * (variant is not self.lab.scenario)
            self._prepared[id(variant)] = self._game(variant).prepared(both, self.lab.sampler)[-1]
        return cast(P, self._prepared[id(variant)])

    def chances(
        self, variants: Sequence[Played], measures: Sequence[Measure], care: Care | None = None
    ) -> list[list[Estimate]]:
        """With no `care` they are measured to be shown, on dice that no try has."""
        cells = [[Cell(at, each) for each in measures] for at in range(len(variants))]
        wanted = [cell for own in cells for cell in own]
        runs = max(int(self.lab.runs * _RUNS[care]), _FEWEST_RUNS) if care else None
        study = self.lab.study(
            [*map(self.prepared, variants)], wanted, key=care or "final", runs=runs
        )
        return [[study.chance(*cell) for cell in own] for own in cells]

    def _game(self, variant: Played) -> Game[Any]:
        return self._games.setdefault(id(variant), game_of(variant))
