"""What every table of a scenario has in common."""

from typing import Annotated, Literal

import pytest

from outplay_sim import ScenarioError, load
from outplay_sim.base import words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import Model, Rulings, ruling, whole


class Pair(Model):
    low: Annotated[int, whole(0, 9)] = 0
    high: Annotated[int, whole(0, 9)] = 9

    def check_order(self):
        if self.low > self.high:
            yield Mistake(("low",), "is above high")


def test_a_check_that_touches_a_wrong_key_is_skipped_but_a_bug_in_a_check_is_not():
    class Buggy(Pair):
        def check_typo(self):
            yield Mistake((), self.hihg)

    with pytest.raises(ScenarioError, match=r"^pair: high: must be a whole number[^\n]*$"):
        Pair.checked({"low": 5, "high": "x"}, "pair")
    with pytest.raises(AttributeError, match="hihg"):
        Buggy.checked({"low": 5, "high": "x"}, "pair")


def test_rules_hold_numbers_beside_rulings():
    class Rules(Rulings):
        tie: Literal["lot", "re-roll"] = ruling("How ties are settled.")
        bonus: Annotated[int, whole(0, 9)] = 2

    assert Rules.choices() == {"tie": ("lot", "re-roll")}
    assert (Rules().tie, Rules().changed(tie="Re Roll", bonus="+3").written()) == (
        "lot",
        {"tie": "re-roll", "bonus": 3},
    )


def test_a_derived_scenario_that_is_wrong_gives_a_message():
    race = load("lantern-run")
    with pytest.raises(ScenarioError, match=r"racer 2 \(Ada\), name: racer 1 is also called"):
        race.changed(racers=[race.racers[0]] * 2)


def test_the_longest_name_can_have_copies():
    racers = [{"name": "x" * 200, "stock": "Hotshot", "count": 2}]
    assert (
        load({"legs": [{}], "racers": racers}, {f"{'x' * 200} 2.abilities": 1}).field[1].abilities
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("machines", None),
        ("damage", None),
        ("naem", "name"),
        ("race", "races"),
        ("turn", "turn_order"),
        ("nc", "cn"),
    ],
)
def test_only_a_likely_word_is_suggested(typed, meant):
    assert words.nearest(typed, ["races", "name", "turn_order", "cn"]) == meant
