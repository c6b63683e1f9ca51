import multiprocessing
import os
import socket
import time
from functools import partial
from itertools import count, repeat

import pytest
from race_cases import race_of, racer

from outplay_sim import InputError, OutplayError, load, race, weights
from outplay_sim.games.race import engine
from outplay_sim.games.race.best import search
from outplay_sim.sampling import forecast, pools, workers
from outplay_sim.sampling.workers import Workers

DUEL = race_of(racer("A", 14), racer("B"), legs=2)


@pytest.fixture
def eager(monkeypatch):
    """Small batches, and workers for even a short run, on any machine."""
    monkeypatch.setattr(pools, "WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    monkeypatch.setattr(engine, "batch_size", lambda scenario: 1000)


def another_process(pool):
    """Jobs run here until a worker has started."""
    jobs = repeat(lambda: time.sleep(0.01) or os.getpid())
    return next(pid for pid in pool.run(jobs, 6000) if pid != os.getpid())


def test_results_come_in_order_from_wherever_they_ran(eager):
    another_process(pool := Workers(2))
    jobs = (lambda n=n: time.sleep(n % 3 / 500) or (n, os.getpid()) for n in range(100))
    numbers, pids = zip(*pool.run(jobs, 100), strict=True)
    assert (list(numbers), len(set(pids))) == (list(range(100)), 2)


def test_a_long_run_says_how_long_after_its_first_job(monkeypatch, caplog):
    monkeypatch.setattr(workers, "perf_counter", count(step=2).__next__)
    assert list(Workers(1).run([int] * 5, 5)) == [0] * 5
    assert not caplog.messages
    next(Workers(1).run(repeat(int), 91))
    assert caplog.messages == ["This will take about 3 minutes."]


def test_a_search_counts_its_later_rounds_and_speaks_once(monkeypatch, caplog):
    monkeypatch.setattr(workers, "perf_counter", count(step=2).__next__)
    pool = Workers(1)
    for left in range(8, 0, -1):
        with forecast.repeated(3), forecast.repeated(left):
            list(pool.run([int] * 2, 2))
    assert caplog.messages == ["This will take about 2 minutes."]


def test_a_job_begun_while_waiting_for_a_worker_is_not_taken_for_the_first(monkeypatch, caplog):
    monkeypatch.setattr(forecast, "perf_counter", count().__next__)
    with forecast.Notice().following(5, lambda: 1):
        for share in (0.5, 1, 0.1):
            forecast.headway(share)
    assert not caplog.messages


def test_a_lab_under_best_play_counts_every_search_from_the_start(monkeypatch):
    def first_round(self, jobs, count):
        raise InterruptedError(forecast.TIMES.get())

    monkeypatch.setattr(Workers, "run", first_round)
    rounds = []
    for ask in (partial(race, brief=True), weights):
        with pytest.raises(InterruptedError) as stopped:
            ask(load(DUEL, play="best"))
        rounds += stopped.value.args
    assert rounds[0] == search.ROUNDS
    assert rounds[1] >= search.ROUNDS + 4 * search.ROUNDS_AGAIN  # two stats of two racers


def test_a_long_batch_says_how_long_after_its_first_leg(monkeypatch, caplog):
    monkeypatch.setattr(forecast, "perf_counter", count().__next__)
    race(race_of(racer("A"), legs=41), races=1, brief=True, workers=1)
    assert caplog.messages[0] == "This will take about 40 seconds."


def test_a_worker_gets_a_job_as_it_was_when_it_was_sent(eager):
    cores, cached = pools.Cores(2), {}
    cores.hire(1)
    sent = []
    for count_before in range(20):
        sent.append(cores.submit(partial(len, cached)))
        cached[count_before] = None
    assert [each.result() for each in sent] == list(range(20))


def test_workers_stop_quietly_with_jobs_just_sent(eager, monkeypatch):
    monkeypatch.setattr("threading.excepthook", (faults := []).append)
    for _ in range(10):
        cores = pools.Cores(2)
        cores.hire(1)
        time.sleep(0.01)  # so that loky's thread is idle
        cores.submit(int)
        cores.dismiss()
    assert not faults


def test_a_short_run_starts_no_workers(monkeypatch):
    monkeypatch.setattr(pools.Cores, "_hired", 0)
    assert set(Workers(2).run([os.getpid] * 5, 5)) == {os.getpid()}


def test_a_long_run_does(eager):
    assert another_process(Workers(2)) != os.getpid()


def test_a_short_run_uses_workers_that_were_started_early(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    pool, deadline = Workers(), time.monotonic() + 60
    with pools.warmed_up(None):
        while pool.hands() < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
        assert len(set(pool.run([os.getpid] * 2, 2))) == 2
        assert Workers(1).hands() == 1
    assert not multiprocessing.active_children()


def test_a_later_run_has_the_same_workers(eager):
    assert another_process(Workers(2)) == another_process(Workers(2))


@pytest.mark.parametrize(
    "analyse",
    [
        partial(race, races=4500),
        partial(weights, runs=2500),
        partial(race, precision="1%", brief=True),
    ],
)
def test_one_seed_gives_one_result_whatever_the_workers(eager, analyse):
    another_process(Workers(2))
    assert analyse(DUEL, seed=5, workers=1).text("json") == analyse(DUEL, seed=5, workers=2).text(
        "json"
    )


def test_a_killed_worker_is_an_error_and_not_a_short_count(eager):
    ours = os.getpid()
    jobs = repeat(lambda: time.sleep(0.01) if os.getpid() == ours else os._exit(1))
    with pytest.raises(OutplayError, match="a worker was killed"):
        list(Workers(2).run(jobs, 6000))


def test_progress_counts_up_to_the_whole(eager):
    heard = []
    race(DUEL, races=2500, brief=True, workers=1, progress=lambda *counts: heard.append(counts))
    assert heard == [(1000, 2500), (2000, 2500), (2500, 2500)]


@pytest.mark.ci
def test_a_dask_cluster_of_one_thread_is_used_and_gives_the_same_result(eager):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = weights(DUEL, runs=2500, seed=5, scheduler=cluster.scheduler_address)
        ran_in = set(Workers(scheduler=cluster.scheduler_address).run([os.getpid] * 4, 4))
    assert os.getpid() not in ran_in
    assert remote.text("json") == weights(DUEL, runs=2500, seed=5, workers=1).text("json")


@pytest.mark.ci
def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(pools, "_ANSWER_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            race(DUEL, races=10, scheduler=address)


@pytest.mark.ci
def test_a_scheduler_that_stops_gives_a_message(eager, monkeypatch, capfd):
    from distributed import LocalCluster

    monkeypatch.setattr(pools, "_ANSWER_SECONDS", 2)
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(OutplayError, match=f"the Dask scheduler at {address} stopped"):
            race(DUEL, races="1M", scheduler=address, progress=lambda *_: cluster.close())
