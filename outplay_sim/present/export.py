"""Tables and charts as files, in the format that a name's ending asks for."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from outplay_sim.base import files, words
from outplay_sim.base.errors import InputError
from outplay_sim.present import CHART_ENDINGS, TABLE_ENDINGS, html
from outplay_sim.present.formats import render
from outplay_sim.present.look import Look, names_in
from outplay_sim.present.page import page
from outplay_sim.present.shape import check_columns, shaped
from outplay_sim.results.answer import Answer

_FORMATS = {"md": "markdown", "tex": "latex", "txt": "table"}  # the rest are named by their ending
Pieces = Iterator[tuple[str, bytes]]


def table_file(result: Answer, ending: str, table: str | None, look: Look) -> bytes:
    """The named table; or else the whole result, or the first table if the file holds but one."""
    ending = words.choose("ending", ending, TABLE_ENDINGS)
    if ending in CHART_ENDINGS:
        from outplay_sim.present.typeset import table_data, typeset

        shown = page(result, table or next(iter(result.tables)), look)
        data = {"table": table_data(shown.tables[0]), "settings": shown.settings}
        return typeset("present/cropped.typ", data, ending, look)
    text = render(result, _FORMATS.get(ending, ending), table, look)
    if ending == "html":
        text = html.document(look.titled(result.table(table).title) or result.title, text)
    # Without a byte-order mark, Excel garbles accents.
    return f"{text}\n".encode("utf-8-sig" if ending == "csv" and not text.isascii() else "utf-8")


def chart_file(result: Answer, ending: str, chart: str | None, look: Look) -> bytes:
    from outplay_sim.present.charts import picture

    return picture(result, chart, words.choose("ending", ending, CHART_ENDINGS), look)


def endings_of(typed: str | Iterable[str] | None) -> list[str]:
    given = (each.removeprefix(".") for each in names_in(typed) or CHART_ENDINGS[:1])
    return list(dict.fromkeys(words.choose("ending", each, TABLE_ENDINGS) for each in given))


def pieces(
    result: Answer, tables: Iterable[str], charts: Iterable[str], endings: list[str], look: Look
) -> Pieces:
    """Each table and chart as a file, under its own title unless the choice is to have none."""
    look = replace(look, title=None if look.title else look.title)
    for name in tables:
        for ending in endings:
            table = shaped(result.tables[name], look, unrounded=ending in ("csv", "json"))
            alone = replace(result, tables={name: table})
            whole = replace(look, columns=(), show=None)
            yield f"table-{name}.{ending}", table_file(alone, ending, name, whole)
    for name in charts:
        if not result.tables[result.charts[name].table].data.empty:
            for ending in [each for each in endings if each in CHART_ENDINGS]:
                yield f"chart-{name}.{ending}", chart_file(result, ending, name, look)


def all_pieces(result: Answer, endings: list[str], look: Look) -> Pieces:
    check_columns(result.tables.values(), look)
    return pieces(result, result.tables, result.charts, endings, look)


def save(path: files.Where, endings: Collection[str], content: Callable[[str], bytes]) -> None:
    """Checks the name, and then writes the `content` for its ending."""
    ending = files.ending(path, endings)
    files.check_output(path)
    files.write(path, content(ending))


def made_folder(folder: files.Where) -> Path:
    place = Path(folder).expanduser()
    try:
        place.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        reason = "a file has that name" if isinstance(error, FileExistsError) else error.args[-1]
        raise InputError(f"{folder}: cannot be made a folder: {reason}") from None
    return place


def save_pieces(folder: files.Where, made: Pieces) -> list[str]:
    """Writes them in a folder, which is made if need be, and gives their names."""
    place, names = made_folder(folder), []
    for name, content in made:
        names.append(name := name.replace("_", "-"))
        files.check_output(place / name)
        files.write(place / name, content)
    return names
