"""PDF, SVG and PNG through typst: a fixed template, with all that varies passed to it as JSON."""

import io
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import typst

from outplay_sim.base import limits
from outplay_sim.base.errors import InputError
from outplay_sim.present import fonts, lengths
from outplay_sim.present.cells import Cells, Printed
from outplay_sim.present.look import Look
from outplay_sim.present.widths import width

_ROOT = Path(__file__).parents[1]


def typeset(template: str, data: dict[str, Any], ending: str, look: Look) -> bytes:
    """Sets `data` by a template, which is named by its path within the package."""
    theme, text = look.theme, json.dumps(data, ensure_ascii=False)
    chosen = {
        "text": theme.font,
        "headings": theme.heading_font or theme.font,
        "charts": theme.chart_font or theme.font,
    }
    families = {use: fonts.covering(text, font) for use, font in chosen.items()}
    with tempfile.TemporaryDirectory() as folder:
        names = _copied({family for each in families.values() for family in each}, Path(folder))
        named = {use: [names[family] for family in each] for use, each in families.items()}
        for use in ("text", "headings"):
            named[use].insert(bool(chosen[use]), fonts.SERIF)
        style = vars(look) | {"theme": vars(theme), "fonts": named}
        compiler = typst.Compiler(
            _ROOT / template,
            root=_ROOT,
            font_paths=[Path(folder)],
            ignore_system_fonts=True,
            sys_inputs={"data": text, "look": json.dumps(style)},
        )
        if ending == "png":
            return _png(compiler)
        return _page(compiler.compile(format="pdf" if ending == "pdf" else "svg"))


def _copied(families: set[fonts.Family], folder: Path) -> dict[fonts.Family, str]:
    """typst reads fonts by the folder, and has names of its own for their families."""
    faces = sorted({face for family in families for face in (family.regular, family.bold)})
    files = dict.fromkeys(face.file for face in faces)
    copies = {file: folder / f"{number}{file.suffix}" for number, file in enumerate(files)}
    for file, copy in copies.items():
        shutil.copyfile(file, copy)
    found = typst.Fonts(False, False, [folder]).fonts()
    names = {(Path(font.path or "").name, font.index): font.family for font in found}
    return {
        family: names.get((copies[family.regular.file].name, family.regular.number), family.name)
        for family in families
    }


def _page(made: object) -> bytes:
    assert isinstance(made, bytes)  # a list only for a picture of several pages
    return made


def _png(compiler: typst.Compiler) -> bytes:
    """With its resolution stated, from which a layout program takes its size."""
    from PIL import Image

    svg = _page(compiler.compile(format="svg"))[:300].decode("ascii", "ignore")
    lengths.check_png(*map(float, svg.partition('viewBox="0 0 ')[2].partition('"')[0].split()))
    made, file = _page(compiler.compile(format="png", ppi=lengths.DPI)), io.BytesIO()
    Image.open(io.BytesIO(made)).save(file, "png", dpi=(lengths.DPI, lengths.DPI))
    return file.getvalue()


def table_data(table: Printed) -> dict[str, Any]:
    """A table as tables.typ takes it."""
    if (cells := sum(len(column.texts) for column in table.columns)) > limits.TYPESET_CELLS:
        most = f"PDF, SVG and PNG take at most {limits.TYPESET_CELLS:,}"
        raise InputError(f"that table has {cells:,} cells, and {most}; narrow it, or save as CSV")
    return vars(table) | {"columns": list(map(_column, table.columns)), "groups": table.groups()}


def _column(cells: Cells) -> dict[str, Any]:
    padding = cells.padding()
    rows = {
        (text + pad): row for row, (text, pad) in enumerate(zip(cells.texts, padding, strict=True))
    }
    # Measuring is slow, and the widest cell is all but sure to be among the longest.
    widest = [rows[text] for text in sorted(rows, key=width)[-20:]]
    found = {word for text in cells.texts for word in text.split()} if not cells.numeric else ()
    longest = sorted(found, key=lambda word: (width(word), word))[-5:]
    return vars(cells) | {"padding": padding, "widest": widest, "words": longest}
