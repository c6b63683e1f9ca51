"""Saying how long a run will take, as soon as it has run long enough to tell."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

from outplay_sim.base import words

# A run that will take this long says so.
LONG_SECONDS = 15.0
_TELLING_SECONDS = 0.5  # of work, from which the rest can be judged

_log = logging.getLogger("outplay_sim")
_listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda share: None)
TIMES: ContextVar[float] = ContextVar("times", default=1.0)


@contextmanager
def repeated(times: float) -> Iterator[None]:
    """Tells the forecast that what is left is about so many `times` what is run in here."""
    token = TIMES.set(TIMES.get() * times)
    try:
        yield
    finally:
        TIMES.reset(token)


def headway(share: float) -> None:
    """A job that may be long tells what share of it is done."""
    _listener.get()(share)


class Notice:
    """Of a long wait, for one command, whose runs come one after another."""

    def __init__(self) -> None:
        self._subject = "This"
        self._covered_until = 0.0

    def announce(self, text: str) -> None:
        """Says how long the whole command will be, in place of a forecast for each part."""
        if perf_counter() >= self._covered_until:
            _log.warning("%s", text)
        self._covered_until = float("inf")

    def hear(self, seconds: float, done: float, jobs: float, threads: Callable[[], int]) -> None:
        """So many `seconds` of work have `done` so many of the `jobs`."""
        work = seconds / done * (jobs - done)
        if (
            seconds < _TELLING_SECONDS
            or work < LONG_SECONDS
            or perf_counter() < self._covered_until
        ):
            return
        if (wait := work / threads()) > LONG_SECONDS:
            _log.warning("%s will take about %s.", self._subject, duration(wait))
            self._subject, self._covered_until = "What is left", perf_counter() + 1.5 * wait

    @contextmanager
    def following(self, jobs: float, threads: Callable[[], int]) -> Iterator[None]:
        """Hears the `headway` of the first of so many jobs."""
        began, furthest = perf_counter(), 0.0

        def hear(share: float) -> None:
            nonlocal furthest
            if share > furthest:  # or else it is a second job, begun while waiting for a worker
                furthest = share
                self.hear(perf_counter() - began, share, jobs, threads)

        token = _listener.set(hear)
        try:
            yield
        finally:
            _listener.reset(token)


def duration(seconds: float) -> str:
    """Roughly: 40 seconds, 3 minutes, 2 days."""
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return words.counted(round(seconds / size), unit)
    return words.counted(5 * round(seconds / 5), "second")
