"""The dice are exactly fair, and the test of fit can tell when dice are not."""

from itertools import islice

import numpy as np
import pytest
from scipy.stats import chisquare

from outplay_sim.analysis.rolls.fit import fit
from outplay_sim.games.outplay.exact import Odds
from outplay_sim.sampling.dice import lots, showing, thrown
from outplay_sim.sampling.streams import Streams

WAYS = 6**9


def scripted(*draws):
    queue = [np.array(draw, np.uint32).view(np.uint64) for draw in draws]
    return lambda count: queue.pop(0)


def nine_dice(stream, words):
    """Each word's dice, read back as a number in base 6."""
    faces = np.array(list(islice(thrown(stream, 6, 3 * words), 3))).reshape(3, 3, words)
    assert faces.min() >= 1
    assert faces.max() <= 6
    return sum((faces[i % 3, i // 3] - 1).astype(np.uint32) * 6**i for i in range(9))


def test_a_words_dice_are_its_last_nine_digits_in_base_six():
    words = np.linspace(0, 2**32 // WAYS * WAYS - 1, 200_000).astype(np.uint32)
    assert (nine_dice(scripted(words), len(words)) == words % WAYS).all()


def test_the_words_that_would_favour_low_digits_are_drawn_again():
    first_unfair = 2**32 // WAYS * WAYS
    stream = scripted([first_unfair - 1, first_unfair], [2**32 - 1, 0], [77, 0])
    assert nine_dice(stream, 2).tolist() == [WAYS - 1, 77]


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_each_run_gets_one_die(size):
    assert [len(faces) for faces in islice(thrown(Streams(1).open(), 6, size), 4)] == [size] * 4


def test_the_fit_is_pearsons_with_rare_results_pooled():
    expected = chisquare([520, 380, 100], [500, 400, 100]).pvalue
    assert fit(Odds((500, 400, 95, 4, 1)), [520, 380, 91, 9, 0]).p_value == pytest.approx(expected)


def test_loaded_dice_do_not_fit():
    assert fit(Odds((3, 2, 1)), [3200, 1900, 900]).p_value < 1e-5
    assert fit(Odds((5, 1, 0)), [5000, 999, 1]).p_value == 0


@pytest.mark.parametrize("sides", range(2, 21))
def test_dice_of_any_size_are_fair_and_independent(sides):
    faces = np.array(list(islice(thrown(Streams(1).open(), sides, 20_000), 9))).astype(int) - 1
    for one, other in ((faces[:8:2], faces[1::2]), (faces[:, :10_000], faces[:, 10_000:])):
        pairs = np.bincount((one * sides + other).ravel())
        assert (len(pairs), chisquare(pairs).pvalue > 1e-8) == (sides**2, True)


@pytest.mark.parametrize("sides", range(1, 21))
def test_if_half_of_all_coins_are_heads_a_heap_shows_its_share_of_each_face(sides):
    def every_other_bit(count):
        return np.full(count, 0x5555_5555_5555_5555, np.uint64)

    heaps = np.array([0, 2**20, 3 * 2**18])
    for faces in range(sides + 1):
        shown = showing(every_other_bit, heaps, faces, sides)
        assert shown == pytest.approx(heaps * faces / sides, abs=10)  # odd heaps round


def test_each_die_of_a_small_heap_has_bits_of_its_own():
    heaps = np.tile([1, 63, 64, 65], 4000)
    shown = showing(Streams(1).open(), heaps, 1, 3).reshape(-1, 4)
    assert shown.mean(axis=0) == pytest.approx(heaps[:4] / 3, rel=0.15)
    assert shown.var(axis=0) == pytest.approx(heaps[:4] * 2 / 9, rel=0.15)


@pytest.mark.parametrize("among", range(1, 13))
def test_a_lot_gives_each_choice_as_many_words(among):
    words = np.arange(2 * 27_720)
    drawn = lots(scripted(words), np.full(len(words), among, np.int8), 12, len(words))
    assert np.bincount(drawn).tolist() == [len(words) // among] * among
