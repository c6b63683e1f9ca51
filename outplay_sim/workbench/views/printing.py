"""The report, the handout, and how every download is printed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from outplay_sim import api
from outplay_sim.base.model import Data
from outplay_sim.games.played import PLAYED
from outplay_sim.present import PAPERS
from outplay_sim.present.theme import THEMES
from outplay_sim.workbench.views import controls, lab, results
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Tag, button, tag

_MENUS = {
    "paper": ("Paper", {name: name.capitalize() for name in PAPERS}),
    "theme": ("Ink", {name: name.capitalize() for name in THEMES}),
    "digits": ("Decimals", {"": "As needed"} | {each: each for each in "0123"}),
    "bare": ("Small print", {"": "Yes", "bare": "No"}),
}


def view(tab: Tab) -> Content:
    look = tab.bench.look

    def menu(key: str, text: str, labels: dict[str, str]) -> Tag:
        held = look.get(key, next(iter(labels)))
        return controls.labelled(
            text, controls.select(held, labels, partial(look.__setitem__, key))
        )

    width = controls.text_box(look.get("width", ""), partial(look.__setitem__, "width"))
    report = _offer(
        "Report",
        "The odds and the lab's answers, as pages for a book.",
        _maker(tab, "PDF", "report", "pdf", api.report),
        _maker(tab, "Web page", "report", "html", api.report),
    )
    handouts = _offer(
        "Handout",
        "For the table. The GM's copy adds what the players should not see.",
        _maker(tab, "Players' copy", "handout", "pdf", api.handout),
        _maker(tab, "GM's copy", "GM handout", "pdf", partial(api.handout, gm=True)),
    )
    return [
        tag(".offers", report, tab.desk.reading.kind in PLAYED and handouts),
        tag("h2.question", "How should it print?"),
        tag("p.help", "For these, and for every table and chart that you download."),
        tag(
            ".asks",
            (menu(key, *each) for key, each in _MENUS.items()),
            lab.precision(tab),
            controls.labelled("Width", width, "Of a table or chart, such as 4.5in or 110mm."),
        ),
    ]


def _offer(title: str, about: str, *buttons: Tag) -> Tag:
    content = tag("h2.question", title), tag("p", about), tag(".adders", buttons)
    return tag("section.offer", content, aria_label=title)


def _maker(
    tab: Tab, text: str, what: str, ending: str, make: Callable[..., api.Report | api.Handout]
) -> Tag:
    async def download() -> None:
        scenario, name = tab.desk.scenario, results.file_name(tab, what, ending)
        look: Data = tab.bench.choices() | {"width": None}

        def work(**effort: Any) -> bytes:
            return make(scenario, **effort).file(ending, **look)

        tab.download(await tab.bench.lab.start(f"The {what}", work).finished(), name)

    return button(text, download)
