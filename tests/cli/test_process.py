"""The program as a process: interrupted, cut off, and run from a script."""

import os
import signal
import subprocess
import sys
import time

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")

# Says when the workers are at work, so that the test need not guess.
ANNOUNCED = """
import joblib
from outplay_sim.cli import main
from outplay_sim.sampling import pools

submit = pools.Cores.submit

def announced(*arguments):
    print("working", flush=True)
    return submit(*arguments)

joblib.cpu_count = lambda: 2
pools.Cores.submit = announced
main()
"""


def group_is_gone(group):
    states = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True
    ).stdout
    return not any(
        int(pgid) == group and state[0] != "Z"
        for pgid, state in map(str.split, states.splitlines())
    )


@posix
@pytest.mark.ci
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_long_run_says_so_and_its_workers_stop_with_it(how):
    command = [sys.executable, "-c", ANNOUNCED, "race", "stock-ladder", "--races", "10b"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert process.stdout.readline() == "working\n"
        assert process.stderr.readline().startswith("This will take about ")
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
        _, said = process.communicate(timeout=60)
    assert "Traceback" not in said
    assert how != "SIGINT" or (process.returncode, said.strip()) == (130, "Stopped.")
    assert any(group_is_gone(process.pid) or time.sleep(0.1) for _ in range(300))


@posix
def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "outplay_sim", "odds"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.ci
def test_a_script_needs_no_main_guard_under_spawn(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, outplay_sim as sim\n"
        "from outplay_sim.sampling import forecast, pools\n"
        "multiprocessing.set_start_method('spawn')\n"
        "pools.WORTH_WORKERS_SECONDS = 0\n"
        "forecast.LONG_SECONDS = 1000\n"
        "two, one = (sim.mission('goat-pass', runs='4M', seed=1, workers=n) for n in (2, 1))\n"
        "print(two.text() == one.text())\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
