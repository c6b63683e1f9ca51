"""The audit of races so small, or so lopsided, that the answers are known."""

import pytest
from race_cases import race_of, racer

import outplay_sim as sim
from outplay_sim import InputError
from outplay_sim.analysis.any_game.audit import audit
from outplay_sim.analysis.any_game.scorecard import graded
from outplay_sim.analysis.any_game.tune import tune
from outplay_sim.analysis.races.audit.auditor import RaceAuditor, lab_for
from outplay_sim.analysis.races.audit.trials import trials_of
from outplay_sim.games.race.best import search
from outplay_sim.games.race.game import RaceGame
from outplay_sim.results.verdict import UNSURE
from outplay_sim.sampling.intervals import Estimate

QUICK = {"runs": 20_000, "seed": 1, "workers": 1}
NO_RAM = {"ram": {"uses": 0}}
# It never fails, and crashes nobody: the racer simply moves up.
ROCKET = {"rocket": {"racers": ["Ada"], "on_win": {"self": "forward"}}}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "_WORK", search._WORK / 150)


def lines(race, *names):
    return {
        line.name: line for line in RaceAuditor(race, lab_for(race, **QUICK)).lines(race, names)
    }


def test_an_action_is_worth_what_its_racer_loses_after_adapting():
    # Bo, at 20, always starts ahead of the Stragglers, and can do nothing but coast.
    bo = racer("Bo", 20, without=["press-ahead", "pass", "press-advantage"], side="gmc")
    race = race_of(racer("Ada", 10), bo, legs=1, actions=NO_RAM | ROCKET, rules={"finish": "lot"})

    def win(success):
        """From Ada's chances of starting in each position, and of moving up one."""
        ahead = [0, 0.95 / 2, 0.95 + 0.05 / 2, 1]  # her chance from each position
        start = [0.5, 0.45, 0.05]
        return sum(
            p * (success * ahead[at + 1] + (1 - success) * ahead[at]) for at, p in enumerate(start)
        )

    found = lines(race, "rocket.worth", "ram.worth")
    assert found["rocket.worth"].value.value == pytest.approx(win(1) - win(0.5), abs=0.012)
    assert (found["rocket.worth"].verdict, found["rocket.worth"].sound) == ("dominant", False)
    assert "Ada" in found["rocket.worth"].detail
    assert found["rocket.use"].value.value > 0.95
    assert (found["ram.worth"].verdict, found["ram.worth"].value) == ("forbidden", (0, 0, 0))


def test_what_cannot_come_into_play_is_dead():
    found = lines(race_of(racer("Ada"), racer("Bo"), legs=1), "shortcut.worth", "insight.share")
    assert (found["shortcut.worth"].verdict, found["shortcut.worth"].sound) == (
        "dead: never used",
        False,
    )
    assert found["insight.share"].value.value == 0


def test_a_hazard_is_failed_as_its_check_is_and_a_harmless_one_is_dead():
    # The curse falls after the last leg, and the Finish is by lot.
    legs, barred = [{"hazard": "Curse Corner"}], {"without": ["mind-the-road"]}
    racers = racer("Ada", 10, 15, **barred), racer("Bo", 10, 15, **barred)
    found = lines(
        race_of(*racers, legs=legs, actions=NO_RAM, rules={"finish": "lot"}), "curse-corner.worth"
    )
    assert found["curse-corner.use"].value.value == pytest.approx(0.25, abs=0.01)
    assert found["curse-corner.worth"].verdict == "dead"


@pytest.mark.ci
@pytest.mark.parametrize(
    ("order", "verdict"), [("players-first", "favours the GMCs"), ("by-position", "fair")]
)
def test_twins_win_alike_only_when_neither_side_always_acts_last(order, verdict):
    racers = [racer(name, 18) for name in ("Ada", "Bo")] + [{"stock": "Hotshot"}]
    race = race_of(*racers, legs=3, actions=NO_RAM, rules={"turn_order": order})
    assert lines(race, "sides.players")["sides.players"].verdict == verdict


