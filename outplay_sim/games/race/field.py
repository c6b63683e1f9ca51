"""The state of every racer in every race of a batch, and views of some of those racers.

Rules read and assign a view's attributes (`actor.cursed`, `actor.position`). A view fetches
each when first asked, and stores the changes when its `with` block ends.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, filled, is_constant, pruned, unless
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
        self.views: list[Racers] = []  # those that are open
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

    def others_in(self, position: Number, when: Mask, racer: "Racers") -> Mask:
        """In the races `when`, those in a position that differs from race to race, less `racer`."""
        there = filled(
            unless(self.position.matching(position, when), self.flag("crashed")), self.shape
        )
        there[racer.rows.start : racer.rows.stop] &= ~filled(
            racer.spread(ALWAYS), (len(racer.rows), self.shape[1])
        )
        return there

    def held(self, position: int) -> Number:
        """How many racers a position holds just now."""
        for view in self.views:
            view.store("position", "crashed")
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


class Racers:
    """A view of `field`. Its Masks and Numbers are about whichever racers it is a view of."""

    shape: tuple[int, ...]
    position: Number
    abilities: Number
    crashed: Mask
    cursed: Mask
    advantage: Mask
    minding: Mask
    spinning: Mask
    acted: Mask

    def __init__(self, field: Field, rows: range) -> None:
        self.field = field
        self.rows = rows
        self._stored: dict[str, Any] = {}  # as the field has it
        self._answers: dict[Trait, Mask] = {}

    def __getattr__(self, name: str) -> Any:
        if name not in self.field.planes:
            raise AttributeError(name)
        value = vars(self)[name] = self._stored[name] = self._fetch(name)
        return value

    def assume(self, **known: Mask | Number) -> None:
        """Saves fetching what the caller knows already."""
        vars(self).update(known)
        self._stored |= known

    def uses(self, action: str) -> Number:
        return getattr(self, f"uses of {action}")  # type: ignore[no-any-return]

    def use(self, action: str, when: Mask) -> None:
        setattr(self, f"uses of {action}", self.uses(action).minus_one(when)[0])

    def having(self, trait: Trait) -> Mask:
        if trait not in self._answers:
            self._answers[trait] = self._answer(trait)
        return self._answers[trait]

    def where(self, key: Hashable, question: Question) -> Mask:
        """The answer to a question about what never changes, such as side or strategy."""
        return self.having(self.field.trait(key, question, self.rows))

    def number(self, key: Hashable, question: Question) -> Number:
        return Number(map(self.having, self.field.digits(key, question, self.rows)))

    def aptitude(self, stat: str) -> Number:
        return self.number(stat, lambda racer: getattr(racer, stat))

    def spread(self, mask: Mask) -> Mask:
        """`mask` with a row for each of `rows`."""
        return mask

    def __enter__(self) -> Self:
        self.field.views.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self.field.views.remove(self)
        self.store(*self.field.planes)

    def store(self, *names: str) -> None:
        now, stored = vars(self), self._stored
        for name in names:
            if (after := now.get(name)) is stored.get(name):
                continue
            before = stored[name] if name in stored else self._fetch(name)
            stored[name], changed = after, False
            bits = (before.bits, after.bits) if isinstance(after, Number) else ([before], [after])
            for plane, old, new in zip(self.field.planes[name], *bits, strict=True):
                if old is not new and (change := pruned(old ^ new)) is not NEVER:
                    plane.flip(self.rows, self.spread(change))
                    changed = True
            if changed and name == "position":
                self.field.moved((before, now[name]) if len(self.shape) == 1 else None)
            elif changed and name == "crashed":
                self.field.counts.pop(STRAGGLERS, None)

    def _fetch(self, name: str) -> Any:
        bits = [self._read(plane) for plane in self.field.planes[name]]
        return bits[0] if name == "crashed" or name in STATES else Number(bits)

    def _answer(self, trait: Trait) -> Mask:
        raise NotImplementedError

    def _read(self, plane: Plane) -> Mask:
        raise NotImplementedError


class Everyone(Racers):
    """All the racers of `rows` at once, as at the Start or a Hazard."""

    def __init__(self, field: Field, rows: range | None = None) -> None:
        super().__init__(field, rows or field.rows)
        self.shape = (len(self.rows), field.shape[1])

    def _answer(self, trait: Trait) -> Mask:
        return trait.mask

    def _read(self, plane: Plane) -> Mask:
        return plane.copy(self.rows)


class OneEach(Racers):
    """One racer in each race, not the same in all: whoever's turn it is, or their target."""

    def __init__(self, field: Field, rows: range, who: Mask) -> None:
        super().__init__(field, rows)
        self.who = who
        self.shape = field.shape[1:]

    def spread(self, mask: Mask) -> Mask:
        return mask if is_constant(self.who) else self.who & mask

    def _answer(self, trait: Trait) -> Mask:
        return trait.of(self.who)

    def _read(self, plane: Plane) -> Mask:
        return plane.of(self.rows, self.who)
