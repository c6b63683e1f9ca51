"""A scenario of named rolls: the ones that come up at a table, side by side."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from outplay_sim.base import limits
from outplay_sim.base.errors import Location
from outplay_sim.base.model import (
    Many,
    Mistakes,
    Model,
    Modifier,
    Name,
    how_many,
    repeated_names,
    skipping_broken,
    whole,
)
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.keys import (
    DIRECTION_MEANS,
    WITH_D,
    LowOrHigh,
    Ruled,
    wrong_cn,
    wrong_wounds,
)
from outplay_sim.games.outplay.rules import OutplayEdition


class Roller(Model):
    """Whoever rolls. A helper's direction is by default that of the roll they help."""

    cn: Ruled = Field(title="CN", description="Give the Character Number, like cn = 3.")
    direction: LowOrHigh | None = None
    dice: Annotated[int, whole(1, limits.DICE), WITH_D] = 1
    modifier: Modifier = 0
    wounds: Ruled = 0

    def offers(self, scenario: Any) -> dict[str, dict[str, str]]:
        return {"cn": dict.fromkeys(map(str, scenario.rules.cns), ""), "direction": DIRECTION_MEANS}


class NamedRoll(Roller):
    name: Name = Field(description='Say what the roll is, like name = "Eric\'s sword".')
    direction: LowOrHigh = Field(description='It is "low" if physical, or else "high".')
    helpers: Annotated[Many[Roller], how_many("helpers", 0, limits.HELPERS)] = ()


class RollsScenario(OutplayEdition):
    kind: ClassVar[str] = "rolls"
    tables: ClassVar[dict[str, str]] = {"rolls": "roll"}

    rolls: Annotated[Many[NamedRoll], how_many("rolls", 1, limits.NAMED_ROLLS)] = Field(
        description="There are no rolls; add a [[rolls]] table with a name, cn and direction."
    )

    def named(self) -> dict[str, Roll]:
        def made(by: Roller, direction: LowOrHigh, *helpers: Roll) -> Roll:
            numbers = by.cn, by.direction or direction, by.dice, by.modifier, by.wounds
            return Roll(*numbers, helpers, self.rules)

        return {
            roll.name: made(roll, roll.direction, *(made(h, roll.direction) for h in roll.helpers))
            for roll in self.rolls
        }

    def check_names(self) -> Mistakes:
        yield from repeated_names("rolls", "roll", enumerate(roll.name for roll in self.rolls))

    def check_rollers(self) -> Mistakes:
        for index, roll in enumerate(self.rolls):
            rollers: dict[Location, Roller] = {("rolls", index): roll}
            with skipping_broken():
                rollers |= {("rolls", index, "helpers", at): h for at, h in enumerate(roll.helpers)}
            for where, roller in rollers.items():
                with skipping_broken():
                    yield from wrong_cn(where, roller.cn, self.rules)
                with skipping_broken():
                    yield from wrong_wounds(where, roller.wounds, self.rules)
