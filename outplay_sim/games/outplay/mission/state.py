"""A party on many runs of a mission at once: its state, and the one way in which it rolls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from outplay_sim.base import limits
from outplay_sim.games.outplay.mission.approaches import Approaches
from outplay_sim.games.outplay.mission.characters import AIDS, Purpose, Spell
from outplay_sim.games.outplay.mission.observer import Observer, Prospect, Throw
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.roll import (
    Amount,
    PerRun,
    Runs,
    as_low,
    least_modifier,
    ones,
    span,
    successes,
    wounded,
)
from outplay_sim.sampling.dice import Cup, thrown
from outplay_sim.sampling.streams import Streams


@dataclass
class Magic:
    """A Buff, Debuff or Utility spell, in the runs where it is in effect."""

    rounds: PerRun  # left
    strength: PerRun  # by character, then run


def capped(amount: Amount) -> Amount:
    """Each kind of modifier stacks only so far, which keeps their sum within a byte."""
    if isinstance(amount, int):
        return max(-limits.MODIFIER, min(amount, limits.MODIFIER))
    most = np.int8(limits.MODIFIER)
    return amount.clip(-most, most).astype(np.int8, copy=False)


class Party:
    def __init__(
        self, scenario: MissionScenario, dice: Streams, size: int, observer: Observer
    ) -> None:
        sheets, rules = scenario.party, scenario.rules
        self.scenario, self.rules, self.size, self.observer = scenario, rules, size, observer
        self.everyone = range(len(sheets))
        drawn = [_drawn(s.cns(rules), dice.of("cn", who), size) for who, s in enumerate(sheets)]
        self.cn = np.stack(drawn)
        self.wounds = np.repeat(np.array([[s.wounds] for s in sheets], np.int8), size, axis=1)
        self.going = np.ones(size, bool)  # the runs that are playing this scene
        self.healed_today = np.zeros(self.wounds.shape, bool)
        self.lasting: dict[str, list[Amount]] = {k: [0] * len(sheets) for k in ("mission", "day")}
        self.next_roll: dict[int, PerRun] = {}
        self.magic: dict[Spell, Magic] = {}
        self.looked_up: dict[object, Amount] = {}  # by CN, which never changes
        self.dice = Cup(rules.die, size)

    def alive(self, who: int) -> Runs:
        return self.wounds[who] < self.rules.death  # type: ignore[no-any-return]

    def any_alive(self, among: Iterable[int]) -> Runs:
        return any_of(map(self.alive, among))

    def by_cn(self, who: int, values: Mapping[int, int]) -> Amount:
        """In each run, the value for the CN that the character has there."""
        (_, first), *others = values.items()
        if (key := (who, *values.items())) not in self.looked_up:
            more = (ones(self.cn[who] == cn) * (v - first) for cn, v in others if v != first)
            self.looked_up[key] = sum(more, first)
        return self.looked_up[key]

    def with_cn(self, who: int, cns: Iterable[int]) -> Runs:
        return any_of(self.cn[who] == cn for cn in cns)

    def prospect(
        self,
        who: int,
        approaches: Approaches,
        purpose: Purpose,
        modifier: int,
        helping: int | None = None,
    ) -> Prospect:
        gifts: dict[str, Amount] = {}
        for spell, magic in self._aiding(purpose):
            earlier = gifts.get(spell.gives)
            strength = magic.strength[who]
            gifts[spell.gives] = capped(strength if earlier is None else earlier + strength)
        bonus = modifier + capped(sum(each[who] for each in self.lasting.values()))
        for more in (gifts.get("bonus"), self.next_roll.get(who)):
            if more is not None:
                bonus = bonus + more
        wounds = self.wounds[who]
        if "ignore-wound" in gifts:
            wounds = wounds - np.minimum(wounds, gifts["ignore-wound"])
        pool = self.by_cn(who, {cn: approach.dice for cn, approach in approaches.items()})
        pool, total = wounded(pool + gifts.get("extra-die", 0), bonus, wounds, self.rules)
        cn = self.by_cn(who, self._low_cns(approaches))
        return Prospect(who, purpose, approaches, cn, pool, total, helping)

    def hopeful(self, prospect: Prospect, runs: Runs) -> Runs:
        """Those of the runs in which the roll can have a success."""
        low = self._low_cns(prospect.approaches)
        least = {cn: least_modifier(each, self.rules) for cn, each in low.items()}
        possible = prospect.modifier >= self.by_cn(prospect.who, least)
        if isinstance(possible, bool):
            return runs if possible else np.zeros_like(runs)
        return runs & possible

    def volunteers(self, prospect: Prospect, asked: Runs, forced: bool) -> Runs:
        """Where the character helps or casts, when asked."""
        if forced:
            return asked
        willing = self.hopeful(prospect, asked)
        self.observer.declined(prospect, asked ^ willing)
        return willing

    def roll(self, prospect: Prospect, rolling: Runs, dice: Streams, helped: Amount = 0) -> PerRun:
        """The character's successes in the `rolling` runs, and 0 in the others."""
        if not rolling.any():
            return np.zeros(self.size, np.int8)
        throw = self.throw(rolling, prospect.pool + helped, prospect.cn, prospect.modifier, dice)
        self.observer.rolled(prospect, throw)
        self._spend(prospect.who, rolling, prospect.purpose)
        return throw.successes

    def throw(
        self, rolling: Runs, pool: Amount, cn: Amount, modifier: Amount, dice: Streams
    ) -> Throw:
        faces = self.dice.throw(dice, span(pool)[1])
        got = successes(faces, pool, cn, modifier, self.rules)
        got *= ones(rolling)
        return Throw(rolling, pool, faces, got)

    def wound(self, who: int, wounds: PerRun) -> None:
        if not np.count_nonzero(wounds):
            return
        taken = np.minimum(wounds, self.rules.death - self.wounds[who])
        self.wounds[who] += taken
        self.observer.wounded(who, taken)

    def modify_next_roll(self, who: int, modifier: PerRun) -> None:
        self.next_roll[who] = np.asarray(capped(self.next_roll.get(who, 0) + modifier))

    def magic_of(self, spell: Spell) -> Magic:
        if spell not in self.magic:
            self.magic[spell] = Magic(np.zeros(self.size, np.int8), np.zeros_like(self.wounds))
        return self.magic[spell]

    def round_passes(self, runs: Runs) -> None:
        for spell, magic in list(self.magic.items()):
            passing = runs & (magic.rounds > 0)
            magic.rounds -= ones(passing)
            if (ended := passing & (magic.rounds == 0)).any():
                self.observer.wore_off(spell, ended)
                self.end_magic([spell], ended)

    def end_magic(self, spells: Iterable[Spell], runs: Runs) -> None:
        kept = ones(~runs)
        for spell in list(spells):
            magic = self.magic[spell]
            magic.rounds *= kept
            magic.strength *= kept
            if not np.count_nonzero(magic.rounds):
                del self.magic[spell]

    def _low_cns(self, approaches: Approaches) -> dict[int, int]:
        return {cn: as_low(cn, each.direction, self.rules) for cn, each in approaches.items()}

    def _aiding(self, purpose: Purpose) -> list[tuple[Spell, Magic]]:
        aiding = (each for each in self.magic.items() if purpose in AIDS[each[0].effect])
        return [each for each in aiding if each[0].gives not in ("ward", "nothing")]

    def _spend(self, who: int, rolled: Runs, purpose: Purpose) -> None:
        """Uses up whatever was only for this character's next roll."""
        if who in self.next_roll:
            self.next_roll[who] *= ones(~rolled)
            if not np.count_nonzero(self.next_roll[who]):
                del self.next_roll[who]
        for spell, magic in self._aiding(purpose):
            if spell.lasts == "next-roll":
                magic.strength[who] *= ones(~rolled)


def any_of(marks: Iterable[Runs]) -> Runs:
    return reduce(or_, marks)


def first_of(marks: Mapping[int, Runs], open_: Runs) -> dict[int, Runs]:
    """Gives each open run to the first character who is marked in it."""
    firsts = {}
    for who, marked in marks.items():
        firsts[who] = open_ & marked
        open_ = open_ ^ firsts[who]
    return firsts


def _drawn(cns: tuple[int, ...], dice: Streams, size: int) -> PerRun:
    if len(cns) == 1:
        return np.full(size, cns[0], np.int8)
    return next(thrown(dice.open(), len(cns), size)) + (cns[0] - 1)
