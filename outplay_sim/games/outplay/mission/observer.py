"""What a mission tells whoever is watching: the tally of a million runs, or the replay of one."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from outplay_sim.games.outplay.mission.approaches import Approaches
from outplay_sim.games.outplay.mission.characters import Purpose, Spell
from outplay_sim.games.outplay.mission.scenes import Enemy
from outplay_sim.games.outplay.roll import Amount, PerRun, Runs
from outplay_sim.sampling.dice import Places

if TYPE_CHECKING:
    from outplay_sim.games.outplay.mission.state import Party


@dataclass(frozen=True)
class Prospect:
    """The roll that a character would make just now."""

    who: int
    purpose: Purpose
    approaches: Approaches
    cn: Amount  # as it counts rolling Low
    pool: Amount  # before any help
    modifier: Amount
    helping: int | None = None


@dataclass(frozen=True)
class Throw:
    """The dice of one roll, in the runs marked by `rolling`."""

    rolling: Runs
    pool: Amount
    faces: list[PerRun]  # as they count rolling Low; a run's are the first `pool`
    successes: PerRun  # 0 in the other runs


class Observer:
    """Hears each event for the whole batch. Arrays may change later, so copy what must last."""

    # Unless it does, the last rounds of a fight or task come for just some of the runs.
    follows_runs = False

    def set_out(self, party: "Party") -> None: ...

    def narrowed(self, kept: Places) -> AbstractContextManager[None]:
        """Meanwhile, every array holds just these of the runs."""
        return nullcontext()

    def scene_began(self, scene: int, skipping: Runs) -> None:
        """`skipping` is where the mission goes on, but the scene's condition does not hold."""

    def scene_ended(self, scene: int, passed: Runs | None) -> None:
        """`passed` is None for a scene that cannot be failed."""

    def round_began(self, number: int, fighting: Runs) -> None: ...

    def rolled(self, prospect: Prospect, throw: Throw) -> None: ...

    def declined(self, prospect: Prospect, hopeless: Runs) -> None: ...

    def fell_back(self, who: int, runs: Runs) -> None: ...

    def fled(self, runs: Runs) -> None: ...

    def attacked(self, enemy: Enemy, throw: Throw, targets: dict[int, Runs]) -> None: ...

    def wounded(self, who: int, wounds: PerRun) -> None: ...

    def warded(self, who: int, spell: Spell, stopped: PerRun) -> None: ...

    def struck(self, who: int, enemy: PerRun, damage: PerRun, left: PerRun) -> None: ...

    def healed(self, healer: int, who: int, wounds: PerRun) -> None: ...

    def took_effect(self, spell: Spell, strength: PerRun) -> None: ...

    def wore_off(self, spell: Spell, ended: Runs) -> None: ...
