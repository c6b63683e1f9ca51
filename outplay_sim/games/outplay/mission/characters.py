"""Character sheets, and the pools that a sheet gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from outplay_sim.base import words
from outplay_sim.base.errors import InputError, Mistake
from outplay_sim.base.model import Flag, Many, Mistakes, Model, Name, how_many, one_of
from outplay_sim.games.outplay.keys import Ruled, any_whole
from outplay_sim.games.outplay.roll import GEAR_DICE, MOVE_DICE, Direction
from outplay_sim.games.outplay.rules import OutplayRules

GEAR, MOVES = 3, 2  # how many a sheet has

SpellEffect = Literal["healing", "damage", "buff", "debuff", "utility"]
Gives = Literal["bonus", "extra-die", "ignore-wound", "ward", "nothing"]
SpellLasts = Literal["minute", "next-roll"]
Purpose = Literal["task", "attack", "casting"]

# What each effect that lasts can give, and the rolls that it aids.
GIVES: dict[SpellEffect, tuple[Gives, ...]] = {
    "buff": ("bonus", "extra-die", "ignore-wound"),
    "debuff": ("bonus", "extra-die", "ward", "nothing"),
    "utility": ("bonus", "extra-die", "nothing"),
}
AIDS: dict[SpellEffect, tuple[Purpose, ...]] = {
    "buff": ("task", "attack", "casting"),
    "debuff": ("attack",),
    "utility": ("task",),
}
_GIFTS = {
    "bonus": "a Bonus",
    "extra-die": "more dice",
    "ignore-wound": "one Wound does not count on rolls",
    "ward": "stops Wounds",
    "nothing": "changes no roll",
}
Names = Annotated[Many[Name], how_many("names", 0, 100)]
Offers = Mapping[str, Mapping[str, str]]


class SignatureMove(Model):
    name: Name
    gear: Name = Field(description="A Signature Move is made with a piece of Gear; name it.")


class Spell(Model):
    name: Name
    effect: Annotated[SpellEffect, one_of("effect", SpellEffect)] = Field(
        description="Choose from: healing, damage, buff, debuff, utility."
    )
    gives: Annotated[Gives, one_of("gift", Gives)] = "bonus"
    lasts: Annotated[SpellLasts, one_of("duration", SpellLasts)] = "minute"

    def same(self, other: "Spell") -> bool:
        """Whether they are one spell, however each sheet spells it."""
        does = [(each.effect, each.gives, each.lasts) for each in (self, other)]
        return does[0] == does[1] and words.same(self.name, other.name)

    def offers(self, scenario: Any) -> Offers:
        return {"gives": {gift: _GIFTS[gift] for gift in GIVES.get(self.effect, ())}}

    def unused(self) -> list[str]:
        return [] if self.effect in GIVES else ["gives", "lasts"]

    def check_effect(self) -> Mistakes:
        kind = self.effect.title()
        if self.effect not in GIVES:
            for key in sorted(self.model_fields_set & {"gives", "lasts"}):
                yield Mistake((key,), f"is for a Buff, Debuff or Utility spell, not for {kind}")
        elif self.gives not in GIVES[self.effect]:
            choices = words.listed(GIVES[self.effect], "or")
            yield Mistake(("gives",), f"a {kind} spell gives {choices}, not {self.gives}")
        elif self.lasts == "next-roll" and self.gives in ("ward", "nothing"):
            yield Mistake(("lasts",), f'no roll spends a spell that gives "{self.gives}"')


@dataclass(frozen=True)
class Approach:
    """How a character goes about a roll."""

    direction: Direction
    dice: int
    using: str | None = None

    def __str__(self) -> str:
        return f"{self.dice}d {self.direction.title()}" + f" ({self.using})" * bool(self.using)


def _cn(value: object) -> object:
    try:
        return words.find(str(value), ["random"]) or any_whole(value)
    except InputError:
        raise InputError(f'must be a number or "random", not {words.shown(value)}') from None


class Character(Model):
    """A [[party]] table: a bare name and CN, or a full sheet."""

    name: Name
    title: Name | None = None
    ancestry: Name | None = None
    cn: Annotated[int | Literal["random"], BeforeValidator(_cn)] = Field(
        title="CN", description='Give the Character Number, like cn = 3 or cn = "random".'
    )
    adapt: Flag = Field(
        False, title="Adapts to its CN", description="The sheet was written for another CN."
    )
    wounds: Ruled = Field(0, title="Wounds", description="Those that it sets out with.")
    gear: Names = Field((), title="Gear", description="Three pieces, each good for 2 dice.")
    focus: Name | None = Field(None, title="Spell Focus", description="A caster's piece of Gear.")
    moves: Many[SignatureMove] = Field((), title="Signature Moves")
    spells: Many[Spell] = Field((), title="Known Spells")
    attack: Names = Field(
        (), title="Attacks with", description="Or else 2d Low, or a Damage spell that deals more."
    )

    @property
    def kit(self) -> list[str]:
        """Every name that a scene may use."""
        return [*self.gear, *(move.name for move in self.moves), *(s.name for s in self.spells)]

    @property
    def is_full(self) -> bool:
        return bool(self.model_fields_set & {"gear", "focus", "moves", "spells"})

    def cns(self, rules: OutplayRules) -> tuple[int, ...]:
        """Each CN that this character may have in a run."""
        return rules.cns if self.cn == "random" else (self.cn,)

    def spell(self, name: str) -> Spell | None:
        """The listed spell of that name, whether or not the CN allows it."""
        spells = {spell.name: spell for spell in self.spells}
        return spells.get(words.find(name, self.kit) or "") if spells else None

    def known_spells(self, cn: int, rules: OutplayRules) -> tuple[Spell, ...]:
        return self.spells[: rules.spells(cn)]

    def approaches(
        self, cn: int, rules: OutplayRules, using: Sequence[str], way: Direction = "low"
    ) -> list[Approach]:
        """The pool for each of these that the character has. A spell rolls High, whatever `way`."""
        if not using:
            return []
        spells = self.known_spells(cn, rules)
        kept = MOVES - bool(spells)  # Known Spells take the place of a Move
        have = {name: Approach(way, GEAR_DICE, name) for name in self.gear}
        have |= {move.name: Approach(way, MOVE_DICE, move.name) for move in self.moves[:kept]}
        have |= {move.name: Approach(way, GEAR_DICE, move.gear) for move in self.moves[kept:]}
        have |= {spell.name: Approach("high", MOVE_DICE, spell.name) for spell in spells}
        return [have[found] for name in using if (found := words.find(name, self.kit)) in have]

    def offers(self, scenario: Any) -> Offers:
        gear = dict.fromkeys(self.gear, "")
        cns = dict.fromkeys(map(str, scenario.rules.cns), "") | {"random": "drawn for each run"}
        weapons = {name: "" for name in self.kit if not harmless(name, [self])}
        return {"cn": cns, "focus": gear, "moves.gear": gear, "attack": weapons}

    def check_gear(self) -> Mistakes:
        if self.is_full and len(self.gear) != GEAR:
            rule = f"a full sheet has {GEAR} pieces of Gear"
            yield Mistake(("gear",), f"{rule}; {self.name} lists {len(self.gear)}")

    def check_focus(self) -> Mistakes:
        if self.focus and not words.find(self.focus, self.gear):
            yield Mistake(("focus",), words.unknown("piece of Gear", self.focus, self.gear))

    def check_move_gear(self) -> Mistakes:
        for index, move in enumerate(self.moves):
            if not words.find(move.gear, self.gear):
                problem = words.unknown("piece of Gear", move.gear, self.gear)
                yield Mistake(("moves", index, "gear"), problem)

    def check_kit(self) -> Mistakes:
        keys = ["gear"] * len(self.gear) + ["moves"] * len(self.moves)
        keys += ["spells"] * len(self.spells)
        seen = set()
        for key, name in zip(keys, self.kit, strict=True):
            if words.folded(name) in seen:
                problem = f"two things on this sheet are called {words.shown(name)}; rename one"
                yield Mistake((key,), problem)
            seen.add(words.folded(name))

    def check_attack(self) -> Mistakes:
        for name in self.attack:
            if problem := unusable(name, [self]) or harmless(name, [self]):
                yield Mistake(("attack",), problem)


def unusable(name: str, sheets: list[Character]) -> str | None:
    """Why none of these characters can use `name`, if so."""
    kit = [each for sheet in sheets for each in sheet.kit]
    if words.find(name, kit):
        return None
    whose = f"{sheets[0].name}'s sheet" if len(sheets) == 1 else "their sheets"
    return f"not on {whose}: {words.unknown('Gear, Move or spell', name, kit)}"


def harmless(name: str, sheets: list[Character]) -> str | None:
    """Why `name` is no attack, if so."""
    for sheet in sheets:
        if (spell := sheet.spell(name)) and spell.effect != "damage":
            kind = spell.effect.title()
            return f"{spell.name} is a {kind} spell, not an attack; list it in a fight's spells"
    return None
