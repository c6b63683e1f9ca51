"""Strategies are data: what a racer tries, whom it targets, and when it spends Abilities."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby, takewhile
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from outplay_sim.base import limits, words
from outplay_sim.base.model import Flag, Many, Model, Name, how_many, one_of
from outplay_sim.games.race import wording
from outplay_sim.games.race.conditions import LastLegs, When, in_the_last
from outplay_sim.games.race.rulebook import book
from outplay_sim.games.race.terms import as_the_book_spells

TargetName = Literal["random", "weakest", "strongest", "rivals"]
Target = Annotated[TargetName, one_of("target", TargetName)]
TARGETS = {
    "random": "a target picked by lot",
    "weakest": "the target with the lowest Aptitude in that Contest",
    "strongest": "the target with the highest Aptitude in that Contest",
    "rivals": "a target from the other side, if there is one",
}
_ROLLS = {"start": "the Start", "defence": "defence", "finish": "the Finish", "pass": "a Pass"}
_ROLLS |= {"ram": "a Ram", "shortcut": "a Shortcut"}
_VERBS = {"advance": "Press Ahead or Pass", "shortcut": "Take the Shortcut"}


class Choice(When):
    """An action, and the conditions under which to take it."""

    do: Annotated[Name, as_the_book_spells(["advance", *book().moves])] = Field(
        description='Name the action, like do = "advance".'
    )
    spend: Flag | None = Field(
        None, title="Spend an Ability", description="By default, as the strategy's list says."
    )
    target: Target | None = Field(None, description="By default, the racer's usual one.")
    at: Name | None = Field(None, title="Aim at", description="This racer, if it is there.")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        names = dict.fromkeys(scenario.racer_names(), "")
        own = {"do": scenario.move_words(), "target": TARGETS, "at": names}
        return {**super().offers(scenario), **own}

    def __str__(self) -> str:
        text = _VERBS.get(self.do) or wording.title(self.do)
        aims = [self.at, self.target and TARGETS[self.target]]
        text += f", choosing {', or else '.join(filter(None, aims))}" * any(aims)
        text += {True: ", spending an Ability", False: ", with no Ability", None: ""}[self.spend]
        return _sentence(self.in_words(), text)


class Spending(When):
    """A roll, and the conditions under which it gets an Ability. A name alone means always."""

    roll: Annotated[Name, as_the_book_spells(book().rolls)] = Field(
        description='Name the roll, like roll = "defence".'
    )
    spend: Flag = Field(True, description="If not, this is an exception to the entries after it.")

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        rolls = {roll: f"On {_roll(roll)}" for roll in scenario.rulebook.rolls}
        return {**super().offers(scenario), "roll": rolls}

    def __str__(self) -> str:
        return _spending(self.in_words(), self.spend, [self])


_Spent = Annotated[
    Spending, BeforeValidator(lambda v: v if isinstance(v, Mapping | Model) else {"roll": v})
]


class Strategy(Model):
    target: Target = Field("random", description="Whom to Pass or Ram.")
    spend_on: Annotated[Many[_Spent], how_many("rolls", 0, limits.STRATEGY_ACTIONS)] = Field(
        ("pass", "defence", "hard-driving", "finish"),
        validate_default=True,
        title="Spend Abilities on",
    )
    spend_last_legs: LastLegs | None = Field(
        None, title="Last legs for Abilities", description="It spends none before these."
    )
    actions: Annotated[Many[Choice], how_many("actions", 0, limits.STRATEGY_ACTIONS)] = Field(
        description='List what the racer tries, like actions = [{ do = "advance" }].'
    )

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return {"target": TARGETS}

    def led_by(self, entry: Choice | Spending) -> Self:
        """With this entry before all its others. A list that is full loses its first."""
        key = "actions" if isinstance(entry, Choice) else "spend_on"
        return self.changed(**{key: [entry, *getattr(self, key)[1 - limits.STRATEGY_ACTIONS :]]})

    def card(self, abilities: bool = True) -> list[str]:
        """A sentence for each action, in order; then for Abilities, and for the target."""
        spends = abilities and self.spend_last_legs != 0
        choices = [choice if spends else choice.changed(spend=None) for choice in self.actions]
        plain = [*takewhile(lambda choice: choice.model_fields_set == {"do"}, reversed(choices))]
        lines = [str(choice) for choice in choices[: len(choices) - len(plain)]]
        if rest := ", or else ".join(str(choice)[:-1] for choice in reversed(plain)):
            lines.append(_sentence("otherwise" * bool(lines), rest))
        lines += self._spending() if abilities else []
        return lines + [f"Choose {TARGETS[self.target]}."] * (self.target != "random")

    def _spending(self) -> list[str]:
        last = self.spend_last_legs
        entries = [each for each in self.spend_on if last != 0 or each.roll == "finish"]
        if not entries and (last == 0 or not any(choice.spend for choice in self.actions)):
            return ["Never spend an Ability."]
        # Neighbours that differ only in their roll share a sentence.
        groups = groupby(entries, lambda each: (each.in_words(), each.spend))
        lines = [_spending(when, spend, list(same)) for (when, spend), same in groups]
        finish = " and at the Finish" * any(
            each.roll == "finish" and each.spend for each in entries
        )
        return lines + [f"Spend Abilities only {in_the_last(last or 0)}{finish}."] * bool(last)


def _spending(when: str, spend: bool, entries: list[Spending]) -> str:
    rolls = words.listed((_roll(each.roll) for each in entries), "or")
    return _sentence(when, f"spend {'an' if spend else 'no'} Ability on {rolls}")


def _roll(name: str) -> str:
    return _ROLLS.get(name) or wording.title(name)


def _sentence(when: str, what: str) -> str:
    text = f"{when}: {what}" if when else what
    return f"{words.capital(text)}."


_CLIMB = [
    {"do": "mind-the-road", "position": "lead", "hazard": "hard-driving"},
    {"do": "press-advantage"},
    {"do": "advance"},
]
_FIXED: dict[str, dict[str, Any]] = {
    "sensible": {
        "actions": [
            {"do": "advance", "hazard": "hard-driving", "last_legs": 1},
            {"do": "pass", "hazard": "hard-driving", "last_legs": 2, "to_act": "..3"},
            {"do": "mind-the-road", "position": ["lead", "runners-up"], "hazard": "hard-driving"},
            *_CLIMB[1:],
        ],
        "spend_on": [
            {"roll": roll, **when}
            for when in ({"last_legs": 1}, {"last_legs": 2, "abilities": "3.."})
            for roll in ("pass", "defence", "hard-driving", "finish")
        ],
    },
    "climber": {"actions": _CLIMB},
    "cautious": {"actions": [{"do": "mind-the-road"}, *_CLIMB]},
    "daredevil": {"actions": [{"do": "shortcut"}, *_CLIMB]},
    "brawler": {
        "actions": [
            {"do": "ram-ahead", "position": "runners-up"},
            {"do": "ram-behind", "position": "lead"},
            *_CLIMB,
        ],
        "spend_on": ["ram", "defence"],
    },
}
BUILT_IN = tuple(_FIXED)
SENSIBLE, BEST = "sensible", "best"
ABOUT = {
    "sensible": "A good player's rule of thumb, which keeps Abilities for the end.",
    "best": "Found for this very race by playing it, which takes some seconds.",
    "climber": "Careless: always tries to move up, and spends Abilities at the first chance.",
    "cautious": "A climber who Minds the Road at every Hazard.",
    "daredevil": "A climber who takes every Shortcut.",
    "brawler": "A climber who Rams the leader, and from the Lead Rams whoever is behind.",
}


def surely_built_in(name: str) -> str:
    """A name for the built-in strategy, even in a file that has one of its own so called."""
    return f"built-in {name}"


@cache
def built_in(name: str) -> Strategy:
    return Strategy.model_validate(_FIXED[name])
