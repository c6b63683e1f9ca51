"""A mission as any analysis sees it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from outplay_sim.base import limits
from outplay_sim.base.errors import InputError
from outplay_sim.bits.masks import Mask, pack
from outplay_sim.games.game import Game, Measure
from outplay_sim.games.outplay.mission import engine
from outplay_sim.games.outplay.mission.foresight import Foresight
from outplay_sim.games.outplay.mission.length import rolls_by_scene
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.sampling.streams import Streams

_LARGEST_BATCH = 2**18
_HALVED_FROM = (300, 1000, 3000, 10_000)  # turns


class MissionGame(Game[MissionScenario]):
    counted = "runs"

    @cached_property
    def foresight(self) -> Foresight:
        return Foresight(self.scenario)

    def measures(self) -> list[Measure]:
        party = [Measure("Party", what, "all") for what in ("completed", "any_death", "wipe")]
        return party + [Measure(name, "death") for name in self.scenario.character_names]

    @cached_property
    def _rolls(self) -> list[int]:
        return rolls_by_scene(self.scenario)

    def turns(self) -> int:
        if (rolls := sum(self._rolls)) > limits.MISSION_ROLLS:
            longest = self._rolls.index(max(self._rolls))
            raise InputError(
                f"one run may take {rolls:,} rolls, and at most {limits.MISSION_ROLLS:,} are "
                f"allowed. Scene {longest + 1} takes the most; lower its repeat, tries or rounds."
            )
        return rolls

    def batch_size(self) -> int:
        """Large enough to be quick; smaller for a long mission, so that a replay is quick too."""
        turns = self.turns()
        return _LARGEST_BATCH >> sum(turns >= many for many in _HALVED_FROM)

    def marks(self, wanted: Sequence[Measure], dice: Streams, size: int) -> dict[Measure, Mask]:
        ending = engine.play(self.scenario, dice, size)
        dead = dict(zip(self.scenario.character_names, ending.dead, strict=True))
        return {m: pack(dead[m.name] if m.of == "one" else getattr(ending, m.what)) for m in wanted}

    def conditions(self) -> dict[str, Any]:
        return {"gm": self.scenario.gm.model_dump(), **self.scenario.rules.settings()}

    def settled(self, measure: Measure) -> bool | None:
        if measure.of == "one":
            return self.foresight.dead(self.scenario.index(measure.name))
        return self.foresight.happens(measure.what)

    def plays_like(self, other: Self) -> bool:
        def played(game: MissionGame) -> Any:
            mission = game.scenario
            keys = {**vars(mission.rules), **vars(mission.gm)}
            used = {key: value for key, value in keys.items() if key not in unused}
            party = [sheet.model_dump(exclude={"title", "ancestry"}) for sheet in mission.party]
            return used, party, [scene.model_dump() for scene in mission.scenes]

        unused = self.foresight.unused & other.foresight.unused
        return bool(played(self) == played(other))

    def assumes(self) -> str:
        if "fall_back" in self.foresight.unused:
            return ""
        if self.scenario.gm.fall_back:
            return "nobody volunteers for a roll that cannot succeed"
        return "nobody falls back"

    def near(self) -> dict[str, MissionScenario]:
        mission, unused, near = self.scenario, self.foresight.unused, {}
        if "fall_back" not in unused:
            clause = "if nobody falls back" if mission.gm.fall_back else "if characters fall back"
            near[clause] = mission.changed(
                gm=mission.gm.changed(fall_back=not mission.gm.fall_back)
            )
        if "doubles" not in unused:
            natural = mission.rules.doubles == "modified"
            clause = f"if a double goes by the {'natural face' if natural else 'modified value'}"
            rules = mission.rules.changed(doubles="natural" if natural else "modified")
            near[clause] = mission.changed(rules=rules)
        return near
