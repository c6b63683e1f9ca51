"""A table as printed cells. Every format starts from these, so all print the same numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import ceil, isinf
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from outplay_sim.base import words
from outplay_sim.results import figures
from outplay_sim.results.answer import MISSING, Column, Style, Table
from outplay_sim.sampling.intervals import LEVEL, Estimate

T = TypeVar("T")
_CHANCES = ("percent", "points")
_MOST_DIGITS = 4
_FRACTION = re.compile(r"[<>+−-]?[\d,]+((\.\d+)?%?( (±|\+/-).*)?)")  # what follows the units


@dataclass(frozen=True)
class Cells:
    """One printed column."""

    header: str
    texts: list[str]
    numeric: bool

    def padding(self) -> list[str]:
        """What to set invisibly after each text, so that flush right aligns the decimal points."""
        numbers = map(_FRACTION.fullmatch, dict.fromkeys(self.texts) if self.numeric else ())
        tails = {match[0]: re.sub(r"\d", "0", match[1]) for match in numbers if match}
        longest = max(tails.values(), key=len, default="")
        pads = {text: _beyond(longest, tail) for text, tail in tails.items()}
        return [pads.get(text, "") for text in self.texts]


@dataclass(frozen=True)
class Printed:
    title: str
    columns: list[Cells]
    keys: int  # how many columns, from the left, name a row
    across: str  # a grid's heading, over all the other columns
    notes: list[str]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.texts for column in self.columns), strict=True))

    def reworded(self, change: Callable[[str], str]) -> "Printed":
        change = cache(change)  # a long table repeats its texts
        columns = [
            Cells(change(each.header), list(map(change, each.texts)), each.numeric)
            for each in self.columns
        ]
        notes = list(map(change, self.notes))
        return Printed(change(self.title), columns, self.keys, change(self.across), notes)

    def flat_headers(self) -> list[str]:
        """The headers, for formats in which nothing can stand over several columns."""
        return [
            f"{self.across} {column.header}".strip() if index >= self.keys else column.header
            for index, column in enumerate(self.columns)
        ]

    def groups(self) -> list[int]:
        return group_starts([column.texts for column in self.columns[: max(self.keys - 1, 0)]])


def group_starts(outer_keys: list[list[str]]) -> list[int]:
    """The rows at which these keys change, using as many of them as make useful groups."""
    for depth in range(len(outer_keys), 0, -1):
        keys = list(zip(*outer_keys[:depth], strict=True))
        starts = [row for row in range(1, len(keys)) if keys[row] != keys[row - 1]]
        if len(keys) >= 3 * (len(starts) + 1):
            return starts
    return []


def printed(table: Table) -> Printed:
    shown = list(table.columns)[: table.keys + 1 if table.grid else None]
    columns = [
        Cells(
            words.printable(table.columns[name].label),
            texts(table, name, margin=table.columns[name].margin),
            table.columns[name].style != "text",
        )
        for name in shown
    ]
    title = words.printable(table.title)
    notes = list(filter(None, [words.printable(table.note), margin_note(table, shown)]))
    if not table.grid:
        return Printed(title, columns, table.keys, "", notes)
    across = columns[-2].header if _needs_label(columns[-2].texts) else ""
    return Printed(title, _pivoted(columns), table.keys - 1, across, notes)


def column(table: Table, name: str) -> Column:
    """How a column prints. Charts also draw on columns that their table leaves out."""
    styles: dict[str, Style] = {"i": "whole", "u": "whole", "f": "number"}
    plain = Column(
        name.replace("_", " ").capitalize(), styles.get(table.data[name].dtype.kind, "text")
    )
    return table.columns.get(name, plain)


def names(table: Table, keys: Sequence[str]) -> list[str]:
    """Each row's name where no header explains it: "CN 3, Low"."""
    parts = []
    for key in keys:
        own = texts(table, key)
        label = f"{column(table, key).label} " if _needs_label(own) else ""
        parts.append([label + text for text in own])
    return [", ".join(part[row] for part in parts) for row in range(len(table.data))]


