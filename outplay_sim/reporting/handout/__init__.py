"""One page for the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

from outplay_sim.base import files, words
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.played import PLAYED
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present import CHART_ENDINGS, export
from outplay_sim.present.look import Choices, Look
from outplay_sim.reporting.handout import mission, race
from outplay_sim.scenario.read import Source, load_as
from outplay_sim.study.lab import Effort


@dataclass(frozen=True, repr=False)
class Handout:
    """Worked out once, and then printed on any paper."""

    title: str
    template: str
    data: Callable[[Look], dict[str, Any]]

    def file(self, ending: str = "pdf", **choices: Unpack[Choices]) -> bytes:
        """The page as PDF, SVG or PNG."""
        from outplay_sim.present.typeset import typeset

        look, ending = Look.of(**choices), words.choose("ending", ending, CHART_ENDINGS)
        data = self.data(look) | {"title": look.titled(self.title)}
        return typeset(f"reporting/handout/{self.template}", data, ending, look)

    def save(self, path: files.Where, **choices: Unpack[Choices]) -> None:
        """Writes it in the format that the file's ending names."""
        export.save(path, CHART_ENDINGS, partial(self.file, **choices))

    def __repr__(self) -> str:
        return f"A handout for {self.title}; write it with .save(path)"

    def _repr_svg_(self) -> str:
        return self.file("svg").decode()


def handout(scenario: Source, *, gm: bool = False, **effort: Unpack[Effort]) -> Handout:
    """A race's course, track, racers and actions; or an odds card for each of a mission's party.

    The players' copy says nothing of the GMCs but their names. The `gm`'s has all, and the odds.
    """
    played = load_as(PLAYED, scenario)
    if isinstance(played, RaceScenario):
        return Handout(played.title or "A Magi-Race", "race.typ", race.sheet(played, gm, effort))
    assert isinstance(played, MissionScenario)
    return Handout(played.title or "A mission", "mission.typ", mission.sheet(played, gm, effort))
