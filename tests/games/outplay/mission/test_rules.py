"""Each rule of a mission, on scripted dice."""

import numpy as np
import pytest

from outplay_sim import load
from outplay_sim.games.outplay.mission.engine import play
from outplay_sim.games.outplay.mission.story import Story
from outplay_sim.sampling import dice as dice_module
from outplay_sim.sampling.streams import Streams

ERIC, PIP = {"name": "Eric", "cn": 4}, {"name": "Pip", "cn": 3}
MEND, ZAP = {"name": "Mend", "effect": "healing"}, {"name": "Zap", "effect": "damage"}


def caster(spell, **keys):
    """CN 4, so on a High roll a 4 is two successes, and a 5 or 6 is one."""
    sheet = {"name": "Cleo", "cn": 4, "gear": ["Orb", "Axe", "Rope"], "focus": "Orb"}
    return sheet | {"moves": [{"name": "Chop", "gear": "Axe"}], "spells": [spell]} | keys


def lasting(effect, **keys):
    return caster({"name": "Charm", "effect": effect, **keys})


def task(who="Eric", **keys):
    return {"kind": "task", "who": who, "direction": "low"} | keys


def fight(*wounds, **keys):
    return {"kind": "fight", "enemies": [{"wounds": each} for each in wounds]} | keys


def cast(spell="Charm", **keys):
    return {"kind": "spell", "spell": spell} | keys


def high(*faces):
    """The engine rolls High by turning the dice over."""
    return [7 - face for face in faces]


@pytest.fixture
def run(monkeypatch):
    """Plays one mission, in which each roll must take exactly the next list of faces."""

    def played(party, scenes, *rolls, **more):
        script, dealt = [iter(roll) for roll in rolls], []

        def thrown(stream, sides, size, only=None):
            dealt.append(script.pop(0))
            yield from (np.array([face], np.int8) for face in dealt[-1])
            pytest.fail(f"roll {len(dealt)} has more dice than its script")

        monkeypatch.setattr(dice_module, "thrown", thrown)
        scenario = load({"party": party, "scenes": scenes, **more})
        ending = play(scenario, Streams(0), 1, story := Story(0))
        assert not [face for roll in dealt + script for face in roll]
        story.completed, story.final = ending.completed[0], ending.wounds[:, 0].tolist()
        story.column = lambda name: [roll[name] for roll in story.rolls]
        return story

    return played


def test_a_fail_wounds_only_if_dangerous_and_each_wound_is_a_penalty(run):
    story = run([ERIC], [task(), task(dangerous=True, repeat=3)], [6], [5], [4], [2])
    assert story.column("modifier") == [0, 0, -1, -2]
    assert story.column("successes") == [0, 0, 0, 2]
    assert story.final == [2]


def test_a_scene_may_wound_on_a_cost(run):
    assert run([ERIC], [task(wound_on="cost", repeat=2)], [1], [3]).final == [1]


def test_five_wounds_kill_and_the_dead_neither_roll_help_nor_heal(run):
    scenes = [
        {"kind": "trap", "who": "Eric", "wounds": 3, "repeat": 2},
        task(),
        task("Cleo", helpers="Eric"),
        cast("Mend"),
        {"kind": "rest", "days": 9},
    ]
    story = run([ERIC, caster(MEND)], scenes, [1])
    assert (story.final, story.completed) == ([5, 0], True)


def test_pools_follow_from_gear_moves_and_spells(run):
    scenes = [task("Cleo", using=name) for name in ("Rope", "Chop")]
    scenes.append({"kind": "task", "using": "Zap"})
    story = run([caster(ZAP)], scenes, [1, 1], [1, 1, 1], high(6, 4, 1))
    assert story.column("successes") == [2, 3, 3]
    assert story.column("faces")[-1] == "6, 4, 1"


def test_a_spell_beyond_the_cn_gives_no_dice_and_is_not_cast(run):
    party = [caster(MEND, cn=5, adapt=True, wounds=1)]
    story = run(party, [{"kind": "task", "using": "Mend"}, cast("Mend")], high(6))
    assert story.final == [1]


@pytest.mark.parametrize(("help", "dice"), [("one-success", [1, 1]), ("two-successes", [1])])
def test_a_successful_helper_adds_a_die(run, help, dice):
    story = run([ERIC, PIP], [task(helpers="Pip")], [2], dice, rules={"help": help})
    assert story.column("successes") == [1, len(dice)]


def test_a_helper_has_their_own_roll_and_shares_the_danger(run):
    helper = {"who": "Pip", "direction": "high", "dice": 2}
    scene = task(helpers=[helper], dangerous=True, modifier=1)
    story = run([ERIC, PIP | {"wounds": 1}], [scene], high(3, 1), [1])
    assert (story.column("modifier"), story.final) == ([-1, 1], [0, 2])


