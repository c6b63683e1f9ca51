"""`best` play, against what can be worked out exactly."""

import pytest
from games.race.plain_odds import CONTENDERS, LEAD, RUNNERS_UP, STRAGGLERS, Duel
from race_cases import does, race_of, racer, with_little_practice, within_chance

import outplay_sim as sim
from outplay_sim.base import limits
from outplay_sim.games.race.game import RaceGame
from outplay_sim.games.race.strategies import built_in
from outplay_sim.sampling.sampler import Sampler

RACES = 200_000


def found(scenario, **sampling):
    return RaceGame.prepared([scenario], Sampler(1, **{"workers": 1} | sampling))[0]


def wins(scenario):
    return list(sim.race(scenario, races=RACES, seed=2, workers=1, brief=True)["racers"]["win"])


def assert_near_the_optimum(duel, shortfall):
    usual, best = (wins(duel.scenario.with_racer("Hero", strategy=s))[0] for s in (None, "best"))
    assert usual < duel.at_best - 2 * shortfall, "there is nothing to find"
    assert best > duel.at_best - shortfall
    assert best < duel.at_best or within_chance(best * RACES, RACES, duel.at_best)


@with_little_practice()
def test_a_little_practice_finds_most_of_what_there_is():
    assert_near_the_optimum(Duel(CONTENDERS, RUNNERS_UP, abilities=1, legs=2), 0.04)


@pytest.mark.ci
@pytest.mark.parametrize("start", [(STRAGGLERS, RUNNERS_UP, 2, 4), (CONTENDERS, LEAD, 1, 5)])
def test_best_comes_close_to_the_optimum(start):
    assert_near_the_optimum(Duel(*start), 0.015)


@pytest.mark.ci
@with_little_practice()
def test_for_its_side_a_racer_gives_up_its_own_win():
    ends = {"on_win": {"self": "crash", "target": "crash"}}
    boom = {"aptitude": "secondary", "against": "ahead", **ends}
    race = race_of(
        racer("A", 6, 19, position="runners-up", strategy="best"),
        racer("Ally", 19, position="runners-up", strategy="idle"),
        racer("B", 12, 2, position="lead", strategy="idle", side="gmc"),
        legs=1,
        actions={"ram": {"uses": 0}, "boom": boom},
        strategies={"idle": does()},
    )
    selfish, loyal = (wins(race.with_racer("A", goal=goal)) for goal in ("self", "side"))
    assert selfish[0] > 0.2
    assert selfish[1] == 0
    assert loyal[0] + loyal[1] > 0.8


@pytest.mark.parametrize("name", ["best", "sensible"])
def test_a_files_own_strategy_is_played_only_by_those_who_name_it(name):
    race = race_of(racer("A", strategy=name), racer("B"), strategies={name: does("coast")})
    for scenario, searching in ((race, False), (race.playing(name), name == "best")):
        own, other = scenario.field
        assert (own.strategy, own.searching) == (race.strategies[name], False)
        assert (other.strategy, other.searching) == (built_in("sensible"), searching)
        assert sim.loads(sim.dumps(scenario)).field == scenario.field


@with_little_practice()
def test_what_is_found_does_not_take_the_place_of_a_files_own():
    own = {"best": does("coast"), "best-found": does("advance")}
    race = race_of(racer("A", strategy="best"), racer("B"), legs=1, strategies=own).playing("best")
    assert found(race).strategies.items() > race.strategies.items()


@pytest.mark.ci
def test_one_seed_finds_one_play_on_any_number_of_workers():
    race = race_of(racer("A", abilities=2), racer("B", 12, count=2, side="gmc")).playing("best")
    assert found(race) == found(race, workers=2)


@pytest.mark.ci
@with_little_practice()
def test_best_chooses_among_as_many_actions_as_an_edition_may_have():
    dud = {"aptitude": "insight", "against": ["ahead", "beside", "behind"], "on_win": {}}
    actions = {f"dud{number}": dud for number in range(limits.HOUSE_TABLES - 1)}
    actions["bomb"] = {"aptitude": "primary", "against": "ahead", "on_win": {"target": "crash"}}
    race = race_of(
        racer("A", 19, 1, position="runners-up", without="pass", strategy="best", goal="side"),
        racer("B", 2, 19, position="lead", side="gmc"),
        *(racer(f"C{n}", 2, n, position="stragglers", side="gmc") for n in (5, 9)),
        legs=1,
        actions=actions,
    )
    assert wins(race)[0] > 0.7
