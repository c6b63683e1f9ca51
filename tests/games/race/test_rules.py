"""Each of the book's rules, with scripted dice."""

import pytest
from games.race.scripted import CURSE, GRID, HARD, OUT, SHORTCUT, C, L, R, S, Table, play
from race_cases import does

from outplay_sim.bits.masks import holds
from outplay_sim.bits.numbers import constant
from outplay_sim.games.race import stages
from outplay_sim.games.race.checks import make_check
from outplay_sim.games.race.odds import Contestant, check_odds, contest_odds


@pytest.mark.parametrize(
    ("aptitude", "modifier", "twentieths"),
    [
        (10, 0, 10),
        (10, 2, 12),
        (10, -2, 9),
        (10, 4, 14),
        (19, 4, 19),
        (20, 0, 20),
        (1, -2, 1),
        (20, -2, 19),
    ],
)
def test_the_odds_of_a_check(aptitude, modifier, twentieths):
    assert check_odds(aptitude, modifier) * 20 == twentieths


@pytest.mark.parametrize(("winner", "loser"), [(19, 20), (1, 19), (10, 9), (9, 1), (12, 11)])
def test_the_rungs_of_the_ladder(winner, loser):
    first, second = (
        make_check(lambda _, die=die: constant(die).digits(0, 5), constant(10)).standing("ladder")
        for die in (winner, loser)
    )
    assert holds(first > second, 0)


def test_under_highest_success_all_failures_are_level():
    assert [
        odds * 400 for odds in contest_odds(Contestant(10), Contestant(10), "highest-success")
    ] == [145, 145]
    assert [odds * 400 for odds in contest_odds(Contestant(10), Contestant(10), "ladder")] == [
        190,
        190,
    ]


def test_the_start():
    table = Table([GRID] * 4, {}, [[10, 9, 11, 20]])
    assert table.positions() == [R, C, S, S]


def test_a_fourth_special_success_at_the_start_is_settled_by_contest_without_abilities():
    table = Table(
        [GRID] * 5,
        {"B": does(spend_on=["start"])},
        [[10, 10, 10, 10, 3], [5, 12, 9, 1, 10]],
        stats={"B": {"abilities": 2}},
    )
    assert table.positions() == [R, C, R, R, C]


@pytest.mark.parametrize(("die", "after"), [(10, C), (11, S)])
def test_press_ahead(die, after):
    assert play([S], {"A": does("press-ahead")}, [die]) == [after]


@pytest.mark.parametrize(
    ("dice", "after"), [([5, 4], [L, R]), ([4, 5], [R, L]), ([5, 5], [R, L]), ([15, 14], [L, R])]
)
def test_a_won_pass_swaps_positions(dice, after):
    assert play([R, L], {"A": does("advance")}, dice) == after


@pytest.mark.parametrize(
    ("positions", "action", "leg"),
    [
        ([R, L], "press-ahead", {}),
        ([C, R, R, R], "press-ahead", {}),
        ([L], "advance", {}),
        ([C, R, R], "pass", {}),
        ([S, C, C, C, C], "pass", {}),
        ([R], "press-advantage", {}),
        ([C, L, S], "ram-ahead", {}),
        ([C, R, S], "ram-beside", {}),
        ([R, L, S], "ram-behind", {}),
        ([C], "mind-the-road", {}),
        ([R, L], "shortcut", {}),
        ([R], "shortcut", SHORTCUT),
    ],
)
def test_an_illegal_action_gives_way_to_coasting(positions, action, leg):
    table = Table(positions, {"A": does(action)}, [], [leg])
    assert table.play() == positions
    assert "A" in table.order()


def test_an_advantage_is_good_for_one_defence_and_does_not_stack():
    plans = {
        "A": does({"do": "pass", "last_legs": 2}),
        "B": does({"do": "press-advantage", "hazard": "curse-corner"}),
    }
    dice = [5, [1, 1], 5, [1, 1]]
    held = Table([R, L], plans, [*dice, 9, 12, 9, 12], [CURSE, CURSE, {}, {}])
    assert held.trail("A") == [R, R, R, L]


@pytest.mark.parametrize(
    ("positions", "action", "dice", "after"),
    [
        ([R, L], "ram-ahead", [5, 4], [R, S]),
        ([R, L], "ram-ahead", [4, 5], [S, L]),
        ([R, L], "ram-ahead", [5, 5], [R, L]),
        ([C, C], "ram-beside", [5, 4], [C, S]),
        ([C, S], "ram-behind", [5, 4], [C, OUT]),
        ([S, C], "ram-ahead", [4, 5], [OUT, C]),
    ],
)
def test_the_loser_of_a_ram_spins_out(positions, action, dice, after):
    assert play(positions, {"A": does(action)}, dice, stats={"B": {"side": "gmc"}}) == after


