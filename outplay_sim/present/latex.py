"""LaTeX, to paste into a document that uses booktabs and longtable."""

import re

from outplay_sim.present.cells import Printed
from outplay_sim.present.page import Page

_PREAMBLE = r"% Needs \usepackage{booktabs,longtable}"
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
            '"': "quotedbl",
            "<": "less",
            ">": "greater",
            "|": "bar",
        }.items()
    }
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "∞": r"$\infty$", "→": r"$\to$"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "χ": r"$\chi$"}
)


def write(page: Page) -> str:
    items = "".join(f"\\item {_escaped(finding)}\n" for finding in page.findings)
    parts = [
        _PREAMBLE,
        page.title and f"\\subsection*{{{_escaped(page.title)}}}",
        *(f"\\noindent {_escaped(line)}" for line in page.story if line),
        *map(_table, page.tables),
        items and f"\\begin{{itemize}}\n{items}\\end{{itemize}}",
        _small(page.settings),
    ]
    return "\n\n".join(filter(None, parts))


def _table(table: Printed) -> str:
    """A longtable, which repeats its header on every page."""
    count = len(table.columns)
    head = [r"\toprule"]
    if table.across:
        over = f"\\multicolumn{{{count - table.keys}}}{{c}}{{{_escaped(table.across)}}}"
        head += [_row([""] * table.keys + [over]), f"\\cmidrule(l){{{table.keys + 1}-{count}}}"]
    head += [_row([_escaped(column.header) for column in table.columns]), r"\midrule"]
    columns = [
        [
            _escaped(text) + (pad and f"\\hphantom{{{_escaped(pad)}}}")
            for text, pad in zip(column.texts, column.padding(), strict=True)
        ]
        for column in table.columns
    ]
    groups = set(table.groups())
    body = [
        "\\addlinespace\n" * (index in groups) + _row(list(row))
        for index, row in enumerate(zip(*columns, strict=True))
    ]
    shape = "".join("r" if column.numeric else "l" for column in table.columns)
    lines = [
        f"\\subsubsection*{{{_escaped(table.title)}}}",
        f"\\begin{{longtable}}[l]{{{shape}}}",
        *head,
        r"\endhead",
        *body,
        r"\bottomrule",
        r"\end{longtable}",
        _small(table.notes),
    ]
    return "\n".join(filter(None, lines))


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _small(lines: list[str]) -> str:
    return f"\\noindent{{\\footnotesize {_escaped(' '.join(lines))}\\par}}" if lines else ""


def _escaped(text: str) -> str:
    # Doubled, these would join into a dash or a quotation mark.
    return re.sub(r"([-,'])(?=\1)", r"\1{}", text.translate(_ESCAPES))