def places(names: Iterable[T]) -> tuple[list[int], list[T]]:
    """Each name's place among the different ones, and those."""
    found: dict[T, int] = {}
    return [found.setdefault(name, len(found)) for name in names], list(found)


def counted_apart(named: Iterable[tuple[Any, str]]) -> Iterator[tuple[str, int]]:
    """Each name, with how often its group has had it: two legs may share a name."""
    seen: Counter[tuple[Any, str]] = Counter()
    for group, name in named:
        seen[group, name] += 1
        yield name, seen[group, name]


def _needs_label(texts: list[str]) -> bool:
    """Names say what they are; bare numbers, and yes or no, do not."""
    found = set(texts) - {MISSING}
    return found <= {"yes", "no"} or all(map(_FRACTION.fullmatch, found))


def texts(table: Table, name: str, *, margin: bool = False) -> list[str]:
    """One column's values as they print, each with its ± if `margin` asks and it has one."""
    if name in table.printed:
        return [words.printable(str(text)) for text in table.printed[name]]
    style = column(table, name).style
    if style == "mixed":
        return _mixed(table, name, margin)
    digits = _digits(table, name, style)
    data = table.data[name]
    values = estimates(table, name) if is_sampled(table, name) else data.tolist()
    text = lru_cache(maxsize=None, typed=True)(_text)  # typed, or True would be 1
    return [
        MISSING if missing else text(value, style, digits, margin)
        for value, missing in zip(values, data.isna().tolist(), strict=True)
    ]


def _mixed(table: Table, name: str, margin: bool) -> list[str]:
    styles, found = table.data["style"].tolist(), {}
    for style in set(styles):
        rows = [row for row, each in enumerate(styles) if each == style]
        own = replace(table.taken(rows), columns={name: Column("", style)}, keys=0)
        for row, text in zip(rows, texts(own, name, margin=margin), strict=True):
            found[row] = text + " points" * (style == "points" and text != MISSING)
    return [found[row] for row in range(len(styles))]


def is_sampled(table: Table, name: str) -> bool:
    return f"{name}_low" in table.data and f"{name}_high" in table.data


def estimates(table: Table, name: str) -> list[Estimate]:
    """A column with its intervals. An exact value is both ends of its own."""
    return list(map(Estimate._make, _intervals(table, name).T.tolist()))


def _intervals(table: Table, name: str) -> NDArray[np.float64]:
    """Three rows: the values, and their low and high ends."""
    ends = [f"{name}_low", f"{name}_high"] if is_sampled(table, name) else [name, name]
    rows = np.array([table.data[each].to_numpy(float, na_value=np.nan) for each in (name, *ends)])
    return np.where(np.isnan(rows), rows[0], rows)


def margin_note(table: Table, names: list[str], *, beside: bool = True) -> str:
    """How far the sampled ones among these columns may be out."""
    sampled = [name for name in names if _widest(table, [name])]
    shown = [name for name in sampled if beside and column(table, name).margin]
    chances = [n for n in sampled if n not in shown and column(table, n).style in _CHANCES]
    numbers = [name for name in sampled if name not in shown + chances]
    widest = []
    if chances:
        digits = max(_chance_digits(table), 1)
        widest.append(f"{_margin(_widest(table, chances) * 100, digits)} percentage points")
    if numbers:
        widest.append(
            _margin(_widest(table, numbers), 2) + (" for averages" if sampled != numbers else "")
        )
    level = f"{LEVEL:.0%}"
    if not widest:
        return f"± gives the {level} margin." if shown else ""
    limit = words.listed(widest)
    if shown:
        return f"± gives the {level} margin; the others are at most {limit}."
    return f"Sampled: the {level} margins are at most {limit}."


