"""Running jobs here or on workers. Results come back in order, so workers never change them."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import nullcontext
from functools import partial
from time import perf_counter
from typing import TypeVar

from outplay_sim.sampling.forecast import TIMES, Notice
from outplay_sim.sampling.pools import Cores, Crew, Job, cluster

T = TypeVar("T")

# Results that may wait for an earlier one, for each worker; this bounds their memory.
_WAITING = 8


class Workers:
    """This process, joined by the other cores once the work proves long; or a Dask cluster."""

    def __init__(self, most: int | None = None, scheduler: str | None = None) -> None:
        self._cores = Cores(most)
        self._scheduler = scheduler
        self._seconds = 0.0  # of all the work so far
        self.notice = Notice()

    def run(self, jobs: Iterable[Job[T]], count: int) -> Iterator[T]:
        """The results of `count` jobs, in order."""
        seconds, planned = 0.0, count * TIMES.get()
        with cluster(self._scheduler) if self._scheduler is not None else self._cores as pool:
            if count > 1:
                pool.expect(0)

            def threads() -> int:
                return min(pool.threads(), count)

            results = _in_order(jobs, count, pool)
            for done in range(1, count + 1):
                with self.notice.following(planned, threads) if done == 1 else nullcontext():
                    took, result = next(results)
                seconds, self._seconds = seconds + took, self._seconds + took
                # A search is many short runs, so time already spent counts too.
                pool.expect(seconds / done * (planned - done) + self._seconds / 2)
                self.notice.hear(seconds, done, planned, threads)
                yield result

    def hands(self) -> int:
        """How many jobs this computer could begin at once, just now."""
        if self._scheduler is None:
            self._cores.expect(0)
        return 1 + self._cores.ready()


def _in_order(jobs: Iterable[Job[T]], count: int, pool: Crew) -> Iterator[tuple[float, T]]:
    """Keeps the pool's workers busy, and works here too while the next result is not ready."""
    timed = (partial(_timed, job) for job in jobs)
    queue: deque[Future[tuple[float, T]]] = deque()
    while count or queue:
        ready = pool.ready()
        # Each worker has a job in hand as well, until there are too few left to share out.
        hands = ready * (2 if count > 2 * ready else 1)
        room = count > 0 and len(queue) <= _WAITING * ready
        if room and count > pool.here and sum(not each.done() for each in queue) < hands:
            queue.append(pool.submit(next(timed)))
            count -= 1
        elif queue and (queue[0].done() or not (room and pool.here)):
            yield queue.popleft().result()
        else:
            own: Future[tuple[float, T]] = Future()
            own.set_result(next(timed)())
            queue.append(own)
            count -= 1


def _timed(job: Job[T]) -> tuple[float, T]:
    began = perf_counter()
    result = job()
    return perf_counter() - began, result
