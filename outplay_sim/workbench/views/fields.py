"""One field of a form."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from outplay_sim.base import places
from outplay_sim.base.words import capital
from outplay_sim.scenario.path_words import value_in_words
from outplay_sim.workbench.editing import changes
from outplay_sim.workbench.editing.document import Revision
from outplay_sim.workbench.editing.form import Input, as_list
from outplay_sim.workbench.editing.wording import blank_label, value_label
from outplay_sim.workbench.views import controls
from outplay_sim.workbench.views.tab import Tab
from outplay_sim.workbench.views.tags import Content, Handler, Tag, icon, tag

Edits = Callable[..., Handler]


def field(tab: Tab, part: Input, *, explained: bool = False, book: bool = False) -> Tag:
    """`explained` adds what its value means, or else its help; `book`, the rulebook's value."""
    name = places.dotted(part.location)

    def edits(change: Callable[..., Revision], typing: Hashable = None) -> Handler:
        def touched(revision: Revision, *value: Any) -> Revision:
            tab.touched.add(part.location)
            return change(revision, part.location, *value)

        return tab.edits(touched, typing)

    meaning = "" if part.many else (part.choices or {}).get("".join(map(str, part.values)))
    about = {"id": name, "aria_describedby": f"{name}.notes", "aria_invalid": bool(part.problem)}
    changed = book and part.value is not None and part.values != as_list(part.default)
    remove = part.stray and edits(partial(changes.put, value=None))
    usual = book and part.default is not None and value_in_words(part.default)
    return tag(
        f".field.{part.kind}.{'many' * part.many}.{'changed' * changed}",
        tag("label", part.label, **{"for": name}),
        _control(part, edits, about),
        remove and icon("close", f"Remove {part.label}", remove),
        usual and tag("span.book", f"Book: {usual}"),
        tag(
            ".notes",
            part.problem and tag("p.mistake", capital(part.problem)),
            explained and capital(meaning or part.help),
            id=f"{name}.notes",
        ),
        key=part.key,
        title=part.help or None,
    )


def _control(part: Input, edits: Edits, about: dict[str, Any]) -> Content:
    held = [str(each).lower() if part.kind == "flag" else str(each) for each in part.values]
    if part.kind == "flag":
        on = held in (["true"], ["yes"])
        if part.default is not None:
            return controls.tick(on, edits(changes.choose), **about)
        answers = {"": "Default", "yes": "Yes", "no": "No"}
        return controls.select(
            (held and ("yes" if on else "no")) or "", answers, edits(changes.choose), **about
        )
    # A number with a word or two beside it, such as "edge", is typed.
    if part.choices is None or (part.kind == "number" and not any(map(str.isdigit, part.choices))):
        return _boxes(part, edits) if part.many else _box(part, edits, about)
    labels = {each: value_label(each) for each in dict.fromkeys([*part.choices, *held])}
    if part.many:

        def toggled(value: str) -> Handler:
            return edits(lambda revision, at, on: changes.toggle(revision, at, value, on))

        return controls.several(held, labels, toggled, aria_label=part.label, **about)
    needed = part.default is not None or (part.required and held)
    blank = {} if needed else {"": blank_label(part.help)}
    return controls.select("".join(held), blank | labels, edits(changes.choose), **about)


def _box(part: Input, edits: Edits, about: dict[str, Any]) -> Content:
    given, usual = ("" if each is None else str(each) for each in (part.value, part.default))
    typed, words = edits(changes.type_in, part.location), f"{about['id']}.words"
    if not part.choices:
        return controls.text_box(given, typed, part.kind, placeholder=usual, **about)
    return [
        controls.text_box(given, typed, part.kind, placeholder=usual, list=words, **about),
        tag(
            "datalist", (tag("option", text, value=v) for v, text in part.choices.items()), id=words
        ),
    ]


def _boxes(part: Input, edits: Edits) -> Tag:
    """A box for each item of a list, and for names, an empty one to add another."""

    def box(index: int, held: Any) -> Tag:
        typed = edits(partial(changes.type_in, item=index), (*part.location, index))
        name = f"{part.label} {index + 1}"
        return controls.text_box(str(held), typed, part.kind, aria_label=name)

    items = [*part.values, *[""] * (part.kind == "text")]
    return tag(".boxes", (box(*each) for each in enumerate(items)))
