"""The user's text, which is the scenario; where it came from; and how it has changed."""

import os
import re
from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from outplay_sim.base import files, limits, places, words
from outplay_sim.base.errors import InputError, Location
from outplay_sim.scenario import syntax
from outplay_sim.scenario.finding import decode

STEPS = 500  # that Undo can take back
_BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"


class ChangedOutside(InputError):
    """The user's file is no longer what was opened."""


@dataclass(eq=False)
class Home:
    """Where a text came from. All its revisions share this, so Undo does not forget a Save."""

    name: str  # of its file, without the ending
    saved: str = ""  # exactly as it was opened, or last saved
    path: str | None = None  # the user's own file, if it has one


@dataclass(frozen=True)
class Revision:
    home: Home
    text: str  # with plain line ends, as an editor holds it
    # Values that stopped applying, such as a former fight's enemies, in case they apply again.
    aside: Mapping[Location, Any] = field(default_factory=dict)

    @classmethod
    def opened(cls, home: Home) -> "Revision":
        return cls(home, _plain(home.saved))

    @property
    def title(self) -> str:
        return _title(self.text) or self.home.name

    @property
    def file_name(self) -> str:
        """Until it has a file of its own, a new title gives it a new name."""
        if self.home.path:
            return Path(self.home.path).name
        retitled = self.home.saved and _title(self.text) != _title(self.home.saved)
        return f"{(retitled and slug(self.title)) or self.home.name}.toml"

    @property
    def unsaved(self) -> bool:
        return self.text != _plain(self.home.saved)

    def content(self) -> str:
        """The text with the line ends and the byte-order mark that its file had."""
        saved = self.home.saved
        if not self.unsaved:
            return saved
        text = self.text.replace("\n", "\r\n") if "\r\n" in saved else self.text
        return _BOM * saved.startswith(_BOM) + text


class Document:
    """The present revision, and those that Undo and Redo lead to."""

    def __init__(self, revision: Revision) -> None:
        self.now = revision
        self.past: deque[Revision] = deque(maxlen=STEPS)
        self.future: list[Revision] = []
        self.step = 0  # counts changes, but not each key of a run of typing
        self._typing: Hashable = None

    def before(self, typing: Hashable) -> Revision:
        """The revision from which the present run of typing in this place began."""
        return self.past[-1] if typing is not None and typing == self._typing else self.now

    def change(self, revision: Revision, typing: Hashable = None) -> None:
        """One step for Undo; or, when typing goes on in the same place, more of the last one."""
        if revision == self.now:
            return
        if len(revision.text.encode(errors="replace")) > limits.FILE_BYTES:
            raise InputError(f"a scenario may have {limits.FILE_BYTES:,} bytes at most")
        if typing is None or typing != self._typing:
            self.past.append(self.now)
            self.step += 1
        elif revision == self.past[-1]:  # typed back to what it was, so there is nothing to undo
            self.past.pop()
            typing = None
        self.now, self.future, self._typing = revision, [], typing

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self._go(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self._go(self.future.pop())

    def save(self) -> None:
        """Writes the user's file, unless something else has changed it."""
        home = self.now.home
        assert home.path
        if changed_outside(home):
            raise ChangedOutside(
                f"{self.now.file_name} was changed outside the workbench, so it was not saved."
            )
        files.check_output(home.path, force=True)
        self._write(Path(home.path))

    def save_as(self, folder: Path, name: str) -> None:
        """Writes a new file, which is the document's own from then on."""
        name = name.strip()
        name = name[:-5] if name.lower().endswith(".toml") else name
        if not name or words.printable(name) != name or set(name) & set('/\\:*?"<>|'):
            raise InputError('Give a name without any of / \\ : * ? " < > |')
        if os.path.lexists(path := folder / f"{name}.toml"):
            raise InputError(f"{path.name} exists already; choose another name.")
        self._write(path)
        self.now.home.name, self.now.home.path = name, str(path.resolve())

    def revert(self) -> None:
        """Takes the file as it now is. Undo brings back the text, and what it was a change to."""
        home = self.now.home
        assert home.path
        self.change(Revision.opened(replace(home, saved=read(Path(home.path)))))

    def _write(self, path: Path) -> None:
        files.write(path, content := self.now.content())
        self.now.home.saved, self._typing = content, None

    def _go(self, revision: Revision) -> None:
        self.now, self._typing = revision, None
        self.step += 1


def changed_outside(home: Home) -> bool:
    """A file that has gone holds nothing to lose."""
    try:
        return bool(home.path and Path(home.path).exists() and read(Path(home.path)) != home.saved)
    except InputError:
        return True


def read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limits.FILE_BYTES + 1), path.name)
    except OSError as error:
        raise InputError(f"{path.name}: cannot be read: {error.strerror}") from None


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60]


@lru_cache(maxsize=8)
def _title(text: str) -> str:
    try:
        return str(places.at(syntax.parse(text), ("title",)) or "")
    except InputError:
        return ""


def _plain(content: str) -> str:
    return content.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")
