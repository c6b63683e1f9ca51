"""Fights. An enemy hurts a character who fails a roll, and one with a CN also rolls for itself."""

from functools import partial, reduce
from itertools import pairwise

import numpy as np

from outplay_sim.games.outplay.mission import magic
from outplay_sim.games.outplay.mission.approaches import for_attack
from outplay_sim.games.outplay.mission.narrowing import Narrowing
from outplay_sim.games.outplay.mission.observer import Prospect
from outplay_sim.games.outplay.mission.scenes import Enemy, Fight
from outplay_sim.games.outplay.mission.state import Party, any_of
from outplay_sim.games.outplay.roll import PerRun, Runs, ones, worths
from outplay_sim.games.outplay.rules import OutplayRules
from outplay_sim.sampling.streams import Streams


class Enemies:
    """The party attacks them in order. Damage beyond what drops one is lost."""

    def __init__(self, foes: list[Enemy], size: int) -> None:
        self.foes = foes
        self.engaged = np.ones(size, bool)  # where the fight is still on
        self.left_alone = np.zeros(size, bool)  # in the last round
        self.down = np.zeros(size, np.int8)
        self._wounds = [foe.wounds or 0 for foe in foes]
        self._steps = [(at, b - a) for at, (a, b) in enumerate(pairwise(self._wounds)) if a != b]
        self.left = np.full(size, self._wounds[0], np.int8)  # to drop the next

    def standing(self) -> Runs:
        return self.down < len(self.foes)

    def take(self, party: Party, who: int, damage: PerRun) -> None:
        self.left -= damage
        party.observer.struck(who, self.down, damage, self.left)
        dropped = ones(self.left <= 0)
        self.down += dropped
        following = sum((ones(self.down > at) * more for at, more in self._steps), self._wounds[0])
        # The difference may overflow a byte, but adding it overflows back.
        self.left += dropped * (following - self.left)


class Fighter:
    def __init__(self, party: Party, scene: Fight, who: int) -> None:
        self.party, self.scene, self.who = party, scene, who
        self.cornered = party.scenario.forces(scene)
        self.attacks = for_attack(party.scenario, who, scene)
        self.casters = list(
            filter(None, (magic.Caster(party, scene, s, who) for s in scene.spells))
        )
        self.unhurt_from = scene.unhurt_from(party.rules)

    def turn(self, acting: Runs, enemies: Enemies, dice: Streams) -> tuple[Runs, Runs]:
        """Casts, attacks or falls back. Says where it stayed in, and where that was any use."""
        party, scene, who = self.party, self.scene, self.who
        roll, waiting = partial(self._roll, dice), acting
        for caster in self.casters:
            waiting = waiting ^ caster.cast(waiting, roll)
        for attack in self.attacks:
            prospect = party.prospect(who, attack, "attack", scene.modifier)
            hopeful = party.hopeful(prospect, waiting)
            if (attacking := waiting if self.cornered else hopeful).any():
                enemies.take(party, who, roll(prospect, attacking))
            waiting = waiting ^ hopeful
            if self.cornered or not waiting.any():
                return acting, acting ^ waiting
        party.observer.fell_back(who, waiting)
        return (stayed := acting ^ waiting), stayed

    def _roll(self, dice: Streams, prospect: Prospect, rolling: Runs) -> PerRun:
        """A character rolls once a round, so every action can use that round's dice."""
        got = self.party.roll(prospect, rolling, dice)
        if self.unhurt_from:
            _hurt(self.party, self.who, ones(rolling & (got < self.unhurt_from)))
        return got


def fight(party: Party, scene: Fight, dice: Streams) -> Runs:
    """Plays rounds until one side is down or gone, or the limit is reached; says who won."""
    enemies = Enemies(scene.foes(party.scenario.gm.enemy_wounds), party.size)
    fighters = {who: Fighter(party, scene, who) for who in party.scenario.members(scene.who)}
    with Narrowing(party, vars(enemies)) as narrowing:
        for number in range(1, scene.rounds + 1):
            enemies.engaged &= party.going & enemies.standing() & party.any_alive(fighters)
            if not narrowing.goes_on(enemies.engaged):
                break
            party.observer.round_began(number, enemies.engaged)
            idle = _round(party, fighters, enemies, dice.of(number))
            _leave(party, scene, enemies, idle)
            party.round_passes(enemies.engaged)
    # A Debuff was on these enemies alone.
    party.end_magic((spell for spell in party.magic if spell.effect == "debuff"), party.going)
    return ~enemies.standing()


def _round(party: Party, fighters: dict[int, Fighter], enemies: Enemies, dice: Streams) -> Runs:
    """Says where the party did nothing of use."""
    exposed, idle = {}, enemies.engaged.copy()
    for who, fighter in fighters.items():
        if (acting := enemies.engaged & enemies.standing() & party.alive(who)).any():
            exposed[who], of_use = fighter.turn(acting, enemies, dice.of(who))
            idle &= ~of_use
    for place, foe in enumerate(enemies.foes):
        if foe.cn:
            _fight_back(party, foe, enemies.down <= place, exposed, dice.of("foe", place))
    return idle


def _leave(party: Party, scene: Fight, enemies: Enemies, idle: Runs) -> None:
    """The idle flee. Even the cornered stop once neither side can ever hurt the other."""
    leaving = idle
    if party.scenario.forces(scene):
        if scene.dangerous or any(_can_hit(foe, party.rules) for foe in scene.enemies):
            return
        # One idle round may just have spent a Penalty that was for the next roll alone.
        leaving, enemies.left_alone = idle & enemies.left_alone, idle
    party.observer.fled(leaving)
    enemies.engaged ^= leaving


def _can_hit(foe: Enemy, rules: OutplayRules) -> bool:
    return foe.cn is not None and any(worths(foe.cn, 0, rules))


def _fight_back(
    party: Party, foe: Enemy, standing: Runs, exposed: dict[int, Runs], dice: Streams
) -> None:
    """The enemy deals its successes to one living fighter who has not fallen back."""
    among = {who: runs & standing & party.alive(who) for who, runs in exposed.items()}
    if not (rolling := any_of(among.values())).any():
        return
    if foe.target != "random":
        wounds = party.wounds if foe.target == "most-wounded" else party.rules.death - party.wounds
        appeal = {who: (wounds[who] + 1) * ones(runs) for who, runs in among.items()}
        most = reduce(np.maximum, appeal.values())
        among = {who: among[who] & (each == most) for who, each in appeal.items()}
    choices = reduce(np.add, map(ones, among.values()))
    countdown = party.dice.lots(dice.of("lot"), choices, len(party.everyone))
    targets = {}
    for who, runs in among.items():
        targets[who] = runs & (countdown == 0)
        countdown -= ones(runs)
    throw = party.throw(rolling, foe.dice, foe.cn or 0, 0, dice)
    party.observer.attacked(foe, throw, targets)
    for who, runs in targets.items():
        _hurt(party, who, throw.successes * ones(runs))


def _hurt(party: Party, who: int, wounds: PerRun) -> None:
    party.wound(who, magic.past_wards(party, who, wounds))
