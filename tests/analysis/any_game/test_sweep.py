import numpy as np
import pytest
from lab_cases import DUEL, ERIC, LONE, RUNS, fits, lone_win
from race_cases import race_of, racer

import outplay_sim as sim
from outplay_sim import InputError


def test_sweep_a_race():
    table = sim.sweep(LONE, "A.primary=4..6,12", runs=RUNS, seed=1)["sweep"]
    assert list(table["A.primary"]) == [4, 5, 6, 12]
    assert all(map(fits, table["chance"], map(lone_win, table["A.primary"])))


def test_sweep_a_mission_against_the_known_values():
    table = sim.sweep(ERIC, {"Eric.cn": range(2, 6)}, measure="eric.death", runs=RUNS, seed=1)[
        "sweep"
    ]
    assert all(map(fits, table["chance"], [0.857729, 0.468553, 0.109235, 0.005778]))


def test_sweep_a_count_and_a_hazard():
    result = sim.sweep(
        DUEL, ["Hotshot.count=0..2", "legs.1.hazard=none,Hard Driving"], runs=5000, seed=1
    )
    chances = result["sweep"]["chance"]
    assert chances[0] == 1 > chances[1] > chances[3] > chances[5]
    assert {"Hotshot", "Hotshot 2"} <= set(result["all"]["name"])


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("Ada.primary=1..999999999", "too many values"),
        (["Ada.abilities=0..99", "Ada.primary=1..20"], "from 1 to 1,000 cells, not 2,000"),
        ("Ada.primary=19..21", "from 1 to 20, not 21"),
        (["Ada.primary=1", "ada.Primary=2"], "touch the same value"),
        ({"Ada.abilities": range(10**12)}, "from 1 to 1,000 values"),
    ],
)
def test_a_bad_sweep_is_refused(vary, message):
    with pytest.raises(InputError, match=message):
        sim.sweep(DUEL, vary)


@pytest.mark.parametrize(
    "vary",
    [
        ["Ada.aptitudes.aura=8,12", "Ada.primary=8,12"],
        ["legs.2.hazard=none,hard-driving", "Fishmarket.hazard=none"],
        ["racers.1.abilities=0,1", "Players.abilities=2,3"],
    ],
)
def test_one_axis_cannot_undo_the_other(vary):
    with pytest.raises(InputError, match="touch the same value"):
        sim.sweep("lantern-run", vary)


@pytest.mark.parametrize(
    "vary", [{"racers.1.primary": 8}, {"ada.Aptitudes.aura": np.array([8])}, "Ada.primary=8"]
)
def test_it_follows_the_racer_however_the_path_is_written(vary):
    assert sim.sweep("lantern-run", vary, runs=64).findings[0].startswith("Ada's chance of winning")


def test_a_racer_called_players_is_not_the_side():
    scenario = race_of(racer("Players", 2), racer("Bo", 18), {"stock": "Hotshot"})
    side, one = (
        sim.sweep(scenario, "Bo.primary=18", measure=name, runs=2000, seed=1)
        for name in ("Players.win", "one.Players.win")
    )
    assert side["sweep"]["chance"][0] > 0.5 > 0.1 > one["sweep"]["chance"][0]
    assert side.findings[0].split(" is ")[0] != one.findings[0].split(" is ")[0]
    assert "Players (all)" in side.text(table="all")


def test_a_value_that_is_never_used_says_so_in_the_games_words():
    result = sim.sweep(DUEL, "Ada.insight=5,15", runs=64)
    assert result.findings[0].startswith("Over the values tried, Ada's Insight is never used")
    assert "Ada.insight" not in result.text()


def test_a_change_that_is_used_nowhere_is_not_said_to_have_been_tried_otherwise():
    idle, used = (
        " ".join(sim.sweep("lantern-run", f"Ada.{stat}=8,12", runs=500, seed=1).findings)
        for stat in ("insight", "primary")
    )
    assert ("seen to flip" in idle, "seen to flip" in used) == (False, True)
