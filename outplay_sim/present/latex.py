"""LaTeX, to paste into a document that uses booktabs and longtable."""

import re
from functools import cache

from outplay_sim.present.cells import Printed
from outplay_sim.present.layout import Laid, fitted
from outplay_sim.present.page import Page
from outplay_sim.present.widths import wrapped

_PREAMBLE = r"% Needs \usepackage[T1]{fontenc} and \usepackage{booktabs,longtable}"
_LINE = 345.0  # points: the text of an article
_LETTER = 5.2  # points that a character may take in \small type
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    # These would be read as options of the \\ or \item before them.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        character: f"\\text{name}{{}}"
        for character, name in {
            "\\": "backslash",
            "~": "asciitilde",
            "^": "asciicircum",
            "`": "asciigrave",
            "<": "less",
            ">": "greater",
            "|": "bar",
        }.items()
    }
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "∞": r"$\infty$", "→": r"$\to$"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "χ": r"$\chi$", '"': r"\texttt{\char34}"}
    | {"–": "--{}", "—": "---{}", "‘": "`{}", "’": "'{}", "“": "``{}", "”": "''{}"}
    | {"…": r"\dots{}", "·": r"$\cdot$"}
)


def write(page: Page) -> str:
    items = "".join(f"\\item {_escaped(finding)}\n" for finding in page.findings)
    parts = [
        _PREAMBLE,
        page.title and f"\\subsection*{{{_escaped(page.title)}}}",
        *(f"{{\\raggedright {_escaped(line)}\\par}}" for line in page.story if line),
        *(_table(table, page.look.width) for table in page.tables),
        items and f"\\begin{{itemize}}\\raggedright\n{items}\\end{{itemize}}",
        _small(page.settings),
    ]
    return "\n\n".join(filter(None, parts))


def _table(table: Printed, width: float | None) -> str:
    # Given a width, the columns spread to fill it.
    rest = f"\\dimexpr\\linewidth-{width:.2f}bp\\relax" if width else r"\fill"
    lines = [
        table.title and f"\\subsubsection*{{{_escaped(table.title)}}}",
        f"{{\\small\\setlength\\tabcolsep{{4pt}}\\LTleft=0pt\\LTright={rest}",
        *(
            _block(table, block, r"\extracolsep{\fill}" if width else "")
            for block in fitted(table, int((width or _LINE) / _LETTER))
        ),
        "}",
        _small(table.notes),
    ]
    return "\n".join(filter(None, lines))


def _block(table: Printed, columns: list[Laid], spread: str) -> str:
    """A longtable, which repeats its header on every page."""
    count = len(columns)
    head = [r"\toprule"]
    if table.across:
        over = f"\\multicolumn{{{count - table.keys}}}{{c}}{{{_escaped(table.across)}}}"
        head += [_row([""] * table.keys + [over]), f"\\cmidrule(l){{{table.keys + 1}-{count}}}"]
    head += [_row(list(map(_header, columns))), r"\midrule"]
    groups = set(table.groups())
    body = [
        "\\addlinespace\n" * (index in groups) + _row(list(row))
        for index, row in enumerate(zip(*map(_cells, columns), strict=True))
    ]
    shape = "".join(
        f"p{{{c.size * _LETTER:.0f}pt}}" if _wraps(c) else "r" if c.cells.numeric else "l"
        for c in columns
    )
    start = f"\\begin{{longtable}}{{@{{{spread}}}{shape}@{{}}}}"
    return "\n".join([start, *head, r"\endhead", *body, r"\bottomrule", r"\end{longtable}"])


def _wraps(column: Laid) -> bool:
    return not column.cells.numeric and max(map(len, column.texts), default=0) > 12


def _header(column: Laid) -> str:
    lines = list(map(_escaped, wrapped(column.cells.header, column.size)))
    side = "r" if column.cells.numeric else "l"
    stacked = f"\\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"
    return stacked if len(lines) > 1 else lines[0]


def _cells(column: Laid) -> list[str]:
    start, escaped = r"\raggedright " * _wraps(column), cache(_escaped)
    return [
        start + escaped(text) + (pad and f"\\hphantom{{{escaped(pad)}}}")
        for text, pad in zip(column.cells.texts, column.cells.padding(), strict=True)
    ]


def _row(cells: list[str]) -> str:
    r"""In a last cell that is ragged, \\ would only break the line."""
    return " & ".join(cells) + (r" \tabularnewline" if r"\raggedright" in cells[-1] else r" \\")


def _small(lines: list[str]) -> str:
    return (
        f"\\noindent{{\\footnotesize\\raggedright {_escaped(' '.join(lines))}\\par}}"
        if lines
        else ""
    )


def _escaped(text: str) -> str:
    # Doubled, these would join into a dash or a quotation mark.
    return re.sub(r"([-,'])(?=\1)", "\\1\0", text).translate(_ESCAPES).replace("\0", "{}")
