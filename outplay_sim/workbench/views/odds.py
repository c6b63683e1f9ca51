"""The document's own odds: in brief beside every view, and in full on their own."""

from contextlib import suppress
from functools import partial

from outplay_sim.base import words
from outplay_sim.base.errors import InputError, Mistake
from outplay_sim.base.words import capital
from outplay_sim.present.result import Result
from outplay_sim.results.figures import percent, points
from outplay_sim.workbench.running.odds import WATCHED, Bar, played
from outplay_sim.workbench.views import results
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Tag, button, problem, tag

_MISTAKES_SHOWN = 8


def brief(tab: Tab) -> Content:
    odds, reading = tab.bench.odds, tab.desk.reading
    run, result, groups = odds.run, odds.result, odds.bars()
    fresh = bool(reading.scenario and run and run.results)
    house = result.settings.get("house_rules", ()) if result else ()
    return [
        bool(reading.mistakes) and _mistakes(tab, reading.mistakes, bool(result)),
        problem(run.errand.problem if run else ""),
        tag(
            f".odds.{'stale' * (not fresh)}",
            result and [_bars(tab, result, name, bars) for name, bars in groups.items()],
            result and tag("p.small.status", _status(tab, result)),
            result and results.findings(result),
            bool(house)
            and [tag("h2", "House rules"), tag("ul.findings", (tag("li", r) for r in house))],
            aria_busy=not fresh or bool(run and run.errand.running),
        ),
        bool(run and not run.results and run.errand.running)
        and tag("progress", aria_label="Playing"),
    ]


def full(tab: Tab) -> Content:
    odds = tab.bench.odds
    if not (result := odds.sharp):
        return tag(
            "p.help", "Playing…" if tab.desk.reading.scenario else "Mend the mistakes first."
        )
    stale = not (tab.desk.reading.scenario and odds.run and odds.run.errand.result)
    return results.whole(tab, result, partial(_latest, tab), stale=stale)


async def _latest(tab: Tab) -> Result:
    """The sharpest odds of the text as it now is, however many edits come meanwhile."""
    while True:
        run = tab.desk.scenario and tab.bench.odds.run
        assert run
        with suppress(InputError):
            await run.errand.finished()
        if run is tab.bench.odds.run:
            return await run.errand.finished()


def _bars(tab: Tab, result: Result, name: str, bars: list[Bar]) -> Tag:
    # Bars grow within a scale that moves in steps, so that a change is seen as one.
    scale = next(top for top in (0.1, 0.3, 0.5, 1) if top >= max(b.chance.value for b in bars))

    def row(bar: Bar) -> Tag:
        moved = "" if bar.moved is None else points(bar.moved)
        width = f"width: {bar.chance.value / scale:.1%}"
        return tag(
            "tr",
            tag("th", bar.label, scope="row", title=bar.label),
            tag("td.track", tag(f"div.{bar.side}", style=width)),
            tag("td.chance", percent(bar.chance)),
            tag(f"td.moved.{'up' if moved[:1] == '+' else 'down'}", moved),
            key=bar.label,
        )

    return tag(
        "div",
        tag("table.bars", tag("caption", WATCHED[name][1]), tag("tbody", map(row, bars))),
        results.downloads(tab, result, "table", name, partial(_latest, tab)),
        key=name,
    )


def _status(tab: Tab, result: Result) -> str:
    run = tab.bench.odds.run
    noun = next((key for key in ("races", "runs") if key in result.settings), None)
    said = "Exact."
    if noun:
        said = f"From {words.counted(result.settings[noun], noun[:-1])}"
        said += ", and sharpening…" if run and run.errand.running else "."
    if run and type(played(run.scenario)) is not type(run.scenario):
        said += f" This edition is tried on {result.title}."
    if any(bar.moved for bars in tab.bench.odds.bars().values() for bar in bars):
        said += " Changes are in points, since before your last edit."
    return said


def _mistakes(tab: Tab, mistakes: list[Mistake], has_odds: bool) -> Tag:
    def item(mistake: Mistake) -> Tag:
        line = mistake.line
        said = capital(": ".join(filter(None, [mistake.where, mistake.problem])))
        return tag(
            "li",
            said,
            " ",
            bool(line) and button(f"Line {line}", partial(tab.reveal, line or 1), "link"),
        )

    return tag(
        ".problem",
        tag("h2", words.counted(len(mistakes), "mistake")),
        tag("ul", map(item, mistakes[:_MISTAKES_SHOWN])),
        has_odds and tag("p", "These odds are from before."),
        role="status",
    )