def test_the_best_odds_are_judged_just_then(run):
    scenes = [task("best"), {"kind": "trap", "who": "Eric", "wounds": 2}, task("best")]
    assert run([PIP, ERIC], scenes, [1], [1]).column("character") == ["Eric", "Pip"]


def test_a_required_task_ends_the_mission_once_its_tries_are_spent(run):
    scenes = [task(required=True, tries=2, needs="success"), {"kind": "trap"}]
    failed, passed = run([ERIC], scenes, [1], [6]), run([ERIC], scenes, [4])
    assert (failed.completed, failed.final) == (False, [0])
    assert (passed.completed, passed.final) == (True, [1])


def test_a_dead_characters_required_task_fails_unless_someone_stands_in(run):
    trap = {"kind": "trap", "who": "Eric", "wounds": 5}
    assert not run([ERIC, PIP], [trap, task(required=True)]).completed
    assert run([ERIC, PIP], [trap, task(required=True, stand_in=True)], [1]).completed


def test_everyone_must_pass_and_only_those_who_failed_try_again(run):
    scenes = [task("everyone", required=True, tries=2)]
    assert run([ERIC, PIP], scenes, [1], [6], [1]).completed
    assert not run([ERIC, PIP], scenes, [1], [6], [6]).completed


@pytest.mark.parametrize(
    ("lasts", "modifiers"), [("next-roll", [2, 0, 0]), ("day", [2, 2, 0]), ("mission", [2, 2, 2])]
)
def test_modifiers_last_as_stated(run, lasts, modifiers):
    scenes = [{"kind": "modifier", "modifier": 2, "lasts": lasts}, task(repeat=2)]
    story = run([ERIC], [*scenes, {"kind": "rest"}, task()], [1], [1], [1])
    assert story.column("modifier") == modifiers


def test_an_outcome_may_modify_the_next_roll(run):
    story = run([ERIC], [task(after={"fail": -2}, repeat=3)], [6], [1], [1])
    assert story.column("modifier") == [0, -2, 0]


def test_damage_equals_successes_and_does_not_spill_over(run):
    story = run([ERIC], [fight(1, 3, required=True)], [4, 4], [6, 6], [3, 6], [1, 6])
    assert (story.completed, story.final) == (True, [1])


def test_a_fight_stops_at_its_round_limit(run):
    assert not run([ERIC], [fight(9, rounds=2, required=True)], [1, 1], [1, 1]).completed


def test_a_caster_attacks_with_a_damage_spell_if_it_is_better(run):
    story = run([caster(ZAP)], [fight(4)], high(4, 4, 1))
    assert story.column("action") == ["attacks with Zap"]


def test_healing_works_once_a_day_and_a_failed_casting_does_not_count(run):
    scenes = [cast("Mend", repeat=3), {"kind": "rest"}, cast("Mend")]
    rolls = high(1, 1, 1), high(6, 1, 1), high(4, 4, 4)
    story = run([ERIC | {"wounds": 4}, caster(MEND)], scenes, *rolls)
    assert [row["wounds"] for row in story.wounds if row["character"] == "Eric"] == [3, 2, 0]


@pytest.mark.parametrize(
    ("gives", "dice", "modifier"), [("bonus", 1, 0), ("extra-die", 2, -1), ("ignore-wound", 1, 0)]
)
def test_each_buff_aids_the_team_whatever_its_successes(run, gives, dice, modifier):
    party = [ERIC | {"wounds": 1}, lasting("buff", gives=gives)]
    story = run(party, [cast(), task()], high(4, 4, 4), [1] * dice)
    assert story.column("modifier")[-1] == modifier


def test_ignoring_a_wound_gives_the_unhurt_nothing(run):
    party = [ERIC, lasting("buff", gives="ignore-wound")]
    assert run(party, [cast(), task()], high(6, 1, 1), [1]).column("modifier") == [0, 0]


def test_a_spell_lasts_its_minute_and_only_into_scenes_that_follow_at_once(run):
    party, rolls = [ERIC, lasting("utility")], [high(6, 6, 1), [1], [1], [1]]
    story = run(party, [cast(), task(), task(at_once=True, repeat=2)], *rolls, gm={"minute": 2})
    assert story.column("modifier") == [0, 2, 2, 0]
    assert run(party, [cast(), task(), task(repeat=2)], *rolls).column("modifier") == [0, 2, 0, 0]


def test_a_debuff_grows_with_its_successes_and_ends_with_its_enemies(run):
    scenes = [cast(), fight(1, who="Eric"), fight(1, who="Eric", at_once=True)]
    story = run([ERIC, lasting("debuff")], scenes, high(6, 6, 1), [1, 1], [1, 1])
    assert story.column("modifier") == [0, 2, 0]


def test_a_ward_cast_in_a_fight_stops_a_wound_for_each_success(run):
    scenes = [fight(9, spells="Charm", rounds=2)]
    rolls = [6, 6], high(6, 1, 1), [6, 6], high(1, 1, 1)
    assert run([ERIC, lasting("debuff", gives="ward")], scenes, *rolls).final == [1, 1]


