"""The forms offer what the models allow, and change only what was asked."""

import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbench_cases import MISSION, RACE, ROLLS

from outplay_sim import loads
from outplay_sim.base import places
from outplay_sim.workbench.editing import changes, lists, starters
from outplay_sim.workbench.editing.desk import example, shipped
from outplay_sim.workbench.editing.document import Document, Home, Revision
from outplay_sim.workbench.editing.form import Entries, Group, Input
from outplay_sim.workbench.editing.reading import reading

TEXTS = [RACE, MISSION, ROLLS, *starters.DOCUMENTS.values()]
TYPED = st.sampled_from(["", "2", "+1", "3d", "-", "Oda", '"<b>\\', "# é", "99999"])


def opened(text):
    return Revision.opened(Home("case", text))


def form(revision):
    return reading(revision.text).form


def parts(revision, kind):
    return [part for part in form(revision).walk() if isinstance(part, kind)]


def value(revision, *location):
    return places.at(reading(revision.text).data, location)


def one_of(draw, found):
    """Drawn by its place, which is all that a failure then prints."""
    places = {part.location: part for part in found}
    return places[draw(st.sampled_from(list(places)))]


def any_change(draw, revision):
    """Something that the page offers, and whether it may take comments with it."""
    if draw(st.booleans()) or not parts(revision, Entries):
        field = one_of(draw, parts(revision, Input))
        at = field.location
        if field.kind == "flag":
            return changes.choose(revision, at, draw(st.booleans())), False
        if field.choices and field.many:
            choice = draw(st.sampled_from(list(field.choices)))
            return changes.toggle(revision, at, choice, draw(st.booleans())), False
        if field.choices:
            return changes.choose(revision, at, draw(st.sampled_from(list(field.choices)))), False
        item = draw(st.integers(0, len(field.values))) if field.many else None
        return changes.type_in(revision, at, draw(TYPED), item), False
    entries = one_of(draw, parts(revision, Entries))
    shape = draw(st.sampled_from([*entries.shapes] or [None]))
    if not entries.inner or draw(st.booleans()):
        return lists.add(revision, entries.location, shape)[0], False
    at = one_of(draw, entries.inner).location
    ways = [lists.copy]
    ways += [lists.remove] * (len(entries.steps) > 1 or not entries.required)
    ways += [] if entries.named else [partial(lists.move, to=0)]
    ways += [partial(lists.reshape, shape=shape)] * bool(shape and not entries.named)
    way = draw(st.sampled_from(ways))
    return way(revision, at), way is lists.remove


@settings(max_examples=40)
@given(st.sampled_from(TEXTS), st.data())
def test_any_changes_keep_the_form_its_comments_and_every_mistake_in_view(text, data):
    revision = opened(text)
    comments = set(re.findall("# .*", text))
    for _ in range(4):
        revision, removes = any_change(data.draw, revision)
        now = reading(revision.text)
        assert now.kind is reading(text).kind
        assert removes or all(comment in revision.text for comment in comments)
        comments = {comment for comment in comments if comment in revision.text}
        shown = " ".join(part.problem for part in now.form.walk())
        assert all(mistake.problem in shown for mistake in now.mistakes)


@settings(max_examples=25)
@given(st.sampled_from(TEXTS), st.data(), st.integers(1, 4))
def test_a_number_reads_back_and_changes_no_other(text, data, number):
    revision = opened(text)
    numbers = [each for each in parts(revision, Input) if each.kind == "number" and not each.many]
    at = one_of(data.draw, numbers).location
    changed = changes.type_in(revision, at, f" +{number}")
    before, after = ({f.location: f.value for f in parts(v, Input)} for v in (revision, changed))
    assert {key: each for key, each in after.items() if each != before.get(key)} in (
        {at: number},
        {} if before[at] == number else None,
    )


@settings(max_examples=20)
@given(st.sampled_from([RACE, MISSION]), st.data())
def test_changing_a_type_and_back_loses_nothing(text, data):
    revision = opened(text)
    entry = one_of(data.draw, [each for each in parts(revision, Group) if each.shape])
    among = form(revision).find(entry.location[:-1])
    for shape in data.draw(st.lists(st.sampled_from(list(among.shapes)), min_size=1, max_size=3)):
        revision = lists.reshape(revision, entry.location, shape)
    first = (*among.location, 0)  # what was set aside moves with its entry
    revision = lists.reshape(lists.move(revision, entry.location, 0), first, entry.shape)
    assert loads(lists.move(revision, first, entry.location[-1]).text) == loads(text)


