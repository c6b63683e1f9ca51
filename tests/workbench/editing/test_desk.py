"""Whatever is done, in whatever order, no work is lost and no file is written unasked."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from workbench_cases import RACE

from outplay_sim.base.errors import InputError
from outplay_sim.workbench.editing import changes, starters
from outplay_sim.workbench.editing.desk import Desk
from outplay_sim.workbench.editing.document import ChangedOutside, Document
from outplay_sim.workbench.editing.drafts import Drafts


def desk_in(folder, file=None):
    return Desk(Drafts(folder / "drafts"), folder, file and str(folder / file))


class Working(RuleBasedStateMachine):
    """The desk beside a plain account of what it should hold."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.file = self.folder / "mine.toml"
        self.file.write_bytes(RACE.encode())
        self.on_disk, self.changed_outside = RACE, False
        self.desk = desk_in(self.folder, "mine.toml")
        self.texts, self.at, self.written = [RACE], 0, 0

    def teardown(self):
        shutil.rmtree(self.folder)

    def expect(self, text):
        self.texts[self.at + 1 :] = [text]
        self.at += 1

    @rule(text=st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff"), max_size=8))
    def write(self, text):
        self.written += 1
        self.desk.write(text := f"# {self.written}\n{text}")
        self.expect(text)

    @rule(kind=st.sampled_from(list(starters.DOCUMENTS)))
    def new(self, kind):
        left = self.desk.now
        self.desk.new(kind)
        self.expect(starters.DOCUMENTS[kind])
        assert not left.unsaved or left.text in [d.revision.text for d in self.desk.unsaved()]

    @rule()
    def undo(self):
        self.desk.do(Document.undo)
        self.at = max(self.at - 1, 0)

    @rule()
    def redo(self):
        self.desk.do(Document.redo)
        self.at = min(self.at + 1, len(self.texts) - 1)

    @rule()
    def change_outside(self):
        self.written += 1
        self.on_disk, self.changed_outside = f"# outside {self.written}\n", True
        self.file.write_bytes(self.on_disk.encode())

    @rule()
    def save(self):
        if self.desk.now.home.path and self.changed_outside:
            with pytest.raises(ChangedOutside):
                self.desk.do(Document.save)
        elif self.desk.now.home.path:
            self.desk.do(Document.save)
            self.on_disk = self.texts[self.at]

    @rule()
    def restart(self):
        last, self.desk = self.desk.now, desk_in(self.folder)
        text = self.texts[self.at]
        if last.home.path and not last.unsaved:
            text, self.changed_outside = self.on_disk, False
        self.texts, self.at = [text], 0

    @invariant()
    def holds_what_it_should(self):
        assert self.desk.now.text == self.texts[self.at]
        assert self.file.read_bytes().decode() == self.on_disk


TestWorking = Working.TestCase
TestWorking.settings = settings(max_examples=25, stateful_step_count=20)


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_saved_file_differs_only_by_the_edit(tmp_path, start, end):
    (file := tmp_path / "mine.toml").write_bytes((start + RACE.replace("\n", end)).encode())
    before, desk = file.read_bytes(), desk_in(tmp_path, "mine.toml")
    desk.edit(lambda revision: changes.type_in(revision, ("racers", 0, "abilities"), "3"))
    desk.do(Document.save)
    assert file.read_bytes() == before.replace(b"abilities = 2", b"abilities = 3")


def test_two_workbenches_keep_each_others_drafts(tmp_path):
    desk_in(tmp_path).write("# shared")
    one, other = desk_in(tmp_path), desk_in(tmp_path)
    one.write("# one")
    other.write("# other")
    assert {draft.revision.text for draft in one.drafts.all()} == {"# one", "# other"}


def test_naming_a_file_goes_on_with_its_draft(tmp_path):
    (tmp_path / "mine.toml").write_bytes(RACE.encode())
    desk = desk_in(tmp_path, "mine.toml")
    desk.write("# half done")
    desk.new("Mission")
    (tmp_path / "drafts" / "broken.json").write_text('{"text": 3')
    assert desk_in(tmp_path, "mine.toml").now.text == "# half done"


def test_taking_the_changed_file_can_be_undone_but_not_saved_over(tmp_path):
    (file := tmp_path / "mine.toml").write_text("# first")
    desk = desk_in(tmp_path, "mine.toml")
    desk.write("# mine")
    file.write_text("# theirs")
    desk.do(Document.revert)
    assert desk.now.text == "# theirs"
    desk.do(Document.undo)
    assert desk.now.text == "# mine"
    with pytest.raises(ChangedOutside):
        desk.do(Document.save)


@pytest.mark.parametrize("name", ["taken", "taken.TOML", "../away", "", "a\nb"])
def test_save_as_makes_only_a_new_file_in_the_folder(tmp_path, name):
    (tmp_path / "taken.toml").write_text("# theirs")
    with pytest.raises(InputError):
        desk_in(tmp_path).document.save_as(tmp_path, name)
    assert (tmp_path / "taken.toml").read_text() == "# theirs"


def test_work_goes_on_with_a_warning_where_no_draft_can_be_kept(tmp_path):
    (tmp_path / "drafts").write_text("a file, not a folder")
    desk = desk_in(tmp_path)
    desk.write("# still here")
    assert desk.now.text == "# still here"
    assert "save your work" in desk.warning
