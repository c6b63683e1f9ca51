"""A Number is a small whole number for every race, held as one Mask for each binary digit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import product, zip_longest
from operator import and_

import numpy as np
from numpy.typing import NDArray

from outplay_sim.bits.masks import (
    ALWAYS,
    NEVER,
    SHORT,
    Mask,
    anyone,
    choose,
    count,
    either,
    holds,
    is_constant,
    pack,
    pruned,
    stacked,
    truth,
    unpack,
    words_for,
)


class Number:
    """Never negative. Comparing gives a Mask; a plain int may stand on the right."""

    __slots__ = ("_equals", "bits")

    def __init__(self, bits: Iterable[Mask]) -> None:
        self.bits = tuple(bits)  # the lowest first
        self._equals: dict[int, Mask] = {}  # many rules ask whether a racer is in one position

    def plus(self, other: "Number | int", width: int | None = None) -> "Number":
        """The sum. Knowing that it fits in `width` digits saves work."""
        if isinstance(other, Number) and not (self.bits and other.bits):
            return other if other.bits else self
        bits, carry = [], NEVER
        for mine, theirs in self._beside(other):
            differ = mine if theirs is NEVER else mine ^ theirs
            bits.append(differ if carry is NEVER else differ ^ carry)
            if len(bits) == width:
                return Number(bits)
            both = NEVER if theirs is NEVER else mine & theirs
            carry = both if carry is NEVER else both | (differ & carry)
        return Number(bits if carry is NEVER else [*bits, carry])

    __add__ = plus

    def plus_one(self, when: Mask) -> "Number":
        """For a number that has room for it in its digits."""
        return self.stepped(when, NEVER)

    def minus_one(self, when: Mask) -> tuple["Number", Mask]:
        """The new number, and the races in which it was 0 and so wrapped around."""
        bits = []
        for bit in self.bits:
            bits.append(bit ^ when)
            when = when & bits[-1]
        return Number(bits), when

    def stepped(self, when: Mask, down: Mask) -> "Number":
        """One more in the races `when`, or one less in those of them that go `down`. It wraps."""
        bits = []
        for digit, bit in enumerate(self.bits, 1):
            bits.append(bit ^ when)
            when = when & (bit ^ down) if digit < len(self.bits) else NEVER
        return Number(bits)

    def beats(self, other: "Number | int", when_level: Mask = NEVER) -> Mask:
        ahead = when_level
        for mine, theirs in self._beside(other):
            if theirs is NEVER:
                ahead = ahead | mine
            elif theirs is ALWAYS or mine is NEVER:
                ahead = ahead & (mine if theirs is ALWAYS else ~theirs)
            else:
                ahead = choose(mine ^ theirs, mine, ahead)
        return ahead

    def compare(self, other: "Number") -> tuple[Mask, Mask]:
        """Where this is the higher, and where it is the lower."""
        higher = unequal = NEVER
        for mine, theirs in self._beside(other):
            if mine is not theirs:
                differ = mine ^ theirs
                higher, unequal = choose(differ, mine, higher), unequal | differ
        return higher, unequal ^ higher

    def __gt__(self, other: "Number | int") -> Mask:
        return self.beats(other)

    def __ge__(self, other: "Number | int") -> Mask:
        return self.beats(other, ALWAYS)

    def __lt__(self, other: "Number | int") -> Mask:
        return ~(self >= other)

    def __le__(self, other: "Number | int") -> Mask:
        return ~(self > other)

    def __ne__(self, other: "Number | int") -> Mask:  # type: ignore[override]
        return either(mine ^ theirs for mine, theirs in self._beside(other))

    def __eq__(self, other: "Number | int") -> Mask:  # type: ignore[override]
        if isinstance(other, Number):
            return ~(self != other)
        if other not in self._equals:
            set_, stray = ALWAYS, NEVER
            for mine, theirs in self._beside(other):
                if theirs is ALWAYS:
                    set_ = set_ & mine
                else:
                    stray = stray | mine
            self._equals[other] = set_ & ~stray
        return self._equals[other]

    def each_value(self) -> Iterator[Mask]:
        """Where it is 0, then 1, and so on. Neighbours share the work of their high digits."""
        if not self.bits:
            yield ALWAYS
            return
        for high in Number(self.bits[1:]).each_value():
            odd = high & self.bits[0]
            yield high ^ odd
            yield odd

    def between(self, low: int, high: int | None) -> Mask:
        if low == high:
            return self == low
        return (self >= low if low else ALWAYS) & (ALWAYS if high is None else self <= high)

    def among(self, values: Collection[int], of: int) -> Mask:
        """Whether it is one of `values`, given that it is below `of`."""
        if 2 * len(values) > of:
            return ~self.among([value for value in range(of) if value not in values], of)
        return either(self == value for value in values)

    def matching(self, other: "Number", when: Mask) -> Mask:
        """A new array: the rows that equal `other`, which has no rows, in the races `when`."""
        rows = reduce(and_, (mine ^ ~theirs for mine, theirs in self._beside(other)))
        return rows & when if when is not ALWAYS else rows.copy()

    def top(self, rows: Mask) -> Mask:
        """Those of the marked rows that are the highest among them."""
        for bit in reversed(self.bits):
            if not is_constant(bit):
                having = rows & bit
                rows = having | (rows & ~anyone(having))
        return rows

    def highest(self, rows: Mask, alone: bool = False) -> "Number":
        """The highest among the marked rows, or else 0. It is quicker if each is marked `alone`."""
        rows = rows if alone or len(self.bits) == 1 else self.top(rows)
        return self.map(lambda bit: anyone(rows & bit))

    def capped(self, cap: int) -> "Number":
        """No more than `cap`, in just the digits that takes."""
        width = cap.bit_length()
        over = self > cap if len(self.bits) > width or cap & (cap + 1) else NEVER
        return self.digits(0, width).replaced(over, cap)

    def graded(self, steps: Sequence[int]) -> "Number":
        """The index of the last of these rising steps that it reaches."""
        if steps[-1] == (most := len(steps) - 1):
            return self.capped(most)
        return total(Number([self >= step]) for step in steps[1:]).digits(0, most.bit_length())

    def reversed(self) -> "Number":
        """A number that compares the other way round."""
        return self.map(lambda bit: ~bit)

    def exchanged(self, when: Mask, other: "Number") -> tuple["Number", "Number"]:
        changes = [(mine, theirs, when & (mine ^ theirs)) for mine, theirs in self._beside(other)]
        return Number(a ^ c for a, _, c in changes), Number(b ^ c for _, b, c in changes)

    def replaced(self, when: Mask, by: "Number | int") -> "Number":
        return Number(choose(when, theirs, mine) for mine, theirs in self._beside(by))

    def digits(self, start: int, stop: int) -> "Number":
        """Exactly these binary digits, with zeros where the number has none."""
        return Number((*self.bits, *[NEVER] * stop)[start:stop])

    def pruned(self) -> "Number":
        """The same number, on which work skips the digits that are 0 in every race."""
        return self.map(pruned)

    def map(self, change: Callable[[Mask], Mask]) -> "Number":
        return Number(map(change, self.bits))

    def __getitem__(self, rows: int | slice) -> "Number":
        return Number([bit[rows] for bit in self.bits])

    def value(self, race: int, row: int = 0) -> int:
        return sum(holds(bit, race, row) << digit for digit, bit in enumerate(self.bits))

    def _beside(self, other: "Number | int") -> Iterator[tuple[Mask, Mask]]:
        theirs = other if isinstance(other, Number) else constant(other)
        return zip_longest(self.bits, theirs.bits, fillvalue=NEVER)


@cache
def constant(value: int) -> Number:
    return Number(truth(value >> digit & 1) for digit in range(value.bit_length()))


def from_array(values: NDArray[np.int64]) -> Number:
    return Number(pack(values >> digit & 1 == 1) for digit in range(int(values.max()).bit_length()))


def to_array(bits: Sequence[Mask], races: int, shift: int = 0) -> NDArray[np.uint64]:
    """Each race's number, from its digits, moved up by `shift` digits: a multiple of 8."""
    words = words_for(races)
    values = np.zeros((64 * words, 8), np.uint8)
    for byte in range(-(-len(bits) // 8)):
        # A byte for each race, eight of which shift as one word.
        digits = unpack(stacked(bits[8 * byte : 8 * byte + 8], (words,)), 64 * words).view(
            np.uint64
        )
        packed = digits[-1]
        for digit in digits[-2::-1]:
            packed += packed
            packed |= digit
        values[:, byte + shift // 8] = packed.view(np.uint8)
    return values.view("<u8")[:races, 0]


def moment(races: int, *factors: Number) -> int:
    """The product of the factors, summed over the first `races` races."""
    terms = product(
        *([each for each in enumerate(f.bits) if each[1] is not NEVER] for f in factors)
    )
    return sum(
        int(count(reduce(and_, (bit for _, bit in term)), races)) << sum(digit for digit, _ in term)
        for term in terms
    )


def rows_of(numbers: Sequence[Number], words: int) -> Number:
    """One number, with a row for each of these."""
    digits = zip_longest(*(number.bits for number in numbers), fillvalue=NEVER)
    return Number(stacked(digit, (words,)) for digit in digits)


def total(numbers: Iterable[Number]) -> Number:
    return reduce(Number.plus, numbers, constant(0))


def only(when: Mask, number: Number) -> Number:
    """`number` where `when` holds, and 0 elsewhere."""
    return number.map(lambda bit: bit & when)


def flat(value: int, when: Mask) -> Number:
    """The same, for a plain number."""
    return Number([when if bit is ALWAYS else NEVER for bit in constant(value).bits])


def among(options: Iterable[tuple[Mask, Number]]) -> Number:
    """In each race, the number whose Mask holds there. At most one does."""
    digits = zip_longest(*(only(when, number).bits for when, number in options), fillvalue=NEVER)
    return Number(map(either, digits))


def precedence(*keys: Mask | Number) -> Number:
    """A number that compares by the first key, then by the second, and so on."""
    digits = [key.bits if isinstance(key, Number) else (key,) for key in reversed(keys)]
    return Number(bit for key in digits for bit in key)


def headcount(racers: Mask, most: int) -> Number:
    """How many rows say yes, which is known to be at most `most`, or else wraps around."""
    if most == 1:
        return Number([np.bitwise_xor.reduce(racers)])
    width, rows = most.bit_length(), len(racers)
    if racers.shape[-1] < SHORT:
        digits = []
        for _ in range(width):  # each row that makes the count even carries one
            odd = np.bitwise_xor.accumulate(racers)
            digits.append(odd[-1])
            racers = racers & ~odd
        return Number(digits)
    groups, total = Number([racers]), constant(0)
    while rows:  # add the top half to the bottom half, and set aside an odd row
        rows, spare = divmod(rows, 2)
        if spare:
            total = total.plus(groups[-1], width)
        if rows:
            groups = groups[:rows].plus(groups[rows : 2 * rows], width)
    return total.digits(0, width)
