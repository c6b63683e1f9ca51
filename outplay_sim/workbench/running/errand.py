"""Long work in the background, so that the page can be used meanwhile."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from outplay_sim.base.errors import InputError, OutplayError
from outplay_sim.sampling.sampler import Progress
from outplay_sim.sampling.streams import PULSE
from outplay_sim.workbench.faults import explained

T = TypeVar("T")

# Threads share one core. While an errand holds this, the others pause.
FIRST = threading.RLock()


class Stopped(OutplayError):
    """The user stopped the errand, or an edit made it pointless."""


class Errand(Generic[T]):
    """Waits for its turn in `queue`. `changed` is called, from any thread, as it goes on."""

    def __init__(
        self,
        label: str,
        work: Callable[[Progress], T],
        queue: ThreadPoolExecutor,
        changed: Callable[[], object],
    ) -> None:
        self.label = label
        self.done, self.planned = 0, 0
        self.problem = ""
        self._stopped = threading.Event()
        self._changed = changed
        self.future: Future[T | None] = queue.submit(self._run, work)
        self.future.add_done_callback(lambda _: changed())

    @property
    def running(self) -> bool:
        return not (self.future.done() or self._stopped.is_set())

    @property
    def result(self) -> T | None:
        return self.future.result() if self.future.done() else None

    async def finished(self) -> T:
        if (result := await asyncio.shield(asyncio.wrap_future(self.future))) is None:
            raise InputError(self.problem or f"{self.label} was stopped.")
        return result

    def stop(self) -> None:
        self._stopped.set()

    def _run(self, work: Callable[[Progress], T]) -> T | None:
        PULSE.set(self._pulse)
        try:
            self._hear(0, 0)
            result = work(self._hear)
            self._hear(self.done, self.planned)
            return result
        except Stopped:
            pass
        except Exception as error:
            self.problem = explained(error)
        return None

    def _hear(self, done: int, planned: int) -> None:
        self._pulse()
        self.done, self.planned = done, planned

    def _pulse(self) -> None:
        with FIRST:
            if self._stopped.is_set():
                raise Stopped
