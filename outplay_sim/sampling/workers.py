"""Running jobs here or on workers. Results come back in order, so workers never change them."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from time import perf_counter
from typing import TypeVar

from outplay_sim.base import words
from outplay_sim.sampling.pools import Cores, Crew, Job, cluster

T = TypeVar("T")

# A run that will take this long says so.
LONG_SECONDS = 15.0
# Results that may wait for an earlier one, for each worker; this bounds their memory.
_WAITING = 8

_log = logging.getLogger("outplay_sim")


class Workers:
    """This process, joined by the other cores once the work proves long; or a Dask cluster."""

    def __init__(self, most: int | None = None, scheduler: str | None = None) -> None:
        self._cores = Cores(most)
        self._scheduler = scheduler
        self._seconds = 0.0  # of all the work so far
        self._subject = "This"

    def run(self, jobs: Iterable[Job[T]], count: int) -> Iterator[T]:
        """The results of `count` jobs, in order."""
        seconds, foretold = 0.0, False
        with cluster(self._scheduler) if self._scheduler is not None else self._cores as pool:
            if count > 1:
                pool.expect(0)
            for done, (took, result) in enumerate(_in_order(jobs, count, pool), 1):
                seconds, self._seconds = seconds + took, self._seconds + took
                ahead = seconds / done * (count - done)
                # A search is many short runs, so time already spent counts too.
                pool.expect(ahead + self._seconds / 2)
                if not foretold and seconds > LONG_SECONDS / 30:
                    foretold = True
                    self._foretell(ahead, pool)
                yield result

    def hands(self) -> int:
        """How many jobs this computer could begin at once, just now."""
        if self._scheduler is None:
            self._cores.expect(0)
        return 1 + self._cores.ready()

    def announce(self, text: str) -> None:
        """Says how long the whole command will be, in place of a forecast for each part."""
        _log.warning("%s", text)
        self._subject = ""

    def _foretell(self, work: float, pool: Crew) -> None:
        if (
            self._subject
            and work > LONG_SECONDS
            and (seconds := work / pool.threads()) > LONG_SECONDS
        ):
            _log.warning("%s will take about %s.", self._subject, duration(seconds))
            self._subject = "The next part"


def duration(seconds: float) -> str:
    """Roughly: 40 seconds, 3 minutes, 2 days."""
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return words.counted(round(seconds / size), unit)
    return words.counted(5 * round(seconds / 5), "second")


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
