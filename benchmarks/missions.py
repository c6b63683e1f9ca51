"""Missions on one core, and how they grow: python benchmarks/missions.py [-- COMMAND ...]

COMMAND, if given, is timed in the same run as a baseline: say, another engine's million races.
"""

import subprocess
import sys
import tracemalloc
from time import perf_counter

from outplay_sim import load, mission

RUNS = 1_000_000


def seconds(work, *arguments, **options):
    began = perf_counter()
    work(*arguments, **options)
    return perf_counter() - began


def measure(label, scenario, runs=RUNS):
    took = seconds(mission, scenario, runs=runs, seed=1, workers=1) * RUNS / runs
    tracemalloc.start()
    mission(scenario, runs=min(runs, 100_000), seed=1, workers=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"{label:<32}{took:6.2f} s a million runs{peak / 1e6:6.0f} MB")
    return took


if __name__ == "__main__":
    bell = load("drowned-bell")
    mission(bell, runs=1)
    usual = measure("drowned-bell", bell)
    if command := [word for word in sys.argv[1:] if word != "--"]:
        baseline = seconds(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        print(f"{'baseline':<32}{baseline:6.2f} s, {baseline / usual:.2f} times as long")
    for name in ("goat-pass", "guild-trial"):
        measure(name, load(name))

    longer = bell.changed(scenes=[*bell.scenes, {"kind": "rest", "days": 5}] * 10)
    measure("drowned-bell, ten times over", longer, RUNS // 8)
    twins = [each.changed(name=f"{each.name} {n}") for n in (2, 3) for each in bell.party]
    measure("drowned-bell, a party of 12", bell.changed(party=[*bell.party, *twins]), RUNS // 4)