@pytest.mark.parametrize("text", TEXTS[:2] + TEXTS[3:])
def test_whatever_can_be_added_is_right_as_it_comes(text):
    revision = opened(text)
    for entries in parts(revision, Entries):
        for shape in [*(entries.shapes or [None]), *entries.book]:
            if entries.key not in ("moves", "spells"):  # a sheet's numbers are fixed by its CN
                added, _ = lists.add(revision, entries.location, shape)
                assert not reading(added.text).mistakes, (entries.location, shape)


@pytest.mark.parametrize("name", shipped())
def test_every_value_of_an_example_is_in_its_form(name):
    def leaves(node, at=()):
        if isinstance(node, list) and any(isinstance(each, dict) for each in node):
            node = dict(enumerate(node))
        if not isinstance(node, dict):
            return [at]
        return [leaf for key, each in node.items() for leaf in leaves(each, (*at, key))]

    revision = example(name)
    for at in leaves(reading(revision.text).data):
        assert form(revision).find(at).value is not None, at
    assert not any(part.problem for part in form(revision).walk())


@pytest.mark.parametrize(
    ("key", "typed", "read"),
    [("modifier", "+2", 2), ("modifier", "−1", -1), ("dice", "3d", 3), ("dice", "3 d6", 3)],
)
def test_numbers_are_read_as_players_write_them(key, typed, read):
    assert value(changes.type_in(opened(ROLLS), ("rolls", 0, key), typed), "rolls", 0, key) == read


def test_what_is_no_number_stays_with_its_reason():
    revision = changes.type_in(opened(ROLLS), ("rolls", 0, "modifier"), "2d")
    field = form(revision).find(("rolls", 0, "modifier"))
    assert field.value == "2d"
    assert "whole number" in field.problem


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["", "O", "Odalric", "everyone", "Odalrica"]), max_size=4))
def test_scenes_follow_a_name_however_it_is_typed(keys):
    document, at = Document(opened(MISSION)), ("party", 0, "name")
    for typed in [*keys, "Una"]:
        document.change(changes.type_in(document.before(at), at, typed), at)
    assert document.now.text == MISSION.replace('"Oda"', '"Una"')
    assert len(document.past) == 1


@pytest.mark.parametrize(
    ("text", "old", "change"),
    [
        (MISSION, "Odalric", partial(changes.type_in, at=("party", 1, "name"), typed="Una")),
        (MISSION, "Climb", partial(changes.type_in, at=("scenes", 0, "name"), typed="Una")),
        (MISSION, "Rope", partial(changes.type_in, at=("party", 0, "gear"), typed="Una", item=1)),
        (MISSION, "Pike", partial(changes.type_in, at=("party", 0, "gear"), typed="Una", item=0)),
        (RACE, "sly", partial(lists.rename, among=("strategies",), index=0, name="Una")),
    ],
    ids=lambda each: each if len(str(each)) < 10 else "",
)
def test_every_kind_of_name_is_followed(text, old, change):
    assert change(opened(text)).text == text.replace(old, "Una")


def test_a_name_that_was_left_empty_is_still_followed():
    revision = changes.type_in(opened(MISSION), ("party", 0, "name"), "")
    revision = changes.type_in(revision, ("party", 1, "wounds"), "1")
    revision = changes.type_in(revision, ("party", 0, "name"), "Una")
    assert value(revision, "scenes", 0, "who") == "Una"


def test_only_what_applies_is_offered():
    revision = opened(MISSION)
    assert not form(revision).find(("scenes", 1, "direction"))
    assert not form(revision).find(("party", 0, "spells", 1, "gives"))
    assert form(revision).find(("scenes", 0, "who")).choices.keys() >= {"Oda", "Odalric"}


def test_the_books_ram_can_be_made_safe():
    revision, at = lists.add(opened(RACE), ("actions",), "ram")
    assert form(revision).find((*at, "on_loss", "self")).values == ["spin-out"]
    assert not form(revision).find((*at, "against"))
    revision = changes.choose(revision, (*at, "on_loss", "self"), "")
    assert value(revision, *at) == {"on_loss": {}}