def test_two_spellings_of_a_spell_are_one_spell(run):
    other = lasting("buff") | {"name": "Bo", "spells": [{"name": "CHARM", "effect": "buff"}]}
    story = run([ERIC, lasting("buff"), other], [cast(), task()], high(6, 6, 6), [1])
    assert story.column("modifier") == [0, 1]


@pytest.mark.parametrize(
    ("given", "gear"), [({}, "low"), ({"direction": "low"}, "low"), ({"direction": "high"}, "high")]
)
def test_beside_a_spell_gear_rolls_as_the_direction_says_or_else_low(run, given, gear):
    party = [caster(ZAP), caster(ZAP, name="Bo", cn=5, adapt=True)]
    scene = {"kind": "task", "who": "everyone", "using": ["Zap", "Rope"]} | given
    assert run(party, [scene], [1, 1, 1], [1, 1]).column("direction") == ["high", gear]


def test_whoever_cannot_hit_falls_back_and_is_no_target(run):
    ogre = {"kind": "fight", "enemies": {"wounds": 3, "cn": 3, "target": "most-wounded"}}
    story = run([PIP | {"wounds": 3}, ERIC], [ogre], [1, 6], [3, 1], [1, 1])
    assert story.final == [3, 3]
    assert sum("Pip falls back" in line for line in story.lines) == 1


def test_another_attack_is_taken_before_falling_back(run):
    story = run([caster(ZAP, wounds=3)], [fight(2)], [1, 6])
    assert story.column("direction") == ["low"]


def test_the_party_flees_when_nobody_can_hit_unless_it_is_cornered(run):
    party = [PIP | {"wounds": 3}]
    fled = run(party, [fight(1, required=True)])
    assert (fled.completed, fled.final) == (False, [3])
    assert any("the party flees" in line for line in fled.lines)
    assert run(party, [fight(1, cornered=True)], [1, 1], [1, 1]).final == [5]
    assert run(party, [fight(1)], [1, 1], [1, 1], gm={"fall_back": False}).final == [5]


def test_a_cornered_fight_in_which_nobody_can_be_hurt_soon_ends(run):
    scene = fight(1, cornered=True, dangerous=False, required=True)
    assert not run([PIP | {"wounds": 3}], [scene], [1, 1], [1, 1]).completed


def test_nobody_helps_or_casts_in_vain_but_a_task_is_rolled_as_ever(run):
    party = [PIP | {"wounds": 3}, caster(MEND, wounds=4)]
    story = run(party, [cast("Mend", who="Cleo"), task("Pip", helpers="Cleo", dangerous=True)], [1])
    assert story.final == [4, 4]
    assert sum("as no die could succeed" in line for line in story.lines) == 2


def test_a_ward_stops_an_enemys_wounds_and_other_spells_leave_its_roll_alone(run):
    ogre = {"kind": "fight", "enemies": {"cn": 4}, "spells": "Charm", "rounds": 1}
    warded = run([lasting("debuff", gives="ward")], [ogre], high(6, 1, 1), [4, 3])
    blessed = run([lasting("buff", gives="extra-die")], [ogre], high(6, 1, 1), [4, 5])
    assert (warded.final, blessed.final) == ([2], [2])


@pytest.mark.parametrize(("face", "wounds", "completed"), [(1, 1, True), (6, 2, False)])
def test_scenes_branch_and_one_that_is_left_out_fails_nothing(run, face, wounds, completed):
    def after(passed):
        return {"only_if": {"scene": "bluff", "passed": passed}}

    scenes = [task(name="Bluff"), {"kind": "trap"} | after(True)]
    scenes += [
        {"kind": "trap", "wounds": 2} | after(False),
        task(name="Run", required=True) | after(False),
    ]
    scenes += [{"kind": "trap", "only_if": {"scene": "Run", "passed": False}}]
    story = run([ERIC], scenes, [face], *[[6]] * (not completed))
    assert (story.final, story.completed) == ([wounds], completed)
    assert any("Left out" in line for line in story.lines)


def test_wounds_take_own_dice_by_whole_steps_and_never_a_helpers(run):
    rules = {"wound": "lose-die", "wounds_per_step": 2, "death": 9}
    scenes = [
        task(dice=3),
        {"kind": "trap", "who": "Eric", "wounds": 5},
        task(dice=3, helpers="Pip"),
    ]
    story = run([ERIC | {"wounds": 3}, PIP], scenes, [1, 1], [1], [1, 1], rules=rules)
    assert story.column("modifier") == [0, 0, 0]


def test_outcomes_decide_what_passes_and_wounds_but_damage_counts_successes(run):
    scenes = [fight(1, rounds=1, required=True), task(dice=2, required=True)]
    story = run([ERIC], scenes, [1, 6], [1, 6], rules={"outcomes": [2, 3, 4]})
    assert (story.column("scene"), story.final, story.completed) == ([1, 2], [1], False)
