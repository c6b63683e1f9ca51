"""Each command from start to exit, at its defaults, against a yardstick from the same run.

    python benchmarks/commands.py [--baseline COMMAND] [FILE]

The yardstick is the time for a million races of FILE: the baseline's (see races.py), or else ours
on one core. FILE needs a pilot with a machine, and both sides.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from time import perf_counter

import click

import outplay_sim as sim

PROGRAM = [sys.executable, "-m", "outplay_sim"]


def seconds(command: list[str], best_of: int = 1) -> float:
    times = []
    for _ in range(best_of):
        began = perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(perf_counter() - began)
    return min(times)


@click.command(help=__doc__)
@click.argument("file", default="lantern-run")
@click.option("--baseline", metavar="COMMAND")
def main(file: str, baseline: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sim.save(sim.load(file), file := f"{folder}/race.toml")
        name = sim.check(file)["racers"]["name"][0]
        if baseline:
            yardstick = json.loads(
                subprocess.check_output([*shlex.split(baseline), file, "1000000"])
            )["seconds"]
        else:
            began = perf_counter()
            sim.race(file, races=1_000_000, workers=1)
            yardstick = perf_counter() - began
        click.echo(f"A million races: {yardstick:.2f} s")
        for command in (
            *(
                [each, file]
                for each in ("race", "replay", "ladder", "garage", "weights", "course", "rulings")
            ),
            ["sweep", file, "--vary", f"{name}.primary=6..16"],
            ["compare", file, file, "--set-b", "rules.turn_order=by-position"],
            ["strategy", file, "--racer", name],
            ["handicap", file, "--target", "60%"],
            ["report", "--output", f"{folder}/report.pdf"],
        ):
            taken = seconds(PROGRAM + command)
            click.echo(f"{command[0]:<10}{taken:6.2f} s {taken / yardstick:5.2f} million races")

        pandas = seconds([sys.executable, "-c", "import pandas"], best_of=5)
        click.echo(f"odds: {seconds([*PROGRAM, 'odds'], best_of=5) / pandas:.2f}x importing pandas")
        long_run = [*PROGRAM, "race", file, "--races", "60M", "--workers"]
        click.echo(f"Two workers: {seconds([*long_run, '1']) / seconds([*long_run, '2']):.2f}x one")


if __name__ == "__main__":
    main()
