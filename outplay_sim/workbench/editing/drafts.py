"""Work that outlives the program, in the user's data folder.

A draft's file is named for its content. So two workbenches that go on from one draft make two,
and neither writes over the other's.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from outplay_sim.base import files
from outplay_sim.base.errors import InputError
from outplay_sim.workbench.editing.document import Home, Revision


class Draft(NamedTuple):
    revision: Revision
    when: datetime


class Drafts:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._kept: tuple[Revision, Path] | None = None

    def all(self) -> list[Draft]:
        """The newest first. A file that is no draft is left alone."""
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, ValueError, TypeError, KeyError):
                data = json.loads(path.read_bytes())
                aside = {tuple(place): value for place, value in data["aside"]}
                revision = Revision(Home(**data["home"]), data["text"], aside)
                found.append(Draft(revision, datetime.fromtimestamp(path.stat().st_mtime)))
        return sorted(found, key=lambda draft: draft.when, reverse=True)

    def keep(self, revision: Revision) -> None:
        """Keeps this in place of the last revision kept, unless that is other, unsaved work."""
        content, path = self._file(revision)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be made: {error.strerror}") from None
        files.write(path, content)
        if self._kept:
            last, place = self._kept
            if place != path and (last.home is revision.home or not last.unsaved):
                place.unlink(missing_ok=True)
        self._kept = revision, path

    def discard(self, revision: Revision) -> None:
        self._file(revision)[1].unlink(missing_ok=True)

    def _file(self, revision: Revision) -> tuple[str, Path]:
        data = {"home": asdict(revision.home), "text": revision.text}
        content = json.dumps(data | {"aside": list(revision.aside.items())}, default=str)
        return content, self.folder / f"{hashlib.sha256(content.encode()).hexdigest()[:24]}.json"
