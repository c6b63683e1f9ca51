"""Whether a scene fits the party and the rules: its names, its numbers, and what it uses."""

from collections.abc import Iterable

from outplay_sim.base import words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import Mistakes, within
from outplay_sim.games.outplay.keys import outside, wrong_cn
from outplay_sim.games.outplay.mission.characters import Character, harmless, unusable
from outplay_sim.games.outplay.mission.scenes import (
    BEST,
    EVERYONE,
    MOST_WOUNDED,
    Assist,
    Casting,
    Fight,
    ModifierScene,
    Pool,
    Scene,
    SpellScene,
    Task,
    Trap,
)
from outplay_sim.games.outplay.rules import BOOK, OutplayRules

Sheets = list[Character]


def numbers_in_scene(scene: Scene, rules: OutplayRules) -> Mistakes:
    # What the book allows stands under an edition in which death comes sooner.
    death = max(rules.death, BOOK.death)
    match scene:
        case Trap():
            yield from outside(("wounds",), scene.wounds, 1, death)
        case SpellScene():
            yield from outside(("at_wounds",), scene.at_wounds, 1, death - 1)
        case Fight():
            for index, enemy in enumerate(scene.enemies):
                if enemy.cn is not None:
                    yield from wrong_cn(("enemies", index), enemy.cn, rules)
            for index, casting in enumerate(scene.spells):
                yield from outside(("spells", index, "at_wounds"), casting.at_wounds, 1, death - 1)


def names_in_scene(scene: Scene, party: Sheets) -> Mistakes:
    match scene:
        case Task():
            yield from _names("who", scene.who, party, EVERYONE, BEST)
            yield from _helpers(scene, party)
            yield from _task(scene, party)
        case SpellScene():
            yield from _casting(scene, party)
            yield from _helpers(scene, party)
        case Fight():
            yield from _names("who", scene.who, party, EVERYONE)
            yield from _fight(scene, party)
        case Trap() | ModifierScene():
            yield from _names("who", scene.who, party, EVERYONE)


def _names(key: str, typed: Iterable[str], party: Sheets, *special: str) -> Mistakes:
    known = [*(sheet.name for sheet in party), *special]
    found = [(name, words.find(name, known)) for name in typed]
    for index, (name, meant) in enumerate(found):
        if meant is None:
            yield Mistake((key,), words.unknown("character", name, known))
        elif meant in special and len(found) > 1:
            yield Mistake((key,), f"{words.shown(name)} stands alone, with no other names")
        elif meant in [earlier for _, earlier in found[:index]]:
            yield Mistake((key,), f"{words.shown(name)} is named twice")


def _sheets(who: Iterable[str], party: Sheets) -> Sheets:
    """The sheets of those named; everyone's if the scene names nobody in particular."""
    named = {words.find(name, (sheet.name for sheet in party)) for name in who}
    return [sheet for sheet in party if sheet.name in named] or party


def _task(task: Task, party: Sheets) -> Mistakes:
    if task.stand_in and (len(task.who) > 1 or words.find(task.who[0], [EVERYONE, BEST])):
        yield Mistake(("stand_in",), "is for a task that names one character")
    actors = party if task.stand_in else _sheets(task.who, party)
    yield from (mistakes := list(_pool(task, actors)))
    spells = any(sheet.spell(name) for sheet in actors for name in task.using)
    if not (task.direction or spells or mistakes):
        yield Mistake(("direction",), 'is missing. It is "low" if physical, or else "high".')


def _pool(pool: Pool, sheets: Sheets) -> Mistakes:
    for name in pool.using:
        if problem := unusable(name, sheets):
            yield Mistake(("using",), problem)
    spells = [any(sheet.spell(name) for sheet in sheets) for name in pool.using]
    if pool.direction == "low" and spells and all(spells):
        yield Mistake(("using",), f"{words.shown(pool.using[0])} is a spell, and spells roll High")


def _helpers(scene: Task | SpellScene, party: Sheets) -> Mistakes:
    yield from _names("helpers", [helper.who for helper in scene.helpers], party)
    for index, helper in enumerate(scene.helpers):
        yield from within(("helpers", index), _helper(helper, scene, party))


def _helper(helper: Assist, scene: Task | SpellScene, party: Sheets) -> Mistakes:
    actors = _sheets(scene.who, party)
    if len(actors) == 1 and words.find(helper.who, (s.name for s in party)) == actors[0].name:
        yield Mistake(("who",), f"{actors[0].name} makes this roll, so cannot also help with it")
    yield from _pool(helper, _sheets([helper.who], party))


def _casting(casting: Casting, party: Sheets, present: Sheets | None = None) -> Mistakes:
    yield from _names("who", casting.who, present or party, EVERYONE)
    yield from _names("target", [casting.target], party, MOST_WOUNDED)
    casters = _sheets(casting.who, present or party)
    listed = [sheet.spell(casting.spell) for sheet in casters]
    if not any(listed):
        known = [spell.name for sheet in casters for spell in sheet.spells]
        whose = f"{casters[0].name}'s sheet" if len(casters) == 1 else "their sheets"
        yield Mistake(("spell",), f"not on {whose}: {words.unknown('spell', casting.spell, known)}")
    for sheet, spell in zip(casters, listed, strict=True):
        if spell is None:
            if any(listed) and words.find(sheet.name, casting.who):
                yield Mistake(("who",), f"{sheet.name} does not know {words.shown(casting.spell)}")
        elif spell.effect == "damage":
            problem = (
                f"{spell.name} is a Damage spell, which is an attack; put it in a fight's using"
            )
            yield Mistake(("spell",), problem)
        elif spell.effect != "healing":
            for key in sorted(casting.model_fields_set & {"target", "at_wounds"}):
                yield Mistake((key,), f"is for Healing, and {spell.name} is no Healing spell")


def _fight(fight: Fight, party: Sheets) -> Mistakes:
    fighters = _sheets(fight.who, party)
    for name in fight.using:
        if problem := unusable(name, fighters) or harmless(name, fighters):
            yield Mistake(("using",), problem)
    for index, casting in enumerate(fight.spells):
        yield from within(("spells", index), _casting(casting, party, fighters))
        spells = filter(None, (sheet.spell(casting.spell) for sheet in fighters))
        if any(spell.effect == "utility" for spell in spells):
            problem = "a Utility spell aids tasks, not fights; cast it in a scene of its own"
            yield Mistake(("spells", index, "spell"), problem)
