"""The document at hand: starting, opening and saving it, with a draft kept after every change."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path

from outplay_sim.base import files, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Scenario
from outplay_sim.scenario import finding
from outplay_sim.scenario.bundled import STARTERS, shipped
from outplay_sim.workbench.editing import starters
from outplay_sim.workbench.editing.document import Document, Home, Revision, read, slug
from outplay_sim.workbench.editing.drafts import Draft, Drafts
from outplay_sim.workbench.editing.reading import Parsed, reading


class Desk:
    """Goes on with the draft of `file`, or with no file, with whatever was last at hand."""

    def __init__(self, drafts: Drafts, folder: Path, file: str | None = None) -> None:
        self.drafts, self.folder = drafts, folder
        self.warning = ""
        # Counts the changes after which a place in a form may mean another racer or scene.
        self.layout = 0
        kept = drafts.all()
        self.document = Document(self._first(file, kept))
        for draft in kept:
            if not draft.revision.unsaved:
                drafts.discard(draft.revision)
        self._keep()

    @property
    def now(self) -> Revision:
        return self.document.now

    @property
    def reading(self) -> Parsed:
        return reading(self.now.text)

    @property
    def scenario(self) -> Scenario:
        if not (scenario := self.reading.scenario):
            raise InputError("Mend the mistakes first, or press Undo.")
        return scenario

    def edit(
        self, change: Callable[[Revision], Revision], typing: Hashable = None, *, moves: bool = True
    ) -> None:
        """While typing goes on in one place, each change starts afresh from before the first."""
        self.document.change(change(self.document.before(typing)), typing)
        self._keep(moves)

    def write(self, text: str, typing: Hashable = None) -> None:
        self.edit(lambda revision: Revision(revision.home, text), typing)

    def do(self, action: Callable[[Document], None]) -> None:
        """Undo, Redo, Save and the like."""
        before = self.now
        action(self.document)
        self._keep(moves=self.now is not before)

    def open(self, revision: Revision) -> None:
        self.edit(lambda _: revision)

    def new(self, kind: str) -> None:
        new = Revision.opened(Home("", starters.DOCUMENTS[kind]))
        new.home.name = slug(new.title)
        self.open(new)

    def upload(self, name: str, content: bytes) -> None:
        """A browser does not say where a file is, so this is a copy."""
        if Path(name).suffix.lower() != ".toml":
            finding.refuse_roster(name)
        self.open(Revision.opened(Home(Path(name).stem, finding.decode(content, name))))

    def own_files(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*.toml") if path.is_file())

    def own(self, path: Path) -> Revision:
        """One of the user's files, with any work on it that was not saved."""
        home = Home(path.stem, read(path), str(path.resolve()))
        if self.now.home.path == home.path and self.now.unsaved:
            return self.now
        return _resumed(home, self.drafts.all())

    def unsaved(self) -> list[Draft]:
        """Other work, which was left without saving."""
        drafts = (draft for draft in self.drafts.all() if draft.revision.unsaved)
        here = self.now.text, self.now.file_name
        return [d for d in drafts if (d.revision.text, d.revision.file_name) != here]

    def _first(self, file: str | None, kept: list[Draft]) -> Revision:
        if file is not None:
            text, name = finding.read(file)
            path = Path(file)
            if not path.is_file() or any(files.same(path, each) for each in shipped().values()):
                return _resumed(Home(name, text), kept)
            if reading(text).data is None:
                finding.refuse_roster(name)
            return _resumed(Home(path.stem, text, str(path.resolve())), kept)
        if not kept:
            return example(STARTERS["race"])
        last = kept[0].revision
        if last.unsaved or not last.home.path:
            return last
        try:
            return Revision.opened(replace(last.home, saved=read(Path(last.home.path))))
        except InputError:
            return last

    def _keep(self, moves: bool = True) -> None:
        self.layout += moves
        try:
            self.drafts.keep(self.now)
            self.warning = ""
        except InputError as error:
            self.warning = words.printable(f"No draft can be kept, so save your work. {error}")


def example(name: str) -> Revision:
    return Revision.opened(Home(name, read(shipped()[name])))


def _resumed(home: Home, drafts: list[Draft]) -> Revision:
    """The newest unsaved work on that file or example, or else the thing itself."""
    for revision, _ in drafts:
        same = revision.home.path == home.path and (home.path or revision.home.name == home.name)
        if same and revision.unsaved:
            return revision
    return Revision.opened(home)
