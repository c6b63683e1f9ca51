"""The forms: lists of entries, house rules and settings."""

from collections.abc import Callable, Iterator
from functools import partial

from outplay_sim.base import places
from outplay_sim.base.words import capital
from outplay_sim.workbench.editing import lists
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Entries, Group, Input, Part
from outplay_sim.workbench.editing.notes import notes
from outplay_sim.workbench.editing.wording import value_label
from outplay_sim.workbench.views.controls import labelled, select, text_box
from outplay_sim.workbench.views.fields import field
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Tag, button, icon, tag

_FEW = 5  # an entry with no more fields than this shows them all
_LONG = 12  # a longer list within an entry is shown on request
_MAIN = ("name", "abilities", "strategy", "who", "using", "dice", "modifier", "dangerous")


def sheet(tab: Tab, parts: list[Part], *, book: bool = False) -> Iterator[Content]:
    """A row for each value, with its help; then each table and list under its own heading."""
    fields = [field(tab, p, explained=True, book=book) for p in parts if isinstance(p, Input)]
    yield bool(fields) and tag(".sheet", fields)
    for part in parts:
        if not isinstance(part, Input):
            inner = part.inner
            yield tag(
                "section",
                part.key != "rules" and tag("h2", part.label),
                entries(tab, part) if isinstance(part, Entries) else _about(part),
                isinstance(part, Group) and sheet(tab, list(inner), book=book),
                key=part.key,
                aria_label=part.label,
            )


def entries(tab: Tab, part: Entries) -> Content:
    if len(part.location) > 1 and len(part.steps) > _LONG and not _is_open(tab, part):
        return button(f"Show all {len(part.steps)}", tab.sets(opened=part.location))
    listed = (_entry(tab, part, index) for index in range(len(part.steps)))
    return [_about(part), tag("ol.entries", listed), _adders(tab, part)]


def _about(part: Part) -> Content:
    return [
        part.help and tag("p.help", part.help),
        part.problem and tag("p.mistake", capital(part.problem)),
    ]


def _entry(tab: Tab, among: Entries, index: int) -> Tag:
    """Closed, it shows all that has been given a value, and the few fields that most need."""
    entry = among.entry(among.steps[index])
    at, book = entry.location, entry.key in among.book
    opened = _is_open(tab, entry)
    parts = [part for part in entry.parts if not (entry.shape and part.key == "kind")]
    shown = [part for part in parts if opened or book or len(parts) <= _FEW or _in_view(tab, part)]
    shown.sort(
        key=lambda p: (p.key != "name", p.key != "who", not isinstance(p, Input), not p.required)
    )
    explained = opened or (among.named and len(shown) == len(parts))
    drawn = [_part(tab, part, explained, book) for part in shown]
    if among.named or entry.shape:
        place = int(bool(shown) and shown[0].key == "name")
        drawn.insert(place, _name(tab, among, index) if among.named else _shape(tab, among, entry))
    more = tab.sets(opened=at[:-1] if opened else at)
    toggle = button("Less" if opened else "More", more, "link", aria_expanded=opened, key="more")
    return tag(
        f"li.entry.{'opened' * opened}",
        tag("span.place", "" if among.named else str(index + 1)),
        tag(
            ".fields",
            drawn,
            entry.problem and tag("p.mistake", capital(entry.problem)),
            (note := notes(tab.desk.now.text).get(at)) and tag("p.said", note),
        ),
        tag(
            ".actions", (opened or len(shown) < len(parts)) and toggle, _actions(tab, among, entry)
        ),
        role="group",
        aria_label=entry.name,
        key=index,
        data_focus=tab.added == at or None,
    )


def _is_open(tab: Tab, part: Part) -> bool:
    return tab.opened is not None and tab.opened[: len(part.location)] == part.location


def _in_view(tab: Tab, part: Part) -> bool:
    if part.required or part.value is not None or part.key in _MAIN:
        return True
    return any(each.problem or each.location in tab.touched for each in part.walk())


def _part(tab: Tab, part: Part, explained: bool, book: bool) -> Tag:
    if isinstance(part, Input):
        return field(tab, part, explained=explained, book=book)
    if isinstance(part, Entries):
        return tag("fieldset.list", tag("legend", part.label), entries(tab, part), key=part.key)
    inner = (_part(tab, each, False, book) for each in part.inner)
    return tag(
        f"fieldset.table.{part.key}",
        tag("legend", part.label),
        tag(".fields", inner),
        part.problem and tag("p.mistake", capital(part.problem)),
        key=part.key,
    )


def _name(tab: Tab, among: Entries, index: int) -> Tag:
    if (name := among.entry(among.steps[index]).key) in among.book:
        return tag("h3", value_label(name))
    rename = partial(lists.rename, among=among.location, index=index)
    return labelled("Name", text_box(name, tab.edits(rename, (*among.location, index))))


def _shape(tab: Tab, among: Entries, entry: Group) -> Tag:
    reshape = tab.edits(lambda revision, shape: lists.reshape(revision, entry.location, shape))
    shapes = select(entry.shape or "", {name: name for name in among.shapes}, reshape)
    return labelled("Type", shapes)


def _actions(tab: Tab, among: Entries, entry: Group) -> Iterator[Tag]:
    title = entry.name

    def act(name: str, words: str, change: Callable[..., Revision], allowed: bool = True) -> Tag:
        def moved(revision: Revision) -> Revision:
            tab.opened, tab.added = among.location if _is_open(tab, among) else tab.opened, None
            return change(revision, entry.location)

        return icon(name, words, tab.edits(moved, moves=True) if allowed else None, key=name)

    if isinstance(index := entry.location[-1], int) and len(among.steps) > 1:
        last = len(among.steps) - 1
        yield act("arrow_upward", f"Move {title} up", partial(lists.move, to=index - 1), index > 0)
        yield act(
            "arrow_downward",
            f"Move {title} down",
            partial(lists.move, to=index + 1),
            index < last,
        )
    if entry.key not in among.book:
        yield act("content_copy", f"Copy {title}", lists.copy)
    if len(among.steps) > 1 or not among.required:
        yield act("close", f"Remove {title}", lists.remove)


def _adders(tab: Tab, part: Entries) -> Tag:
    def adder(text: str, shape: str | None, verb: str = "Add") -> Tag:
        def add(revision: Revision) -> Revision:
            revision, tab.added = lists.add(revision, part.location, shape)
            return revision

        return button(text, tab.edits(add), "add", aria_label=f"{verb} {text}", key=text)

    amended = [entry.key for entry in part.inner]
    book = [name for name in part.book if not places.spelled(name, amended)]
    return tag(
        ".adders",
        [adder(shape, shape) for shape in part.shapes] or adder(capital(part.noun), None),
        bool(book) and tag("span", "Change the book's:"),
        [adder(value_label(name), name, "Change") for name in book],
    )
