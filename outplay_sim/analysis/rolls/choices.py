"""The rolls that a question is about, and their rules, read from its options."""

from collections.abc import Iterable, Sequence, Sized
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from outplay_sim.analysis.rolls.naming import Row, varies
from outplay_sim.analysis.rolls.typed import Helpers, allowed, team_of, without_die
from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.ranges import Wholes
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.roll import DIRECTIONS
from outplay_sim.games.outplay.rules import BOOK, OutplayEdition, OutplayRules

if TYPE_CHECKING:
    from outplay_sim.scenario.overrides import Overrides
    from outplay_sim.scenario.read import Source

Words = str | Iterable[str]

_KEYWORDS = ("doubles", "help")  # the rulings that have options of their own


class WhichRules(TypedDict, total=False):
    """The keyword arguments with which any question is asked under other rules than the book's."""

    edition: "Source | None"
    overrides: "Overrides"
    doubles: Words | None  # one reading, several, or "all"
    help: str | None


def readings(scenario: "Source | None" = None, /, **which: Unpack[WhichRules]) -> list[Any]:
    """The file of named rolls, or else just the edition, under each reading of the double."""
    if unknown := which.keys() - WhichRules.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    edition, overrides = which.get("edition"), which.get("overrides")
    if isinstance(edition, OutplayEdition):  # perhaps a whole mission
        edition = OutplayEdition.model_construct(rules=edition.rules)
    base = OutplayEdition.model_construct(rules=BOOK) if edition is None else edition
    changed = overrides is not None and (not isinstance(overrides, Sized) or len(overrides))
    if scenario is not None or changed or not isinstance(base, OutplayEdition):
        base = _read(scenario, which | {"edition": edition})
    rules, choices = base.rules, OutplayRules.choices()
    given: Row = vars(rules) | {key: value for key, value in which.items() if value is not None}
    ruled = {"help": words.choose("help ruling", given["help"], choices["help"])}
    return [
        base.model_copy(update={"rules": rules.model_copy(update=ruled | {"doubles": each})})
        for each in several("doubles", given["doubles"], choices["doubles"])
    ]


def rules_for(**which: Unpack[WhichRules]) -> list[OutplayRules]:
    return [edition.rules for edition in readings(**which)]


def _read(scenario: "Source | None", which: WhichRules) -> OutplayEdition:
    # Imported here, so that plain odds start without the readers of files.
    from outplay_sim.games.outplay.named_rolls import RollsScenario
    from outplay_sim.scenario.overrides import pairs_of
    from outplay_sim.scenario.read import edition_for, load_as

    edition, overrides = which["edition"], which.get("overrides")
    overrides = pairs_of(() if overrides is None else overrides)
    for key in _KEYWORDS:
        if which.get(key) is not None and words.find(f"rules.{key}", dict(overrides)):
            raise InputError(f"--set: {key} is also given as an option; keep one")
    if scenario is None:
        return edition_for(OutplayEdition, edition=edition, overrides=overrides)
    return load_as(RollsScenario, scenario, overrides, edition=edition)


def every_roll(
    under: Sequence[OutplayRules],
    *,
    cn: Wholes | None = None,
    direction: Words | None = None,
    dice: Wholes | None = None,
    modifier: Wholes | None = None,
    wounds: Wholes | None = None,
    helpers: Helpers = (),
) -> list[Roll]:
    """A roll for each combination of the choices. A number may be a list, or like "2..5"."""
    rules = under[0]
    dice = without_die(dice, rules) if isinstance(dice, str) else dice
    given: Row = {"cn": cn, "dice": dice, "modifier": modifier, "wounds": wounds}
    usual: Row = {"cn": rules.cns, "dice": "1..4", "modifier": 0, "wounds": 0}
    numbers = [
        ranges.numbers(key, usual[key] if given[key] is None else given[key], *ends)
        for key, ends in allowed(rules).items()
    ]
    directions = several("direction", "both" if direction is None else direction, DIRECTIONS)
    check_rows(len(under) * len(directions) * prod(map(len, numbers)))
    team, rolls = team_of(helpers, rules), []
    for rules, way in product(under, directions):
        helping = tuple(
            Roll(h.cn, h.direction or way, h.dice, h.modifier, h.wounds, (), rules)  # type: ignore[arg-type]
            for h in team
        )
        rolls += [
            Roll(cn, way, dice, bonus, wounds, helping, rules)
            for cn, dice, bonus, wounds in product(*numbers)
        ]
    return rolls


def check_rows(rows: int) -> None:
    if rows > limits.ODDS_ROWS:
        most = f"at most {limits.ODDS_ROWS:,} are allowed"
        raise InputError(f"that makes {rows:,} rows, and {most}; narrow a range")


def only_one(rolls: Sequence[Roll], *keys: str) -> None:
    """Refuses a range where the question has room for a single value."""
    for key in keys:
        if varies(rolls, key):
            raise InputError(f"{key.replace('bonus', 'modifier')} takes just one value here")


def several(what: str, given: Words, known: Sequence[str]) -> list[Any]:
    """Some of the `known` words: a list of them, text with commas, or a word for them all."""
    typed = given.split(",") if isinstance(given, str) else ranges.as_list(given)
    everything = "both" if len(known) == 2 else "all"
    found = [words.choose(what, each, [*known, everything]) for each in typed]
    if not found:
        raise InputError(f"{what} needs at least one value")
    return list(known if everything in found else dict.fromkeys(found))
