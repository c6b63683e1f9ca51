"""A race under way: where everyone is, and what the next racer should do."""

from functools import partial

from outplay_sim.base import places
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.workbench.editing import under_way
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Entries, Group, Input
from outplay_sim.workbench.editing.wording import value_label
from outplay_sim.workbench.running.tools import ADVICE
from outplay_sim.workbench.views import lab
from outplay_sim.workbench.views.fields import field
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Tag, button, icon, problem, tag

_MARKED = ("abilities", "used", "cursed", "advantage", "acted", "minding", "spinning")


def view(tab: Tab) -> Content:
    form = tab.desk.reading.form
    racers = form and form.find(("racers",))
    if not isinstance(racers, Entries) or not any(_position(racer) for racer in racers.inner):
        return [
            tag("h2.question", "Follow a race as it is played"),
            tag(
                "p.help",
                "Move the racers between positions, leg by leg, and see everyone's odds and the "
                "best move. This works on a copy, so your design stays as it is.",
            ),
            button("Start the race", partial(_start, tab), "primary"),
        ]
    heads = (tag("span", each.title()) for each in under_way.POSITIONS)
    return [
        _legs(tab),
        tag(
            ".board",
            tag(".racer.heads", tag("span"), tag(".track", heads), aria_hidden=True),
            (_racer(tab, racer) for racer in racers.inner),
        ),
        lab.answer(tab, ADVICE),
    ]


def _start(tab: Tab) -> None:
    race = tab.desk.scenario
    assert isinstance(race, RaceScenario)
    tab.desk.edit(partial(under_way.started, race=race))
    tab.notice = "Everyone is among the Contenders. Move them to where the Start put them."


def _legs(tab: Tab) -> Content:
    if not isinstance(race := tab.desk.reading.scenario, RaceScenario):
        return tag(".legs", tag("h2.question", "Mend the positions to go on."))
    names, now = race.leg_names(), race.from_leg
    leg = race.course[now - 1]
    features = [value_label(leg.hazard)] * (leg.hazard != "none") + ["Shortcut"] * leg.shortcut

    def go(name: str, text: str, to: int) -> Tag:
        possible = 1 <= to <= len(names)
        return icon(name, text, tab.edits(partial(under_way.at_leg, leg=to)) if possible else None)

    return tag(
        ".legs",
        go("chevron_left", "Previous leg", now - 1),
        go("chevron_right", "Next leg", now + 1),
        tag("h2.question", names[now - 1]),
        tag("span.help", " · ".join([f"Leg {now} of {len(names)}", *features])),
        lab.precision(tab),
    )


def _racer(tab: Tab, racer: Group) -> Tag:
    index = int(racer.location[-1])
    name = racer.name

    def spot(position: str) -> Tag:
        def place(revision: Revision, _: str) -> Revision:
            return under_way.placed(revision, index, position)

        here = position == _position(racer)
        about = {"name": f"racer {index}", "aria_label": position.title(), "held": here}
        return tag(
            f"label.{position}", tag("input", type="radio", on_change=tab.edits(place), **about)
        )

    def advise() -> None:
        tab.bench.lab.typed[ADVICE.name]["racer"] = name
        tab.bench.lab.run(ADVICE)

    marks = (each for part in racer.inner if part.key in _MARKED for each in part.walk())
    racing = _position(racer) != "crashed"
    return tag(
        ".racer",
        tag("b", name),
        tag(".track", map(spot, under_way.POSITIONS), role="radiogroup", aria_label="Position"),
        racing
        and not places.at(racer.value, ("acted",))
        and button("Advise", advise, aria_label=f"Advise {name}"),
        racing and tag(".marks", (field(tab, each) for each in marks if isinstance(each, Input))),
        _advice(tab, name),
        role="group",
        aria_label=name,
        key=index,
    )


def _advice(tab: Tab, name: str) -> Content:
    """The best move, beside the racer, for as long as the race stands as it did."""
    inquiry, race = tab.bench.lab.inquiry(ADVICE), tab.desk.reading.scenario
    if not inquiry or inquiry.arguments["racer"] != name or inquiry.scenario != race:
        return None
    result = inquiry.errand.result
    return problem(inquiry.errand.problem) or (result and tag("p.notice", result.findings[0]))


def _position(racer: Group) -> str | None:
    part = racer.find((*racer.location, "position"))
    return next(iter(part.values), None) if isinstance(part, Input) else None
