"""New, Open, Import and Save as."""

from functools import partial
from pathlib import Path

from outplay_sim.base.words import capital
from outplay_sim.games.played import PLAYED
from outplay_sim.scenario import syntax
from outplay_sim.scenario.bundled import shipped
from outplay_sim.scenario.kinds import called, kind_of
from outplay_sim.workbench.editing import desk, starters
from outplay_sim.workbench.editing.document import Document, Revision
from outplay_sim.workbench.views.controls import labelled, text_box
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Handler, Tag, button, icon, problem, tag


def dialog(tab: Tab) -> Content:
    if not tab.dialog:
        return None
    views = {"New": _new, "Open": _open, "Import": _import, "Save as": _save_as}
    close = tab.sets(dialog="")
    return tag(
        "dialog",
        tag("h2.question", tab.dialog),
        problem(tab.problem),
        views.get(tab.dialog, _changed_outside)(tab),
        icon("close", "Close", close),
        on_close=close,
        aria_label=tab.dialog,
        key=tab.dialog,
    )


def _new(tab: Tab) -> Content:
    kinds = (_choice(tab, kind, "", partial(tab.desk.new, kind)) for kind in starters.DOCUMENTS)
    return [tag(".choices", kinds), tag("p.help", "Work that is not saved stays under Open.")]


def _open(tab: Tab) -> Content:
    def opens(revision: Revision, about: str) -> Tag:
        return _choice(tab, revision.title, about, partial(tab.desk.open, revision))

    def own(path: Path) -> Tag:
        return _choice(tab, path.name, "", lambda: tab.desk.open(tab.desk.own(path)))

    def example(revision: Revision) -> Tag:
        return opens(revision, capital(called(kind_of(syntax.parse(revision.text)))))

    drafts = tab.desk.unsaved()
    groups = {
        "Not saved": [opens(v, f"{v.file_name}, {when:%d %b %H:%M}") for v, when in drafts],
        f"In {tab.desk.folder}": [own(path) for path in tab.desk.own_files()],
        "Examples": [example(desk.example(name)) for name in shipped()],
    }
    return [
        button("Choose a file…", None, onclick=tab.pickers["open"]),
        ([tag("h3", name), tag(".choices", each)] for name, each in groups.items() if each),
    ]


def _import(tab: Tab) -> Content:
    joins = tab.desk.reading.kind in PLAYED
    return [
        tag("p", "Read a party from a spreadsheet (CSV or xlsx), or from Foundry VTT actor files."),
        tag(
            ".adders",
            joins and button("Add to this scenario…", None, "primary", onclick=tab.pickers["join"]),
            button("Start a new scenario…", None, onclick=tab.pickers["import"]),
        ),
    ]


def _save_as(tab: Tab) -> Content:
    own = tab.desk.now.home.path
    folder = Path(own).parent if own else tab.desk.folder

    def save() -> None:
        tab.desk.do(lambda document: document.save_as(folder, tab.file_name))
        tab.dialog, tab.notice = "", f"Saved as {tab.desk.now.home.path}"

    name = text_box(tab.file_name, partial(setattr, tab, "file_name"))
    return tag(
        "form.asks",
        labelled("File name", name, f"In {folder}"),
        tag("button.primary", "Save", type="submit"),
        on_submit=save,
    )


def _changed_outside(tab: Tab) -> Content:
    return tag(
        ".choices",
        button("Save my work under another name", partial(ask_name, tab)),
        _choice(
            tab,
            "Load the file as it is now",
            "Undo brings your work back",
            partial(tab.desk.do, Document.revert),
        ),
    )


def _choice(tab: Tab, text: str, about: str, action: Handler) -> Tag:
    def choose() -> None:
        action()
        tab.dialog = ""

    return tag("button", text, about and tag("span.small", about), type="button", on_click=choose)


def ask_name(tab: Tab) -> None:
    tab.dialog, tab.file_name = "Save as", tab.desk.now.file_name
