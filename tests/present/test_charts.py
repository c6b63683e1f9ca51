from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from names import NAMES, race_between, text_of

import outplay_sim as sim
from outplay_sim.present import CHART_ENDINGS
from outplay_sim.present.charts import inline_svg, style
from outplay_sim.present.theme import THEMES, Theme
from outplay_sim.results.figures import percent

QUICK = {"runs": 640, "seed": 1}
ANSWERS = {
    "odds": lambda: sim.odds(cn=3, view="successes"),
    "helping": sim.helping,
    "spiral": sim.death_spiral,
    "attacks": lambda: sim.attacks(cn=2, modifier="-2,0"),
    "choose-cn": sim.choose_cn,
    "anomalies": sim.anomalies,
    "contests": lambda: sim.contests(10),
    "mission": lambda: sim.mission("goat-pass", **QUICK),
    "replay": lambda: sim.replay("lantern-run", **QUICK),
    "course": lambda: sim.course("lantern-run", **QUICK),
    "weights": lambda: sim.weights(race_between(NAMES[:5]), **QUICK),
    "sweep": lambda: sim.sweep("goat-pass", ["Eric.cn=2", "rules.doubles=natural"], **QUICK),
    "one racer": lambda: sim.race(race_between(["Solo"]), races=1, seed=1),
}


@pytest.mark.ci
@pytest.mark.parametrize("name", ANSWERS)
def test_every_chart_is_drawn_with_its_title_on_the_axes_given(name):
    result = ANSWERS[name]()
    for key, chart in result.charts.items():
        ax = Figure().add_subplot()
        assert result.plot(key, ax) is ax
        assert ax.get_title().split() == chart.title.split()
        assert ax.lines or ax.collections or ax.patches


def bars_of(patch):
    corners = patch.get_path().vertices.reshape(-1, 5, 2)[:, :4]
    return [Bbox([each.min(axis=0), each.max(axis=0)]) for each in corners]


def test_bars_and_whiskers_are_the_tables_numbers():
    result = sim.race("lantern-run", races=640, seed=1, brief=True)
    ax, racers = result.plot("win", Figure().add_subplot()), result["racers"]
    (players, gmcs), (whiskers,) = ax.patches, ax.collections
    ends = [bar.x1 for side in (players, gmcs) for bar in bars_of(side)]
    spans = np.array(whiskers.get_segments())[:, :, 0]
    assert ends == pytest.approx(list(racers["win"]))
    assert spans == pytest.approx(racers[["win_low", "win_high"]].to_numpy())


def test_lines_that_end_together_get_a_legend():
    legend = sim.death_spiral().plot(ax=Figure().add_subplot()).get_legend()
    assert [text.get_text() for text in legend.get_texts()][:4] == [f"CN {n}" for n in range(2, 6)]
    assert sim.choose_cn().plot(ax=Figure().add_subplot()).get_legend() is None


def test_the_users_settings_neither_change_nor_matter():
    result = sim.death_spiral()
    plain = inline_svg(result, "spiral", 300)
    with matplotlib.rc_context({"font.size": 30, "lines.linewidth": 9, "axes.facecolor": "red"}):
        before = dict(matplotlib.rcParams)
        assert inline_svg(result, "spiral", 300) == plain
        assert dict(matplotlib.rcParams) == before


def test_names_print_as_typed(tmp_path):
    race = race_between(NAMES)
    svg = inline_svg(sim.replay(race, **QUICK), "positions", 600)
    assert set(NAMES) <= set(ElementTree.fromstring(svg).itertext())
    sim.race(race, races=64, seed=1, brief=True).save_chart(path := tmp_path / "chart.pdf")
    (page,) = text_of(path.read_bytes())
    assert [name for name in NAMES if name.replace(" ", "") not in page.replace(" ", "")] == []


@pytest.mark.ci
@pytest.mark.parametrize("ending", CHART_ENDINGS)
def test_a_saved_chart_is_the_same_every_time(ending, tmp_path):
    for name in "ab":
        sim.helping().save_chart(tmp_path / f"{name}.{ending}")
    assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes() != b""


@pytest.mark.parametrize("theme", [*THEMES.values(), Theme(colours=("#ffff00", "#ffff80"))])
def test_greyscale_keeps_series_and_shades_apart(theme):
    palette = style.Palette(theme)
    looks = [palette.stroke(index) for index in range(20)]
    assert len({(str(look["linestyle"]), look["marker"]) for look in looks}) == 20
    greys = palette.shades()(np.linspace(0.1, 1, 4))[:, :3] @ [0.3, 0.59, 0.11]
    assert np.diff(greys).max() < -0.15


def test_a_narrow_heat_map_is_split_and_keeps_each_number_under_its_head():
    result = sim.contests("6..14")
    ax = result.plot("contests", Figure(figsize=(2.5, 6)).add_subplot(position=(0, 0, 1, 1)))
    cells = [(*text.get_position(), text.get_text()) for text in ax.texts]
    ((across, top),) = [(x, y) for x, y, text in cells if text == "14"]
    last = [text for x, y, text in sorted(cells) if x == across and y > top]
    wins = result["contests"].query("against == 14")["win"]
    assert last == list(map(percent, wins))


def test_panels_stand_side_by_side_with_a_row_for_each_label():
    result = sim.compare_cn(dice=2)
    ax, data = result.plot("cns", Figure().add_subplot()), result["outcomes"]
    bars = bars_of(ax.patches[0])
    assert [each.get_text() for each in ax.get_xticklabels()] == ["Low", "High"]
    assert [bar.width for bar in bars] == pytest.approx(list(data["fail"]))
    assert [bar.x0 > 1 for bar in bars] == list(data["direction"] == "high")
    assert [bar.y0 for bar in bars[:4]] == [bar.y0 for bar in bars[4:]]


def test_what_a_backend_sets_as_it_loads_is_kept(monkeypatch):
    """A notebook's turns on interactive mode, without which later charts do not show."""

    def first_figure(**options):
        matplotlib.interactive(True)
        return Figure(**options)

    monkeypatch.setattr("matplotlib.pyplot.figure", first_figure)
    with matplotlib.rc_context({"interactive": False}):
        sim.helping().plot()
        assert matplotlib.is_interactive()
