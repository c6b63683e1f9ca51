"""The rules of Outplay that a table may read its own way, or a designer change.

Each is one field, whose default is the book's. An edition is a set of them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field

from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError, Mistake
from outplay_sim.base.model import Flag, Mistakes, Rulings, Scenario, ruling, whole

Doubles = Literal["modified", "natural", "natural-inclusive"]
Help = Literal["one-success", "two-successes"]
WoundDoes = Literal["penalty", "lose-die", "nothing"]
Outcome = Literal["fail", "cost", "success", "critical"]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_SPELLS = {"2": 4, "3": 2, "4": 1, "5": 0}
_MEANINGS = {
    "doubles": {
        "modified": "A die whose modified value equals the CN is a double.",
        "natural": "A die whose face is the CN is a double; another face modified to it fails.",
        "natural-inclusive": "A die whose face is the CN is a double; another face modified to it "
        "is one success.",
    },
    "help": {
        "one-success": "A helper with a success adds a die.",
        "two-successes": "A helper with two successes adds a die.",
    },
    "wound": {
        "penalty": "Wounds are a Penalty on every roll.",
        "lose-die": "Wounds take dice from the pool, but never the last.",
        "nothing": "Wounds make no roll harder.",
    },
}


@dataclass(frozen=True)
class Said:
    """Marks a rule's field with the sentence that states it."""

    sentence: Callable[["OutplayRules"], str]


def successes_in_words(count: int) -> str:
    return words.counted(count, "success", "successes") if count else "no successes"


def spells_in_words(count: int) -> str:
    return words.counted(count, "spell") if count else "no spells"


