"""What the rules settle about a mission before a die is rolled, so that it prints as certain.

It follows the least and the most that each number can be in any run. The bounds may be wider than
they need be, but never narrower: what it calls certain is certain.
"""

from dataclasses import dataclass, field

from outplay_sim.base import limits, words
from outplay_sim.games.outplay.mission.approaches import Try, tries_in
from outplay_sim.games.outplay.mission.bounds import (
    Bounds,
    Known,
    every,
    joined,
    opposite,
    successes_by_wounds,
)
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.scenes import (
    BEST,
    Fight,
    ModifierScene,
    Rest,
    Rolled,
    Scene,
    Task,
    Trap,
)
from outplay_sim.games.outplay.roll import as_low


@dataclass
class Outlook:
    """What is known of one scene."""

    reached: Known
    passed: Known = None
    hurts: bool = False
    kills: bool = False
    wounds: list[Bounds] = field(default_factory=list)  # each character's, after it


class Foresight:
    def __init__(self, mission: MissionScenario) -> None:
        self.mission, self.rules, party = mission, mission.rules, mission.party
        self.scenes: list[Outlook] = []
        self.going: Known = True
        self.wounds = [Bounds(sheet.wounds, sheet.wounds) for sheet in party]
        # What each character may do or suffer: an outcome, "damage", "healing" or "wounds_taken".
        self.may: list[set[str]] = [set() for _ in party]
        # The keys of [rules] and [gm] that never come into play.
        self.unused = {"doubles", "help", "wound", "wounds_per_step", "death", "spells_known"}
        self.unused |= {"enemy_wounds", "minute", "fall_back"}
        self.unused -= {"spells_known"} if any(sheet.spells for sheet in party) else set()
        self._lasting = {kind: [0] * len(party) for kind in ("mission", "day")}
        self._slack = [Bounds(0, 0)] * len(party)  # the modifiers that only some runs have
        self._magic = False
        for index, (scene, at_once) in enumerate(mission.timed()):
            self._magic &= at_once
            self.scenes.append(outlook := Outlook(every([self.going, self._holds(index)])))
            if outlook.reached is not False:
                self._play(scene, outlook)
            outlook.wounds = list(self.wounds)

    @property
    def at_risk(self) -> bool:
        """Whether anyone can be wounded."""
        return any(outlook.hurts for outlook in self.scenes)

    def dead(self, who: int, scene: int = -1) -> Known:
        return self._dead(self.scenes[scene].wounds[who])

    def happens(self, event: str, scene: int = -1) -> Known:
        dead = [self.dead(who, scene) for who in range(len(self.wounds))]
        all_alive = every(map(opposite, dead))
        known = {"completed": self.going, "all_home": every([self.going, all_alive])}
        return (known | {"any_death": opposite(all_alive), "wipe": every(dead)})[event]

    def _dead(self, wounds: Bounds) -> Known:
        return wounds.least >= self.rules.death or (wounds.most >= self.rules.death and None)

    def _holds(self, index: int) -> Known:
        if index not in self.mission.branches:
            return True
        at, passed = self.mission.branches[index]
        earlier = self.scenes[at]
        return every([earlier.reached, earlier.passed if passed else opposite(earlier.passed)])

    def _play(self, scene: Scene, outlook: Outlook) -> None:
        surely = bool(outlook.reached)
        match scene:
            case Rolled():
                self._roll(scene, outlook)
            case Trap():
                for who in self.mission.members(scene.who):
                    least, most = self.wounds[who]
                    wounds = scene.wounds * scene.repeat
                    self._hurt(who, least + wounds * surely, most + wounds, outlook)
            case ModifierScene():
                for who in self.mission.members(scene.who):
                    if scene.lasts == "next-roll" or scene.only_if:
                        self._widen(who, scene.modifier)
                    else:
                        self._lasting[scene.lasts][who] += scene.modifier
            case Rest():
                for who, (_, most) in enumerate(self.wounds):
                    self._heal(who, scene.days, surely and most < self.rules.death)
                    self._widen(who, self._lasting["day"][who] * bool(scene.only_if))
                    self._lasting["day"][who] = 0
        ends = [every(map(self._dead, self.wounds))]
        if getattr(scene, "required", False):
            ends.append(every([outlook.reached, opposite(outlook.passed)]))
        self.going = every([self.going, *map(opposite, ends)])

    def _roll(self, scene: Rolled, outlook: Outlook) -> None:
        tries = list(tries_in(self.mission, scene))
        self._prepare(scene, tries)
        times = scene.repeat * getattr(scene, "tries", getattr(scene, "rounds", 1))
        times *= len(self.wounds) if getattr(scene, "helpers", ()) else 1
        by_wounds = [(each, self._by_wounds(each)) for each in tries]
        for who in dict.fromkeys(each.who for each in tries):
            self._endanger(
                who, scene, [own for own in by_wounds if own[0].who == who], times, outlook
            )
        rolls = [(each, self._successes(each.who, row)) for each, row in by_wounds]
        for each, got in rolls:
            if got:
                self._note(each, got)
        made = [(each, got) for each, got in rolls if got and each.does in ("task", "attack")]
        if isinstance(scene, Task):
            outlook.passed = self._task(scene, made, outlook)
        elif isinstance(scene, Fight):
            outlook.passed = self._fight(scene, made)

    def _prepare(self, scene: Rolled, tries: list[Try]) -> None:
        """Allows from the start for whatever the scene may bring about."""
        does = {each.does for each in tries}
        if does & {"buff", "debuff", "utility"}:
            self._magic = True
            self.unused.discard("minute")
        if isinstance(scene, Fight) and not all(enemy.wounds for enemy in scene.enemies):
            self.unused.discard("enemy_wounds")
        after = scene.after.given() if isinstance(scene, Task) and scene.after else {}
        for who in range(len(self.wounds)):
            if "healing" in does:
                self._heal(who, self.rules.death, surely=False)
            for modifier in after.values():
                self._widen(who, modifier * limits.MODIFIER)

    def _endanger(
        self,
        who: int,
        scene: Rolled,
        rolls: list[tuple[Try, list[Bounds]]],
        times: int,
        outlook: Outlook,
    ) -> None:
        """Each of so many `times`, the character may be hurt at any Wounds at which a roll can."""
        least, most = self.wounds[who]
        unhurt_from, forced = scene.unhurt_from(self.rules), self.mission.forces(scene)
        risky = {
            wounds
            for each, row in rolls
            for wounds, got in enumerate(row)
            if got.least < unhurt_from and (got.most or each.does == "task" or forced)
        }
        if isinstance(scene, Fight) and any(enemy.cn for enemy in scene.enemies):
            self._hurt(who, least, self.rules.death, outlook)
        elif now := risky.intersection(range(least, most + 1)):
            worst = max(now) + 1
            while worst in risky and (times := times - 1):
                worst += 1
            self._hurt(who, least, worst, outlook)

    def _task(self, task: Task, made: list[tuple[Try, Bounds]], outlook: Outlook) -> Known:
        needs = self.rules.needs(task.needs)
        named = len(self.wounds) == 1 or not (task.stand_in or words.find(task.who[0], [BEST]))
        for each, got in made:
            if named and outlook.reached and got.most < min(needs, task.unhurt_from(self.rules)):
                least, most = self.wounds[each.who]
                fails = task.tries * (1 if task.required else task.repeat)
                self._hurt(each.who, least + fails, most, outlook)
        if all(got.most < needs for _, got in made):
            return False
        sure = (
            got.least >= needs and self.wounds[e.who].most < self.rules.death for e, got in made
        )
        return all(sure) or None

    def _fight(self, fight: Fight, made: list[tuple[Try, Bounds]]) -> Known:
        toughness = fight.toughness(self.mission.gm.enemy_wounds)
        if fight.rounds * sum(got.most for _, got in made) < toughness:
            return False
        for who in {each.who for each, _ in made}:
            hits = all(got.least for each, got in made if each.who == who)
            if hits and self.wounds[who].most < self.rules.death and not fight.spells:
                return fight.rounds >= toughness or None
        return None

    def _note(self, each: Try, got: Bounds) -> None:
        """What a roll that someone lives to make may do, and the rules that it brings into play."""
        may, rules = self.may[each.who], self.rules
        counts = (got.least, *(n for n in rules.outcomes if got.least < n <= got.most))
        may.update(map(rules.outcome, counts))
        if got.most:
            may.add("damage" if each.does == "attack" else each.does)
        hurt = self.wounds[each.who].most > 0
        used = {
            "help": each.does == "help",
            "wound": hurt,
            "wounds_per_step": hurt,
            "doubles": self._modifiers(each) != (0, 0) or (hurt and rules.wound == "penalty"),
            "fall_back": each.does != "task" and not got.least,
        }
        self.unused -= {key for key in used if used[key]}

    def _successes(self, who: int, by_wounds: list[Bounds]) -> Bounds | None:
        """At any Wounds that the character may have; None if it is surely dead."""
        least, most = self.wounds[who]
        return joined(by_wounds[least : most + 1]) if least < self.rules.death else None

    def _by_wounds(self, each: Try) -> list[Bounds]:
        """The successes that the roll can have, at each number of Wounds that is lived with."""
        approaches = each.approaches.items()
        pools = frozenset((as_low(cn, a.direction, self.rules), a.dice) for cn, a in approaches)
        return successes_by_wounds(
            pools, self._modifiers(each), each.helpers, self._magic, self.rules
        )

    def _modifiers(self, each: Try) -> Bounds:
        lasting = sum(kind[each.who] for kind in self._lasting.values())
        known = each.modifier + max(-limits.MODIFIER, min(lasting, limits.MODIFIER))
        lower, higher = self._slack[each.who]
        return Bounds(known + lower, known + higher + limits.MODIFIER * self._magic)

    def _widen(self, who: int, modifier: int) -> None:
        least, most = self._slack[who]
        self._slack[who] = Bounds(least + min(modifier, 0), most + max(modifier, 0))

    def _hurt(self, who: int, least: int, most: int, outlook: Outlook) -> None:
        before, death = self.wounds[who], self.rules.death
        if before.least < death:
            self.wounds[who] = Bounds(min(least, death), min(max(most, before.most), death))
            self.may[who].add("wounds_taken")
            self.unused.discard("death")
            outlook.hurts, outlook.kills = True, outlook.kills or most >= death

    def _heal(self, who: int, wounds: int, surely: bool) -> None:
        least, most = self.wounds[who]
        if least < self.rules.death:
            self.wounds[who] = Bounds(max(least - wounds, 0), max(most - wounds * surely, 0))
