"""The state of every racer in every race of a batch."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from outplay_sim.bits.masks import NEVER, Mask
from outplay_sim.bits.numbers import Number, headcount
from outplay_sim.bits.rows import Plane, Trait
from outplay_sim.games.race.racers import STATES, Racer
from outplay_sim.games.race.terms import POSITION_KEYS, STRAGGLERS

Question = Callable[[Racer], Any]


def is_player(racer: Racer) -> bool:
    return racer.side == "player"


def players_first(racers: Sequence[Racer]) -> list[Racer]:
    return sorted(racers, key=lambda racer: not is_player(racer))


def starting_position(racer: Racer) -> int:
    placed = racer.position is not None and racer.position != "crashed"
    return POSITION_KEYS.index(racer.position) if placed else STRAGGLERS


class Field:
    """A row for each racer, the players first. Each lineup is a variant, in words of its own."""

    def __init__(
        self, lineups: Sequence[Sequence[Racer]], words: int, limits: dict[int, int]
    ) -> None:
        lineups = [players_first(lineup) for lineup in lineups]
        self.racers = lineups[0]
        self.rows = range(len(self.racers))
        self.shape = (len(self.rows), words * len(lineups))
        self.limits = limits
        players = sum(map(is_player, self.racers))
        self.sides = [side for side in (self.rows[:players], self.rows[players:]) if side]

        # Variants share most of their racers, so each different one is asked a question once.
        known: dict[Racer, int] = {}
        self._index = np.array(
            [[known.setdefault(r, len(known)) for r in each] for each in lineups]
        ).T
        self.everybody = list(known)
        self._words = words
        self._traits: dict[Hashable, Any] = {}
        self._ranks: dict[Hashable, list[Trait]] = {}

        self.planes = {
            "position": self._planes(starting_position, digits=2),
            "abilities": self._planes(lambda racer: racer.abilities),
            "crashed": self._planes(lambda racer: racer.position == "crashed", digits=1),
        }
        self.planes |= {state: self._planes(partial(_is, state), digits=1) for state in STATES}
        self.stores: list[Callable[..., None]] = []  # one for each view that is open
        self.counts: dict[int, Number] = {}

    def limit(self, action: str) -> None:
        """Keeps count of the tries that each racer has left."""
        self.planes[f"uses of {action}"] = self._planes(lambda r: dict(r.uses).get(action, 0))

    def trait(self, key: Hashable, question: Question, rows: range) -> Trait:
        """The answer to a question about what never changes, which `key` stands for."""
        if (key, rows) not in self._traits:
            answers = np.array([bool(question(racer)) for racer in self.everybody])
            self._traits[key, rows] = self._trait(answers, rows)
        return self._traits[key, rows]  # type: ignore[no-any-return]

    def digits(self, key: Hashable, question: Question, rows: range) -> list[Trait]:
        """The same, for a number."""
        if (key, rows) not in self._traits:
            values = np.array([int(question(racer)) for racer in self.everybody])
            digits = range(int(values.max()).bit_length())
            self._traits[key, rows] = [self._trait(values >> d & 1 == 1, rows) for d in digits]
        return self._traits[key, rows]  # type: ignore[no-any-return]

    def grouped(self, question: Question, rows: range) -> list[tuple[Any, Trait]]:
        """Each answer that these racers give, and who gives it."""
        found: dict[Hashable, int] = {}
        kinds = np.full(len(self.everybody), -1)
        for index in dict.fromkeys(self._index[rows.start : rows.stop].ravel().tolist()):
            kinds[index] = found.setdefault(question(self.everybody[index]), len(found))
        return [(answer, self._trait(kinds == kind, rows)) for answer, kind in found.items()]

    def ranked(self, key: Hashable, question: Question) -> list[Trait]:
        """The whole field by their answers, the lowest first."""
        if key not in self._ranks:
            groups = sorted(self.grouped(question, self.rows), key=lambda group: group[0])
            self._ranks[key] = [trait for _, trait in groups]
        return self._ranks[key]

    def flag(self, name: str) -> Mask:
        return self.planes[name][0].mask()

    @property
    def position(self) -> Number:
        """A crashed racer's is Stragglers."""
        return Number(plane.rows for plane in self.planes["position"])

    def in_position(self, position: int) -> Mask:
        there = self.position == position
        return there & ~self.flag("crashed") if position == STRAGGLERS else there

    def held(self, position: int) -> Number:
        """How many racers a position holds just now."""
        for store in self.stores:
            store("position", "crashed")
        if position not in self.counts:
            most = min(self.limits.get(position, len(self.rows)), len(self.rows))
            self.counts[position] = headcount(self.in_position(position), most)
        return self.counts[position]

    def full(self, position: int) -> Mask:
        limit = self.limits.get(position)
        return NEVER if limit is None else self.held(position) >= limit

    def moved(self, one: tuple[Number, Number] | None) -> None:
        """One racer's move corrects the limited positions' counts. The rest are made afresh."""
        counts, self.counts = self.counts, {}
        if one:
            before, after = one
            for at in counts.keys() & self.limits.keys():
                was, now = before == at, after == at
                self.counts[at] = counts[at].stepped(was ^ now, down=was)

    def end_leg(self) -> None:
        for name in ("acted", "minding", "spinning"):
            self.planes[name][0].clear()
        for name in ("cursed", "advantage", "abilities"):
            for plane in self.planes[name]:
                plane.trim()

    def _trait(self, answers: Any, rows: range) -> Trait:
        answers = answers[self._index[rows.start : rows.stop]]
        if (key := answers.tobytes()) not in self._traits:
            self._traits[key] = Trait(answers, self._words)
        return self._traits[key]  # type: ignore[no-any-return]

    def _planes(self, question: Question, digits: int = 0) -> list[Plane]:
        first = [trait.mask for trait in self.digits(question, question, self.rows)]
        return [Plane(self.shape, mask) for mask in [*first, *[NEVER] * (digits - len(first))]]


def _is(state: str, racer: Racer) -> bool:
    return state in racer.states
