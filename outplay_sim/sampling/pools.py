"""Where jobs can go: this computer's other cores, or a Dask cluster."""

import atexit
import gc
import logging
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from threading import Thread
from time import monotonic
from typing import Any, Protocol, Self, TypeVar

from outplay_sim.base import limits
from outplay_sim.base.errors import InputError, OutplayError

T = TypeVar("T")
Job = Callable[[], T]

# Work that would take this long here pays for starting workers.
WORTH_WORKERS_SECONDS = 0.8
_IDLE_SECONDS = 300  # for which workers wait for the next run
_WAKING_SECONDS = 0.02  # in which one that is waiting answers
_HANDING_SECONDS = 1  # for which a stop waits for the jobs to be handed on
_EARLY = 3  # workers that start before it is known how much there is to do
_ANSWER_SECONDS = 10  # for which a scheduler may be silent
_ENGINES = "outplay_sim.games.played"  # most of what a worker must import


class Crew(Protocol):
    here: bool  # whether this process takes jobs too

    def expect(self, seconds: float) -> None:
        """Hears how much work there is likely to be."""

    def threads(self) -> int:
        """How many jobs it will run at once."""

    def ready(self) -> int:
        """How many workers can take a job now."""

    def submit(self, job: Job[T]) -> Future[T]: ...


class Cores:
    """A worker for each core but ours. They start while we work, and stay for later runs."""

    here = True
    _hired = 0  # by this process so far, and so paid for

    def __init__(self, most: int | None) -> None:
        self._most, self._size = most, 0
        self._executor: Any = None
        self._started: Future[int] = Future()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, KeyboardInterrupt | SystemExit):
            self.dismiss()
        if isinstance(error, BrokenExecutor):
            problem = "a worker was killed, perhaps for want of memory, so there is no result"
            raise OutplayError(f"{problem}. Try again with fewer workers.") from None

    def expect(self, seconds: float) -> None:
        if seconds >= WORTH_WORKERS_SECONDS:
            self.hire(limits.WORKERS)
        elif Cores._hired:
            self.hire(Cores._hired)

    def hire(self, most: int) -> None:
        if (size := min(most, self.threads() - 1)) <= self._size:
            return
        from joblib.externals.loky import get_reusable_executor

        with _deaf_to_ctrl_c():
            self._executor = get_reusable_executor(
                size,
                timeout=_IDLE_SECONDS,
                initializer=_begin,
                initargs=_lifeline()[:1],
                env={"OPENBLAS_NUM_THREADS": "1"},
            )
            self._started = self._executor.submit(int)
        wait([self._started], _WAKING_SECONDS if size <= Cores._hired else 0)
        self._size = Cores._hired = size

    def dismiss(self) -> None:
        if self._executor:
            # loky's thread prints a traceback if it is stopped with a job not yet handed on.
            with suppress(RuntimeError):  # stopped or broken already
                last, deadline = self._executor.submit(int), monotonic() + _HANDING_SECONDS
                while not (last.running() or last.done()) and monotonic() < deadline:
                    wait([last], 0.001)
            self._executor.shutdown(kill_workers=True)
            self._executor, self._size, self._started, Cores._hired = None, 0, Future(), 0

    def threads(self) -> int:
        if self._most == 1:
            return 1
        from joblib import cpu_count

        cores: int = cpu_count()
        return min(self._most or cores, cores)

    def ready(self) -> int:
        return self._size if self._started.done() else 0

    def submit(self, job: Job[T]) -> Future[T]:
        from joblib.externals.loky.backend.reduction import dumps

        # Not left to the executor's thread, for playing here adds to what the scenario has cached.
        future: Future[T] = self._executor.submit(_unpacked, bytes(dumps(job)))
        return future


def _unpacked(job: bytes) -> Any:
    return pickle.loads(job)()


@contextmanager
def warmed_up(most: int | None) -> Iterator[None]:
    """For a whole program: a few workers do their imports as it does, and end with it."""
    cores = Cores(most)
    try:
        cores.hire(_EARLY)
        yield
    finally:
        cores.dismiss()


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that nobody writes to. It closes when this process ends, however that happens."""
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _begin(lifeline: Any) -> None:
    """Readies a worker, which will not outlive the process that started it."""

    def follow() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
    atexit.register(gc.freeze)  # for a quick exit
    import_module(_ENGINES)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started in here do not hear Ctrl-C even as they start, so print no traceback."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    # Starting either of these unblocks the signal, so they go first.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Cluster:
    here = False

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads = max(sum(client.nthreads().values()), 1)

    def expect(self, seconds: float) -> None:
        """Its workers are always there."""

    def threads(self) -> int:
        return self._threads

    ready = threads

    def submit(self, job: Job[T]) -> Future[T]:
        future: Future[T] = self._client.submit(job, pure=False)
        return future


@contextmanager
def cluster(address: str) -> Iterator[Crew]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('a scheduler needs the Dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    log = logging.getLogger("distributed.client")  # which tells a lost scheduler in tracebacks
    log.addFilter(silence := lambda record: False)
    try:
        with client:
            try:
                client.wait_for_workers(1, timeout=3 * _ANSWER_SECONDS)
            except TimeoutError:
                raise OutplayError(f"the Dask scheduler at {address} has no workers") from None
            try:
                yield _Cluster(client)
            except KilledWorker:
                raise OutplayError(
                    "the cluster's workers kept dying, so there is no result"
                ) from None
            except Exception as error:
                if client.status == "running" and not isinstance(error, CancelledError | OSError):
                    raise
                raise OutplayError(
                    f"the Dask scheduler at {address} stopped, so there is no result"
                ) from None
    finally:
        log.removeFilter(silence)
