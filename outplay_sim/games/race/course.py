"""The legs of a course, and their Hazards."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from outplay_sim.base.model import Flag, Model, Modifier, Name, one_of
from outplay_sim.games.race.actions import EFFECTS
from outplay_sim.games.race.terms import RolledStat, as_the_book_spells

BOOK_HAZARDS: dict[str, dict[str, Any]] = {
    "hard-driving": {"aptitude": "primary", "on_fail": "spin-out"},
    "curse-corner": {"aptitude": "secondary", "on_fail": "curse"},
}
NO_HAZARD = "none"

HazardName = Annotated[Name, as_the_book_spells([NO_HAZARD, *BOOK_HAZARDS])]
Mishap = Literal["spin-out", "back", "curse", "crash"]


class Hazard(Model):
    """A [hazards.NAME] table."""

    aptitude: RolledStat | None = Field(None, description="What each racer makes a Check on.")
    modifier: Modifier = 0
    on_fail: Annotated[Mishap, one_of("effect", Mishap)] | None = Field(None, title="On a failure")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return {"on_fail": {effect: EFFECTS[effect] for effect in get_args(Mishap)}}


class Leg(Model):
    name: Name | None = None
    hazard: HazardName = Field(NO_HAZARD, title="Hazard")
    shortcut: Flag = Field(False, title="Shortcut")
    modifier: Modifier = Field(0, description="On this leg's Hazard Check.")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return {"hazard": scenario.hazard_words()}

    def unused(self) -> Collection[str]:
        return ["modifier"] * (self.hazard == NO_HAZARD)
