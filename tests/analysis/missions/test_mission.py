"""A mission's numbers against exact ones, and its replay against those numbers."""

import json
import re
from functools import cache
from math import sqrt

import numpy as np
import pytest
from click.testing import CliRunner
from games.outplay.mission.any_mission import missions
from games.outplay.plain_rules import BOOK, examples
from hypothesis import given

from outplay_sim import InputError, load, mission
from outplay_sim.analysis.missions.replay import replay_mission
from outplay_sim.cli import cli
from outplay_sim.games.outplay.mission import engine, tally
from outplay_sim.games.outplay.mission.game import MissionGame
from outplay_sim.results.figures import percent
from outplay_sim.sampling.streams import Streams

RUNS = 100_000
KILLED = {2: 0.857729, 3: 0.468553, 4: 0.109235, 5: 0.005778}
TASK = {"kind": "task", "direction": "low", "dice": 2}


def alone(cn, *scenes):
    return {"party": [{"name": "Eric", "cn": cn}], "scenes": list(scenes)}


def near(chance, runs=RUNS):
    """Five standard errors, which no seed should miss."""
    return pytest.approx(chance, abs=5 * sqrt(chance * (1 - chance) / runs))


def test_eight_dangerous_tasks_kill_as_is_known_for_each_cn_drawn():
    result = mission(
        alone("random", TASK | {"dangerous": True, "repeat": 8}), runs=4 * RUNS, seed=1
    )
    assert result["drawn"]["death"].tolist() == [near(each) for each in KILLED.values()]
    assert result["party"]["death"][0] == near(sum(KILLED.values()) / 4, 4 * RUNS)


def test_a_duel_matches_its_exact_chain():
    @cache
    def wins(wounds, left):
        if left <= 0 or wounds == 5:
            return left <= 0
        odds = [BOOK.chance(needs, 2, 3, "low", -wounds) for needs in range(6)]
        after = [wins(wounds + 1, left), *(wins(wounds, left - dealt) for dealt in range(1, 5))]
        return sum((odds[dealt] - odds[dealt + 1]) * each for dealt, each in enumerate(after))

    result = mission(alone(3, {"kind": "fight", "enemies": 1, "cornered": True}), runs=RUNS, seed=1)
    assert result["scenes"]["passed"][0] == near(float(wins(0, 5)))
    assert result["party"]["death"][0] == near(1 - float(wins(0, 5)))


def test_a_helper_and_the_actor_have_dice_of_their_own():
    party = [{"name": "Eric", "cn": 3}, {"name": "Pip", "cn": 3}]
    scene = TASK | {"who": "Eric", "dice": 1, "helpers": "Pip"}
    outcomes = mission({"party": party, "scenes": [scene]}, runs=RUNS, seed=1)["outcomes"]
    assert outcomes["fail"].tolist() == [near(1 / 2 * 1 / 2 + 1 / 2 * 1 / 4), near(1 / 2)]
    assert outcomes["critical"][0] == near(1 / 2 * 5 / 36)


@pytest.mark.ci
def test_the_intervals_of_shares_and_means_hold_their_level():
    scenario, fail = load(alone(3, TASK | {"dangerous": True, "repeat": 2})), 1 / 4
    wounds = fail + (1 - fail) * fail + fail * 4 / 9
    hits = np.zeros(2)
    for seed in range(60):
        result = mission(scenario, runs=500, seed=seed, brief=True)
        party, outcomes = result["party"].iloc[0], result["outcomes"].iloc[0]
        hits[0] += party["wounds_taken_low"] <= wounds <= party["wounds_taken_high"]
        hits[1] += outcomes["fail_low"] <= wounds / 2 <= outcomes["fail_high"]
    assert hits.min() >= 50
    assert outcomes["fail_high"] - outcomes["fail_low"] < 0.08


def test_the_tables_agree_with_each_other():
    result = mission("drowned-bell", runs=5000, seed=1, brief=True)
    party, scenes = result["party"], result["scenes"]
    events = result["mission"].set_index("event")["chance"]
    assert scenes["wounds_taken"].sum() == pytest.approx(party["wounds_taken"].sum())
    assert scenes["all_alive"].iloc[-1] == pytest.approx(1 - events["any_death"])
    assert events["wipe"] <= party["death"].min() <= party["death"].max() <= events["any_death"]
    assert result["progress"]["alive"].tail(4).tolist() == pytest.approx(list(1 - party["death"]))
    assert result["outcomes"][["fail", "cost", "success", "critical"]].sum(axis=1).tolist() == (
        pytest.approx([1] * 4)
    )
    assert (party["healing"] > 0).tolist() == [False, False, True, False]


def test_totals_outgrow_a_byte():
    scenario = alone(5, {"kind": "fight", "enemies": 100, "dice": 20, "modifier": 9})
    result = mission(scenario, runs=10, seed=1)
    assert (result["party"]["damage"][0], result["outcomes"]["rolls"][0]) == (2000, 100)


