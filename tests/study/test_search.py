"""The search, on figures whose every value is known."""

from itertools import product

import numpy as np
import pytest

from outplay_sim import InputError
from outplay_sim.sampling.intervals import Estimate, exactly, proportion
from outplay_sim.study.search.goals import MET, MISSED, NEARLY, Goal
from outplay_sim.study.search.nearest import Search
from outplay_sim.study.search.space import Axis, Space


def exact(figures):
    def gauge(points, care):
        found = [figures(*point) for point in points]
        return [each and [exactly(value) for value in each] for each in found]

    return gauge


def searched(axes, goals, figures, tries=100, **options):
    return Search(Space(axes), goals, exact(figures), tries=tries, rough_first=False, **options)


def logistic(x):
    return 1 / (1 + np.exp(-x))


@pytest.mark.parametrize("seed", range(4))
def test_noisy_tries_meet_a_goal_with_nearly_the_least_change_of_all(seed):
    dice = np.random.default_rng(seed)
    weights, grid = dice.normal(0, 0.2, 5), np.array(list(product(range(7), repeat=5)))
    truth = logistic((grid - 3) @ weights)
    goal = Goal("win", "=", float(np.quantile(truth, 0.85)))

    def gauge(points, care):
        runs = 22_000 if care == "rough" else 110_000
        chances = logistic((np.array(points) - 3) @ weights)
        return [[proportion(hits, runs)] for hits in dice.binomial(runs, chances)]

    search = Search(Space([Axis.around(range(7), 3)] * 5), [goal], gauge, tries=100)
    moved = np.array(search.nearest()[0]) - 3
    assert logistic(moved @ weights) == pytest.approx(goal.target, abs=0.011)
    assert abs(moved).sum() <= abs(grid[abs(truth - goal.target) < 0.002] - 3).sum(1).min() + 1
    assert len(search.tried) < len(grid) / 100


def test_points_that_share_a_batch_are_tried_in_fewer_rounds():
    def rounds(**options):
        asked = []

        def gauge(points, care):
            asked.append(points)
            return [[proportion(22_000 * (a + 3 * b) / 200, 22_000)] for a, b in points]

        space, goal = Space([Axis.around(range(40), 20)] * 2), Goal("x", "=", 0.61)
        assert Search(space, [goal], gauge, tries=80, many=4, **options).nearest()[0] == (20, 34)
        return len(asked)

    assert rounds(family=lambda point: 0) < rounds()


def test_a_value_that_does_nothing_is_left_alone_even_when_the_goal_is_missed():
    axes = [Axis.around(range(10), 4), Axis.around(["a", "b", "c"], "b")]
    for target, best in ((0.35, (7, 1)), (0.9, (9, 1))):
        search = searched(axes, [Goal("x", "=", target)], lambda n, _: [n / 20])
        assert search.nearest()[0] == best
    search.try_all()
    assert search.complete
    assert not search.met(best)


def test_what_works_only_together_is_found_in_a_small_grid():
    axes = [Axis.around(range(5), 0)] * 2
    search = searched(axes, [Goal("x", "≥", 0.5)], lambda a, b: [0.6 if (a, b) == (3, 1) else 0.1])
    search.try_all()
    assert search.nearest()[0] == (3, 1)


def test_values_that_cannot_be_played_are_passed_over():
    axes = [Axis.around(range(9), 4)] * 2
    search = searched(axes, [Goal("x", "≥", 0.3)], lambda a, b: [a / 20] if a < b else None)
    assert search.nearest()[0] == (6, 7)
    assert searched(axes, [Goal("x", "≥", 0.3)], lambda a, b: None).nearest() == []


def test_a_lucky_rough_try_is_not_believed():
    def gauge(points, care):
        return [[exactly(0.5 if n == 0 and care == "rough" else n / 10)] for (n,) in points]

    search = Search(Space([Axis.around(range(10), 0)]), [Goal("x", "=", 0.5)], gauge, tries=40)
    assert search.nearest()[0] == (5,)


def test_a_near_tie_is_decided_by_more_runs():
    def gauge(points, care):
        truth, luck = (0.46, 0.437), 0 if care == "deciding" else 0.003
        return [[Estimate(*(truth[n] + luck * end for end in (1, 0, 2)))] for (n,) in points]

    search = Search(Space([Axis.around(range(2), 0)]), [Goal("x", "=", 0.45)], gauge, tries=40)
    assert search.nearest()[0] == (1,)
    search.decide()
    assert search.nearest()[0] == (0,)


@pytest.mark.parametrize(
    ("text", "style", "band"),
    [
        ("a.b=55%", "percent", (0.545, 0.555)),
        ("a.b = 0.55", "percent", (0.545, 0.555)),
        ("a.b=50%±2", "percent", (0.48, 0.52)),
        ("a.b==50% +- 2%", "percent", (0.48, 0.52)),
        ("a.b=1%", "percent", (0.009, 0.011)),
        ("a.b>=1%", "points", (0.01, np.inf)),
        ("a.b ≤ −2%", "points", (-np.inf, -0.02)),
        ("a.b=0", "whole", (0, 0)),
        ("a.b<3", "whole", (-np.inf, 2)),
        ("a.b>=2.5", "number", (2.5, np.inf)),
    ],
)
def test_goals_are_read(text, style, band):
    assert Goal.subject(text) == "a.b"
    assert Goal.read(text, "a.b", style).band == pytest.approx(band)


@pytest.mark.parametrize(
    ("text", "message"),
    [("a.b=55", "write 55%"), ("a.b", "Keep the quotes"), ("a.b=120%", "0% to 100%"),
     ("a.b>5%±1", "only with ="), ("a.b=-5%", "0% to 100%"), (0.5, "a short text")],
)  # fmt: skip
def test_a_bad_goal_says_what_to_write(text, message):
    with pytest.raises(InputError, match=message):
        Goal.read(text, "a.b", "percent")


def test_a_goal_is_missed_only_beyond_doubt():
    goal = Goal("x", "≥", 0.5)
    found = [Estimate(value, value - 0.01, value + 0.01) for value in (0.5, 0.495, 0.48)]
    assert [goal.verdict(each) for each in found] == [MET, NEARLY, MISSED]
