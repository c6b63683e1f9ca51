import pytest
from hypothesis import given, settings
from lab_cases import DUEL, fits, said
from race_cases import race_of, racer, scenarios, within_chance

from outplay_sim import InputError, race, replay
from outplay_sim.games.race import engine

RACES = 150_000


@pytest.mark.parametrize(
    ("a_side", "hard_leg", "players_win", "crash", "lead_empty"),
    [
        (1, None, 0.424568, 0, 0.049229),
        (2, None, 0.326754, 0, 0.003305),
        (2, 3, 0.421901, 0.03125, 0.100905),
    ],
)
def test_races_that_have_been_solved_exactly(a_side, hard_leg, players_win, crash, lead_empty):
    scenario = race_of(
        *(racer(side, side=side, count=a_side, strategy="plain") for side in ("player", "gmc")),
        legs=[{"hazard": "hard-driving"} if leg == hard_leg else {} for leg in range(1, 7)],
        rules={"contest": "highest-success"},
        strategies={"plain": {"actions": [{"do": "advance"}]}},
    )
    result = race(scenario, races=RACES, seed=1, brief=True)
    assert within_chance(result["sides"]["win"][0] * RACES, RACES, players_win)
    assert within_chance(result["finish"]["chance"][0] * RACES, RACES, lead_empty)
    assert all(within_chance(each * RACES, RACES, crash) for each in result["racers"]["crash"])


@pytest.mark.parametrize(
    "rules", [{}, {"initiative": "contest", "finish": "lot", "turn_order": "by-position"}]
)
@pytest.mark.parametrize("action", ["advance", "ram-beside"])
def test_identical_racers_have_equal_odds_wherever_they_stand_in_the_file(rules, action):
    twins = [racer(f"Twin {number}", strategy="twin", abilities=1) for number in range(6)]
    plan = {
        "target": "weakest",
        "actions": [{"do": action, "position": "contenders"}, {"do": "advance"}],
    }
    scenario = race_of(
        *twins[:2], racer("Odd", 13), *twins[2:], legs=4, rules=rules, strategies={"twin": plan}
    )
    places = race(scenario, races=RACES, seed=1, brief=True)["places"].query("name != 'Odd'")
    for _, chances in places.groupby("place")["chance"]:
        assert all(within_chance(each * RACES, RACES, chances.mean()) for each in chances)


@settings(max_examples=6)
@given(scenarios)
def test_everyone_has_one_place_or_a_crash(scenario):
    result = race(scenario, races=333, seed=1, brief=True)
    racers, places = result["racers"].set_index("name"), result["places"]
    assert list(racers.index) == [each.name for each in scenario.field]
    placed = places.groupby("name")["chance"].sum()
    assert list(placed + racers["crash"]) == pytest.approx([1] * len(racers))
    assert racers["win"].sum() + result["finish"]["chance"][1] == pytest.approx(1)
    assert places.groupby("place")["chance"].sum().round(9).is_monotonic_decreasing


@pytest.mark.ci
def test_the_intervals_cover_the_true_chance_as_often_as_they_claim():
    # One racer, one leg: it crashes if it fails the Start, Pressing Ahead and the Hazard.
    lone = race_of(racer("A"), legs=[{"hazard": "hard-driving"}])
    tables = [race(lone, races=500, seed=seed, brief=True)["racers"].iloc[0] for seed in range(200)]
    covered = sum(row["crash_low"] <= 1 / 8 <= row["crash_high"] for row in tables)
    assert covered >= 175
    assert max(row["crash_high"] - row["crash_low"] for row in tables) < 0.08


def test_precision_stops_at_the_first_batch_that_is_enough(monkeypatch):
    monkeypatch.setattr(engine, "batch_size", lambda scenario: 2000)
    duel = race_of(racer("A", 14), racer("B", 8))
    result = race(duel, precision="0.5%", seed=1, brief=True)
    played = result.settings["races"]

    def widest(result):
        ends = [
            table.data.filter(regex="_high$").to_numpy()
            - table.data.filter(regex="_low$").to_numpy()
            for table in result.tables.values()
        ]
        return max(each.max() for each in ends) / 2

    assert widest(result) <= 0.005
    assert widest(race(duel, races=played - 4000, seed=1, brief=True)) > 0.005
    assert result["racers"].equals(race(duel, races=played, seed=1, brief=True)["racers"])


