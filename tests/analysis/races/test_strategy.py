import pytest
from games.race.scripted import R, Table
from race_cases import does, race_of, racer, with_little_practice, within_chance

import outplay_sim as sim
from outplay_sim.games.race import stages
from outplay_sim.games.race.strategies import Strategy

RUNS = 20_000
# Only a Ram makes use of this racer's one strength.
BRUISER = race_of(racer("A", 3, 14, abilities=2), racer("B", 12, 10, side="gmc"), legs=3)


@pytest.fixture(scope="module")
def searched():
    with with_little_practice():
        return sim.strategy(BRUISER, racer="A", runs=RUNS, seed=1, workers=1)


def win(scenario):
    return sim.race(scenario, races=RUNS, seed=2, brief=True)["racers"]["win"][0]


def test_the_search_finds_what_no_built_in_strategy_does(searched):
    wins = searched["strategies"].set_index("strategy")["win"]
    assert wins["best found"] > wins.drop(["best found", "the card"]).max() + 0.15
    assert wins["the card"] > wins["as now"] + 0.15
    assert len(searched["plan"]) <= 8
    assert searched["actions"]["action"][0].startswith("ram")


def test_what_is_written_plays_the_same_again(searched):
    saved = sim.loads(sim.dumps(searched.scenario))
    assert saved.field == searched.scenario.field
    assert (saved.field[0].strategy_name, saved.field[1]) == ("best", BRUISER.field[1])
    promised = searched["strategies"].set_index("strategy")["win"]["best found"]
    assert within_chance(promised * RUNS, RUNS, win(saved), RUNS)


def test_best_play_is_searched_for_again_to_say_how_sound_it_is():
    with with_little_practice():
        result = sim.race(sim.load(BRUISER, "A.strategy=best"), races=RUNS, seed=1, workers=1)
    sound = result["soundness"].set_index("name")
    assert list(sound["gain"].notna()) == [True, False]  # only A searches
    # A second search has far less to find than the first, which gains over 15 points.
    assert abs(sound["gain"]["A"]) < 0.1
    assert sound["other_seed"].sum() == pytest.approx(0, abs=0.02)
    assert any("searching again" in finding for finding in result.findings)


def test_spend_last_legs_holds_back_the_abilities_of_what_was_found(searched):
    plain = sim.load(searched.scenario, {"rules.finish": "lot"})
    held = sim.load(plain, {"strategies.best.spend_last_legs": 0})
    unaided = sim.load(held, {"rules.ability_bonus": 0})
    assert win(held) == win(unaided) < win(plain) - 0.05


@pytest.mark.parametrize("last_legs", [None, 0, 2])
@pytest.mark.parametrize(
    "spend_on", [[], ["pass"], ["pass", "finish"], ["pass", {"roll": "finish", "spend": False}]]
)
def test_a_card_speaks_of_spending_at_the_finish_just_when_the_strategy_does(spend_on, last_legs):
    plan = does(spend_on=spend_on, spend_last_legs=last_legs)
    table = Table([R, R], {"A": plan}, [[3, 4]], stats={"A": {"abilities": 1}})
    stages.run_leg(table.race, table.tactics)
    said = [line for line in Strategy(**plan).card() if "Finish" in line and " no " not in line]
    assert bool(said) == (table.places() == [1, 2])


def test_a_card_gives_each_entry_in_order_with_its_conditions():
    ram = {"do": "ram-ahead", "position": "runners-up", "last_legs": 2, "abilities": "1.."}
    plan = does(
        ram | {"leader": {"ally": False}, "spend": True},
        "press-advantage",
        "advance",
        spend_on=[{"roll": "defence", "rammed": True}],
        target="weakest",
    )
    assert Strategy(**plan).card() == [
        "From the Runners-Up, in the last 2 legs, if at least 1 Ability is left and no leader is "
        "an ally: Ram ahead, spending an Ability.",
        "Otherwise: Press your Advantage, or else Press Ahead or Pass.",
        "If Rammed: spend an Ability on defence.",
        "Choose the target with the lowest Aptitude in that Contest.",
    ]
