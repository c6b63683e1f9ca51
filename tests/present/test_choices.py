"""Digits, title, columns, width, paper and theme, through the API and the commands."""

import io
import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from names import race_between, text_of
from PIL import Image
from pypdf import PdfReader

import outplay_sim as sim
from outplay_sim.cli import cli
from outplay_sim.present import lengths
from outplay_sim.present.look import Look
from outplay_sim.results.answer import Column, Table


def run(command):
    return CliRunner().invoke(cli, shlex.split(command))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def race():
    names = [f"Racer {n} of the Everlasting Twilight Road" for n in range(9)]
    return sim.race(race_between(names), races=640, seed=1, brief=True)


@pytest.fixture(scope="module")
def exact():
    rows = [(cn, dice, Fraction(cn, 6) ** dice, Fraction(3, 2)) for cn in (3, 6) for dice in (1, 2)]
    data = pd.DataFrame(rows, columns=["cn", "dice", "hit", "mean"])
    columns = {"cn": Column("CN", "whole"), "dice": Column("Dice", "whole")}
    columns |= {"hit": Column("All hit", "percent"), "mean": Column("Mean", "number")}
    tables = {
        "hits": Table("Hits", data, columns, 2, note="A note."),
        "grid": Table("Grid", data, columns, 2, grid=True),
    }
    return sim.Result("Exact", {"seed": 5}, tables, ["A finding."])


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines() if "─" not in line]


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, ["CN Dice All hit Mean", "3 1 50.0% 1.50", "3 2 25.0% 1.50", "6 1 100% 1.50"]),
        ({"digits": 0}, ["CN Dice All hit Mean", "3 1 50% 2"]),
        ({"digits": 3}, ["CN Dice All hit Mean", "3 1 50.000% 1.500"]),
        ({"show": "fraction"}, ["CN Dice All hit Mean", "3 1 1/2 1.50", "3 2 1/4 1.50"]),
        ({"show": "one in"}, ["CN Dice All hit Mean", "3 1 1 in 2 1.50", "3 2 1 in 4 1.50"]),
        ({"columns": "mean, all hit"}, ["CN Dice Mean All hit", "3 1 1.50 50.0%"]),
        ({"columns": ["dice", "hit"]}, ["Dice All hit", "1 50.0%"]),
        ({"columns": "hit,cn"}, ["All hit CN", "50.0% 3"]),
    ],
)
def test_a_table_prints_as_chosen(exact, choices, expected):
    assert rows(exact.text(table="hits", **choices))[1 : 1 + len(expected)] == expected


def test_a_grids_columns_are_chosen_by_their_heads(exact):
    assert rows(exact.text(table="grid", columns="2"))[2:5] == ["CN 2", "3 25.0%", "6 100%"]


def test_data_keeps_its_digits_and_follows_the_columns(exact, race):
    text = exact.text("csv", digits=0, show="fraction", columns="hit")
    assert text.splitlines()[:3] == ["cn,dice,hit,hit_text", "3,1,0.5, 1/2", "3,2,0.25, 1/4"]
    first, *_ = json.loads(race.text("json", "racers", columns="win"))["tables"]["racers"]
    assert list(first)[-3:] == ["win", "win_low", "win_high"]
    assert "podium" not in first


def test_a_title_replaces_one_title_and_bare_drops_only_small_print(exact):
    assert rows(exact.text(title="Mine"))[:3] == ["Mine", "", "Hits"]
    assert rows(exact.text(table="hits", title="Mine"))[0] == "Mine"
    assert rows(exact.text(table="hits", title=""))[0].startswith("CN")
    whole, bare = exact.text(), exact.text(bare=True)
    assert [line for line in rows(whole) if line not in rows(bare)] == ["A note.", "Seed 5."]


def test_a_result_knows_its_tables(race):
    assert ("racers" in race, "nonesuch" in race, 0 in race) == (True, False, False)
    assert list(race) == list(race.tables)


def points_across(content, ending):
    if ending == "pdf":
        return float(PdfReader(io.BytesIO(content)).pages[0].mediabox.width)
    if ending == "svg":
        return float(re.search(rb'<svg[^>]* width="([\d.]+)pt"', content)[1])
    picture = Image.open(io.BytesIO(content))
    return picture.width / picture.info["dpi"][0] * 72


