from itertools import combinations

import pytest
from lab_cases import DUEL, ERIC
from race_cases import race_of, racer

import outplay_sim as sim
from outplay_sim import InputError
from outplay_sim.games.game import Measure
from outplay_sim.games.race import engine
from outplay_sim.games.race.measures import PLAYERS_WIN
from outplay_sim.study.effort import run_count
from outplay_sim.study.lab import Cell, Lab
from outplay_sim.study.variants import sittings


def test_a_study_goes_on_until_its_differences_are_precise():
    pair = Cell(0, PLAYERS_WIN), Cell(0, Measure("Hotshot", "win"))
    study = Lab(DUEL, precision="1%", seed=1).study([DUEL], pairs=[pair])
    assert 0.009 < study.change(pair).margin <= 0.01
    assert study.change(pair[::-1]).value == -study.change(pair).value


def test_more_runs_are_played_on_fresh_dice(monkeypatch):
    dice, play = [], engine.play_variants
    monkeypatch.setattr(engine, "play_variants", lambda *a: dice.append(a[1]) or play(*a))
    pair = Cell(0, PLAYERS_WIN), Cell(0, Measure("Hotshot", "win"))
    Lab(DUEL, precision="2%", seed=1, workers=1).study([DUEL], pairs=[pair])
    assert len(set(dice)) == len(dice) > 1


def test_a_study_counts_the_podium_that_a_race_does():
    scenario = race_of(racer("A", count=5), legs=1)
    cells = [Cell(0, Measure(each.name, "podium")) for each in scenario.field]
    assert sum(Lab(scenario, runs=100).study([scenario], cells).hits.values()) == 300


def test_the_limit_counts_variants_by_racers_by_legs_by_runs():
    crowd = race_of(racer("A", count=40), legs=50)
    with pytest.raises(InputError, match="1,000,000,000 races of each of 10 variants come to"):
        sim.sweep(crowd, "A.primary=1..10", runs="1b")


@pytest.mark.parametrize("analyse", [sim.weights, sim.race, sim.course])
@pytest.mark.parametrize("precision", ["0.3", 0.3, "2"])
def test_a_precision_without_its_percent_sign_is_refused(analyse, precision):
    with pytest.raises(InputError, match=f"Did you mean {precision}%"):
        analyse(DUEL, precision=precision)


def test_the_count_is_the_options_or_the_files_or_the_default():
    counted = DUEL.changed(races=77)
    assert [run_count(counted, "2k"), run_count(counted, None)] == [2000, 77]
    assert run_count(sim.load(ERIC), None) == 1_000_000


def test_a_count_cuts_a_precision_short_and_says_so():
    result = sim.race(DUEL, races=100, precision="0.1%", brief=True)
    assert result.findings[-1] == "The precision that was asked takes more than 100 races."


@pytest.mark.parametrize(
    ("runs", "hands", "sizes"),
    [(100_000, 1, [4, 4, 5, 1]), (100_000, 3, [2, 3, 2, 3, 3, 1]), (2000, 8, [13, 1])],
)
def test_families_are_cut_evenly_to_fit_a_batch_and_to_fill_every_hand(runs, hands, sizes):
    parts = sittings([[*range(13)], [13]], runs, 500_000, hands)
    assert [at for part in parts for at in part] == [*range(14)]
    assert [*map(len, parts)] == sizes


def test_variants_that_share_a_batch_count_as_they_would_alone():
    changes = ["Ada.primary=5", "rules.finish=lot", "Ada.insight=3", "Ada.abilities=4"]
    scenarios = [DUEL, *(sim.load(DUEL, [each]) for each in changes)]
    pairs = list(combinations((Cell(at, PLAYERS_WIN) for at in range(5)), 2))
    heard = []
    lab = Lab(DUEL, runs=777, seed=1, progress=lambda done, _: heard.append(done))
    together = lab.study(scenarios, pairs=pairs)
    assert heard == [3 * 777, 4 * 777]  # the Insight is never used, and so not played
    for a, b in pairs[2:8]:
        alone = (Cell(0, PLAYERS_WIN), Cell(1, PLAYERS_WIN))
        apart = lab.study([scenarios[a.at], scenarios[b.at]], pairs=[alone])
        assert apart.change(alone) == together.change((a, b))
