"""The kinds of scene in a mission, as a file describes them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny, ValidationInfo

from outplay_sim.base import limits, words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import (
    Flag,
    Many,
    Mistakes,
    Model,
    Modifier,
    Name,
    how_many,
    one_of,
    whole,
)
from outplay_sim.games.outplay.keys import WITH_D, LowOrHigh, Ruled
from outplay_sim.games.outplay.mission.characters import Names, Offers
from outplay_sim.games.outplay.rules import OutplayRules

# What may stand in place of a character's name.
EVERYONE, BEST, MOST_WOUNDED = "everyone", "best", "most-wounded"

SceneKind = Literal["task", "fight", "spell", "trap", "modifier", "rest"]
Needs = Literal["cost", "success", "critical"]
WoundOn = Literal["fail", "cost"]
Lasts = Literal["mission", "day", "next-roll"]
Prey = Literal["random", "most-wounded", "least-wounded"]

Who = Annotated[Many[Name], how_many("names", 1, limits.PARTY)]
PoolSize = Annotated[int, whole(1, limits.TASK_DICE), WITH_D]
Times = Annotated[int, whole(1, limits.REPEATS)]
EnemyWounds = Annotated[int, whole(1, limits.ENEMY_WOUNDS)]


def _short(key_for: Callable[[object], str]) -> BeforeValidator:
    """Lets a single value stand for a table with one key."""
    return BeforeValidator(lambda v: v if isinstance(v, Mapping | Model) else {key_for(v): v})


class ScenePart(Model):
    """A scene, or a table within one."""

    def offers(self, scenario: Any) -> Offers:
        keys = type(self).model_fields
        return {key: values for key, values in scenario.offered(self).items() if key in keys}


class OnlyIf(ScenePart):
    scene: Name = Field(description="Name an earlier task or fight.")
    passed: Flag = Field(True, description="Whether that scene was passed, or its fight won.")


class Scene(ScenePart):
    kind: Annotated[SceneKind, one_of("kind of scene", SceneKind)] = Field(
        description="Choose from: task, fight, spell, trap, modifier, rest."
    )
    name: Name | None = None
    only_if: Annotated[OnlyIf, _short(lambda _: "scene")] | None = Field(
        None, title="Only if", description="Played only where an earlier scene ended so."
    )


class Timed(Scene):
    """A scene on the clock by which spells last their minute."""

    at_once: Flag = Field(
        False, title="Follows at once", description="Spells from the last scene may still hold."
    )
    repeat: Times = Field(1, title="Times played")


class Rolled(Timed):
    modifier: Modifier = Field(0, description="A Bonus or Penalty on its rolls, but not helpers'.")
    dangerous: Flag = Field(False, description="A fail is a Wound.")
    wound_on: Annotated[WoundOn, one_of("outcome", WoundOn)] = Field(
        "fail", title="A Wound on", description="The best outcome that is still a Wound."
    )

    def model_post_init(self, _: Any) -> None:
        if self.model_fields_set & {"dangerous", "wound_on"} == {"wound_on"}:
            vars(self)["dangerous"] = True

    def unhurt_from(self, rules: OutplayRules) -> int:
        """The fewest successes that avoid a Wound."""
        return rules.needs("cost" if self.wound_on == "fail" else "success") * self.dangerous

    def unused(self) -> list[str]:
        return ["wound_on"] * (not self.dangerous)

    def check_danger(self) -> Mistakes:
        if {"dangerous", "wound_on"} <= self.model_fields_set and not self.dangerous:
            yield Mistake(("wound_on",), "cannot go with dangerous = false; keep one")


class Pool(ScenePart):
    """The dice for a roll: given outright, or following from what is used."""

    direction: LowOrHigh | None = None
    dice: PoolSize | None = Field(None, description="The pool, outright. Unless given, 1 die.")
    using: Names = Field((), description="Each takes the largest pool that they have of these.")

    def unused(self) -> list[str]:
        return [*super().unused(), *["dice"] * bool(self.using)]

    def check_pool(self) -> Mistakes:
        if self.dice and self.using:
            yield Mistake(("dice",), "cannot go with using, from which the pool follows; keep one")


class Assist(Pool):
    """A character's help with a scene's roll."""

    who: Name
    modifier: Modifier = 0


Assists = Annotated[
    Many[Annotated[Assist, _short(lambda _: "who")]], how_many("helpers", 0, limits.HELPERS)
]


class After(Model):
    """By outcome, the modifier that a task leaves on the actor's next roll."""

    fail: Modifier = 0
    cost: Modifier = 0
    success: Modifier = 0
    critical: Modifier = 0