def test_a_seed_is_chosen_and_gives_the_same_result_again():
    first = race(DUEL, races=200)
    assert race(DUEL, races=200, seed=first.settings["seed"]).text("json") == first.text("json")


def test_replays_are_the_very_races_that_were_counted(monkeypatch):
    monkeypatch.setattr(engine, "batch_size", lambda scenario: 8)
    scenario = race_of(
        racer("G", side="gmc"), racer("A"), racer("B"), legs=[{"hazard": "hard-driving"}]
    )
    told = [
        replay(scenario, number=n, runs=20, seed=3)["places"].set_index("name")["place"]
        for n in range(1, 21)
    ]
    for row in race(scenario, races=20, seed=3, brief=True)["racers"].itertuples():
        won, crashed = (
            [each.fillna(0)[row.name] == 1 for each in told],
            [each.isna()[row.name] for each in told],
        )
        assert (sum(won), sum(crashed)) == (round(row.win * 20), round(row.crash * 20))
        for how, happened in (("wins", won), ("crashes", crashed)):
            if any(happened):
                found = replay(scenario, runs=20, seed=3, **{how: row.name.lower()})
                assert found.settings["number"] == happened.index(True) + 1


def test_a_replay_that_cannot_be_found_says_so():
    with pytest.raises(InputError, match="A does not crash in any of 100 races"):
        replay(race_of(racer("A")), crashes="A", runs=100)
    with pytest.raises(InputError, match="from 1 to 100, not 101"):
        replay(race_of(racer("A")), number=101, runs=100)


def test_a_fair_share_is_of_the_races_that_somebody_wins():
    bends = [{"hazard": "hard-driving"}] * 4
    result = race(race_of(racer("Ada", 10, 9), {"stock": "Novice"}, legs=bends), races=9000, seed=1)
    sides = result["sides"]
    assert sides["win"][0] < 0.5
    assert list(sides["fair_share"]) == pytest.approx([sides["win"].sum() / 2] * 2)
    assert "above their fair share" in result.findings[1]


def test_a_crash_that_cannot_happen_is_no_sample():
    result = race(DUEL, races=100, brief=True)
    assert list(result["racers"]["crash_high"]) == [0, 0]
    assert list(result["racers"]["podium_low"]) == [1, 1]
    assert result["finish"]["chance_high"][1] == 0


def test_the_range_of_play_gives_the_files_own_play_the_chance_that_is_shown_above():
    result = race(race_of(racer("Ada", abilities=1), {"stock": "Hotshot"}, legs=2), races=60_000)
    assert result["range"]["win"][1] == result["sides"]["win"][0]
    assert result["range"]["races"].tolist() == [50_000, 60_000, 60_000]  # a team of one


def test_the_range_of_play_changes_the_players_alone_and_ignores_the_files_own_names():
    idle = {"actions": [{"do": "coast"}]}
    gmcs = racer("G", side="gmc", strategy="brawler")
    scenario = race_of(
        racer("P", count=2, abilities=1, strategy="sensible"),
        gmcs,
        strategies={"sensible": idle, "climber": idle},
    )
    result = race(scenario, races=60_000, seed=1)
    ways = result["range"].set_index("play")
    assert set(ways["races"]) == {50_000}
    for play, keys in {
        "careless": {"strategy": "climber"},
        "sensible": {},
        "team": {"target": "rivals"},
    }.items():
        by_hand = race_of(racer("P", count=2, abilities=1, **keys), gmcs)
        assert fits(ways["win"][play], race(by_hand, seed=2, brief=True)["sides"]["win"][0])
    assert "P 1 gives up about" in said(result)
    assert "But if everyone plays sensibly, " in said(result)


def test_an_ability_is_spent_at_the_finish_unless_a_strategy_says_otherwise():
    level = {"position": "contenders", "strategy": "idle"}
    idle = {"idle": {"actions": [{"do": "coast"}]}}
    scenario = race_of(racer("A", abilities=1, **level), racer("B", **level), strategies=idle)
    assert race(scenario, races=2000, seed=1, brief=True)["racers"]["win"][0] > 0.65
