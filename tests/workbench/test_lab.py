"""The odds and the tools, without a page."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from workbench_cases import MISSION, RACE, ROLLS

import outplay_sim
from outplay_sim.scenario.paths import resolve
from outplay_sim.workbench.bench import Bench
from outplay_sim.workbench.editing import starters
from outplay_sim.workbench.editing.desk import Desk
from outplay_sim.workbench.editing.drafts import Drafts
from outplay_sim.workbench.faults import FAULT
from outplay_sim.workbench.running import asks
from outplay_sim.workbench.running.errand import Errand
from outplay_sim.workbench.running.tools import DICE, LAB

EDITIONS = [text for name, text in starters.DOCUMENTS.items() if "edition" in name]


@pytest.fixture
def bench(tmp_path):
    bench = Bench(Desk(Drafts(tmp_path), tmp_path))
    yield bench
    bench.close()


def played(bench, text):
    bench.desk.write(text)
    bench.follow()
    bench.odds.run.errand.future.result()
    return {bar.label: bar for bars in bench.odds.bars().values() for bar in bars}


def test_the_odds_move_by_what_an_edit_did_and_by_nothing_else(bench):
    before = played(bench, ROLLS)["Sword"]
    after = played(bench, ROLLS.replace("cn = 3", "cn = 4"))["Sword"]
    assert before.moved is None
    assert after.moved == after.chance.value - before.chance.value < 0
    played(bench, MISSION)
    assert not any(bar.moved for bar in played(bench, "seed = 2\n" + MISSION).values())


@pytest.mark.parametrize("tool", DICE, ids=lambda tool: tool.name)
def test_each_exact_tool_answers_as_it_comes(bench, tool):
    errand = bench.lab.inquiry(tool).errand
    assert errand.future.result(), errand.problem


@pytest.mark.parametrize("text", [RACE, MISSION, ROLLS, *EDITIONS], ids=range(5))
def test_what_the_lab_offers_is_there(bench, text):
    bench.desk.write(text)
    for tool in LAB:
        for ask in tool.asks if type(bench.desk.scenario) in tool.kinds else ():
            assert not ask.choices or ask.choices(bench.desk), (tool.name, ask.name)
    for path in asks.values(bench.desk):
        assert resolve(bench.desk.scenario, path).locations


def test_a_run_stops_within_its_batch():
    begun, stopped, heard = threading.Event(), threading.Event(), []

    def work(_):
        begun.set()
        stopped.wait()
        return outplay_sim.race("lantern-run", races=1000, progress=lambda *at: heard.append(at))

    errand = Errand("Race", work, ThreadPoolExecutor(1), lambda: None)
    begun.wait()
    errand.stop()
    stopped.set()
    assert (errand.future.result(), errand.problem, heard) == (None, "", [])


def test_a_fault_of_our_own_is_told_without_its_details():
    errand = Errand("Sum", lambda _: 1 / 0, ThreadPoolExecutor(1), lambda: None)
    assert (errand.future.result(), errand.problem) == (None, FAULT)