def test_only_what_cannot_happen_has_no_interval():
    safe = mission(alone(5, TASK | {"dangerous": True, "repeat": 4}), runs=100, seed=1)
    risky = mission(alone(5, TASK | {"dangerous": True, "repeat": 5, "dice": 20}), runs=100, seed=1)
    assert safe["party"]["death_high"][0] == 0
    assert risky["party"]["death"][0] == 0 < risky["party"]["death_high"][0]


def test_precision_stops_the_runs():
    result = mission("goat-pass", precision="0.12%", seed=1, brief=True, workers=1)
    assert (result["party"]["death_high"] - result["party"]["death"]).max() <= 0.0012
    assert result.settings["runs"] == 2 * MissionGame(load("goat-pass")).batch_size()


def test_runs_that_differ_in_one_scene_share_the_dice_of_the_others():
    trap = TASK | {"dangerous": True, "repeat": 8}
    one, other = (load(alone(3, TASK | {"dice": dice}, trap)) for dice in (1, 7))
    endings = [engine.play(each, Streams(1), 1000) for each in (one, other)]
    assert (endings[0].wounds == endings[1].wounds).all()


def test_watching_changes_nothing():
    scenario = load("drowned-bell")
    unwatched = engine.play(scenario, Streams(1), 500)
    assert tally.count(scenario, Streams(1), 500)["any_death"] == unwatched.any_death.sum()


def test_replays_are_the_runs_that_were_counted():
    replays = [replay_mission("goat-pass", number=n, runs=12, seed=1) for n in range(1, 13)]
    final = np.array([replay["wounds"]["wounds"].tail(2) for replay in replays])
    counted = mission("goat-pass", runs=12, seed=1)["party"]
    assert counted["wounds"].tolist() == pytest.approx(final.mean(axis=0))


def test_a_replay_is_found_by_what_happens_in_it():
    found = replay_mission("goat-pass", dies="chloe", completed=True, runs=2000, seed=1)
    assert found.findings == ["The mission is completed, and Chloe is dead."]
    assert any("Chloe takes 1 Wound and dies." in line for line in found.story)
    again = replay_mission("goat-pass", number=found.settings["number"], runs=2000, seed=1)
    assert again.story == found.story
    with pytest.raises(InputError, match="none of these 50 runs"):
        replay_mission("goat-pass", wipe=True, completed=True, runs=50)


def test_the_command_gives_the_party_in_file_order():
    typed = "mission goat-pass --runs 1k --seed 3 --format json --set Eric.cn=2"
    document = json.loads(CliRunner().invoke(cli, typed.split()).stdout)
    party = document["tables"]["party"]
    assert [(row["name"], row["cn"]) for row in party] == [("Eric", 2), ("Chloe", 3)]
    assert party[0]["death_low"] < party[0]["death"] < party[0]["death_high"]
    assert (document["settings"]["runs"], document["settings"]["seed"]) == (1000, 3)


def test_the_interval_of_wounds_is_as_wide_as_they_vary():
    scenario = load(alone(3, TASK | {"dangerous": True, "repeat": 6}))
    wounds = engine.play(scenario, Streams(1).of(0), 20_000).wounds[0]
    row = mission(scenario, runs=20_000, seed=1)["party"].iloc[0]
    for name in ("wounds", "wounds_taken"):
        assert row[name] == wounds.mean()
        width = row[f"{name}_high"] - row[f"{name}_low"]
        assert width == pytest.approx(2 * 1.96 * wounds.std() / sqrt(20_000), rel=0.02)


def certain(table, name):
    return table[name][table[f"{name}_low"] == table[f"{name}_high"]].tolist()


def test_what_the_rules_settle_is_no_sample():
    scenes = [
        TASK | {"dice": 1, "modifier": 9},
        TASK | {"modifier": -9},
        {"kind": "fight", "enemies": 1},
    ]
    result = mission(alone(3, *scenes), runs=100, seed=1)
    assert certain(result["scenes"], "passed") == [1, 0]
    assert certain(result["party"], "death") == certain(result["party"], "healing") == [0]
    doomed = mission(alone(3, TASK | {"modifier": -9, "dangerous": True, "repeat": 5}), runs=100)
    assert doomed.findings[0] == "Eric completes the mission in 0% of runs, and dies in 100%."
    assert certain(doomed["outcomes"], "fail") == [1]


def test_a_random_cn_is_any_of_the_editions_alike():
    edition = {"rules": {"die": 8, "lowest_cn": 1}}
    scenario = load(alone("random", TASK | {"dice": 1, "required": True}), edition=edition)
    drawn = np.bincount(engine.play(scenario, Streams(1), RUNS).cn[0]) / RUNS
    assert drawn.tolist() == [0, *[near(1 / 7)] * 7]
    completed = mission(scenario, runs=RUNS, seed=1)["drawn"]["completed"].tolist()
    assert completed == [near(cn / 8, RUNS / 8) for cn in range(1, 8)]


