"""How each character goes about a scene's rolls, as far as the sheet decides it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from outplay_sim.base import words
from outplay_sim.games.outplay.mission.characters import Approach, Spell
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.scenes import BEST, Fight, Pool, Scene, SpellScene, Task
from outplay_sim.games.outplay.roll import (
    BARE_DICE,
    GEAR_DICE,
    MOVE_DICE,
    Direction,
    as_low,
    worths,
)
from outplay_sim.games.outplay.rules import OutplayRules

Approaches = dict[int, Approach]  # for each CN that the character may have


class Try(NamedTuple):
    """A roll that a character may make in a scene."""

    who: int
    does: str  # "task", "help", "attack", or the effect of a spell
    approaches: Approaches
    modifier: int
    helpers: int = 0


def for_task(mission: MissionScenario, who: int, pool: Pool, way: Direction = "low") -> Approaches:
    """The largest pool that the character has for it, or the better of two as large.

    All but spells roll in the pool's direction, or else that `way`. Whoever has nothing to use
    rolls High if a spell was called for.
    """
    sheet, rules = mission.party[who], mission.rules
    magical = any(each.spell(name) for each in mission.party for name in pool.using)
    bare = Approach(pool.direction or ("high" if magical else way), pool.dice or BARE_DICE)
    if not pool.using:
        return dict.fromkeys(sheet.cns(rules), bare)
    chosen = {}
    for cn in sheet.cns(rules):
        have = sheet.approaches(cn, rules, pool.using, pool.direction or way) or [bare]
        largest = [each for each in have if each.dice == max(other.dice for other in have)]
        chosen[cn] = _most_successes(largest, cn, rules)
    return chosen


def for_attack(mission: MissionScenario, who: int, scene: Fight) -> list[Approaches]:
    """The most damaging attack; then, if there is one, the best in the other direction.

    They come from what the scene offers, or else the sheet; or else a weapon or Damage spell.
    """
    sheet, rules = mission.party[who], mission.rules
    spells = [spell.name for spell in sheet.spells if spell.effect == "damage"]
    first, second = {}, {}
    for cn in sheet.cns(rules):
        choices = (
            sheet.approaches(cn, rules, scene.using)
            or ([Approach("low", scene.dice)] if scene.dice else [])
            or sheet.approaches(cn, rules, sheet.attack)
            or [Approach("low", GEAR_DICE), *sheet.approaches(cn, rules, spells)]
        )
        first[cn] = best = _most_successes(choices, cn, rules)
        others = [each for each in choices if each.direction != best.direction]
        second[cn] = _most_successes(others or [best], cn, rules)
    return [first] if second == first else [first, second]


def for_casting(mission: MissionScenario, who: int, spell: Spell) -> Approaches:
    """Only for the CNs at which the character knows it."""
    sheet, rules = mission.party[who], mission.rules
    return {
        cn: Approach("high", MOVE_DICE, spell.name)
        for cn in sheet.cns(rules)
        if any(map(spell.same, sheet.known_spells(cn, rules)))
    }


def tries_in(mission: MissionScenario, scene: Scene) -> Iterator[Try]:
    """Every roll that the scene may ask of anyone."""
    if not isinstance(scene, Task | SpellScene | Fight):
        return
    helpers = () if isinstance(scene, Fight) else scene.helpers
    castings = [scene] if isinstance(scene, SpellScene) else getattr(scene, "spells", ())
    actors = []
    for who in mission.members([BEST] if getattr(scene, "stand_in", False) else scene.who):
        ways = [("task", for_task(mission, who, scene))] if isinstance(scene, Task) else []
        for casting in castings:
            if who in mission.members(casting.who) and (spell := mission.spell(who, casting.spell)):
                ways.append((spell.effect, for_casting(mission, who, spell)))
        if isinstance(scene, Fight):
            ways += [("attack", attack) for attack in for_attack(mission, who, scene)]
        actors += [Try(who, does, how, scene.modifier, len(helpers)) for does, how in ways if how]
    yield from actors
    directions = sorted({each.direction for actor in actors for each in actor.approaches.values()})
    for helper, direction in product(helpers, directions):
        who = mission.index(helper.who)
        yield Try(who, "help", for_task(mission, who, helper, direction), helper.modifier)


def in_words(mission: MissionScenario, scene: Scene) -> list[str]:
    """Those rolls, a line to each: Eric attacks with 3d Low (Whirlwind)."""
    lines = []
    for each in tries_in(mission, scene):
        sheet = mission.party[each.who]
        cns = {
            how: [cn for cn in each.approaches if each.approaches[cn] == how]
            for how in each.approaches.values()
        }
        always = len(cns) == 1 and len(each.approaches) == len(sheet.cns(mission.rules))
        ways = (f"{how}" + f" at CN {words.listed(cns[how], 'or')}" * (not always) for how in cns)
        does = {"task": "rolls", "help": "helps with", "attack": "attacks with"}
        lines.append(f"{sheet.name} {does.get(each.does, 'casts with')} {'; '.join(ways)}")
    return list(dict.fromkeys(lines))


def mean_successes(how: Approach, cn: int, rules: OutplayRules, modifier: int = 0) -> float:
    return how.dice * sum(worths(as_low(cn, how.direction, rules), modifier, rules)) / rules.die


def _most_successes(choices: list[Approach], cn: int, rules: OutplayRules) -> Approach:
    if len(choices) == 1:
        return choices[0]
    return max(choices, key=lambda each: mean_successes(each, cn, rules))