@pytest.mark.ci
def test_stats_decide_nothing_between_equals_and_a_gap_makes_a_ladder_uneven():
    gmcs = [racer(f"G{primary}", primary, side="gmc") for primary in (4, 5, 18)]
    found = lines(race_of(*gmcs, legs=1, actions=NO_RAM), "ladder.evenness", "stats.decide")
    assert found["ladder.evenness"].verdict == "uneven"
    assert found["stats.decide"].value.value > 0.25
    equals = lines(race_of(racer("Ada"), racer("Bo"), legs=1), "stats.decide")
    assert equals["stats.decide"].value.value < 0.001


def test_an_edition_is_tried_in_fields_of_several_sizes_with_all_that_it_adds():
    edition = sim.load(
        {
            "hazards": {"oil": {"aptitude": "insight", "on_fail": "back"}},
            "actions": ROCKET,
            "stock": {"Veteran": {"primary": 13, "secondary": 12}},
        }
    )
    trials = trials_of(edition)
    assert [len(race.field) for race in trials.races] == [6, 8, 12]
    assert all("oil" in [leg.hazard for leg in race.legs] for race in trials.races)
    assert [each.has("rocket") for each in trials.races[0].field] == [True, False, False] * 2
    assert [each.has("rocket") for each in trials.duel.field] == [True, False]
    assert trials.ladder.racer("Veteran").primary == 13


def test_a_line_plays_only_the_races_that_it_needs(monkeypatch):
    sizes = set()

    def prepared(cls, scenarios, sampler):
        sizes.update(len(each.field) for each in scenarios)
        return [each.playing("sensible") for each in scenarios]

    monkeypatch.setattr(RaceGame, "prepared", classmethod(prepared))
    assert "duel.crashes" in lines(sim.load("magi-races"), "duel.crashes")
    assert sizes == {2}


def test_a_grade_needs_its_whole_interval():
    scale = ("low", False), 0.5, ("high", True)
    found = [graded(Estimate(x, x - 0.1, x + 0.1), *scale) for x in (0.3, 0.55, 0.7)]
    assert found == [("low", False), (UNSURE, None), ("high", True)]


def test_outplay_editions_stand_side_by_side_exactly():
    card = audit("outplay", "outplay-revised")["scorecard"].query("line == 'rolls.impossible'")
    assert card["sound"].tolist() == [False, True]
    assert "value_low" not in card


def test_what_cannot_be_audited_is_refused():
    for sources, message in (
        (["outplay", "magi-races"], "no lines in common"),
        (["last-lap"], "under way"),
        ([race_of(racer("Ada"))], "at least two racers"),
    ):
        with pytest.raises(InputError, match=message):
            audit(*sources)


@pytest.mark.ci
def test_a_whole_audit_has_every_line_and_finds_the_duel_exploit():
    bomb = {
        "aptitude": "insight",
        "against": ["ahead", "beside", "behind"],
        "on_win": {"target": "crash"},
    }
    race = race_of(racer("Ada"), {"stock": "Hotshot"}, legs=2, actions={"bomb": bomb})
    found = audit(race, **QUICK)
    card = found["scorecard"].set_index("line")
    assert card.loc["duel.trick", ["verdict", "detail"]].tolist()[0] == "decides it"
    assert card.loc["duel.trick", "detail"].startswith("Bomb")
    assert card.loc["duel.crashes", "verdict"] == "won by crashing"
    assert card["other_value"].notna().any()
    assert found["actions"]["action"].tolist() == [
        *("press-ahead", "pass", "press-advantage", "ram", "mind-the-road", "shortcut", "bomb")
    ]
    assert f"finds {(card['sound'] == False).sum()} faults" in found.findings[0]  # noqa: E712


@pytest.mark.ci
def test_a_line_of_the_audit_is_a_goal():
    race = race_of(racer("Ada"), racer("Bo"), legs=2, actions=NO_RAM | ROCKET)
    found = tune(race, "actions.rocket.uses=0..1", "rocket.worth<=1%", **QUICK)
    assert found.scenario.actions["rocket"].uses == 0
    assert found["goals"]["before"][0] > 0.1