def test_an_enemy_picks_among_level_targets_by_lot():
    party = [{"name": name, "cn": 5, "wounds": int(name == "D")} for name in "ABCD"]
    ogre = {"wounds": 99, "cn": 3, "dice": 1, "target": "least-wounded"}
    scene = {"kind": "fight", "enemies": ogre, "rounds": 1, "dangerous": False}
    ending = engine.play(load({"party": party, "scenes": scene}), Streams(1), RUNS)
    assert (ending.wounds > [[0], [0], [0], [1]]).mean(axis=1).tolist() == [*[near(1 / 6)] * 3, 0]


@pytest.mark.parametrize(
    "scene",
    [
        TASK | {"who": "everyone", "helpers": list("ABC")},
        {"kind": "fight", "enemies": 100},
        {"kind": "fight", "enemies": {"wounds": 1, "count": 20, "cn": 2}},
        {"kind": "fight", "enemies": 1, "dice": 1, "modifier": -1, "who": "A"},
    ],
    ids=["helpers", "rounds", "enemies who roll", "a poor chance to hit"],
)
def test_a_mission_opens_but_is_not_played_if_a_run_takes_too_many_rolls(scene):
    party = [{"name": name, "cn": 2} for name in "ABCD"]
    long = load({"party": party, "scenes": [scene | {"repeat": 1000}] * 10})
    with pytest.raises(InputError, match="at most 150,000 are allowed"):
        mission(long, runs=1)


def test_the_cornered_stop_if_an_enemy_who_rolls_can_never_hit_either():
    scene = {"kind": "fight", "enemies": {"cn": 1}, "cornered": True, "dangerous": False}
    stale = alone(1, scene) | {"rules": {"lowest_cn": 1, "double": 0}}
    story = replay_mission(stale).story
    assert (sum("Round" in line for line in story), story[-2].strip()) == (
        2,
        "Neither side can hurt the other.",
    )


def test_deaths_are_shown_both_ways_and_the_spiral_is_blamed_only_if_it_is_the_cause():
    duel = mission(alone(3, {"kind": "fight", "enemies": 1}), runs=20_000, seed=1)
    row = duel["deaths"].set_index("event").loc["any_death"]
    cornered = mission(
        alone(3, {"kind": "fight", "enemies": 1, "cornered": True}), runs=20_000, seed=1
    )
    assert (row["falling_back"], row["fighting_on"]) == (
        0,
        near(cornered["party"]["death"][0], 10_000),
    )
    assert cornered["deaths"].equals(duel["deaths"])
    assert f"in {percent(row['fighting_on'])} if they fight on" in duel.findings[1]
    assert duel.findings[2].startswith("When they fight on, the death spiral is the cause of most")
    trap = mission(alone(3, TASK | {"dangerous": True}, {"kind": "trap", "wounds": 4}), runs=20_000)
    assert not [each for each in trap.findings if "spiral" in each or "fight on" in each]


@pytest.mark.ci
@given(missions())
@examples(8)
def test_findings_agree_with_their_tables(data):
    result = mission(data, runs=3000, seed=1, workers=1)
    said, party, scenes = " ".join(result.findings), result["party"], result["scenes"]
    if name := re.search(r"(\w+) is the most likely to die", said):
        assert party["name"][party["death"].idxmax()] == name[1]
    if scene := re.search(r"most Wounds are taken in scene (\d+)", said):
        assert scenes["wounds_taken"].idxmax() + 1 == int(scene[1])
    if cause := re.search(r"cause of (most|some)", said):
        row = result["deaths"].set_index("event").loc["any_death"]
        assert row["no_spiral"] < row["fighting_on"] / (2 if cause[1] == "most" else 1)
    assert "Nobody can die" not in said or not party["death_high"].any()
    for told in result, replay_mission(data, runs=1, seed=1):
        assert "nan" not in told.text()


def test_the_largest_numbers_fit():
    rules = {"die": 20, "double": 3, "death": 20, "lowest_cn": 1, "highest_cn": 20}
    party = [{"name": f"P{cn}", "cn": cn, "wounds": 19 * (cn == 1)} for cn in (1, 20)]
    boosts = [
        {"kind": "modifier", "modifier": 20, "lasts": each}
        for each in ("mission", "day", "next-roll")
    ]
    ogre = {
        "kind": "fight",
        "enemies": [{"wounds": 100}, {"wounds": 1}],
        "dice": 20,
        "modifier": 20,
    }
    scenes = [*boosts * 8, TASK | {"dice": 20, "modifier": 20, "needs": "critical"}, ogre]
    result = mission({"rules": rules, "party": party, "scenes": scenes}, runs=50, seed=1)
    assert result["outcomes"]["critical"].tolist() == [1, 1]
    assert result["outcomes"]["rolls"].tolist() == [3, 4]
    assert result["party"]["damage"].tolist() == [60, 60]
