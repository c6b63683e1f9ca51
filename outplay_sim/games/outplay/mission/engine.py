"""A mission, played scene by scene for a whole batch of runs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from outplay_sim.games.outplay.mission.fights import fight
from outplay_sim.games.outplay.mission.length import rolls_by_scene
from outplay_sim.games.outplay.mission.magic import spell_scene
from outplay_sim.games.outplay.mission.observer import Observer
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.scenes import (
    Fight,
    ModifierScene,
    Rest,
    Scene,
    SpellScene,
    Task,
    Timed,
    Trap,
)
from outplay_sim.games.outplay.mission.state import Party
from outplay_sim.games.outplay.mission.tasks import task
from outplay_sim.games.outplay.roll import Amount, PerRun, Runs, ones
from outplay_sim.sampling.forecast import headway
from outplay_sim.sampling.streams import Streams


@dataclass(frozen=True)
class Ending:
    """How each run ended. `dead`, `wounds` and `cn` go by character, then run."""

    completed: Runs
    dead: Runs
    wounds: PerRun
    cn: PerRun

    @property
    def any_death(self) -> Runs:
        return np.asarray(self.dead.any(axis=0))

    @property
    def wipe(self) -> Runs:
        return np.asarray(self.dead.all(axis=0))

    @property
    def all_home(self) -> Runs:
        return self.completed & ~self.any_death


def play(
    scenario: MissionScenario, dice: Streams, size: int, observer: Observer | None = None
) -> Ending:
    """Plays `size` runs. One ends early when a required scene is failed, or everyone is dead."""
    party = Party(scenario, dice, size, observer or Observer())
    party.observer.set_out(party)
    met: dict[int, Runs] = {}  # by the scene whose condition it is
    just_cast = nowhere = np.zeros(size, bool)
    rolls = np.cumsum([0, *rolls_by_scene(scenario)])
    for index, scene in enumerate(scenario.scenes):
        skipping = party.going & ~met.pop(index) if scene.only_if else nowhere
        playing = party.going = party.going ^ skipping
        just_cast = _time_passes(party, scene, just_cast, skipping)
        party.observer.scene_began(index, skipping)
        passed = _repeated(party, scene, dice.of(index), rolls[index : index + 2] / rolls[-1])
        party.observer.scene_ended(index, passed)
        if passed is not None:
            ended = {True: passed, False: playing ^ passed}
            met |= {
                later: ended[how] for later, (at, how) in scenario.branches.items() if at == index
            }
        party.going = party.going | skipping
    return Ending(party.going, party.wounds >= scenario.rules.death, party.wounds, party.cn)


def _time_passes(party: Party, scene: Scene, just_cast: Runs, skipping: Runs) -> Runs:
    """Ends the spells that do not last into the scene. Says where it leads straight into the next.

    A spell scene does that; and a modifier, or a scene that is left out, takes no time.
    """
    if isinstance(scene, ModifierScene):
        return just_cast
    if not isinstance(scene, Timed):
        party.end_magic(party.magic, ~skipping)
    elif not scene.at_once:
        party.end_magic(party.magic, ~(just_cast | skipping))
    return (just_cast & skipping) | (party.going & isinstance(scene, SpellScene))


def _repeated(party: Party, scene: Scene, dice: Streams, shares: Iterable[float]) -> Runs | None:
    """Where a task or fight was always passed. It lies between these `shares` of the work."""
    passed, repeat, (before, after) = party.going, getattr(scene, "repeat", 1), shares
    for time in range(repeat):
        if not party.going.any():
            break
        if (this_time := _once(party, scene, dice.of(time))) is not None:
            passed = passed & this_time
        going = party.going & party.any_alive(party.everyone)
        party.going = going & passed if getattr(scene, "required", False) else going
        headway(before + (after - before) * (time + 1) / repeat)
    return passed if isinstance(scene, Task | Fight) else None


def _once(party: Party, scene: Scene, dice: Streams) -> Runs | None:
    match scene:
        case Task():
            return task(party, scene, dice)
        case Fight():
            return fight(party, scene, dice)
        case SpellScene():
            spell_scene(party, scene, dice)
        case Trap():
            for who in party.scenario.members(scene.who):
                party.wound(who, ones(party.going) * scene.wounds)
        case ModifierScene():
            _modify(party, scene)
        case Rest():
            _rest(party, scene)
    return None


def _modify(party: Party, scene: ModifierScene) -> None:
    for who in party.scenario.members(scene.who):
        if scene.lasts == "next-roll":
            party.modify_next_roll(who, ones(party.going & party.alive(who)) * scene.modifier)
        else:
            lasting = party.lasting[scene.lasts]
            lasting[who] = lasting[who] + scene.modifier * _played(party, scene)


def _rest(party: Party, scene: Rest) -> None:
    """Each day heals the living by one Wound."""
    for who in party.everyone:
        healed = ones(party.going & party.alive(who)) * min(scene.days, party.rules.death)
        party.wounds[who] -= np.minimum(party.wounds[who], healed)
    party.healed_today &= ~party.going
    party.lasting["day"] = [each * (1 - _played(party, scene)) for each in party.lasting["day"]]


def _played(party: Party, scene: Scene) -> Amount:
    """1 where the scene is played. Lasting modifiers may add up to more than a byte holds."""
    return party.going.astype(np.int16) if scene.only_if else 1
