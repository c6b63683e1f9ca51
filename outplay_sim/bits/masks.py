"""A Mask answers one yes-or-no question for every race of a batch.

It is an array of 64-bit words, a bit to a race, so `&`, `|` and `~` read "and", "or" and "not".
A Mask with a row for each racer answers the question for every racer in every race.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint64]
# Under this many words, one `accumulate` down the rows is quicker than many calls.
SHORT = 64


class _Constant:
    """The same answer in every race. It costs nothing, so rules that cannot apply are free."""

    __array_ufunc__ = None  # makes `array & constant` come here

    def __init__(self, truth: bool) -> None:
        self.truth = truth

    def __and__(self, other: Mask) -> Mask:
        return other if self.truth else NEVER

    def __or__(self, other: Mask) -> Mask:
        return ALWAYS if self.truth else other

    def __xor__(self, other: Mask) -> Mask:
        return ~other if self.truth else other

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Mask:
        return NEVER if self.truth else ALWAYS

    def __getitem__(self, rows: object) -> "_Constant":
        return self

    def __reduce__(self) -> str:
        return "ALWAYS" if self.truth else "NEVER"


# Because of these, an operator may return one of its operands: `a = a & b`, never `a &= b`.
NEVER = cast(Mask, _Constant(False))
ALWAYS = cast(Mask, _Constant(True))


@contextmanager
def tuned() -> Iterator[None]:
    """Sets numpy up for many quick operations on short-lived Masks."""
    # Freeing one large block tells glibc to keep freed memory instead of returning it each time.
    np.empty(30 * 2**20, np.uint8)
    with np.errstate():  # which restores the buffer's size
        np.setbufsize(256)  # or rows shorter than the buffer are copied before they are combined
        yield


def truth(condition: object) -> Mask:
    return ALWAYS if condition else NEVER


def is_constant(mask: Mask) -> bool:
    return mask is NEVER or mask is ALWAYS


def words_for(races: int) -> int:
    return -(-races // 64)


def choose(when: Mask, then: Mask, otherwise: Mask) -> Mask:
    if when is NEVER or when is ALWAYS or then is otherwise:
        return then if when is ALWAYS else otherwise
    if then is NEVER:
        return otherwise & ~when if otherwise is not NEVER else NEVER
    if then is ALWAYS:
        return otherwise | when
    if otherwise is NEVER:
        return then & when
    return otherwise ^ (when & (then ^ otherwise))


def unless(mask: Mask, exception: Mask) -> Mask:
    return mask if exception is NEVER or mask is NEVER else mask & ~exception


def either(masks: Iterable[Mask]) -> Mask:
    found = NEVER
    for mask in masks:
        if mask is not NEVER:
            found = mask if found is NEVER else found | mask
    return found


def anyone(racers: Mask) -> Mask:
    """The races in which any racer's row says yes."""
    if is_constant(racers):
        return racers
    return racers[0] if len(racers) == 1 else np.bitwise_or.reduce(racers)  # type: ignore[no-any-return]


def several(racers: Mask) -> Mask:
    """The races in which two or more rows say yes."""
    one = two = NEVER
    for row in racers:
        one, two = one | row, two | (one & row)
    return two


def pruned(mask: Mask) -> Mask:
    """NEVER in place of a Mask that holds in no race, so that what depends on it is skipped."""
    return mask if is_constant(mask) or mask.item(0) or np.count_nonzero(mask) else NEVER


def filled(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """A real array of that shape, which the caller may change."""
    return stacked([mask], shape)[0]  # type: ignore[no-any-return]


def stacked(masks: Sequence[Mask], shape: tuple[int, ...]) -> Mask:
    stack = np.empty((len(masks), *shape), np.uint64)
    for index, mask in enumerate(masks):
        stack[index] = mask if not is_constant(mask) else 2**64 - 1 if mask is ALWAYS else 0
    return stack


def count(mask: Mask, races: int) -> Any:
    """In how many of the first `races` races a real Mask holds: for each row, if it has rows."""
    whole, spare = divmod(races, 64)
    total = np.bitwise_count(mask[..., :whole]).sum(-1, np.uint32).astype(np.int64)
    if spare:
        total = total + np.bitwise_count(mask[..., whole] & np.uint64(2**spare - 1))
    return total


def holds(mask: Mask, race: int, row: int = 0) -> bool:
    """The answer for one race, and for one row if the Mask has rows."""
    if is_constant(mask):
        return mask is ALWAYS
    words = mask[row] if mask.ndim == 2 else mask
    return bool(int(words[race // 64 if len(words) > 1 else 0]) >> race % 64 & 1)


def first_row(mask: Mask, race: int) -> int:
    """The first row that says yes in one race."""
    return (
        0 if is_constant(mask) else int((mask[:, race // 64] >> np.uint64(race % 64) & 1).argmax())
    )


def pack(answers: NDArray[np.bool_]) -> Mask:
    padded = np.zeros((*answers.shape[:-1], words_for(answers.shape[-1]) * 64), bool)
    padded[..., : answers.shape[-1]] = answers
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8")


def unpack(mask: Mask, races: int) -> NDArray[np.bool_]:
    bytes_ = np.ascontiguousarray(mask, "<u8").view(np.uint8)
    return np.unpackbits(bytes_, axis=-1, count=races, bitorder="little").view(bool)