def _three(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != len(OUTCOMES) - 1:
        raise InputError("must be the successes for a cost, success and critical, like [1, 2, 3]")
    return value


def _by_cn(value: object) -> object:
    if not isinstance(value, Mapping):
        raise InputError("must be a table by CN, like { 2 = 4, 3 = 2 }")
    table = {}
    for key, known in value.items():
        if not (cn := re.fullmatch(r"(?:cn)?([1-9][0-9]?)", words.folded(str(key)))):
            raise InputError(f"{words.shown(key)} is no CN; write it like {{ 2 = 4, 3 = 2 }}")
        if cn[1] in table:
            raise InputError(f"CN {cn[1]} is given twice; keep one")
        table[cn[1]] = known
    return table


def _spells_said(rules: "OutplayRules") -> str:
    parts = []
    for known, group in groupby(rules.cns, rules.spells):
        first, *more = group
        cns = f"{first} to {more[-1]}" if more else first
        parts.append(f"{known or 'none'} at CN {cns}")
    return f"Spells known: {words.listed(parts)}."


def _steps_said(rules: "OutplayRules") -> str:
    step = rules.wounds_per_step
    return f"Every {step} Wounds count once on rolls." if step > 1 else "Each Wound counts."


def _best_face_said(rules: "OutplayRules") -> str:
    if rules.best_face_succeeds:
        return f"A 1 rolling Low, or the {rules.die} rolling High, always succeeds."
    return "No face always succeeds."


class OutplayRules(Rulings):
    doubles: Annotated[Doubles, Said(lambda r: _MEANINGS["doubles"][r.doubles])] = ruling(
        "Whether a die counts twice when its modified value equals the CN, or its natural face.",
        "Which die is a double",
    )
    help: Annotated[Help, Said(lambda r: _MEANINGS["help"][r.help])] = ruling(
        "How many successes a helper needs to add a die.", "Helping"
    )
    die: Annotated[int, whole(4, limits.DIE), Said(lambda r: f"The dice are d{r.die}s.")] = Field(
        6, title="The die", description="Its sides, from 4 to 20."
    )
    lowest_cn: Annotated[
        int, whole(1, limits.DIE), Said(lambda r: f"The lowest CN is {r.lowest_cn}.")
    ] = Field(2, title="Lowest CN", description="The lowest that a character may have.")
    highest_cn: Annotated[
        int, whole(1, limits.DIE), Said(lambda r: f"The highest CN is {r.highest_cn}.")
    ] = Field(5, title="Highest CN", description="Unless given, one less than the die's sides.")
    double: Annotated[
        int, whole(0, 3), Said(lambda r: f"A double is worth {successes_in_words(r.double)}.")
    ] = Field(2, title="Worth of a double", description="The successes of a die that hits the CN.")
    outcomes: Annotated[
        tuple[Annotated[int, whole(1, limits.SUCCESSES)], ...],
        BeforeValidator(_three),
        Said(
            lambda r: (
                f"A cost takes {successes_in_words(r.outcomes[0])}, "
                f"a success {r.outcomes[1]} and a critical {r.outcomes[2]}."
            )
        ),
    ] = Field(
        (1, 2, 3),
        title="Outcomes",
        description="The fewest successes for a cost, a success and a critical.",
    )
    death: Annotated[
        int,
        whole(1, limits.DEATH),
        Said(lambda r: f"Death comes at {words.counted(r.death, 'Wound')}."),
    ] = Field(5, title="Death", description="The Wounds that kill a character.")
    wound: Annotated[WoundDoes, Said(lambda r: _MEANINGS["wound"][r.wound])] = ruling(
        "Whether Wounds are a Penalty, take dice from the pool, or do nothing.", "What Wounds do"
    )
    wounds_per_step: Annotated[int, whole(1, limits.DEATH), Said(_steps_said)] = Field(
        1, title="Wounds to a step", description="Each whole this many has that effect once."
    )
    best_face_succeeds: Annotated[Flag, Said(_best_face_said)] = Field(
        False,
        title="The best face succeeds",
        description="A 1 rolling Low, or the top face High, is always at least one success.",
    )
    spells_known: Annotated[
        dict[str, Annotated[int, whole(0, limits.SPELLS)]],
        BeforeValidator(_by_cn),
        Said(_spells_said),
    ] = Field(
        _SPELLS,
        title="Known Spells",
        description="How many each CN knows. Unless given, under CN 2 is 4 and over CN 5 none.",
    )

    def model_post_init(self, _: Any) -> None:
        if "highest_cn" not in self.model_fields_set and isinstance(self.die, int):
            vars(self)["highest_cn"] = self.die - 1

    def __hash__(self) -> int:
        return hash(_HASHED(self))

    @property
    def cns(self) -> tuple[int, ...]:
        return tuple(range(self.lowest_cn, self.highest_cn + 1))

    @property
    def to_help(self) -> int:
        """The successes with which a helper adds a die."""
        return 1 if self.help == "one-success" else 2

    def spells(self, cn: int) -> int:
        return self.spells_known.get(str(cn), _SPELLS[str(min(max(cn, 2), 5))])

    def needs(self, outcome: str) -> int:
        """The fewest successes that are this outcome or better."""
        return (0, *self.outcomes)[OUTCOMES.index(outcome)]

    def outcome(self, successes: int) -> Outcome:
        return OUTCOMES[sum(successes >= fewest for fewest in self.outcomes)]

    def said(self) -> dict[str, str]:
        """Each rule, by its key, as a sentence."""
        return {
            key: next(each for each in about.metadata if isinstance(each, Said)).sentence(self)
            for key, about in type(self).model_fields.items()
        }

    def house_rules(self) -> dict[str, str]:
        """Those that are not the book's. Its two open points can be read either way."""
        book = BOOK.said()
        return {
            key: sentence
            for key, sentence in self.said().items()
            if sentence != book[key] and getattr(self, key) != getattr(BOOK, key)
            if key not in _OPEN
        }

    def settings(self) -> dict[str, Any]:
        """The rules, as a result names them."""
        house = self.house_rules()
        named = {"rules": {key: getattr(self, key) for key in _OPEN}}
        return named | ({"house_rules": list(house.values())} if house else {})

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return _MEANINGS

    def unused(self) -> list[str]:
        return ["wounds_per_step"] * (self.wound == "nothing")

    def check_cns(self) -> Mistakes:
        for key in sorted(self.model_fields_set & {"lowest_cn", "highest_cn"}):
            if (cn := getattr(self, key)) > self.die:
                yield Mistake((key,), f"must be on the die, from 1 to {self.die}, not {cn}")
                return
        if not self.cns:
            key = "lowest_cn" if "lowest_cn" in self.model_fields_set else "highest_cn"
            problem = f"the lowest CN, {self.lowest_cn}, is above the highest, {self.highest_cn}"
            yield Mistake((key,), problem)

    def check_outcomes(self) -> Mistakes:
        if any(lower >= higher for lower, higher in pairwise(self.outcomes)):
            yield Mistake(("outcomes",), f"must rise, like [1, 2, 3], not {list(self.outcomes)}")

    def check_spells(self) -> Mistakes:
        for cn in self.spells_known if "spells_known" in self.model_fields_set else ():
            if int(cn) > max(self.die, BOOK.highest_cn):
                yield Mistake(("spells_known", cn), f"CN {cn} is not on a d{self.die}")


BOOK = OutplayRules.model_construct()
_HASHED = attrgetter(*OutplayRules.model_fields.keys() - {"spells_known"})
_OPEN = ("doubles", "help")


class OutplayEdition(Scenario):
    kind: ClassVar[str] = "Outplay"
    tables: ClassVar[dict[str, str]] = {}

    rules: OutplayRules = Field(default_factory=OutplayRules)

    def differences(self) -> list[str]:
        return list(self.rules.house_rules().values())

    def as_played(self) -> list[tuple[str, str]]:
        fields = OutplayRules.model_fields
        return [(str(fields[key].title), said) for key, said in self.rules.said().items()]
