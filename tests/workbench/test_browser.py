"""The workbench, used as a designer would use it."""

import re
import socket
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from names import text_of

from outplay_sim import api
from outplay_sim.cli import cli
from outplay_sim.workbench.draft import COUNTS, QUICK, SEED

pytestmark = pytest.mark.ci

ODDS, ANSWER = ".st-key-odds", ".st-key-answer"
# Small, so that searches and reports are quick. The page has no control for a strategy's steps.
DUEL = """\
title = "Duel"
legs = [{ name = "Gate" }, { name = "Bend", hazard = "hard-driving" }]

[strategies.careful]
actions = [{ do = "mind-the-road" }, { do = "advance" }]

[[racers]]
name = "Ada"
primary = 9
secondary = 9

[[racers]]
name = "Bram"
side = "gmc"
primary = 12
secondary = 12
strategy = "careful"
"""


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return path


def finding(scenario, changes=(), play=api.race):
    loaded = api.load(scenario, changes)
    return play(loaded, seed=SEED, workers=1, **{COUNTS[loaded.kind]: QUICK}).findings[0]


def test_edit_a_racer_and_keep_the_scenario_a_table_and_the_report(visit, duel):
    user = visit(duel.name)
    before, after = finding(duel), finding(duel, {"Ada.primary": 16})
    assert before != after
    user.sees(before, ODDS)
    user.types(0, "Pri", "16")
    user.sees(after, ODDS)

    user.clicks("More precision")
    user.sees("From 1,000,000 races", ODDS)
    toml = user.downloads("Scenario (TOML)")
    assert toml.name == "duel-edited.toml"
    edited = tomllib.loads(DUEL.replace("primary = 9", "primary = 16"))
    assert tomllib.loads(toml.read_text()) == edited | {"seed": SEED, "races": 1_000_000}
    played = api.race(toml)
    user.sees(played.findings[0], ODDS)
    printed = CliRunner().invoke(cli, ["race", str(toml), "--format", "csv"]).stdout
    assert user.downloads("CSV").read_text("utf-8-sig").splitlines() == printed.splitlines()

    user.clicks("Make a PDF report")
    text = " ".join(text_of(user.downloads("Download the report").read_bytes()))
    assert played.findings[0] in text
    assert duel.read_text() == DUEL


def test_a_bad_value_or_file_is_explained_and_the_work_is_kept(visit, tmp_path):
    user = visit()
    user.types(0, "Abilities", "7")
    user.sees(edited := finding("lantern-run", {"Ada.abilities": 7}), ODDS)
    user.types(1, "Abilities", "999")
    user.sees("racer 2 (Bram), abilities: must be a whole number from 0 to 100, not 999", ODDS)
    user.sees(edited, ODDS)
    user.expect(user.page.get_by_role("button", name="Scenario (TOML)")).to_be_disabled()
    user.clicks("Undo")
    user.expect(user.cell(1, "Abilities")).to_have_text("2")

    (broken := tmp_path / "broken.toml").write_text('title = "Oops')
    user.uploads(broken)
    user.sees("broken.toml: line 1")
    user.clicks("Open Garage")
    user.sees("Open Garage", "h1")
    user.clicks("Undo")
    user.sees(edited, ODDS)
    user.expect(user.page.locator("body")).not_to_contain_text("Deploy")


def test_edits_outlast_other_pages_and_a_reload(visit):
    user = visit()
    user.types(0, "Abilities", "7")
    user.sees(finding("lantern-run", {"Ada.abilities": 7}), ODDS)
    user.clicks("Rulings", "tab")
    user.page.get_by_text("take-spot", exact=True).click()
    user.sees(race := finding("lantern-run", {"Ada.abilities": 7, "rules.ram": "take-spot"}), ODDS)
    user.sees("ram=take-spot", ANSWER)

    user.clicks("Odds", "link")
    user.fills("Wounds", "9")
    user.sees("wounds must be a whole number from 0 to 4, not 9", ODDS)
    user.fills("Wounds", "1")
    user.sees(roll := api.odds(cn=3, direction="low", wounds=1).findings[0], ODDS)

    user.clicks("Mission", "link")
    user.sees(finding("goat-pass", play=api.mission), ODDS)
    user.opens(1, "CN")
    user.clicks("5", "option")
    user.sees(mission := finding("goat-pass", {"Chloe.cn": 5}, api.mission), ODDS)

    user.clicks("Named rolls", "link")
    user.sees(api.odds("guild-rolls").findings[0], ODDS)
    user.page.reload()
    for page, odds in (("Race", race), ("Odds", roll), ("Mission", mission)):
        user.clicks(page, "link")
        user.sees(odds, ODDS)