@pytest.mark.parametrize(
    ("spin_out", "dice", "after"),
    [
        ("own-turn", [5, 4, 1, [1, 15]], [C, OUT]),  # B presses into the Lead, drops, and crashes
        ("at-once", [5, 4, 1, [1, 15]], [C, S]),  # B drops, presses into the Contenders, spins
        ("after-hazards", [5, 4, 1, [1, 15]], [C, S]),  # B drops just once
        ("after-hazards", [5, 4, 1, [1, 1]], [C, S]),
        ("at-once", [5, 4, 1, [1, 1]], [C, C]),
    ],
)
def test_when_a_rammed_racer_drops(spin_out, dice, after):
    assert (
        play(
            [C, R], {"A": does("ram-ahead"), "B": does("advance")}, dice, [HARD], spin_out=spin_out
        )
        == after
    )


def test_take_spot_moves_the_rammer_up_and_exposes_the_loser_to_the_hazard():
    rules = {"ram": "take-spot", "spin_out": "after-hazards"}
    assert play([R, L], {"A": does("ram-ahead")}, [5, 4, [1, 15]], [HARD], **rules) == [L, OUT]
    assert play([L, R], {"A": does("ram-behind")}, [5, 4, [1, 15]], [HARD], **rules) == [L, S]


def test_hard_driving_and_minding_the_road():
    after = play([L, R, S, C], {"B": does("mind-the-road")}, [[11, 12, 11, 10]], [HARD])
    assert after == [S, R, OUT, C]


def test_the_crashed_do_not_act_or_roll():
    assert play([S], {"A": does("advance")}, [15, [15]], [HARD, {}]) == [OUT]


def test_a_curse_costs_two_on_the_next_roll_only():
    plan = {"A": does({"do": "advance", "hazard": "none"})}
    assert play([S], plan, [[11], 9, 9], [CURSE, {}, {}]) == [C]


@pytest.mark.parametrize(
    ("positions", "ruling", "dice", "after"),
    [
        ([R, L], "pass-only", [14, 12, 9], [L, R]),
        ([R, L], "pass-only", [15], [R, L]),
        ([R, S], "move-up", [14], [L, S]),
        ([R, L], "move-up", [14, 13, 9], [R, L]),
    ],
)
def test_a_shortcut_rolls_insight_for_a_pass_at_plus_two(positions, ruling, dice, after):
    stats = {"A": {"insight": 14}}
    assert (
        play(positions, {"A": does("shortcut")}, dice, [SHORTCUT], stats, shortcut=ruling) == after
    )


def test_each_ability_is_spent_once_and_only_when_the_strategy_says():
    stats = {"A": {"abilities": 1}}
    table = Table(
        [S],
        {"A": does("advance", spend_on="press-ahead", spend_last_legs=2)},
        [12] * 3,
        [{}] * 3,
        stats,
    )
    assert table.trail("A") == [S, C, C]
    assert play([S], {"A": does("advance")}, [12], stats=stats) == [S]


@pytest.mark.parametrize(
    ("target", "action", "after"),
    [
        ("weakest", "pass", [R, R, C, R]),
        ("weakest", "ram-ahead", [C, S, R, R]),
        ("rivals", "pass", [R, R, R, C]),
    ],
)
def test_targets(target, action, after):
    stats = {"B": {"secondary": 9}, "C": {"primary": 9}, "D": {"side": "gmc"}}
    assert play([C, R, R, R], {"A": does(action, target=target)}, [5, 4], stats=stats) == after


@pytest.mark.parametrize(("ruling", "order"), [("players-first", "BADC"), ("by-position", "DBCA")])
def test_the_order_of_turns(ruling, order):
    table = Table(
        [L, C, R, S], {}, [], stats={name: {"side": "gmc"} for name in "CD"}, turn_order=ruling
    )
    table.play()
    assert table.order() == order


def test_initiative_by_contest():
    table = Table([C, C, C, S], {}, [[3, 10, 15, 20]], initiative="contest")
    table.play()
    assert table.order() == "DBAC"


def test_the_finish_goes_by_position_and_then_by_contest():
    table = Table([C, R, R, S], {}, [[10, 3, 4, 10]])
    table.race.leg_number = 1
    assert table.places() == [3, 2, 1, 4]


def test_a_curse_lasts_to_the_finish():
    table = Table([R, R], {}, [[15, 1], [8, 1]], [CURSE])
    stages.run_leg(table.race, table.tactics)
    assert table.places() == [2, 1]


@pytest.mark.parametrize("strategy", [{}, {"spend_last_legs": 0}])
def test_by_default_an_ability_is_spent_at_the_finish(strategy):
    table = Table([R, R], {"A": does(**strategy)}, [[3, 4]], stats={"A": {"abilities": 1}})
    stages.run_leg(table.race, table.tactics)
    assert table.places() == [1, 2]
