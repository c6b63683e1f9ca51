"""The combinations of values among which a search looks, and how large a change each is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from numbers import Real
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
# The index of a value on each axis.
Point = tuple[int, ...]
Points = NDArray[np.intp]  # a row for each
Floats = NDArray[np.float64]

POOL = 1500  # the most points that are looked over at once


@dataclass(frozen=True)
class Axis:
    values: Sequence[object]  # numbers in order, or names
    steps: Sequence[float]  # how large a change each is

    @classmethod
    def around(cls, values: Sequence[Any], was: Any) -> Self:
        """A point or a name is one step, and changing at all is a little more."""
        sizes = (abs(v - was) if is_number(v) and is_number(was) else v != was for v in values)
        return cls(values, [size + 0.2 * bool(size) for size in sizes])


class Space:
    """Every combination of the values, or just those that `among` lists."""

    def __init__(self, axes: Sequence[Axis], among: Sequence[Point] = ()) -> None:
        self.axes = axes
        self._steps = [np.array(axis.steps, float) for axis in axes]
        self._lengths = [len(axis.values) for axis in axes]
        self._random = np.random.default_rng(0)
        self.origin = tuple(int(steps.argmin()) for steps in self._steps)
        self.ends = (0,) * len(axes), tuple(length - 1 for length in self._lengths)
        self.largest_change = sum(steps.max() for steps in self._steps)
        self.size = len(among) or prod(self._lengths)
        # Empty if there are too many to list.
        self.points = list(
            among or (product(*map(range, self._lengths)) if self.size <= POOL else ())
        )

    def change(self, points: Points) -> Floats:
        return np.asarray(sum(steps[points[:, axis]] for axis, steps in enumerate(self._steps)))

    def opening(self, many: int) -> list[Point]:
        """The original; each value alone at `many` places, or its names; and all at their ends."""
        points = [self.origin]
        for at, axis in enumerate(self.axes):
            numbers = [i for i, value in enumerate(axis.values) if is_number(value)]
            names = [i for i, value in enumerate(axis.values) if not is_number(value)]
            for index in spaced(numbers, many) + spaced(names, 4):
                points.append((*self.origin[:at], index, *self.origin[at + 1 :]))
        return [*points, *self.ends]

    def near(self, parents: Sequence[Point]) -> list[Point]:
        """Points like these, with a few values nudged, put back, or drawn afresh."""
        draw, shape, lengths = self._random, (POOL, len(self.axes)), np.array(self._lengths)
        points = np.array(parents)[draw.integers(len(parents), size=POOL)]
        nudge = draw.geometric(0.6, shape) * draw.choice((-1, 1), shape)
        ways = points + nudge, np.array(self.origin), draw.integers(lengths, size=shape)
        moved = np.choose(draw.choice(3, shape, p=(0.5, 0.2, 0.3)), ways)
        points = np.where(draw.random(shape) < min(2 / shape[1], 0.7), moved, points)
        return list(map(tuple, np.clip(points, 0, lengths - 1).tolist()))


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def spaced(items: Sequence[T], many: int) -> list[T]:
    """The first, the last, and others evenly between."""
    places = np.linspace(0, len(items) - 1, min(many, len(items)))
    return [items[round(place)] for place in places]
