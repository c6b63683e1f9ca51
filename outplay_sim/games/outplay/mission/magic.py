"""Casting a Known Spell, other than as an attack."""

from collections.abc import Callable
from functools import partial, reduce
from operator import attrgetter

import numpy as np

from outplay_sim.base import words
from outplay_sim.games.outplay.mission.approaches import for_casting
from outplay_sim.games.outplay.mission.characters import Spell
from outplay_sim.games.outplay.mission.observer import Prospect
from outplay_sim.games.outplay.mission.scenes import MOST_WOUNDED, Casting, Rolled, SpellScene
from outplay_sim.games.outplay.mission.state import Party, any_of, first_of
from outplay_sim.games.outplay.mission.tasks import helped_roll
from outplay_sim.games.outplay.roll import PerRun, Runs, ones
from outplay_sim.sampling.streams import Streams

# Makes a character's roll in the marked runs, with whatever danger that brings.
Rolling = Callable[[Prospect, Runs], PerRun]


def spell_scene(party: Party, scene: SpellScene, dice: Streams) -> None:
    anyone = np.zeros(party.size, bool)
    for who in party.scenario.members(scene.who):
        if caster := Caster(party, scene, scene, who):
            roll = partial(helped_roll, party, scene, dice.of(who))
            anyone |= caster.cast(party.going & party.alive(who), roll)
    party.round_passes(anyone)


class Caster:
    """One character's part in a casting. It is false if the character has none."""

    def __init__(self, party: Party, scene: Rolled, casting: Casting, who: int) -> None:
        mission = party.scenario
        self.party, self.scene, self.casting, self.who = party, scene, casting, who
        spell = mission.spell(who, casting.spell) if who in mission.members(casting.who) else None
        self.how = for_casting(mission, who, spell) if spell else {}
        if spell and self.how:
            self.spell = spell
            named = not words.find(casting.target, [MOST_WOUNDED])
            self.among = [mission.index(casting.target)] if named else party.everyone

    def __bool__(self) -> bool:
        return bool(self.how)

    def cast(self, able: Runs, roll: Rolling) -> Runs:
        """Casts the spell where it is known, is of use and can work; says where."""
        party, spell = self.party, self.spell
        able = able & party.with_cn(self.who, self.how)
        patients = self._patients(able) if spell.effect == "healing" else {}
        casts = any_of(patients.values()) if patients else able & ~_in_effect(party, spell)
        if casts.any():
            prospect = party.prospect(self.who, self.how, "casting", self.scene.modifier)
            casts = party.volunteers(prospect, casts, party.scenario.forces(self.scene))
            got = roll(prospect, casts)
            for patient, chosen in patients.items():
                if chosen.any():
                    _heal(party, self.who, patient, got * ones(chosen & party.alive(patient)))
            if not patients:
                _take_effect(party, spell, got)
        return casts

    def _patients(self, able: Runs) -> dict[int, Runs]:
        """Where each character is the one to heal: the most wounded of those who can benefit."""
        party = self.party
        need = {
            who: party.wounds[who] * ones(party.alive(who) & ~party.healed_today[who])
            for who in self.among
        }
        worst = reduce(np.maximum, need.values())
        neediest = {who: each == worst for who, each in need.items()}
        return first_of(neediest, able & (worst >= self.casting.at_wounds))


def _heal(party: Party, healer: int, who: int, successes: PerRun) -> None:
    healed = np.minimum(successes, party.wounds[who])
    party.wounds[who] -= healed
    party.healed_today[who] |= healed > 0
    party.observer.healed(healer, who, healed)


def _in_effect(party: Party, spell: Spell) -> Runs:
    if spell not in party.magic:
        return np.zeros(party.size, bool)
    if spell.lasts == "minute":  # which everyone has alike
        return party.magic[spell].strength[0] > 0  # type: ignore[no-any-return]
    unspent = (party.magic[spell].strength > 0) & (party.wounds < party.rules.death)
    return np.asarray(unspent.any(axis=0))


def _take_effect(party: Party, spell: Spell, successes: PerRun) -> None:
    """A Buff works or it does not; a Debuff or Utility spell grows with the successes."""
    worked = ones(successes > 0)
    strength = worked if spell.effect == "buff" else successes
    magic = party.magic_of(spell)
    # The minute is counted from the end of this round.
    magic.rounds = np.maximum(magic.rounds, worked * (party.scenario.gm.minute + 1))
    magic.strength *= 1 - worked
    magic.strength += strength
    party.observer.took_effect(spell, strength)


def past_wards(party: Party, who: int, wounds: PerRun) -> PerRun:
    """The Wounds that the character still takes, once each ward has stopped what it can."""
    for spell in sorted(
        (each for each in party.magic if each.gives == "ward"), key=attrgetter("name")
    ):
        strength = party.magic[spell].strength
        stopped = np.minimum(wounds, strength[who])
        strength -= stopped  # the whole party's, as a ward is shared
        wounds = wounds - stopped
        party.observer.warded(who, spell, stopped)
    return wounds