@pytest.mark.parametrize(
    ("ending", "width", "points"),
    [
        ("pdf", "2.5in", 180),
        ("svg", "110 mm", 311.81),
        pytest.param("png", '4.5"', 324, marks=pytest.mark.ci),
    ],
)
def test_a_saved_table_or_chart_is_exactly_as_wide_as_asked(race, ending, width, points):
    for made in (
        race.table_file(ending, "places", width=width),
        race.chart_file(ending, width=width),
    ):
        assert points_across(made, ending) == pytest.approx(points, abs=0.01)


def test_a_narrow_table_keeps_every_number(race):
    (page,) = text_of(race.table_file("pdf", "places", width="2.5in", bare=True))
    numbers = r"[<>]?[\d.]+%"
    wide = race.text("markdown", "places", bare=True)
    assert sorted(re.findall(numbers, page)) == sorted(re.findall(numbers, wide))


@pytest.mark.ci
def test_black_has_no_colour_and_a_theme_has_its_own(race):
    Path("book.toml").write_text('\ufeffAccent = "#C00"\r\n', encoding="utf-8")
    for make in (race.table_file, race.chart_file):
        black, red = (
            np.asarray(Image.open(io.BytesIO(make("png", theme=theme, width="2.5in"))), int)
            for theme in ("black", "book.toml")
        )
        assert (black[..., :3] == black[..., :1]).all()
        assert (red[..., 0] - red[..., 2]).max() > 100


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("6x9", (6, 9)),
        ("Digest", (5.5, 8.5)),
        ("B5", (176 / 25.4, 250 / 25.4)),
        ("7 × 10 in", (7, 10)),
        ("170x240", (170 / 25.4, 240 / 25.4)),
        ("17,5x24cm", (17.5 / 2.54, 24 / 2.54)),
        ("11inx200mm", (11, 200 / 25.4)),
    ],
)
def test_paper(typed, inches):
    assert [side / 72 for side in lengths.paper(typed)] == pytest.approx(inches)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"width": 4.5}, "needs a unit"),
        ({"width": "0in"}, "from 1.5in"),
        ({"paper": "leter"}, 'Did you mean "letter"'),
        ({"paper": "1x1"}, "from 3.5in"),
        ({"digits": -1}, "from 0 to"),
        ({"theme": "blak"}, 'Did you mean "black"'),
        ({"theme": "bad.toml"}, "line 2: accent: must be a colour"),
        ({"widht": "4in"}, 'Did you mean "width"'),
    ],
)
def test_a_bad_choice_is_named(choices, message):
    Path("bad.toml").write_text('ink = "navy"\naccent = "#12"\n')
    with pytest.raises(sim.InputError, match=message):
        Look.of(**choices)


def test_an_empty_name_is_no_folder():
    done = run('choose-cn --save-all ""')
    assert (done.exit_code, list(Path().iterdir())) == (2, [])


def test_every_table_and_chart_goes_to_a_folder():
    done = run("choose-cn --save-all art/cn --endings svg,.CSV --width 3in")
    result = sim.choose_cn()
    names = [f"table-{name}.{ending}" for name in result.tables for ending in ("svg", "csv")]
    names += [f"chart-{name}.svg" for name in result.charts]
    assert done.exit_code == 0
    assert {path.name for path in Path("art/cn").iterdir()} == {n.replace("_", "-") for n in names}
    assert {points_across(path.read_bytes(), "svg") for path in Path("art/cn").glob("*.svg")} == {
        216
    }


def test_a_text_file_holds_all_that_prints():
    printed = run("spiral --format markdown --save all.md").stdout
    assert Path("all.md").read_text(encoding="utf-8") == printed
    assert printed.count("###") > 1


@pytest.mark.parametrize("mistake", ["--table nonesuch", "--columns nonesuch", "--draw nonesuch"])
def test_a_mistake_found_after_the_run_loses_nothing_else(mistake):
    done = run(f"mission goat-pass --runs 64 --save t.csv --chart c.svg {mistake}")
    assert (done.exit_code, "nonesuch" in done.stderr) == (2, True)
    assert "Eric" in done.stdout
    assert [Path("t.csv").exists(), Path("c.svg").exists()] == [
        "draw" in mistake,
        "draw" not in mistake,
    ]


def test_a_column_may_have_a_style_for_each_row():
    data = pd.DataFrame({"style": ["percent", "points", "whole"], "value": [0.5, -0.0125, 3.0]})
    table = Table("Mixed", data, {"value": Column("Figure", "mixed")}, keys=0)
    text = sim.Result("Mixed", {}, {"mixed": table}).text(digits=2)
    assert rows(text)[2:] == ["50.00%", "−1.25 points", "3"]
