"""A race that is being played at a table, as changes to its text."""

from dataclasses import replace
from pathlib import Path

from outplay_sim.base import places, words
from outplay_sim.base.model import Data
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import POSITION_KEYS
from outplay_sim.scenario import edit
from outplay_sim.workbench.editing import changes
from outplay_sim.workbench.editing.document import Home, Revision
from outplay_sim.workbench.editing.form import as_list
from outplay_sim.workbench.editing.reading import reading

POSITIONS = ("crashed", *POSITION_KEYS)
_FOR_ONE_LEG = ("acted", "minding")


def started(revision: Revision, race: RaceScenario) -> Revision:
    """A copy, so that the design keeps its Abilities. Each racer has an entry and a position."""
    for racer in race.field:
        race = race.singled_out(racer.name)
    text = changes.become(revision, race).text
    for racer in race.field:
        text = edit.put(text, ("racers", racer.entry, "name"), racer.name)
        text = edit.put(text, ("racers", racer.entry, "position"), racer.position or "contenders")
    return Revision(Home(f"{Path(revision.file_name).stem}-under-way"), text)


def placed(revision: Revision, index: int, position: str) -> Revision:
    """Whoever takes the Lead changes places with its holder."""
    racers, text = _racers(revision), revision.text
    for other, racer in enumerate(racers):
        if position == "lead" and words.same(str(places.at(racer, ("position",))), position):
            left = places.at(racers[index], ("position",)) or "contenders"
            text = edit.put(text, ("racers", other, "position"), left)
    return replace(revision, text=edit.put(text, ("racers", index, "position"), position))


def at_leg(revision: Revision, leg: int) -> Revision:
    text = edit.remove(edit.put(revision.text, ("from_leg",), leg), ("turn",))
    for index in range(len(_racers(revision))):
        for key in _FOR_ONE_LEG:
            text = edit.remove(text, ("racers", index, key))
    return replace(revision, text=text)


def _racers(revision: Revision) -> list[Data]:
    return as_list(places.at(reading(revision.text).data, ("racers",)))
