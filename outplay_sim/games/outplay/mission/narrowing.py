"""Playing on with just the few runs in which a fight or task drags on. Each keeps its own dice."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from typing import Any

import numpy as np

from outplay_sim.games.outplay.mission.state import Magic, Party
from outplay_sim.games.outplay.roll import Runs
from outplay_sim.sampling.dice import Places

_FEW = 16  # it pays when no more than one run in so many is left
_SMALL = 4096  # runs that take little longer than one does


class Narrowing(ExitStack):
    """Until it ends, the party's arrays and those of `scene` may hold only some of the runs."""

    def __init__(self, party: Party, scene: dict[Any, Any]) -> None:
        super().__init__()
        self._party, self._scene = party, scene

    def goes_on(self, runs: Runs) -> bool:
        """Says whether any of these runs is left, and narrows to them if that pays."""
        party, left = self._party, np.count_nonzero(runs)
        if 0 < left * _FEW <= party.size > _SMALL and not party.observer.follows_runs:
            kept = np.flatnonzero(runs)
            self.enter_context(_narrowed_scene(self._scene, kept))
            self.enter_context(_narrowed_party(party, kept))
            self.enter_context(party.observer.narrowed(kept))
        return bool(left)


@contextmanager
def _narrowed_scene(scene: dict[Any, Any], kept: Places) -> Iterator[None]:
    whole = {key: each for key, each in scene.items() if isinstance(each, np.ndarray)}
    scene.update({key: each[kept] for key, each in whole.items()})
    yield
    for key, each in whole.items():
        each[kept] = scene[key]
    scene.update(whole)


@contextmanager
def _narrowed_party(party: Party, kept: Places) -> Iterator[None]:
    """What a roll can change is put back."""
    whole = copy(party)
    party.size, party.going = len(kept), whole.going[kept]
    party.dice = whole.dice.only(kept)
    party.cn, party.wounds = whole.cn.take(kept, 1), whole.wounds.take(kept, 1)
    party.looked_up = {}
    party.healed_today = whole.healed_today.take(kept, 1)
    party.next_roll = {who: each[kept] for who, each in whole.next_roll.items()}
    party.magic = {
        spell: Magic(each.rounds[kept], each.strength.take(kept, 1))
        for spell, each in whole.magic.items()
    }
    party.lasting = {
        lasts: [each if isinstance(each, int) else each[kept] for each in modifiers]
        for lasts, modifiers in whole.lasting.items()
    }
    yield
    whole.wounds[:, kept], whole.healed_today[:, kept] = party.wounds, party.healed_today
    for who in whole.next_roll | party.next_roll:
        modifiers = whole.next_roll.setdefault(who, np.zeros(whole.size, np.int8))
        modifiers[kept] = party.next_roll.get(who, 0)
    for spell in whole.magic | party.magic:
        all_runs, few = whole.magic_of(spell), party.magic_of(spell)
        all_runs.rounds[kept], all_runs.strength[:, kept] = few.rounds, few.strength
    vars(party).update(vars(whole))
