import io
import re
import runpy
import shlex
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from click.testing import CliRunner
from names import NAMES, race_between, text_of
from pypdf import PdfReader

import outplay_sim as sim
from outplay_sim.cli import cli
from outplay_sim.reporting.report import planned

ROOT = Path(__file__).parents[2]
QUICK = {"runs": 640, "seed": 1}


def run(command):
    return CliRunner().invoke(cli, shlex.split(command.removeprefix("outplay-sim ")))


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(scope="module")
def standard():
    rules = {"rules.doubles": "natural", "rules.outcomes": [1, 2, 4], "rules.mind_bonus": 3}
    edition = {"rules": {"contest": "highest-success"}, "actions": {"ram": {"modifier": 2}}}
    sections = "cns,garage,modifiers,contests"
    return sim.report(sections=sections, overrides=rules, edition=edition, play="climber", **QUICK)


@pytest.fixture(scope="module")
def standard_pdf(standard):
    return standard.pdf()


def test_it_says_its_rules_and_findings_and_closes_with_the_recipe(standard, standard_pdf):
    pages = text_of(standard_pdf)
    whole = squeezed("".join(pages))
    assert [each for each in standard.findings if squeezed(each) not in whole] == []
    rules = [rule for each in standard.contents.house_rules.values() for rule in each]
    assert len(rules) == 5
    assert [rule for rule in rules if squeezed(rule) not in squeezed(pages[0])] == []
    closing = " ".join(pages).partition("To make this again")[2]
    for needed in (sim.__version__, "--seed=1", "640 races", "mind_bonus = 3", "[[racers]]"):
        assert needed in closing
    assert all(f"{n} of {len(pages)}" in page for n, page in enumerate(pages, 1))


def test_each_section_says_whether_it_is_sampled(standard):
    cns, garage, *_ = standard.contents.sections
    data = garage.result["garage"]
    widest = max((data["win_high"] - data["win"]).max(), (data["win"] - data["win_low"]).max())
    (margin,) = re.findall(r"±([\d.]+)", garage.sureness)
    assert (cns.sureness, garage.sureness.split(":")[0]) == ("Exact odds.", "Sampled")
    assert float(margin) >= widest * 100


@pytest.mark.ci
def test_the_standard_report_leads_with_its_two_questions():
    leading = [item.name for item in planned().items[:3]]
    report = sim.report(sections=leading, edition="lasers-and-feelings", **QUICK)
    sections = report.contents.sections
    assert leading == ["cns", "ladder", "garage"]
    assert all(each.charts and each.result.findings for each in sections[:3])
    for section in sections[1:3]:
        assert all(name in section.about for name in section.result.table().data["name"])
    assert "How the CNs compare" in text_of(report.pdf("6x9"))[0]


def test_charts_are_vectors_and_fonts_are_embedded(standard_pdf):
    assert b"/FontFile" in standard_pdf
    assert not re.search(rb"/Subtype\s*/Image", standard_pdf)
    assert any("3d, CN 5" in page for page in text_of(standard_pdf))  # a bar's label


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("digest", 396)])
def test_the_odds_sheet_is_one_page(paper, width):
    pdf = sim.report(sections="odds").pdf(paper)
    _, sheet, _ = text_of(pdf)
    assert round(PdfReader(io.BytesIO(pdf)).pages[1].mediabox.width) == width
    assert len(re.findall(r"(?:Low|High) \d \dd", sheet)) == 32
    assert "Low 3 3d 12.5% 25.0% 29.2% 33.3%" in sheet