def widest_margins(tables: Sequence[Table]) -> str:
    """Of all these tables' chances and changes, and of their averages."""
    chances = max((_widest(table, _styled(table, _CHANCES)) for table in tables), default=0) * 100
    others = max((_widest(table, _styled(table, ["number"])) for table in tables), default=0)
    widest = [f"{_margin(chances, 1 if chances >= 0.1 else 2)} percentage points"] * bool(chances)
    return words.listed(widest + [f"{_margin(others, 2)} for averages"] * bool(others))


def _styled(table: Table, styles: Sequence[str]) -> list[str]:
    return [name for name, column in table.columns.items() if column.style in styles]


def _widest(table: Table, names: list[str]) -> float:
    widest = 0.0
    for name in names:
        if is_sampled(table, name) and name not in table.printed:
            value, low, high = _intervals(table, name)
            with np.errstate(invalid="ignore"):  # an endless value has no margin
                widest = np.fmax.reduce(np.fmax(high - value, value - low), initial=widest)
    return float(widest)


def _chance_digits(table: Table) -> int:
    """One decimal, and another for each that the whole table's intervals can bear."""
    if table.digits is not None:
        return table.digits
    widest, digits = _widest(table, _styled(table, _CHANCES)) * 100, 1
    while 0 < widest <= 10**-digits / 5 and digits < _MOST_DIGITS:
        digits += 1
    return digits


def _digits(table: Table, name: str, style: Style) -> int:
    if style not in _CHANCES:
        return 0 if style != "number" else 2 if table.digits is None else table.digits
    if name in list(table.columns)[: table.keys]:  # a chosen value, such as a 25% share
        hundreds = table.data[name].to_numpy(float) * 100
        return next((d for d in range(_MOST_DIGITS) if np.allclose(hundreds, hundreds.round(d))), 1)
    return _chance_digits(table)


def _text(value: Any, style: Style, digits: int, margin: bool) -> str:
    number = value.value if isinstance(value, Estimate) else value
    if isinstance(number, bool | np.bool_):
        return "yes" if number else "no"
    if isinstance(number, float) and isinf(number):
        return "∞" if number > 0 else "−∞"
    if style == "text" or isinstance(number, str):
        return words.printable(f"{number:g}" if isinstance(number, float) else str(number))
    match style:
        case "percent":
            text = figures.percent(value, digits)
        case "points":
            text = figures.points(number, digits)
        case "signed":
            text = words.signed(round(number))
        case "whole" if isinstance(number, int):
            text = f"{number:,}".replace("-", "−")
        case _:
            text = figures.rounded(number, digits)
    if margin and isinstance(value, Estimate) and value.margin and text[0] not in "<>":
        return f"{text} {_margin(value.margin * (100 if style in _CHANCES else 1), digits)}"
    return text


def _margin(size: float, digits: int) -> str:
    """Rounded up, so that no margin reads as nothing."""
    return f"±{max(ceil(round(size * 10**digits, 9)), 1) / 10**digits:.{digits}f}"


@cache
def _beyond(longest: str, tail: str) -> str:
    return "".join((Counter(longest) - Counter(tail)).elements())


def _pivoted(columns: list[Cells]) -> list[Cells]:
    """The last key's values become columns, filled from the column after it."""
    *keys, across, values = columns
    seen: Counter[tuple[str, ...]] = Counter()
    grid: dict[tuple[int, tuple[str, ...]], dict[str, str]] = {}
    for *key, header, value in zip(*(column.texts for column in columns), strict=True):
        seen[*key, header] += 1  # rows that share a name stay apart
        grid.setdefault((seen[*key, header], tuple(key)), {})[header] = value
    return [
        Cells(column.header, [key[index] for _, key in grid], column.numeric)
        for index, column in enumerate(keys)
    ] + [
        Cells(header, [row.get(header, MISSING) for row in grid.values()], values.numeric)
        for header in dict.fromkeys(across.texts)
    ]
