"""Running jobs here or on workers. Results come back in order, so workers never change them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar

from outplay_sim.errors import InputError, OutplayError

T = TypeVar("T")

# Work that would take this long here pays for starting workers.
WORTH_WORKERS_SECONDS = 1.2


class Workers:
    """This process until the work proves long, then every core, or a Dask cluster."""

    def __init__(self, most: int | None = None, scheduler: str | None = None) -> None:
        self.most = most
        self.scheduler = scheduler
        self.started = scheduler is not None
        self._seconds_alone = 0.0

    def run(self, jobs: Iterable[Callable[[], T]], count: int) -> Iterator[T]:
        """The results of `count` jobs, in order. Only a few are held at a time."""
        jobs = iter(jobs)
        while count and not self.started:
            began = perf_counter()
            result = next(jobs)()
            seconds, count = perf_counter() - began, count - 1
            self._seconds_alone += seconds
            long = self._seconds_alone / 2 + seconds * count > WORTH_WORKERS_SECONDS
            self.started = long and count > 1 and self._cores() > 1
            yield result
        if count:
            yield from self._elsewhere(jobs)

    def _cores(self) -> int:
        if self.most == 1:
            return 1
        from joblib import cpu_count

        return min(self.most or cpu_count(), cpu_count())  # type: ignore[no-any-return]

    def _elsewhere(self, jobs: Iterator[Callable[[], T]]) -> Iterator[T]:
        from joblib import Parallel, delayed, parallel_config

        with ExitStack() as stack:
            if self.scheduler:
                cores = sum(stack.enter_context(_cluster(self.scheduler)).nthreads().values())
                stack.enter_context(parallel_config(backend="dask"))
            parallel = stack.enter_context(
                Parallel(
                    n_jobs=-1 if self.scheduler else (cores := self._cores()),
                    return_as="list" if self.scheduler else "generator",
                    batch_size=1,
                    max_nbytes=None,
                )
            )
            try:
                while round_ := [delayed(job)() for job in islice(jobs, 64 * max(cores, 1))]:
                    with _interrupts_held():
                        results = parallel(round_)
                    yield from results
            except BrokenExecutor:
                problem = "a worker was killed, perhaps for want of memory, so there is no result"
                raise OutplayError(f"{problem}. Try again with fewer workers.") from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    yield


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a scheduler needs the Dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    with client:
        yield client
