import io
import shlex

import pytest
from click.testing import CliRunner
from names import NAMES, text_of
from pypdf import PdfReader

import outplay_sim as sim
from outplay_sim.cli import cli

QUICK = {"runs": 640, "seed": 1}
VILLAIN = {"name": "Baron", "side": "gmc", "primary": 17, "secondary": 13, "strategy": "brawler"}
DUEL = {
    "legs": [{"name": "Dock"}, {"hazard": "oil-slick", "modifier": -1}, {"shortcut": True}],
    "rules": {"ability_bonus": 5},
    "hazards": {"oil-slick": {"aptitude": "secondary", "on_fail": "back"}},
    "actions": {
        "nitro": {"uses": 15, "racers": ["Ada"], "on_win": {"self": "forward"}},
        "caltrops": {"uses": 1, "racers": ["Baron"], "on_win": {"self": "advantage"}},
        "ram": {"modifier": 3},
    },
    "racers": [{"name": "Ada", "primary": 12, "secondary": 11}, VILLAIN],
}


def page_of(made, **choices):
    (page,) = text_of(made.file("pdf", **choices))
    return page


def test_it_has_the_course_and_the_rules_as_this_edition_has_them():
    page, rules = page_of(sim.handout(DUEL)), dict(sim.load(DUEL).as_played())
    for needed in ("Dock", "Oil Slick −1", "Shortcut", "Runners-Up", "of 15", "gives +5"):
        assert needed in page
    assert [name for name in ("Ram", "Nitro", "Oil Slick") if rules[name] not in page] == []
    assert "Curse Corner" not in page


def test_the_players_copy_is_the_same_whatever_a_gmcs_sheet():
    other = VILLAIN | {"primary": 5, "abilities": 4, "edge": ["primary"], "strategy": "cautious"}
    actions = {name: each for name, each in DUEL["actions"].items() if name != "caltrops"}
    changed = DUEL | {"racers": [DUEL["racers"][0], other], "actions": actions}
    assert sim.handout(changed).file() == sim.handout(DUEL).file()


def test_the_gms_copy_has_the_gmcs_their_play_and_the_odds():
    page, scenario = page_of(sim.handout(DUEL, gm=True, **QUICK)), sim.load(DUEL)
    baron = scenario.racer("Baron")
    card = scenario.trimmed(baron.strategy, baron).card(abilities=False)
    assert [each for each in ("17 13 13", "Caltrops", *card) if each not in page] == []
    assert (f"{len(card)}. {card[-1]}" in page, f" {len(card) + 1}. " in page) == (True, False)
    for win in sim.race(scenario, races=640, seed=1, brief=True)["racers"]["win"]:
        assert f"{win:.1%} " in page


@pytest.mark.ci
def test_best_play_is_not_called_by_a_name_of_ours():
    racers = [{"name": "Ada", "primary": 12, "secondary": 11}, VILLAIN | {"strategy": "best"}]
    page = page_of(sim.handout({"legs": [{}], "racers": racers}, gm=True, **QUICK))
    assert ("Baron plays the best way that was found" in page, "best-found" in page) == (
        True,
        False,
    )


@pytest.mark.ci
@pytest.mark.parametrize(("paper", "size"), [("digest", (396, 612)), ("11x8.5", (792, 612))])
def test_the_largest_race_is_whole_on_one_page(paper, size):
    names = [f"{NAMES[n % len(NAMES)]} of the Twilight Road {n}" for n in range(64)]
    race = {
        "laps": 2,
        "legs": [{"name": f"Bend {n}!", "shortcut": n % 5 == 0} for n in range(50)],
        "racers": [{"name": name, "primary": 10, "secondary": 9, "abilities": 3} for name in names],
    }
    (page,) = PdfReader(io.BytesIO(sim.handout(race).file(paper=paper))).pages
    heights = []
    text = page.extract_text(visitor_text=lambda t, m, *_: t.strip() and heights.append(m[5]))
    assert (page.mediabox.width, page.mediabox.height) == size
    assert 10 < min(heights) < max(heights) < size[1] - 10
    squeezed = "".join(text.split())
    assert [each for each in (*names, "Bend 49!") if "".join(each.split()) not in squeezed] == []


def test_a_character_has_a_card_of_exact_odds():
    party = [{"name": "Eric", "cn": 3}, {"name": "Pip", "cn": 5}]
    mission = {"party": party, "scenes": [{"kind": "fight", "name": "Ambush", "enemies": 2}]}
    page = page_of(sim.handout(mission), show="fraction")
    eric, pip = page.split("Pip")
    assert ("1/2" in eric, "5/6" in pip, "Ambush" in page) == (True, True, False)
    assert "Ambush" in page_of(sim.handout(mission, gm=True, **QUICK))


def test_of_a_long_mission_the_gms_copy_has_the_scenes_that_wound_most():
    rests = [{"kind": "rest", "name": f"Camp {letter}"} for letter in "ABCDEFGHIJK"]
    scenes = [*rests, {"kind": "trap", "name": "Pit"}]
    mission = {"party": [{"name": "Eric", "cn": 3}], "scenes": scenes}
    page = page_of(sim.handout(mission, gm=True, **QUICK))
    assert "The 10 scenes that wound most" in page
    assert ("Pit" in page, "Camp K" in page) == (True, False)


def test_cards_that_no_page_could_hold_are_refused():
    party = [{"name": "Anyone", "cn": "random"}]
    mission = {
        "rules": {"die": 20, "death": 20},
        "party": party,
        "scenes": [{"kind": "fight", "enemies": 1}],
    }
    with pytest.raises(sim.InputError, match="give each character a CN"):
        sim.handout(mission)


@pytest.mark.parametrize(
    ("typed", "code", "message"),
    [
        ("lantern-run --output out.svg --paper 6x9 --theme black", 0, "Wrote out.svg"),
        ("lantern-run --output out.html", 2, "must end in .pdf, .svg or .png"),
        ("guild-rolls --output out.pdf", 2, "is a rolls file"),
        pytest.param(
            "lantern-run --output out.pdf --gm --runs 10b --set Ada.name=\U0010fffd",
            2,
            "U+10FFFD",
            marks=pytest.mark.ci,
        ),
    ],
)
def test_the_command(typed, code, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(cli, ["handout", *shlex.split(typed)])
    assert (done.exit_code, message in done.stderr) == (code, True), done.stderr
    assert len(list(tmp_path.iterdir())) == (code == 0)
