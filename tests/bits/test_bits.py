import operator
from collections import Counter
from itertools import permutations, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from outplay_sim.bits import lots
from outplay_sim.bits.masks import count, filled, pack, several, unpack, words_for
from outplay_sim.bits.numbers import Number, constant, from_array, headcount, moment, to_array
from outplay_sim.bits.rows import Trait, prefer
from outplay_sim.sampling.streams import Streams

RACES = 2**16
WORDS = words_for(RACES)
LOTS = lots.Lots(Streams(1))


def values(number, races, shape=None):
    shape = shape or (words_for(races),)
    return sum(
        unpack(filled(bit, shape), races).astype(int) << d for d, bit in enumerate(number.bits)
    )


def assert_even(drawn, possible):
    counts = Counter(drawn)
    assert set(counts) == set(possible)
    assert len(counts) == 1 or chisquare(list(counts.values())).pvalue > 1e-8


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=1), st.integers(0, 70))
def test_numbers_behave_as_numbers(pairs, fixed):
    left, right = np.array([(40, 40), *pairs]).T
    a, b, races = from_array(left), from_array(right), len(left)
    for compare in (operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt):
        for other, plain in ((b, right), (fixed, fixed)):
            mask = filled(compare(a, other), (words_for(races),))
            assert list(unpack(mask, races)) == list(compare(left, plain))
            assert count(mask, races) == compare(left, plain).sum()
    assert list(values(a + b + fixed, races)) == list(left + right + fixed)
    assert list(values(a.replaced(a > b, b), races)) == list(np.minimum(left, right))
    assert moment(races, a, b) == (left * right).sum()


def test_each_value_of_a_number_comes_in_turn():
    plain = np.arange(21)
    found = [list(plain[unpack(mask, 21)]) for mask in from_array(plain).each_value()]
    assert found == [[value] for value in plain] + [[]] * 11


@pytest.mark.parametrize("races", [500, 5000])
def test_counting_racers(races):
    racers = np.random.default_rng(1).random((9, races)) < 0.3
    assert list(values(headcount(pack(racers), 9), races)) == list(racers.sum(0))
    assert list(unpack(several(pack(racers)), races)) == list(racers.sum(0) > 1)


def test_six_bits_give_each_d20_with_each_d3_once_or_are_redrawn():
    patterns = pack(np.arange(64) >> np.arange(6)[:, None] & 1 == 1)
    draws = iter([patterns.ravel(), ~np.zeros(4, np.uint64)])
    drawn = lots.Lots(SimpleNamespace(open=lambda: lambda words: next(draws)))
    faces, thirds = values(drawn.d20((1,)), 64), values(drawn.below(3, 1), 64)
    assert sorted(zip(faces[4:], thirds[4:], strict=True)) == [*product(range(1, 21), range(3))]
    assert next(draws, None) is None


def test_d20s_are_even_and_independent():
    first, second = values(LOTS.d20((2, WORDS)), RACES, (2, WORDS))
    other_stream = values(lots.Lots(Streams(1).of(1)).d20((WORDS,)), RACES)
    pairs = [a * 100 + b for a in range(1, 21) for b in range(1, 21)]
    assert_even((first * 100 + second).tolist(), pairs)
    assert_even((first * 100 + other_stream).tolist(), pairs)
    assert_even((first[::2] * 100 + first[1::2]).tolist(), pairs)


def test_a_lot_falls_evenly_on_those_in_the_pool_whatever_its_size():
    sizes = np.arange(RACES) % 12
    picked = unpack(LOTS.pick(pack(np.arange(11)[:, None] < sizes), 11), RACES)
    assert list(picked.sum(0)) == list(sizes > 0)
    for size in range(1, 12):
        assert_even(picked[:, sizes == size].argmax(0).tolist(), range(size))


@pytest.mark.parametrize("racers", [2, 3, 6])
def test_every_order_of_level_racers_is_as_likely(racers):
    places = values(LOTS.rank(constant(0), (racers, WORDS)), RACES, (racers, WORDS))
    assert_even(zip(*places.tolist(), strict=True), permutations(range(racers)))


