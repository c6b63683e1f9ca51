"""Forms and grids as Streamlit widgets.

The draft is the only record. A widget shows what the draft holds, and its callback changes that.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from outplay_sim.errors import Location
from outplay_sim.model import Data, Rulings
from outplay_sim.workbench.draft import Choices, Draft
from outplay_sim.workbench.forms import Form, Key, at
from outplay_sim.workbench.grids import ROW_ACTIONS, Grid

Edited = Draft | Choices

_ROW_PIXELS, _ROWS_SEEN = 28, 12
# Far past every limit, so that a wrong number gets the scenario's message, not the widget's.
_NUMBERS: dict[str, Any] = {"min_value": -(10**9), "max_value": 10**9, "step": 1}
_DTYPES = {"whole": "Int64", "flag": "bool", "several": "object"}
_WIDTHS = {"whole": 62, "flag": 80, "several": 130}


def bound(
    widget: Callable[..., Any], key: str, value: Any, change: Callable[[Any], None], **options: Any
) -> None:
    """A widget that shows `value`, and passes each new one to `change`."""
    # Setting it needlessly would wipe out a second edit that is on its way.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(key=key, on_change=lambda: change(st.session_state[key]), **options)


def field(edited: Edited, form: Form, place: Location, name: str, **options: Any) -> None:
    """One key of the table at `place`."""
    key, value = form.keys[name], form.shown(at(edited.data, place) or {})[name]
    widget: Callable[..., Any]
    if key.kind == "text":
        widget, value = st.text_input, "" if value is None else str(value)
    elif key.kind == "whole":
        widget = partial(st.number_input, value=None, **_NUMBERS)
    elif key.kind == "flag":
        widget = st.checkbox
    elif key.kind == "choice":
        index = None if key.usual is None and name != "kind" else 0  # None lets it be emptied
        widget = partial(st.selectbox, options=_options(key, [value]), index=index, placeholder="")
    else:
        widget = partial(st.multiselect, options=_options(key, [value]), select_all=False)
    bound(
        options.pop("widget", widget),
        _name(edited, *place, name),
        value,
        lambda new: edited.change(form.edited(edited.data, place, name, new)),
        **{"label": key.label, "help": key.help} | options,
    )


def fields(edited: Edited, form: Form, place: Location) -> None:
    with st.container(horizontal=True):
        for name in form.keys:
            field(edited, form, place, name)


def pick(label: str, names: list[str]) -> int:
    """The index of one row, to edit in more detail. The choice outlasts a change of its name."""
    key, state = f"picked-{label}", st.session_state
    options = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    index: int = min(state.get(key, 0), len(names) - 1)

    def change(option: str) -> None:
        state[key] = options.index(option)

    bound(st.selectbox, f"pick-{label}", options[index], change, label=label, options=options)
    return index


def rulings(edited: Edited, rules: type[Rulings]) -> None:
    form = Form(rules)
    with st.grid(min_column_width=300, gap=("small", "medium")):
        for name, key in form.keys.items():
            with st.container(gap="xxsmall"):
                radio = partial(st.radio, options=key.options, horizontal=True)
                field(edited, form, ("rules",), name, widget=radio, label=f"**{key.label}**")
                st.caption(rules.model_fields[name].description)


def grid(edited: Edited, grid: Grid, **widths: int) -> None:
    name, rows = _name(edited, *grid.place, grid.noun), grid.rows(edited.data)
    if rows:
        _data_editor(edited, grid, name, rows, widths)
    if grid.new is not None:
        st.button(
            f"Add {'an' if grid.noun[0] in 'aeiou' else 'a'} {grid.noun}",
            key=f"{name}-add",
            on_click=lambda: edited.change(grid.added(edited.data)),
            type="tertiary",
            icon=":material/add:",
        )


def _data_editor(
    edited: Edited, grid: Grid, name: str, rows: dict[int, Data], widths: dict[str, int]
) -> None:
    state = st.session_state
    places = list(rows)

    def unsaved(key: str) -> list[tuple[int, str, Any]]:
        """The cells in which the browser's grid differs from what it was last sent."""
        cells = state.get(key, {}).get("edited_rows", {})
        return [
            (places[row], column, value)
            for row in cells
            for column, value in cells[row].items()
            if row < len(places) and not _same(rows[places[row]].get(column), value)
        ]

    # The browser lays its past edits over the data. Once they are out of date, as after an undo,
    # only a new widget is rid of them.
    if unsaved(f"{name}-{state.setdefault(name, 0)}"):
        state[name] += 1
    key = f"{name}-{state[name]}"

    def save() -> None:
        data = edited.data
        for index, column, value in unsaved(key):
            data = grid.edited(data, (*grid.place, index), column, value)
        edited.change(data)

    def act() -> None:
        click = state[f"{name}-action"]
        edited.change(grid.acted(edited.data, places[click["row"]], click["label"]))

    frame = pd.DataFrame(index=pd.Index([index + 1 for index in rows]))
    columns: dict[str, Any] = {"_index": st.column_config.Column("", width=30, disabled=True)}
    for column, each in grid.keys.items():
        values = [row[column] for row in rows.values()]
        columns[column] = _column(each, values, widths.get(column, _WIDTHS.get(each.kind)))
        if each.kind == "several":
            values = [value or [] for value in values]
        frame[column] = pd.Series(values, frame.index, _DTYPES.get(each.kind, "string"))
    if grid.new is not None:
        frame["actions"] = [list(ROW_ACTIONS)] * len(rows)
        columns["actions"] = st.column_config.ButtonColumn(
            "", width=34, type="tertiary", on_click=act, key=f"{name}-action"
        )
    st.data_editor(
        frame,
        key=key,
        on_change=save,
        column_config=columns,
        row_height=_ROW_PIXELS,
        height="content" if len(rows) <= _ROWS_SEEN else _ROW_PIXELS * (_ROWS_SEEN + 1) + 16,
        placeholder="",
        alt=f"A row for each {grid.noun}",
    )


def _column(key: Key, values: list[Any], width: int | None) -> Any:
    common: dict[str, Any] = {"label": key.label, "help": key.help, "width": width}
    match key.kind:
        case "whole":
            return st.column_config.NumberColumn(**common, **_NUMBERS)
        case "flag":
            return st.column_config.CheckboxColumn(**common)
        case "choice":
            return st.column_config.SelectboxColumn(**common, options=_options(key, values))
        case "several":
            return st.column_config.MultiselectColumn(**common, options=_options(key, values))
    return st.column_config.TextColumn(**common)


def _options(key: Key, values: Iterable[Any]) -> list[Any]:
    """A file may spell a name in its own way, or name someone who has since gone."""
    given = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return list(dict.fromkeys([*key.options, *(each for each in given if each is not None)]))


def _same(one: Any, other: Any) -> bool:
    blank = (None, "", [])
    return one == other or (one in blank and other in blank)


def _name(edited: Edited, *place: str | int) -> str:
    return "-".join(map(str, [edited.kind, *place]))