def test_each_of_many_edits_is_kept_once(visit, duel):
    """A grid's edit interrupts its own run, and the Text tab must not put the old value back."""
    user = visit(duel.name)
    user.clicks("Stat weights", "tab")
    for row in range(2, 6):
        user.clicks("Add a racer")
        user.expect(user.cell(row, "Pri")).to_have_text("10")
        user.types(row, "Pri", "20")
        user.sees(f"New racer{f' ({row - 1})' * (row > 2)}", f"{ODDS} .findings")
    racers = tomllib.loads(user.downloads("Scenario (TOML)").read_text())["racers"]
    assert [racer["primary"] for racer in racers] == [9, 12, 20, 20, 20, 20]
    user.clicks("Undo")
    user.expect(user.cell(5, "Pri")).to_have_text("10")


def test_the_searches_apply_what_they_find(visit, duel):
    user = visit(duel.name)
    for tab, ask, apply in (
        ("Stat weights", "Weigh the stats", "Raise Primary to 10"),
        ("Strategy", "Search for a strategy", "Use the best strategy"),
        ("Handicap", "Find the GMCs", "Use the chosen GMCs"),
    ):
        user.clicks(tab, "tab")
        user.clicks(ask)
        user.clicks(apply)
        user.sees("before the scenario's last change", f"{ANSWER}:visible")
    kept = api.load(user.downloads("Scenario (TOML)"))
    assert (kept.racer("Ada").primary, kept.racer("Ada").strategy_name) == (10, "best")
    assert api.race(kept)["sides"]["win"][0] == pytest.approx(0.6, abs=0.03)


def test_a_long_run_shows_its_progress_and_can_be_stopped(visit, duel):
    duel.write_text(f"races = 10_000_000_000\n{DUEL}")
    user = visit(duel.name)
    user.sees("From 100,000 of the scenario's 10,000,000,000 races", ODDS)
    user.clicks("Stop")
    user.clicks("More precision")  # and left running, for Ctrl-C to end without a traceback
    user.sees(re.compile("Playing 10,000,000,000 races: [1-9]"))


def test_names_stay_text(visit, tmp_path):
    names = ["<b>x</b>", "$a$", "*x*", ":smile:", "[x](y)"]
    every = " ".join(names)
    racers = [{"name": name, "stock": "Hotshot"} for name in names]
    race = api.load({"title": every, "legs": [{"name": every}], "racers": racers})
    api.save(race, path := tmp_path / "names.toml")
    user = visit("goat-pass")
    user.sees("Goat Pass", "h1")
    user.uploads(path)
    user.sees(every, "h1")
    for name in names:
        user.sees(name, f"{ANSWER}:visible")
    user.clicks("The course", "tab")
    user.sees(f"1{every}", f"{ANSWER}:visible")
    user.clicks("One race", "tab")
    user.sees(f"{names[0]} starts", ".told")
    user.clicks("Next")
    user.sees(f"Leg 1: {every}", ".told")
    user.types(0, "Abilities", "999")
    user.sees(f"racer 1 ({names[0]})", ".problem")


def test_only_this_computer_and_our_own_page_may_connect(serve):
    port = urlsplit(serve()).port

    def status(host, origin):
        request = (
            f"GET /_stcore/stream HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{origin}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        with socket.create_connection(("127.0.0.1", port), 60) as connection:
            connection.sendall(request.encode())
            return int(connection.recv(100).split()[1])

    ours, theirs = f"127.0.0.1:{port}", f"elsewhere.invalid:{port}"
    assert [status(ours, ours), status(ours, theirs), status(theirs, theirs)] == [101, 403, 403]
    tables = Path("/proc/net").glob("tcp*")
    sockets = [line.split() for table in tables for line in table.read_text().splitlines()]
    listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
    assert listening == [f"0100007F:{port:04X}"]  # 127.0.0.1, as Linux writes it
    second = CliRunner().invoke(cli, ["workbench", "--no-browser", "--port", str(port)])
    assert f"port {port} is in use" in second.stderr