@pytest.mark.ci
def test_each_sections_command_gives_its_numbers(standard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in standard.contents.scenarios.items():
        Path(file).write_text(text, encoding="utf-8")
    for section in standard.contents.sections:
        assert run(f"{section.command} --format csv").stdout.strip() == section.result.text("csv")


@pytest.mark.ci
def test_the_standard_reports_command_makes_it_again(standard, standard_pdf, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("edition.toml").write_text(standard.contents.scenarios["edition.toml"], encoding="utf-8")
    assert run(standard.contents.command).exit_code == 0
    assert Path("report.pdf").read_bytes() == standard_pdf


def test_a_list_of_files_is_quoted_with_its_rules_but_no_comments(tmp_path):
    text = sim.bundled()["guild-rolls"].read_text(encoding="utf-8")
    (path := tmp_path / "rolls.toml").write_text(f"# The Duke did it.\n{text}", encoding="utf-8")
    files = [path, race_between(["Ada", "Bo"])]
    report = sim.report(files, sections="odds,field", edition="lasers-and-feelings", play="brawler")
    rolls, race = report.contents.scenarios.values()
    assert ("double = 1" in rolls, "Duke" in rolls, "brawler" in race) == (True, False, True)


def test_a_misspelt_column_does_not_cost_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("report --sections odds --columns critcal --output out.html")
    assert (done.exit_code, 'Did you mean "critical"' in done.stderr) == (2, True)
    assert "Critical" in Path("out.html").read_text(encoding="utf-8")


def test_its_tables_and_charts_go_to_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("report --sections cns,odds --save-all art --endings svg --width 4in --bare")
    saved = {path.name: path.read_text(encoding="utf-8") for path in Path("art").iterdir()}
    assert (done.exit_code, sorted(saved)) == (
        0,
        ["01-cns-chart-cns.svg", "02-odds-table-odds.svg"],
    )
    assert all('width="288pt"' in svg for svg in saved.values())


@pytest.mark.ci
def test_a_pdf_holds_all_that_makes_its_bytes_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sections = "race,mission,odds"
    files = ["lantern-run", sim.load("goat-pass", {"seed": 7}), "guild-rolls"]
    report = sim.report(files, sections=sections, runs=640)
    pdf = report.pdf()
    for name, (content,) in PdfReader(io.BytesIO(pdf)).attachments.items():
        Path(name).write_bytes(content)
    assert run(report.contents.command).exit_code == 0
    assert Path("report.pdf").read_bytes() == pdf
    assert report.results[1].settings["seed"] == 7


@pytest.mark.ci
def test_twenty_long_names_fit_and_print_as_typed():
    names = [
        f"{NAMES[n % len(NAMES)]} of the Everlasting Twilight Road Beyond the Seven Hills {n}"
        for n in range(20)
    ]
    report = sim.report(race_between(names), sections=["field", "race"], **QUICK)
    pages = text_of(report.pdf("a5"))
    racers = [page for page in pages if "Podium Crash" in page]
    assert len(racers) > 1  # the header is repeated
    assert [name for name in names if squeezed(name) not in squeezed("".join(racers))] == []
    page = report.html()
    assert all(f">{name}<" in unescape(page) for name in names)
    assert "<b>" not in page
    assert "<i>" not in page


def test_the_web_page_asks_for_nothing(standard):
    page = standard.html()
    assert page.count("<svg") == 2
    assert all(finding in unescape(page) for finding in standard.findings)
    links = re.findall(r"""(?:src=|href=|url\(|@import)["' ]*(.{5})""", page)
    assert [link for link in links if not link.startswith(("#", "data:"))] == []


@pytest.mark.ci
def test_a_long_table_never_starts_with_a_stray_row():
    contents = sim.report(sections="odds").contents
    (odds,) = contents.sections
    first_pieces = set()
    for count in range(14, 22):  # each finding pushes the table further down the page
        result = replace(odds.result, findings=["Something was found."] * count)
        section = replace(odds, result=result, topic=replace(odds.topic, sheet=False))
        pages = text_of(sim.Report(replace(contents, sections=[section])).pdf(paper="6x7.5"))
        first_pieces.add(len(re.findall(r"(Low|High) \d \dd", pages[0])))
    assert {0} < first_pieces  # it started on either page
    assert min(first_pieces - {0}) >= 3


def test_files_with_one_title_are_told_apart():
    cup = race_between(["Ada", "Bram"])
    copies = [cup | {"title": "Cup", "rules": {"mind_bonus": bonus}} for bonus in (3, 4)]
    contents = sim.report(copies, sections="field").contents
    assert [section.part for section in contents.sections] == ["Cup", "Cup (2)"]
    first, second = (" ".join(contents.house_rules[each]) for each in ("Cup", "Cup (2)"))
    assert ("+3" in first, "+4" in second) == (True, True)


def test_a_race_with_no_pilot_has_no_garage():
    names = [item.name for item in planned("stock-ladder").items]
    assert ("weights" in names, "garage" in names) == (True, False)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lantern-run", "say where it goes"),
        ("goat-pass guild-rolls --output out.pdf --play best", "--play"),
        ("--output out.pdf --paper a5 --width 7in", "no margins"),
        ("--output out.doc", "must end in .pdf or .html"),
        ("--output missing/out.pdf", "its folder does not exist"),
        ("--output out.pdf --sections lader", 'Did you mean "ladder"?'),
        ("--output out.pdf --set Ada.abilities=3", "rules.doubles"),
        ("--output out.pdf --sections odds --runs 0", "from 1 to"),
        ("--output out.pdf --font Nonesuch", "no font named"),
        ("goat-pass --output out.pdf --sections garage", "Choose from: mission, rulings, audit."),
        ("lantern-run --output out.pdf --runs 10b --set Ada.name=\U0010fffd", "U+10FFFD"),
    ],
)
def test_a_bad_request_is_refused_before_the_run(typed, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(f"report {typed}")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.ci
def test_the_built_reports_are_up_to_date(tmp_path):
    script = runpy.run_path(ROOT / "reports/build.py")
    names = [*script["REPORTS"], *script["HANDOUTS"]]
    assert set(names) == {path.stem for path in ROOT.glob("reports/*.pdf")}
    script["build"](tmp_path, [name for name in names if name != "magi-races-revised"])  # minutes
    built = sorted(path.name for path in tmp_path.iterdir())
    for name in built:
        assert (name, said_in(tmp_path / name)) == (name, said_in(ROOT / "reports" / name))


def said_in(path):
    """In order. A newer typst or matplotlib may draw other bytes, or break a page elsewhere."""
    if path.suffix == ".html":
        return re.sub(r"<svg.*?</svg>", "", path.read_text(encoding="utf-8"), flags=re.S)
    return re.findall(r"[+−±]?\d+\.\d+%?|\d+%", " ".join(text_of(path.read_bytes())))
