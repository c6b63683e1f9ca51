"""What a --set path means, and several of them together."""

from itertools import permutations

import pytest

from outplay_sim import InputError, load
from outplay_sim.scenario.path_words import path_in_words
from outplay_sim.scenario.paths import clash, resolve, value_at, whose

PILOT = {"might": 7, "deftness": 9, "grit": 10, "insight": 8, "aura": 12}
RACE = load(
    {
        "legs": [{}, {"name": "Fishmarket"}],
        "racers": [
            {"name": "Ada", "machine": "Heart Flyer", "aptitudes": PILOT},
            {"stock": "Hotshot", "count": 2},
            {"name": "Bo", "primary": 9, "secondary": 8},
        ],
    }
)
MISSION = load(
    {
        "party": {"name": "Eric", "cn": 3},
        "scenes": [
            {"kind": "fight", "name": "Gate", "enemies": {"name": "Guard", "wounds": 2}},
            {"kind": "fight", "name": "Hall", "enemies": ["Guard", {"name": "Queen", "wounds": 9}]},
        ],
    }
)


@pytest.mark.parametrize(
    ("scenario", "paths", "in_words", "value"),
    [
        (
            RACE,
            "Ada.primary|racers.1.Primary|racer 1.primary|racers.ada.primary",
            "Ada's Primary",
            12,
        ),
        (RACE, "Ada.aptitudes.grit|ada.Aptitudes.GRIT|Ada.grit", "Ada's Grit", 10),
        (RACE, "legs.2.hazard|Fishmarket.hazard|leg 2.hazard", "Fishmarket's Hazard", "none"),
        (RACE, "legs.1.shortcut", "leg 1's Shortcut", False),
        (RACE, "Hotshot 2.primary|hotshot2.primary", "Hotshot 2's Primary", 11),
        (RACE, "Players.abilities|all.players.abilities", "the Players' Abilities", 0),
        (
            MISSION,
            "Queen.wounds|Hall.Queen.wounds|Hall.enemies.2.wounds|scenes.2.enemies.queen.wounds",
            "Queen's Wounds",
            9,
        ),
        (MISSION, "Eric.cn|party.1.CN", "Eric's CN", 3),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_every_way_to_a_value_is_one_place_with_one_name(scenario, paths, in_words, value):
    paths = paths.split("|")
    assert len({resolve(scenario, path) for path in paths}) == 1
    assert {(path_in_words(scenario, p), value_at(scenario, p)) for p in paths} == {
        (in_words, value)
    }


@pytest.mark.parametrize(
    ("one", "other", "clashes"),
    [
        ("Ada.aptitudes.aura", "racers.1.primary", True),
        ("Ada.machine", "Ada.secondary", True),
        ("Ada.aptitudes", "Ada.aptitudes.aura", True),
        ("Players.abilities", "Bo.abilities", True),
        ("Hotshot.abilities", "Hotshot 2.abilities", True),
        ("Hotshot 1.abilities", "Hotshot 2.abilities", False),
        ("GMCs.abilities", "Bo.abilities", False),
        ("Ada.primary", "Ada.secondary", False),
        ("Ada.aptitudes.aura", "Ada.aptitudes.grit", False),
    ],
)
def test_paths_clash_when_one_can_undo_the_other(one, other, clashes):
    assert clash(RACE, one, other) == clash(RACE, other, one) == clashes


def test_whose_value_it_is():
    paths = ["racers.1.aptitudes.aura", "Hotshot 1.primary", "Players.primary", "rules.ram"]
    assert [whose(RACE, path) for path in paths] == ["Ada", "Hotshot 1", None, None]


@pytest.mark.parametrize(
    "overrides",
    [
        ["Bo.strategy=sly", "strategies.sly.target=weakest", 'strategies.sly.actions={do="coast"}'],
        ["Hotshot.count=3", "Hotshot 3.abilities=1", "racers.3.abilities=2"],
        ["Ada.primary=15", "Ada.aptitudes.grit=5", "Ada.name=Eve"],
        ["racers.3.name=Eve", "Eve.abilities=2", "Hotshot 1.abilities=1"],
    ],
)
def test_overrides_mean_the_same_in_any_order(overrides):
    first, *others = (load(RACE, order) for order in permutations(overrides))
    assert first != RACE
    assert all(each == first for each in others)


def test_of_two_overrides_of_one_value_the_later_wins():
    changed = load(RACE, ["Players.primary=5", "Bo.primary=6", "GMCs.abilities=1"])
    assert [(each.primary, each.abilities) for each in changed.field] == [
        (5, 0),
        (11, 1),
        (11, 1),
        (6, 0),
    ]


def test_a_racer_called_players_and_the_side_can_each_be_asked_for():
    race = load(RACE, ["Bo.name=Players"])
    with pytest.raises(InputError, match=r"one\.Players\.abilities for the racer, or all\.Players"):
        load(race, ["Players.abilities=1"])
    changed = load(race, ["all.Players.abilities=1", "one.Players.abilities=2"])
    assert [each.abilities for each in changed.field] == [1, 0, 0, 2]


def test_a_name_that_two_enemies_have_needs_its_scene():
    with pytest.raises(InputError, match=r"not one entry; .*scenes\.1\.enemies\.1"):
        load(MISSION, ["Guard.wounds=4"])
    assert load(MISSION, ["Hall.Guard.wounds=4"]).scenes[1].enemies[0].wounds == 4


@pytest.mark.parametrize("text", ["1984", "007", "1.50", "true", "2027-01-04"])
def test_a_name_or_title_may_look_like_another_kind_of_value(text):
    changed = load(RACE, [f"title={text}", f"Bo.name={text}"])
    assert changed.title == changed.field[-1].name == text


def test_a_list_that_is_taken_away_is_missing_whatever_follows():
    with pytest.raises(InputError, match="racers: is missing"):
        load("lantern-run", {"racers": None, "racers.1.abilities": 3})


def test_a_changed_entry_is_checked_and_the_others_are_shared():
    race = load("lantern-run")
    assert load(race, {"racers.1.abilities": 3}).racers[1] is race.racers[1]
    with pytest.raises(InputError, match="needs a calling"):
        load(race, {"racers.1.rank": 3})
