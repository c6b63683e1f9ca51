"""From what a user typed to the one file that it means, and to that file's text."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from outplay_sim.base import files, limits, words
from outplay_sim.base.errors import InputError, Mistake, ScenarioError
from outplay_sim.scenario.bundled import shipped

# What an editor may have saved "cup" as.
_ENDINGS = ("", ".toml", ".toml.txt", ".toml.rtf", ".toml.toml")
_ROSTER_ENDINGS = ("csv", "tsv", "xlsx", "xlsm", "xls", "ods", "json")


def read(source: files.Where) -> tuple[str, str]:
    """The text of a file or a bundled scenario, and what to call it."""
    path, name = Path(source), words.printable(os.fspath(source))
    known = shipped()
    # Only a bare name can be a bundled one: never a path, nor a name with an ending.
    if isinstance(source, str) and (found := words.find(source, known)):
        path = known[found]
        _refuse_other(source, path)
    name = path.stem if path in known.values() else name
    return decode(start_of(path, name, limits.FILE_BYTES, known), name), name


def start_of(path: Path, name: str, limit: int, known: Collection[str] = ()) -> bytes:
    """A file's content, as far as is needed to tell whether it is over the limit."""
    try:
        if path.is_dir():
            raise IsADirectoryError
        with path.open("rb") as file:
            return file.read(limit + 1)
    except IsADirectoryError:
        raise InputError(f"{name}: is a folder; name a file in it") from None
    except FileNotFoundError:
        hint = f' Did you mean "{words.printable(near)}"?' if (near := _near(path, known)) else ""
        choices = f" Bundled: {', '.join(known)}." if known else ""
        raise InputError(f"{name}: no such file.{hint}{choices}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be read: {getattr(error, 'strerror', error)}") from None


def decode(content: bytes, name: str) -> str:
    """A scenario's text, with its byte-order mark and line ends as they are."""
    try:
        if len(content) > limits.FILE_BYTES:
            most = f"a scenario may have {limits.FILE_BYTES:,} bytes"
            raise InputError(f"{name}: is too large; {most}")
        return utf_8(content, name, 'as plain text with the encoding "UTF-8"')
    except InputError:
        refuse_roster(name)
        raise


def utf_8(content: bytes, name: str, how: str) -> str:
    if content.startswith(b"{\\rtf"):
        how = "in TextEdit, choose Format > Make Plain Text, and save it again"
        raise ScenarioError(name, [Mistake((), f"is rich text (RTF), not plain text; {how}")])
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        mistake = Mistake((), f"is not UTF-8 text; save it again {how}", line=line)
        raise ScenarioError(name, [mistake]) from None


def refuse_roster(name: str) -> None:
    """For a file that turned out to be no scenario: points a sheet or an actor to `import`."""
    if Path(name).suffix.lower().removeprefix(".") in _ROSTER_ENDINGS:
        how = f"outplay-sim import {words.argument(name)} --output my-race.toml"
        raise InputError(f"{name}: is no scenario. To make one from a party's sheets, try: {how}")


def _refuse_other(typed: str, theirs: Path) -> None:
    """A bare name that also fits a different file of the user's could mean either."""
    for path in (Path(stem + ending) for stem in (typed, theirs.stem) for ending in _ENDINGS):
        mine = words.printable(str(path) if path.suffix else os.curdir + os.sep + str(path))
        if path.is_file() and (
            start_of(path, mine, limits.FILE_BYTES).splitlines() != theirs.read_bytes().splitlines()
        ):
            raise InputError(
                f"{words.printable(typed)}: could be your {mine} or the bundled one, and they"
                f" differ. Write {mine} for yours, or {words.argument(str(theirs))} for the other."
            )


def _near(path: Path, known: Collection[str]) -> str | None:
    """The file, or else the bundled name, that was probably meant."""
    beside: list[str] = []
    with suppress(OSError):
        beside = sorted(each.name for each in path.parent.iterdir() if each.is_file())
    stem = path.name.removesuffix(".toml")
    same = (words.find(stem + ending, beside) for ending in (*_ENDINGS, ".txt", ".rtf"))
    alike = [each for each in beside if (path.suffix or ".toml").lower() in each.lower()]
    near = next(filter(None, same), None) or words.nearest(path.name, alike)
    return str(path.with_name(near)) if near else words.nearest(stem, known)
