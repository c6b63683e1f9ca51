"""Names that some format would take for markup, and a race between them."""

import io

from pypdf import PdfReader

NAMES = [
    "Señor Éclair",
    "Жанна «Молния»",
    "#1 $peed $tar",
    "<b>Bold</b> & Co",
    "[x] _under_ [/table]",
    "_first | *last*",
    "=SUM(A1)",
    "@ref \\input{x}",
]


def race_between(names):
    racers = [{"name": name, "primary": 10, "secondary": 10} for name in names]
    return {"title": "#Cup <i> $1$", "legs": [{}, {"name": "[Bend]"}], "racers": racers}


def text_of(pdf):
    """Each page's text, with one space wherever it has any."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
