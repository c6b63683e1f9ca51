"""About how many rolls a batch of a mission takes, which is as many as its longest runs need."""

from math import ceil

from outplay_sim.games.outplay.mission.approaches import for_attack, mean_successes
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.outplay.mission.scenes import Fight, Scene, SpellScene, Task

_BAD_LUCK = 10  # the enemy Wounds that it is worth, in the unluckiest run of a batch


def rolls_by_scene(mission: MissionScenario) -> list[int]:
    """A scene in which nobody rolls counts as one."""
    return [_rolls(mission, scene) for scene in mission.scenes]


def _rolls(mission: MissionScenario, scene: Scene) -> int:
    if not isinstance(scene, Task | SpellScene | Fight):
        return getattr(scene, "repeat", 1)
    actors = len(mission.members(scene.who))
    if isinstance(scene, Fight):
        foes = sum(enemy.count for enemy in scene.enemies if enemy.cn)
        return scene.repeat * _rounds(mission, scene) * (actors + foes)
    return scene.repeat * getattr(scene, "tries", 1) * actors * (1 + len(scene.helpers))


def _rounds(mission: MissionScenario, fight: Fight) -> int:
    """Each fighter is unhurt, has the worst CN that can hit, and deals at most a Wound a round."""
    rules, pace = mission.rules, 0.0
    for who in mission.members(fight.who):
        attacks = for_attack(mission, who, fight)[0].items()
        damage = (mean_successes(how, cn, rules, fight.modifier) for cn, how in attacks)
        pace += min((min(each, 1) for each in damage if each), default=0)
    wounds = fight.toughness(mission.gm.enemy_wounds) + _BAD_LUCK
    return min(fight.rounds, ceil(wounds / pace) if pace else rules.death)
