import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from outplay_sim import bundled, load
from outplay_sim.cli import cli
from outplay_sim.scenario.bundled import shipped

QUICK = ["--races", "500", "--seed", "1"]
DUEL = """
legs = [{}]
racers = [{ name = "Ada", primary = 9, secondary = 9 }, { stock = "Hotshot" }]
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(DUEL)


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_a_race_as_json():
    answer = json.loads(
        run(
            "race", "lantern-run", *QUICK, "--format", "json", "--set", "rules.ram=take-spot"
        ).stdout
    )
    settings, ada = answer["settings"], answer["tables"]["racers"][0]
    assert (settings["seed"], settings["races"], settings["rules"]["ram"]) == (1, 500, "take-spot")
    assert settings["targeting"]["Ada"] == "random"
    assert ada["name"] == "Ada"
    assert all(
        0 <= ada[f"{key}_low"] <= ada[key] <= ada[f"{key}_high"] <= 1
        for key in ("win", "podium", "crash")
    )


@pytest.mark.parametrize(
    ("command", "spared"),
    [("race lantern-run", "range"), ("mission goat-pass", "deaths"), ("ladder", "fields")],
)
def test_brief_leaves_out_side_studies_and_changes_no_other_table(command, spared):
    asked = [*command.split(), "--runs", "500", "--seed", "1", "--format", "json"]
    full, brief = (json.loads(run(*asked, *more).stdout)["tables"] for more in ([], ["--brief"]))
    assert spared in full.keys() - brief.keys()
    assert brief == {name: full[name] for name in brief}


def test_csv_holds_one_table_and_the_seed_goes_to_standard_error():
    result = run("race", "duel.toml", *QUICK, "--format", "csv", "--table", "sides")
    assert [line.split(",")[0] for line in result.stdout.splitlines()] == ["side", "player", "gmc"]
    assert "seed 1" in result.stderr.lower()


def test_an_edition_a_strategy_and_an_override_reach_a_command():
    Path("house.toml").write_text("[rules]\nmind_bonus = 4\ncurse_penalty = 1\n")
    changes = ["--edition", "house.toml", "--play", "brawler", "--set", "rules.mind_bonus=5"]
    answer = json.loads(run("check", "duel.toml", *changes, "--format", "json").stdout)
    expected = load("duel.toml", {"rules.mind_bonus": 5, "rules.curse_penalty": 1})
    assert answer["settings"]["house_rules"] == expected.differences()
    assert [each["strategy"] for each in answer["tables"]["racers"]] == ["brawler"] * 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (
            ["mission", "duel.toml"],
            "is a race file, but this needs a mission file. Try: outplay-sim race",
        ),
        (["race", "goat-pass"], "is a mission file"),
        (["race", "duel.toml", "--edition", "lasers-and-feelings"], "is an edition of Outplay"),
        (["odds", "--edition", "duel.toml"], "is a race file; an edition has only"),
        (["odds", "--play", "best"], "--play gives racers a strategy"),
        (["new", "mission", "out/../duel.toml"], "exists already"),
        (["race", "nowhere.toml"], "no such file"),
        (["race", "duel.toml", "--races", "0"], "from 1 to 10,000,000,000"),
        (["race", "duel.toml", "--precision", "0.0000001%"], "no finer than 0.001%"),
        (["race", "duel.toml", "--seed", "-1"], "seed must be"),
        (["race", "duel.toml", *QUICK, "--table", "racer"], 'Did you mean "racers"'),
        (["weights", "duel.toml", "--racer", "Adda"], 'Did you mean "Ada"'),
        (["replay", "duel.toml", "--dies", "Ada"], "who wins or crashes"),
        # A billion races would take minutes: these must be noticed first.
        (
            ["race", "duel.toml", "--races", "1b", "--chart", "no/such.png"],
            "its folder does not exist",
        ),
        (
            ["race", "duel.toml", "--races", "1b", "--chart", "chart.doc"],
            "must end in .pdf, .svg or .png",
        ),
        (
            ["handicap", "duel.toml", "--target", "60%", "--races", "1b", "--output", "duel.toml"],
            "command's input",
        ),
        (["new", "race", "duel.toml"], "exists already"),
    ],
)
def test_bad_input_exits_2_with_a_message_and_loses_nothing(arguments, said):
    assert said in run(*arguments, status=2).stderr
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("duel.toml", DUEL)]


def test_force_lets_a_scenario_be_replaced():
    run("new", "mission", "duel.toml", "--force")
    assert load("duel.toml").kind == "mission"


@pytest.mark.parametrize(
    ("file", "kind"),
    [("mission.toml", "mission"), ("My_Rolls-2.toml", "rolls"), ("cup.toml", "race")],
)
def test_a_starter_is_of_the_kind_that_its_name_says(file, kind):
    run("new", file)
    assert load(file).kind == kind


@pytest.mark.parametrize("kind", ["race", "mission", "rolls"])
def test_a_starter_has_comments_and_no_mistakes(kind):
    run("new", kind)
    assert Path(f"my-{kind}.toml").read_text(encoding="utf-8").count("#") > 2
    assert f"No mistakes. This {kind} file" in run("check", f"my-{kind}.toml").stdout


def test_check_shows_what_was_understood():
    racers = json.loads(run("check", "duel.toml", "--format", "json").stdout)["tables"]["racers"]
    assert [(each["side"], each["primary"], each["insight"]) for each in racers] == [
        ("player", 9, 9),
        ("gmc", 11, 9),
    ]


def test_the_bundled_scenarios_are_listed():
    listed = [line.split()[0] for line in run("scenarios").stdout.splitlines()]
    assert listed == list(shipped())
    assert listed[: len(bundled())] == list(bundled())
    assert listed.index("lantern-run") < listed.index("outplay-revised")


def test_help_lists_every_command_within_two_screens():
    lines = run("--help").stdout.splitlines()
    assert set(cli.commands) <= {line.split()[0] for line in lines if line}
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("name", cli.commands)
def test_each_command_has_an_example_in_its_help(name):
    assert f"outplay-sim {name}" in run(name, "--help").stdout.partition("Examples:")[2]


def test_help_loads_neither_numpy_nor_pandas():
    script = "import sys; from outplay_sim.cli import cli\n"
    script += "cli(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "outplay_sim.cli.lab" in loaded
    assert not {"numpy", "pandas", "pydantic"} & set(loaded)