class Task(Pool, Rolled):
    who: Who = (BEST,)
    stand_in: Flag = Field(
        False, title="Someone stands in", description="If the one named is dead, the best rolls."
    )
    helpers: Assists = ()
    needs: Annotated[Needs, one_of("outcome", Needs)] = Field(
        "cost", description="The least outcome that passes."
    )
    tries: Times = Field(1, description="How often each may roll, until they pass.")
    required: Flag = Field(False, description="The mission fails unless this is passed.")
    after: After | None = Field(
        None, title="Next roll's modifier", description="What each outcome leaves on the actor."
    )


class Casting(ScenePart):
    spell: Name = Field(description="Name the Known Spell to cast.")
    who: Who = (EVERYONE,)  # who lists it
    target: Name = Field(MOST_WOUNDED, description="Whom a Healing spell is cast on.")
    at_wounds: Ruled = Field(1, title="Heals from Wounds", description="The fewest worth healing.")


class SpellScene(Casting, Rolled):
    helpers: Assists = ()


class Enemy(ScenePart):
    name: Name = "Enemy"
    wounds: EnemyWounds | None = Field(None, title="Wounds", description="The Wounds that drop it.")
    count: Annotated[int, whole(1, limits.ENEMIES)] = 1
    cn: Ruled | None = Field(None, title="CN", description="With a CN it fights back, rolling Low.")
    dice: PoolSize = Field(2, description="What it rolls in each round.")
    target: Annotated[Prey, one_of("target", Prey)] = Field("random", description="Whom it hits.")

    def unused(self) -> list[str]:
        return ["dice", "target"] * (self.cn is None)

    def check_rolls(self) -> Mistakes:
        for key in sorted(self.model_fields_set & set(self.unused())):
            yield Mistake((key,), "is for an enemy that fights back; give it a cn too")


class Fight(Rolled):
    enemies: Annotated[
        Many[Annotated[Enemy, _short(lambda value: "name" if isinstance(value, str) else "count")]],
        how_many("enemies", 1, limits.ENEMIES),
    ] = Field(description='Give a number, or a list like [{ name = "Ogre", wounds = 8 }].')
    who: Who = (EVERYONE,)
    using: Names = Field((), description="What to attack with, for those who have it.")
    dice: PoolSize | None = Field(None, description="A Low pool, in place of each sheet's attack.")
    spells: Annotated[
        Many[Annotated[Casting, _short(lambda _: "spell")]], how_many("spells", 0, limits.PARTY)
    ] = Field((), description="Cast in place of an attack, when they are of use.")
    rounds: Annotated[int, whole(1, limits.ROUNDS)] = Field(limits.ROUNDS, title="Round limit")
    required: Flag = Field(False, description="The mission fails unless this is won.")
    dangerous: Flag = Field(True, description="A fail is a Wound.")
    cornered: Flag = Field(False, description="Nobody can fall back or flee.")

    def foes(self, usual_wounds: int) -> list[Enemy]:
        """Each enemy singly, with its Wounds, in the order in which the party attacks them."""
        return [
            enemy.model_copy(
                update={
                    "name": f"{enemy.name} {number}" if enemy.count > 1 else enemy.name,
                    "wounds": enemy.wounds or usual_wounds,
                }
            )
            for enemy in self.enemies
            for number in range(1, enemy.count + 1)
        ]

    def toughness(self, usual_wounds: int) -> int:
        return sum((enemy.wounds or usual_wounds) * enemy.count for enemy in self.enemies)

    def check_enemies(self) -> Mistakes:
        if (count := sum(enemy.count for enemy in self.enemies)) > limits.ENEMIES:
            yield Mistake(("enemies",), f"needs from 1 to {limits.ENEMIES} enemies, not {count}")


class Trap(Timed):
    who: Who = (EVERYONE,)
    wounds: Ruled = Field(1, title="Wounds")


class ModifierScene(Scene):
    who: Who = (EVERYONE,)
    modifier: Modifier = Field(description="Give a Bonus like 1, or a Penalty like -1.")
    lasts: Annotated[Lasts, one_of("duration", Lasts)] = "mission"


class Rest(Scene):
    days: Annotated[int, whole(1, limits.DAYS)] = Field(1, description="Each heals one Wound.")


KINDS: dict[str, type[Scene]] = {
    "task": Task,
    "fight": Fight,
    "spell": SpellScene,
    "trap": Trap,
    "modifier": ModifierScene,
    "rest": Rest,
}


def _of_its_kind(data: Any, info: ValidationInfo) -> object:
    if not isinstance(data, Mapping):
        return data
    key = words.find("kind", map(str, data)) or words.nearest("kind", map(str, data))
    if kind := words.find(str(data.get(key)), KINDS):
        return KINDS[kind].model_validate(data, context=info.context)
    # Until the kind is known, there is no telling which of the other keys are wrong.
    return {key: data[key]} if key and key in data else {}


AnyScene = Annotated[SerializeAsAny[Scene], BeforeValidator(_of_its_kind)]