def test_ranks_go_by_merit():
    merit = np.random.default_rng(1).integers(0, 30, (21, 640))
    places = values(LOTS.rank(from_array(merit), (21, 10)), 640, (21, 10))
    assert (np.sort(places, 0) == np.arange(21)[:, None]).all()
    assert (np.diff(np.take_along_axis(merit, places.argsort(0), 0), axis=0) <= 0).all()


@pytest.mark.parametrize("size", [1, 2, 3, 4, 6, 7, 12, 40])
def test_every_number_below_a_size_is_as_likely(size):
    drawn = LOTS.below(size, WORDS).digits(0, 6)
    assert_even(values(drawn, RACES).tolist(), range(size))


def test_a_lot_falls_evenly_on_a_scattered_pool_of_the_largest_field():
    members = np.arange(64) % 5 != 2
    pool = pack(np.repeat(members[:, None], RACES, 1))
    assert_even(unpack(LOTS.pick(pool, 63), RACES).argmax(0).tolist(), np.flatnonzero(members))


def test_a_lot_does_not_depend_on_how_the_other_races_stand():
    luck = np.random.default_rng(1)
    one, other = pack(luck.random((9, 640)) < 0.6), pack(luck.random((9, 640)) < 0.2)
    together = lots.Lots(Streams(1), lots.Seating(variants=2)).pick(np.hstack([one, other]), 9)
    assert (together == np.hstack([LOTS.pick(one, 9), LOTS.pick(other, 9)])).all()


@pytest.mark.parametrize("most", [1, 3, 6, 20])
def test_a_number_is_capped_graded_and_tested_as_an_integer_is(most):
    plain = np.arange(most + 1)
    number, races = from_array(plain), len(plain)

    def answers(mask):
        return list(values(Number([mask]), races))

    for cap in (1, 2, 3, 5, 7, 30):
        assert list(values(number.capped(cap), races)) == list(np.minimum(plain, cap))
    for steps in ((0, 1), (0, 1, 2), (0, 2, 5), (0, 3, 4, 9, 19)):
        assert list(values(number.graded(steps), races)) == list(np.digitize(plain, steps) - 1)
    for low, high in ((0, 0), (0, 2), (2, 2), (1, 5), (3, None), (40, None)):
        expected = [low <= each <= (99 if high is None else high) for each in plain]
        assert answers(number.between(low, high)) == expected
    for some in ([], [1], list(range(1, races))):
        assert answers(number.among(some, races)) == [each in some for each in plain]


def test_the_highest_of_the_marked_rows():
    luck = np.random.default_rng(1)
    plain, marked = luck.integers(0, 21, (6, 200)), luck.random((6, 200)) < 0.4
    highest = from_array(plain).highest(pack(marked))
    assert list(values(highest, 200)) == list((plain * marked).max(0))


def test_a_long_number_goes_to_an_array_and_back():
    plain = np.random.default_rng(1).integers(0, 2**37, 200)
    assert list(to_array(from_array(plain).bits, 200)) == list(plain)


@pytest.mark.parametrize("variants", [1, 3])
@pytest.mark.parametrize("share", [0, 0.2, 0.5, 0.9, 1])
def test_a_trait_answers_as_a_plain_table_does(share, variants):
    luck, races = np.random.default_rng(1), 64 * variants
    answers = luck.random((12, variants)) < share
    trait, has = Trait(answers, 1), answers.repeat(64, axis=1)
    pool = luck.random((12, races)) < 0.3
    who = np.arange(12)[:, None] == luck.integers(0, 12, races)

    assert (values(Number([trait.of(pack(who))]), races) == (has & who).any(0)).all()
    assert (values(Number([trait.any_in(pack(pool))]), races) == (has & pool).any(0)).all()


@pytest.mark.parametrize("variants", [1, 3])
def test_only_the_first_kind_that_is_there_is_kept(variants):
    luck, races = np.random.default_rng(1), 64 * variants
    kinds = np.arange(20)[:, None] % 4 + (luck.random((20, variants)) < 0.1)
    pool, when = luck.random((20, races)) < 0.15, luck.random(races) < 0.7
    prefer(left := pack(pool), [Trait(kinds == kind, 1) for kind in range(5)], pack(when))
    kind = kinds.repeat(64, axis=1)
    first = np.where(pool, kind, 9).min(0)
    assert (unpack(left, races) == pool & (~when | (kind == first))).all()
