"""The tools: their fields, their progress, and their answers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from outplay_sim.base.errors import InputError
from outplay_sim.present.result import Result
from outplay_sim.workbench.editing import changes
from outplay_sim.workbench.running.asks import Ask, Tool
from outplay_sim.workbench.running.errand import Errand
from outplay_sim.workbench.running.lab import PRECISIONS, Inquiry
from outplay_sim.workbench.views import results
from outplay_sim.workbench.views.controls import labelled, select, several, text_box
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import (
    Content,
    Handler,
    Tag,
    button,
    guarded,
    icon,
    problem,
    tag,
)


def tools(tab: Tab, among: Sequence[Tool]) -> Content:
    if not (scenario := tab.desk.reading.scenario):
        return tag("p.help", "Mend the mistakes first.")
    offered = [tool for tool in among if type(scenario) in tool.kinds]
    tool = next((each for each in offered if each.name == tab.tool), offered[0])
    pills = (
        button(each.name, tab.sets(tool=each.name), "pill", aria_pressed=each is tool)
        for each in offered
    )
    return [
        tag(".pills", pills, role="group", aria_label="Tools"),
        tag("h2.question", tool.question),
        guarded(_asked, tab, tool),
    ]


def _asked(tab: Tab, tool: Tool) -> Content:
    return [
        tag(
            "form.asks",
            (_ask(tab, tool, ask) for ask in tool.asks),
            not tool.exact and [precision(tab), tag("button.primary", "Run", type="submit")],
            on_submit=partial(tab.bench.lab.run, tool),
            key=tool.name,
        ),
        guarded(answer, tab, tool),
    ]


def precision(tab: Tab) -> Tag:
    lab = tab.bench.lab
    chosen = partial(setattr, lab, "precision")
    return labelled("Precision", select(lab.precision, PRECISIONS, chosen))


def answer(tab: Tab, tool: Tool) -> Content:
    if not (inquiry := tab.bench.lab.inquiry(tool)):
        return None
    errand, now = inquiry.errand, tab.desk.reading.scenario
    if errand.problem or not (result := errand.result or inquiry.earlier):
        state = "Working…" if errand.running else "Stopped."
        return problem(errand.problem) or tag("p.help", state)
    if tool.exact:
        return results.whole(tab, result, partial(_latest, tab, tool), stale=errand.running)
    applied = now is not None and now == result.scenario
    current = applied or now == inquiry.scenario
    return [
        not current and tag("p.notice", "This answer is from before your last edit. Run it again."),
        bool(tool.changes and result.scenario and current and not applied)
        and button("Apply", partial(_apply, tab, tool, inquiry), "primary"),
        results.whole(tab, result, stale=not current),
    ]


def progress(tab: Tab) -> Content:
    def row(errand: Errand[Any]) -> Tag:
        done, planned = errand.done, errand.planned
        known = {"value": done, "max": planned} if done < planned else {}
        return tag(
            ".errand",
            tag("b", errand.label),
            tag("progress", aria_label=errand.label, key=bool(known), **known),
            tag("span.small", f"{done:,} played" if done else "Starting…"),
            button("Stop", errand.stop),
            key=id(errand),
        )

    return map(row, tab.bench.lab.running)


def _ask(tab: Tab, tool: Tool, ask: Ask) -> Tag:
    lab = tab.bench.lab
    value, choices = lab.value(tool, ask), ask.choices(tab.desk) if ask.choices else {}
    keep = partial(lab.typed[tool.name].__setitem__, ask.name)
    if ask.how == "one":
        control = select(value, choices, keep) if ask.choices else text_box(value, keep)
        return labelled(ask.label, control, ask.help)

    def toggled(each: str) -> Handler:
        return lambda on: keep([v for v in lab.value(tool, ask) if v != each] + [each] * on)

    def typed(index: int, column: int, text: str) -> None:
        rows = [*map(list, lab.value(tool, ask)), ["", ""]]
        rows[index][column] = text
        keep(rows)

    def pair(index: int, key: str, text: str) -> Tag:
        name = f"{ask.label} {index + 1}"
        return tag(
            ".boxes",
            select(
                key,
                {"": "Add…" if not key else "–", **choices},
                partial(typed, index, 0),
                aria_label=name,
            ),
            key and text_box(text, partial(typed, index, 1), aria_label=f"{name}: {choices[key]}"),
            key and icon("close", f"Remove {choices[key]}", partial(typed, index, 0, "")),
        )

    rows = (pair(index, *each) for index, each in enumerate([*value, ("", "")]))
    return tag(
        f"fieldset.{ask.how}",
        tag("legend", ask.label),
        several(value, choices, toggled, aria_label=ask.label) if ask.how == "many" else rows,
        ask.help and tag("p.notes", ask.help),
    )


def _apply(tab: Tab, tool: Tool, inquiry: Inquiry) -> None:
    found = inquiry.errand.result and inquiry.errand.result.scenario
    if not found or tab.desk.scenario != inquiry.scenario:
        raise InputError("The scenario has changed since; run it again.")
    tab.desk.edit(partial(changes.become, scenario=found))
    tab.notice = f"Only {tool.changes} changed. Undo takes it back."


async def _latest(tab: Tab, tool: Tool) -> Result:
    inquiry = tab.bench.lab.inquiry(tool)
    assert inquiry
    return await inquiry.errand.finished()
