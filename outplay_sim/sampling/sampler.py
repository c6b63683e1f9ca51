"""One command's seed and workers, and the batches into which its runs are cut."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from outplay_sim.base import limits
from outplay_sim.sampling.streams import Key, Streams
from outplay_sim.sampling.workers import Workers

T = TypeVar("T")
# Plays one batch of so many runs on the given dice. Workers receive it, so it must pickle.
Play = Callable[[Streams, int], T]
# Counts by name, as numbers or arrays, that add up from batch to batch.
Tally = dict[Any, Any]
# Hears how many runs are done, and how many are planned so far.
Progress = Callable[[int, int], None]


class Sampling(TypedDict, total=False):
    """The keyword arguments that every sampled analysis takes."""

    seed: int | None
    workers: int | None
    scheduler: str | None
    progress: Progress | None


class Sampler:
    """The seed is the one given, or else the scenario's, or else a new one."""

    def __init__(self, scenario_seed: int | None = None, /, **options: Unpack[Sampling]) -> None:
        if unknown := options.keys() - Sampling.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        seeds = options.get("seed"), scenario_seed, secrets.randbelow(1_000_000)
        self.seed = limits.within("seed", next(s for s in seeds if s is not None), 0, limits.SEED)
        if (workers := options.get("workers")) is not None:
            workers = limits.within("workers", workers, 1, limits.WORKERS)
        self._workers = Workers(workers, options.get("scheduler"))
        self.announce, self.hands = self._workers.notice.announce, self._workers.hands
        self._progress = options.get("progress")
        self._done = 0

    def batches(
        self,
        plays: Sequence[Play[T]],
        runs: int,
        batch_size: int,
        key: tuple[Key, ...] = (),
        first: int = 0,
        shared_dice: bool = True,
        variants: Sequence[int] = (),
    ) -> Iterator[tuple[int, int, T]]:
        """Each batch of each play, as (the play's index, the batch's size, its result).

        The plays share their dice, batch by batch. Another `key` gives fresh dice, and so does
        going on from a later `first` batch. `variants` is how many each play plays, if not one.
        """
        dice = Streams(self.seed, key)
        batches = -(-runs // batch_size)
        variants = variants or [1] * len(plays)
        planned = self._done + runs * sum(variants)

        def each() -> Iterator[tuple[int, int, int]]:
            for batch in range(batches):
                size = min(batch_size, runs - batch * batch_size)
                yield from ((index, batch, size) for index in range(len(plays)))

        jobs = (
            partial(plays[index], dice.of(first + batch, *[index] * (not shared_dice)), size)
            for index, batch, size in each()
        )
        results = self._workers.run(jobs, batches * len(plays))
        for (index, _, size), result in zip(each(), results, strict=True):
            self._done += size * variants[index]
            if self._progress:
                self._progress(self._done, planned)
            yield index, size, result

    def first(self, marks: Play[NDArray[np.bool_]], runs: int, batch_size: int) -> int | None:
        """The number of the first run, counted from 1, that is marked."""
        # The first batch nearly always has it, so the rest are not forecast until it has failed.
        parts = (min(runs, batch_size), 0), (max(runs - batch_size, 0), 1)
        batches = (self.batches([marks], more, batch_size, first=at) for more, at in parts)
        for batch, (_, _, marked) in enumerate(chain.from_iterable(batches)):
            if marked.any():
                return batch * batch_size + int(marked.argmax()) + 1
        return None


def locate(number: int, runs: int, batch_size: int) -> tuple[int, int, int]:
    """Where run `number`, counted from 1, was played: its batch, that batch's size, its index."""
    batch, index = divmod(number - 1, batch_size)
    return batch, min(batch_size, runs - batch * batch_size), index
