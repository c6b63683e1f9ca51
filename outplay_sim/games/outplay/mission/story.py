"""One run of a mission, told die by die as the engine plays it."""

from typing import Any

from outplay_sim.base import words
from outplay_sim.base.words import signed
from outplay_sim.games.outplay.mission import scenes
from outplay_sim.games.outplay.mission.characters import Spell
from outplay_sim.games.outplay.mission.observer import Observer, Prospect, Throw
from outplay_sim.games.outplay.mission.state import Party
from outplay_sim.games.outplay.roll import Amount, Direction, PerRun, Runs, as_low
from outplay_sim.games.outplay.rules import successes_in_words

_OUTCOMES = {
    "fail": "a fail",
    "cost": "done at a cost",
    "success": "well done",
    "critical": "critical",
}
_LASTS = {"mission": "from now on", "day": "until the next rest", "next-roll": "on the next roll"}
_ROLLS = {"buff": "every roll", "debuff": "attacks", "utility": "tasks"}


class Story(Observer):
    follows_runs = True

    def __init__(self, run: int) -> None:
        self.run = run
        self.lines: list[str] = []
        self.wounds: list[dict[str, Any]] = []  # each character's, after each scene
        self.rolls: list[dict[str, Any]] = []
        self.back: set[int] = set()  # who has fallen back

    def set_out(self, party: Party) -> None:
        self.party, self.scenario = party, party.scenario
        self.names, self.scene_names = self.scenario.character_names, self.scenario.scene_names()
        members = []
        for who, sheet in enumerate(self.scenario.party):
            details = [sheet.ancestry, f"CN {self._cn(who)}"]
            details += ["drawn"] * (sheet.cn == "random")
            details += [words.counted(sheet.wounds, "Wound")] * bool(sheet.wounds)
            name = " ".join(filter(None, [sheet.name, sheet.title]))
            members.append(f"{name} ({', '.join(filter(None, details))})")
        self.lines.append(f"Setting out: {words.listed(members)}.")

    def scene_began(self, scene: int, skipping: Runs) -> None:
        self.index, self.scene = scene, self.scenario.scenes[scene]
        self.back.clear()
        self.reached = bool(self.party.going[self.run])
        if self.reached or skipping[self.run]:
            self.lines += ["", f"Scene {scene + 1}: {self.scene_names[scene]}"]
        if skipping[self.run]:
            earlier, passed = self.scenario.branches[scene]
            how = self._verdict(self.scenario.scenes[earlier], passed).lower()
            self.lines.append(
                f"  Left out: it comes only if {self.scene_names[earlier]} was {how}."
            )
        if self.reached:
            self.began_at = len(self.lines)
            self.wounds_before = self.party.wounds[:, self.run].tolist()
            self._introduce(self.scene)

    def scene_ended(self, scene: int, passed: Runs | None) -> None:
        if not self.reached:
            return
        if len(self.lines) == self.began_at:
            unused = "Nobody casts it: no living caster knows it, or it is not needed."
            nobody = "Nobody is left alive to face it."
            self._say(unused if isinstance(self.scene, scenes.SpellScene) else nobody)
        if passed is not None:
            self._say(f"{self._verdict(self.scene, bool(passed[self.run]))}.")
        wounds = dict(zip(self.names, self.party.wounds[:, self.run].tolist(), strict=True))
        if list(wounds.values()) != self.wounds_before:
            each = (
                f"{name} {'dead' if n == self.party.rules.death else n}"
                for name, n in wounds.items()
            )
            self._say(f"Wounds: {', '.join(each)}.")
        keys = {"scene": scene + 1, "name": self.scene_names[scene]}
        self.wounds += [keys | {"character": name, "wounds": n} for name, n in wounds.items()]

    def round_began(self, number: int, fighting: Runs) -> None:
        if number == 1:
            self.back.clear()
        if fighting[self.run]:
            self.lines.append(f"  Round {number}")

    def rolled(self, prospect: Prospect, throw: Throw) -> None:
        if not throw.rolling[self.run]:
            return
        name, cn, rules = self.names[prospect.who], self._cn(prospect.who), self.party.rules
        how, got = prospect.approaches[cn], self._of(throw.successes)
        using = f" with {how.using}" * bool(how.using)
        if prospect.helping is not None:
            action = f"helps {self.names[prospect.helping]}{using}"
            verdict = ", for +1d" if got >= rules.to_help else ", no help"
        else:
            actions = {"task": f"tries{using}", "attack": f"attacks{using}"}
            action = actions.get(prospect.purpose, f"casts {how.using}")
            verdict = f", {_OUTCOMES[rules.outcome(got)]}" if prospect.purpose == "task" else ""
        if (lost := how.dice - self._of(prospect.pool)) > 0:
            action += f", {lost}d short for Wounds"
        self.back.discard(prospect.who)
        self._tell(name, action, cn, how.direction, self._of(prospect.modifier), throw, verdict)

    def attacked(self, enemy: scenes.Enemy, throw: Throw, targets: dict[int, Runs]) -> None:
        for who, runs in targets.items():
            if runs[self.run]:
                self._tell(enemy.name, f"attacks {self.names[who]}", enemy.cn or 0, "low", 0, throw)

    def declined(self, prospect: Prospect, hopeless: Runs) -> None:
        if hopeless[self.run] and prospect.who not in self.back:
            spell = prospect.approaches[self._cn(prospect.who)].using
            does = f"cast {spell}" if prospect.helping is None else "help"
            self._say(f"{self.names[prospect.who]} does not {does}, as no die could succeed.")

    def fell_back(self, who: int, runs: Runs) -> None:
        if runs[self.run] and who not in self.back:
            self.back.add(who)
            self._say(f"{self.names[who]} falls back, as no attack could succeed.")

    def fled(self, runs: Runs) -> None:
        if runs[self.run]:
            cornered = self.scenario.forces(self.scene)
            stale = "Neither side can hurt the other."
            self._say(stale if cornered else "Nobody can hurt the enemy, so the party flees.")

    def wounded(self, who: int, wounds: PerRun) -> None:
        if taken := self._of(wounds):
            dies = " and dies" * (not self.party.alive(who)[self.run])
            self._say(f"{self.names[who]} takes {words.counted(taken, 'Wound')}{dies}.")

    def warded(self, who: int, spell: Spell, stopped: PerRun) -> None:
        if wounds := self._of(stopped):
            self._say(f"{spell.name} spares {self.names[who]} {words.counted(wounds, 'Wound')}.")

    def struck(self, who: int, enemy: PerRun, damage: PerRun, left: PerRun) -> None:
        if dealt := self._of(damage):
            name = self.foes[self._of(enemy)].name
            state = f"has {self._of(left)} left" if self._of(left) > 0 else "is down"
            self._say(f"{name} takes {dealt} and {state}.")

    def healed(self, healer: int, who: int, wounds: PerRun) -> None:
        if healed := self._of(wounds):
            self._say(f"{self.names[who]} is healed of {words.counted(healed, 'Wound')}.")

    def took_effect(self, spell: Spell, strength: PerRun) -> None:
        if not (size := self._of(strength)):
            return
        gift = {
            "bonus": f"gives +{size} on {_ROLLS[spell.effect]}",
            "extra-die": f"gives +{size}d on {_ROLLS[spell.effect]}",
            "ignore-wound": "keeps one Wound from counting",
            "ward": f"will stop {words.counted(size, 'Wound')}",
            "nothing": "takes effect",
        }[spell.gives]
        lasts = "once for each character" if spell.lasts == "next-roll" else "for a minute"
        self._say(f"{spell.name} {gift}, {lasts}.")

    def wore_off(self, spell: Spell, ended: Runs) -> None:
        if ended[self.run]:
            self._say(f"{spell.name} wears off.")

    def _introduce(self, scene: scenes.Scene) -> None:
        match scene:
            case scenes.Fight():
                self.foes = scene.foes(usual := self.scenario.gm.enemy_wounds)
                foes = (
                    f"{enemy.count} × " * (enemy.count > 1)
                    + f"{enemy.name} ({words.counted(enemy.wounds or usual, 'Wound')}"
                    + f", CN {enemy.cn}, {enemy.dice}d" * bool(enemy.cn)
                    + ")"
                    for enemy in scene.enemies
                )
                cornered = ", with no way out" * scene.cornered
                self.lines.append(f"  Against {words.listed(foes)}{cornered}.")
            case scenes.ModifierScene():
                members = self.scenario.members(scene.who)
                living = [self.names[who] for who in members if self.party.alive(who)[self.run]]
                if living:
                    modifier = f"{signed(scene.modifier)} {_LASTS[scene.lasts]}"
                    self._say(f"For {words.listed(living)}: {modifier}.")
            case scenes.Rest():
                self._say(f"The party rests for {words.counted(scene.days, 'day')}.")

    def _tell(
        self,
        name: str,
        action: str,
        cn: int,
        way: Direction,
        modifier: int,
        throw: Throw,
        verdict: str = "",
    ) -> None:
        pool, got = throw.faces[: self._of(throw.pool)], self._of(throw.successes)
        faces = ", ".join(str(as_low(self._of(die), way, self.party.rules)) for die in pool)
        at = f" at {signed(modifier)}" * bool(modifier)
        result = successes_in_words(got) + verdict
        self._say(f"{name} {action}: {faces} {way.title()} against {cn}{at}; {result}.")
        self.rolls.append(
            {"scene": self.index + 1, "character": name, "action": action, "cn": cn}
            | {"direction": way, "faces": faces, "modifier": modifier, "successes": got}
        )

    def _verdict(self, scene: scenes.Scene, passed: bool) -> str:
        return (("Not won", "Won") if scene.kind == "fight" else ("Not passed", "Passed"))[passed]

    def _say(self, line: str) -> None:
        self.lines.append(("    " if isinstance(self.scene, scenes.Fight) else "  ") + line)

    def _cn(self, who: int) -> int:
        return self._of(self.party.cn[who])

    def _of(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else int(amount[self.run])
