"""Some of a field's racers, as the rules see them.

Rules read and assign a view's attributes (`actor.cursed`, `actor.position`). A view fetches
each when first asked, and stores the changes when its `with` block ends.
"""

from collections.abc import Hashable
from typing import Any, Self

from outplay_sim.bits.masks import NEVER, Mask, filled, is_constant, pruned, unless
from outplay_sim.bits.numbers import Number
from outplay_sim.bits.rows import Plane, Trait
from outplay_sim.games.race.field import Field, Question
from outplay_sim.games.race.racers import STATES
from outplay_sim.games.race.terms import STRAGGLERS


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
        self.field.stores.append(self.store)
        return self

    def __exit__(self, *_: object) -> None:
        self.field.stores.remove(self.store)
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

    def others_in(self, position: Number, when: Mask) -> Mask:
        """In the races `when`, the other racers in a position that differs from race to race."""
        field, rows = self.field, self.rows
        there = unless(field.position.matching(position, when), field.flag("crashed"))
        there = filled(there, field.shape)
        there[rows.start : rows.stop] &= ~filled(self.who, (len(rows), *self.shape))
        return there

    def spread(self, mask: Mask) -> Mask:
        return mask if is_constant(self.who) else self.who & mask

    def _answer(self, trait: Trait) -> Mask:
        return trait.of(self.who)

    def _read(self, plane: Plane) -> Mask:
        return plane.of(self.rows, self.who)
