"""A Magi-Race as any analysis sees it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Self

from outplay_sim.base import words
from outplay_sim.bits.masks import Mask
from outplay_sim.games.game import Game, Measure, house_rules
from outplay_sim.games.race import assumptions, engine, wording
from outplay_sim.games.race.best import search
from outplay_sim.games.race.measures import (
    GMCS_WIN,
    PLAYERS_WIN,
    PODIUM,
    is_about,
    marked,
)
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.reach import Reach
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.terms import SIDES
from outplay_sim.sampling.sampler import Sampler
from outplay_sim.sampling.streams import Streams


def side_names(field: Sequence[Racer]) -> list[str]:
    return [SIDES[racer.side].removesuffix("s") for racer in field]


class RaceGame(Game[RaceScenario]):
    counted = "races"

    @classmethod
    def prepared(cls, scenarios: Sequence[RaceScenario], sampler: Sampler) -> list[RaceScenario]:
        return search.prepared(scenarios, sampler)

    def measures(self) -> list[Measure]:
        field = self.scenario.field
        each = [Measure(racer.name, what) for what in ("win", "podium", "crash") for racer in field]
        return [PLAYERS_WIN, GMCS_WIN] * (len({racer.side for racer in field}) == 2) + each

    def batch_size(self) -> int:
        return engine.batch_size(self.scenario)

    def room(self) -> int:
        return engine.room(self.scenario)

    def turns(self) -> int:
        return len(self.scenario.field) * len(self.scenario.legs_to_play)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.scenario)

    def settled(self, measure: Measure) -> bool | None:
        racing = self.scenario.racing
        own = [racer for racer in racing if is_about(measure, racer)]
        safe = any(not self.reach.can_crash(racer) for racer in own)
        if measure.what == "crash":
            return False if safe else None if own else True
        unopposed = len(racing) <= (PODIUM if measure.what == "podium" else len(own))
        return True if safe and unopposed else None if own else False

    def house_actions(self) -> dict[str, bool]:
        rulebook = self.scenario.rulebook
        names = [str(words.find(name, rulebook.actions)) for name in self.scenario.actions]
        taken = {rulebook.moves[move].action for move in self.reach.moves()} if names else ()
        allowed = (name for name in names if rulebook.actions[name].uses != 0)
        return {wording.title(name): name in taken for name in allowed}

    def assumes(self) -> str:
        return assumptions.assumes(self.scenario)

    def near(self) -> dict[str, RaceScenario]:
        return assumptions.near(self.scenario)

    def plays_like(self, other: Self) -> bool:
        return self._essence == other._essence

    @cached_property
    def _essence(self) -> object:
        return self.reach.essence()

    def marks(self, wanted: Sequence[Measure], dice: Streams, size: int) -> dict[Measure, Mask]:
        return self._marks(engine.play(self.scenario, dice, size), wanted)

    def kinship(self) -> Hashable:
        return engine.kinship(self.scenario)

    @classmethod
    def marks_together(
        cls, games: Sequence[Self], wanted: Sequence[Sequence[Measure]], dice: Streams, size: int
    ) -> list[dict[Measure, Mask]]:
        endings = engine.play_variants([game.scenario for game in games], dice, size)
        return list(map(cls._marks, games, endings, wanted))

    def _marks(self, ending: engine.Ending, wanted: Sequence[Measure]) -> dict[Measure, Mask]:
        return {each: marked(each, self.scenario.field, ending) for each in wanted}

    def conditions(self) -> dict[str, Any]:
        targeting = {racer.name: racer.target for racer in self.scenario.field}
        house = house_rules(self.scenario)
        return {"rules": self.scenario.rules.model_dump(), **house, "targeting": targeting}
