"""House rules as a designer writes them, and exact odds under any of them."""

from collections import Counter
from math import sqrt

import icepool
import numpy as np
import pytest
from games.outplay.plain_rules import Rules, editions, examples
from hypothesis import given
from hypothesis import strategies as st

from outplay_sim import ScenarioError, load, loads, odds
from outplay_sim.analysis.rolls.fit import fit
from outplay_sim.games.outplay import rolling
from outplay_sim.games.outplay.exact import Roll, death_within
from outplay_sim.games.outplay.roll import least_modifier, successes
from outplay_sim.games.outplay.rules import OutplayEdition, OutplayRules
from outplay_sim.sampling.streams import Streams


@st.composite
def rolls(draw):
    """An edition, a roll under it with up to two helpers, and that roll's successes by icepool."""
    edition = draw(editions())
    plain, rules = Rules(**edition), OutplayRules(**edition)

    def made(helpers=()):
        cn, way = draw(st.sampled_from(plain.cns)), draw(st.sampled_from(["low", "high"]))
        dice, bonus = draw(st.integers(1, 5)), draw(st.integers(-4, 4))
        wounds = draw(st.integers(0, min(plain.death - 1, 5)))
        pool, modifier = plain.wounded(dice, bonus, wounds)
        needed = 1 if plain.help == "one-success" else 2
        pool = pool + sum(got.map(lambda n: int(n >= needed)) for _, got in helpers)
        die = icepool.d(plain.die).map(lambda face: plain.worth(face, cn, way, modifier))
        return Roll(cn, way, dice, bonus, wounds, tuple(h for h, _ in helpers), rules), pool @ die

    return plain, *made([made() for _ in range(draw(st.integers(0, 2)))])


@given(rolls())
@examples(50)
def test_exact_odds_against_icepool(case):
    plain, roll, expected = case
    counts = range(len(roll.odds.ways))
    assert list(map(roll.odds.exactly, counts)) == list(map(expected.probability, counts))
    assert roll.odds.deviation() == pytest.approx(sqrt(expected.variance()))
    for outcome, needs in plain.needs.items():
        assert roll.reaches(outcome) == expected.probability(">=", needs)


@given(rolls(), st.sampled_from([50, 30_001, 400_003]))
@examples(20)
def test_rolled_dice_fit_them(case, times):
    _, roll, _ = case
    counts = rolling.count(roll, 0, Streams(1), times).tolist()
    assert sum(counts) == times
    assert fit(roll.odds, counts).p_value is None or fit(roll.odds, counts).p_value > 1e-8


@given(editions())
@examples(20)
def test_the_least_modifier_parts_the_possible_from_the_impossible(edition):
    plain, rules = Rules(**edition), OutplayRules(**edition)
    for cn in (1, 2, plain.die):
        for modifier in (-80, *range(-plain.die - 1, 3), 80):
            possible = any(plain.worth(face, cn, "low", modifier) for face in plain.faces)
            assert possible == (modifier >= least_modifier(cn, rules))


@given(editions())
@examples(12)
def test_death_in_a_row_of_tasks_is_its_plain_chain(edition):
    plain, chances = Rules(**edition), {0: 1}
    for _ in range(6):
        after = Counter()
        for wounds, chance in chances.items():
            dice, modifier = plain.wounded(3, 0, wounds)
            safe = plain.chance(plain.outcomes[0], dice, plain.cns[0], "high", modifier)
            after[wounds] += chance * safe
            after[min(wounds + 1, plain.death)] += chance * (1 - safe)
        chances = after
    roll = Roll(plain.cns[0], "high", 3, rules=OutplayRules(**edition))
    assert death_within(roll, 6) == chances[plain.death]


def test_successes_outgrow_a_byte():
    faces = [np.array([20], np.int8)] * 50
    assert successes(faces, 50, 20, 0, OutplayRules(die=20, double=3)).tolist() == [150]


def test_lasers_and_feelings():
    result = odds(cn=4, direction="low", dice=2, edition="lasers-and-feelings", view="successes")
    assert result["successes"]["exactly"].tolist() == [1 / 9, 4 / 9, 4 / 9]
    assert result.settings["house_rules"] == ["A double is worth 1 success."]


def test_the_highest_cn_follows_the_die_unless_it_is_given():
    d8 = load({"rules": {"die": 8}})
    assert d8.rules.cns == (2, 3, 4, 5, 6, 7)
    assert d8.rules.changed(die=10).highest_cn == 9
    assert d8.rules.changed(highest_cn=5).changed(die=10).highest_cn == 5
    assert d8.written() == {"rules": {"die": 8}}


def test_spells_that_are_not_given_are_the_books():
    rules = OutplayRules(die=8, lowest_cn=1, spells_known={"CN 3": 0, 7: 1})
    assert list(map(rules.spells, rules.cns)) == [4, 4, 0, 1, 0, 0, 1]


def test_differences_are_the_rules_that_are_not_the_books():
    same = {"die": 6, "highest_cn": 5, "spells_known": {"2": 4}, "doubles": "natural"}
    assert OutplayEdition(rules=same).differences() == []
    assert load("ogre-bridge").differences() == [
        "The dice are d8s.",
        "The highest CN is 7.",
        "Death comes at 4 Wounds.",
        "Wounds take dice from the pool, but never the last.",
    ]
    assert len(dict(OutplayEdition().as_played())) == len(OutplayRules.model_fields)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("die = 3", "from 4 to 20"),
        ("highest_cn = 7", "must be on the die, from 1 to 6"),
        ("lowest_cn = 6", "is above the highest, 5"),
        ("double = 4", "from 0 to 3"),
        ("outcomes = [1, 3, 3]", "must rise"),
        ("outcomes = [1, 2]", "like [1, 2, 3]"),
        ("outcomes = [0, 1, 2]", "from 1 to"),
        ("death = 0", "from 1 to 20"),
        ('wound = "lose-dice"', 'Did you mean "lose-die"?'),
        ("spells_known = [4, 2, 1, 0]", "a table by CN"),
        ("spells_known = { 9 = 1 }", "CN 9 is not on a d6"),
        ("spells_known = { 2 = -1 }", "from 0 to"),
    ],
)
def test_nonsense_is_refused_with_its_line(line, message):
    with pytest.raises(ScenarioError) as error:
        loads(f'title = "Mine"\n[rules]\n{line}\n')
    (mistake,) = error.value.mistakes
    assert (mistake.line, message in mistake.problem) == (3, True)


def test_named_rolls_are_held_to_their_edition():
    roll = {"name": "Leap", "cn": 7, "direction": "low", "wounds": 5, "dice": "2d"}
    data = {"rolls": [roll | {"helpers": [{"cn": 1}]}]}
    with pytest.raises(ScenarioError) as error:
        load(data)
    assert [each.location[2:] for each in error.value.mistakes] == [
        ("cn",),
        ("wounds",),
        ("helpers", 0, "cn"),
    ]
    house = {"rules": {"die": 8, "lowest_cn": 1, "death": 6, "wound": "nothing"}}
    assert odds(data, edition=house)["odds"]["fail"][0] == (7 / 8 + 1 / 64) / 64
