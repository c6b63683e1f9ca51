"""Who races: pilots in machines, bare numbers, and the stock GMCs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from outplay_sim.base import limits, words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import Flag, Many, Mistakes, Model, Name, by_name, one_of, whole
from outplay_sim.games.race.garage import (
    CALLINGS,
    HIGHEST_RANK,
    MACHINES,
    STOCK,
    Aptitudes,
    aptitudes_of,
)
from outplay_sim.games.race.rulebook import Rulebook
from outplay_sim.games.race.strategies import ABOUT, TARGETS, Strategy, Target
from outplay_sim.games.race.terms import (
    STATS,
    Aptitude,
    RolledStat,
    Side,
    Stat,
    as_the_book_spells,
)
from outplay_sim.games.race.wording import title

PlaysFor = Literal["self", "side"]
Whereabouts = Literal["lead", "runners-up", "contenders", "stragglers", "crashed"]
# What a racer may be in the middle of, in a race under way.
STATES = ("cursed", "advantage", "acted", "minding", "spinning")


@dataclass(frozen=True)
class Racer:
    """One racer, as the race sees it, with every name spelt as the rulebook has it."""

    name: str
    side: Side
    primary: int
    secondary: int
    insight: int
    abilities: int
    machine: str | None
    edge: frozenset[Stat]
    snag: frozenset[Stat]
    uses: tuple[tuple[str, int], ...]  # the tries left, of each action that it cannot always take
    strategy: Strategy = field(hash=False)
    strategy_name: str
    searching: bool  # for `best`, which is still to be found
    target: Target
    goal: PlaysFor
    position: Whereabouts | None
    states: frozenset[str]
    entry: int  # the index of the [[racers]] table that made it

    def has(self, action: str) -> bool:
        """Whether it can take the action at all."""
        return (action, 0) not in self.uses


class Entry(Model):
    """A [[racers]] table, which makes `count` racers."""

    name: Name | None = None
    stock: Annotated[Name, as_the_book_spells(STOCK)] | None = Field(None, title="Stock racer")
    count: Annotated[int, whole(0, limits.RACERS)] = 1
    side: Annotated[Side, one_of("side", Side)] | None = None
    calling: Annotated[str, one_of("Calling", CALLINGS)] | None = Field(
        None, description="Gives the five Aptitudes, before Traits."
    )
    rank: Annotated[int, whole(1, HIGHEST_RANK)] = 1
    machine: Annotated[Name, as_the_book_spells(MACHINES)] | None = Field(
        None, description="By default, the one that gives the highest Primary, then Secondary."
    )
    aptitudes: Aptitudes | None = None
    primary: Aptitude | None = None
    secondary: Aptitude | None = None
    insight: Aptitude | None = Field(None, description="By default, the Secondary.")
    abilities: Annotated[int, whole(0, limits.ABILITIES)] = 0
    edge: Many[RolledStat] = Field((), title="Edge on", description="Every roll of these.")
    snag: Many[RolledStat] = Field((), title="Snag on", description="Every roll of these.")
    without: Many[Name] = Field((), title="Cannot take", description="Actions barred to it.")
    strategy: Name | None = Field(None, description="By default, sensible.")
    target: Target | None = Field(None, description="By default, the strategy's.")
    goal: Annotated[PlaysFor, one_of("goal", PlaysFor)] = Field(
        "self", title="Plays for", description="Whose win best play aims at."
    )

    position: Annotated[Whereabouts, one_of("position", Whereabouts)] | None = Field(
        None, description="In a race under way. Without one, it rolls for the Start."
    )
    cursed: Flag = False
    advantage: Flag = False
    used: Annotated[
        dict[Name, Annotated[int, whole(0, limits.LEGS)]], by_name("use", "used = { nitro = 1 }")
    ] = Field(default_factory=dict, title="Uses spent")
    acted: Flag = Field(False, description="It has had its turn in this leg.")
    minding: Flag = Field(False, title="Minding the Road")
    spinning: Flag = Field(False, description="It has Spun Out, and has yet to drop.")

    def __hash__(self) -> int:  # `used` has none
        return hash((self.name, self.stock, self.primary, self.secondary, self.abilities))

    @property
    def label(self) -> str:
        return self.name or self.stock or self.calling or "Racer"

    @property
    def team(self) -> Side:
        return self.side or ("gmc" if self.stock else "player")

    @property
    def pilot(self) -> Aptitudes | None:
        return aptitudes_of(self.calling, self.rank) if self.calling else self.aptitudes

    def machine_in(self, rulebook: Rulebook) -> str | None:
        if self.machine or not (pilot := self.pilot):
            return self.machine and words.choose("machine", self.machine, rulebook.machines)
        return max(rulebook.machines, key=lambda name: rulebook.machines[name].stats(pilot))

    def stats(self, rulebook: Rulebook) -> dict[Stat, int]:
        if (pilot := self.pilot) and (machine := self.machine_in(rulebook)):
            numbers = [*rulebook.machines[machine].stats(pilot), pilot.insight]
        else:
            name = self.stock and words.choose("stock racer", self.stock, rulebook.stock)
            stock = rulebook.stock[name] if name else self
            numbers = [getattr(self, key) or getattr(stock, key) for key in STATS]
            numbers[2] = numbers[2] or numbers[1]
        return dict(zip(STATS, numbers, strict=True))

    def racer(
        self,
        name: str,
        index: int,
        rulebook: Rulebook,
        strategy: Strategy,
        plan: str,
        searching: bool,
    ) -> Racer:
        primary, secondary, insight = self.stats(rulebook).values()
        return Racer(
            name=name,
            side=self.team,
            primary=primary,
            secondary=secondary,
            insight=insight,
            abilities=self.abilities,
            machine=self.machine_in(rulebook),
            edge=frozenset(self.edge),
            snag=frozenset(self.snag),
            uses=tuple(self._uses(name, rulebook)),
            strategy=strategy,
            strategy_name=plan,
            searching=searching,
            target=self.target or strategy.target,
            goal=self.goal,
            position=self.position,
            states=frozenset(state for state in STATES if getattr(self, state)),
            entry=index,
        )

    def _uses(self, name: str, rulebook: Rulebook) -> Iterator[tuple[str, int]]:
        for action, record in rulebook.actions.items():
            if not record.is_for(name, self.label) or words.find(action, self.without):
                yield action, 0
            elif record.uses is not None:
                yield action, record.uses - self.used.get(words.find(action, self.used) or "", 0)

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        rulebook = scenario.rulebook
        actions = {name: title(name) for name in rulebook.actions if name != "coast"}
        machines = rulebook.machines.items()
        return {
            "stock": {name: f"{s.primary}/{s.secondary}" for name, s in rulebook.stock.items()},
            "calling": dict.fromkeys(CALLINGS, ""),
            "machine": {name: f"{m.primary}, then {m.secondary}".title() for name, m in machines},
            "strategy": ABOUT | dict.fromkeys(scenario.strategies, "One of this file's own."),
            "target": TARGETS,
            "goal": {"self": "Its own win", "side": "A win for anyone on its side"},
            "without": actions,
            "used": {name: actions[name] for name in actions if rulebook.actions[name].uses},
        }

    def unused(self) -> Collection[str]:
        keys = ["aptitudes"] if self.calling else ["rank"]
        if self.calling or self.aptitudes:
            keys += [*STATS, "stock", *["calling"] * bool(self.aptitudes)]
        elif self.stock or self.primary:
            keys += ["machine", "aptitudes", "calling"]
        return keys + ([] if self.position else [*STATES, "used"])

    def check_numbers(self) -> Mistakes:
        bare = [key for key in STATS if getattr(self, key)]
        if "rank" in self.model_fields_set and not self.calling:
            yield Mistake(("rank",), f"needs a calling: {words.listed(CALLINGS, 'or')}")
        if self.calling and self.aptitudes:
            yield Mistake(("calling",), "cannot go with aptitudes, which it would give; keep one")
        if self.machine or self.pilot:
            if not self.pilot:
                example = "{ might = 8, deftness = 8, grit = 10, insight = 6, aura = 11 }"
                yield Mistake(("aptitudes",), f"is missing. A machine needs all five: {example}")
            for key in bare + ["stock"] * bool(self.stock):
                problem = "cannot go with a machine and aptitudes, which give the numbers; keep one"
                yield Mistake((key,), problem)
        elif not self.stock:
            hint = "Give primary and secondary, aptitudes, a calling, or a stock racer"
            if stock := words.find(self.name or "", STOCK):
                hint += f': stock = "{stock}"'
            for key in STATS[:2]:
                if key not in bare:
                    yield Mistake((key,), f"is missing. {hint}.")
                    break
