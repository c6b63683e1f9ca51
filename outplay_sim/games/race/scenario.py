"""A race scenario: a course, a field, and their strategies, under an edition's rules."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from outplay_sim.base import limits, words
from outplay_sim.base.errors import Location, Mistake
from outplay_sim.base.model import (
    Data,
    Many,
    Mistakes,
    Name,
    by_name,
    how_many,
    repeated_names,
    run_count,
    whole,
)
from outplay_sim.games.race import references, under_way
from outplay_sim.games.race.conditions import When
from outplay_sim.games.race.course import NO_HAZARD, Leg
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.racers import Entry, Racer
from outplay_sim.games.race.strategies import (
    BEST,
    BUILT_IN,
    SENSIBLE,
    Choice,
    Strategy,
    built_in,
    surely_built_in,
)
from outplay_sim.games.race.terms import SIDES, STATS


class RaceScenario(RaceEdition):
    kind: ClassVar[str] = "race"
    untitled: ClassVar[str] = "Magi-Race"
    tables: ClassVar[dict[str, str]] = {"racers": "racer", "legs": "leg"}

    races: Annotated[int, run_count(limits.RACES)] | None = None
    laps: Annotated[int, whole(1, limits.LEGS_PLAYED)] = 1
    from_leg: Annotated[int, whole(1, limits.LEGS_PLAYED)] = Field(
        1, title="Begin with leg", description="For a race under way; counted over all the laps."
    )
    turn: Name | None = Field(None, title="Moves next", description="In a race under way.")
    legs: Annotated[Many[Leg], how_many("legs", 1, limits.LEGS)] = Field(
        description='A race needs a course, like legs = [{}, { hazard = "hard-driving" }, {}].'
    )
    racers: Annotated[Many[Entry], how_many("racers", 1, limits.RACERS)] = Field(
        description='There are no racers; add a [[racers]] table, like stock = "Hotshot".'
    )
    strategies: Annotated[
        dict[Name, Strategy], by_name("strategy", "[strategies.sly]", limits.STRATEGIES)
    ] = Field(default_factory=dict)

    @cached_property
    def field(self) -> list[Racer]:
        """Every racer, in file order."""
        racers = []
        for index, name in self.roster():
            entry = self.racers[index]
            plan = self.strategy_name(entry)
            own = self.strategies.get(plan) if entry.strategy else None
            plan = plan if own else plan.removeprefix(surely_built_in(""))
            strategy = own or built_in(SENSIBLE if plan == BEST else plan)
            searching = plan == BEST and not own
            racers.append(entry.racer(name, index, self.rulebook, strategy, plan, searching))
        return racers

    @cached_property
    def racing(self) -> list[Racer]:
        """All but those who have crashed already."""
        return [racer for racer in self.field if racer.position != "crashed"]

    @property
    def is_under_way(self) -> bool:
        return any(entry.position for entry in self.racers if entry.count)

    @cached_property
    def course(self) -> list[Leg]:
        """The legs of every lap, with each Hazard spelt as the rulebook has it."""
        legs = [
            leg.model_copy(update={"hazard": hazard}) if hazard else leg
            for leg in self.legs
            for hazard in [words.find(leg.hazard, self.rulebook.hazards)]
        ]
        return legs * self.laps

    @property
    def legs_to_play(self) -> range:
        """Their numbers, counted from 1 over all the laps."""
        return range(self.from_leg, len(self.legs) * self.laps + 1)

    def moment(self, number: int) -> tuple[int, int, str]:
        """A leg as conditions see it: its number, the legs left with it, and its Hazard.

        The Start is leg 0, and the Finish comes one after the last.
        """
        course = self.course
        hazard = course[number - 1].hazard if 0 < number <= len(course) else NO_HAZARD
        return number, len(course) + 1 - number, hazard

    def racer(self, name: str) -> Racer:
        racers = {racer.name: racer for racer in self.field}
        return racers[name if name in racers else words.choose("racer", name, racers)]

    def racer_names(self) -> list[str]:
        return [name for _, name in self.roster()]

    def pilot_names(self) -> list[str]:
        """The racers who have a machine and all five Aptitudes."""
        return [racer.name for racer in self.field if racer.machine]

    def leg_names(self) -> list[str]:
        """One for each leg of the `course`."""
        return [
            f"{leg.name}{f', lap {lap + 1}' * (self.laps > 1)}" if leg.name else f"Leg {number}"
            for lap in range(self.laps)
            for number, leg in enumerate(self.legs, lap * len(self.legs) + 1)
        ]

    def strategy_name(self, entry: Entry) -> str:
        """The file's own strategy of that name, before a built-in one."""
        if entry.strategy is None:
            return SENSIBLE
        known = [*BUILT_IN, BEST]
        return (
            words.find(entry.strategy, self.strategies)
            or words.find(entry.strategy, map(surely_built_in, known))
            or words.choose("strategy", entry.strategy, [*known, *self.strategies])
        )

    def trimmed(self, strategy: Strategy, racer: Racer) -> Strategy:
        """Without the entries that can never apply to this racer on this course."""
        hazards = {leg.hazard for leg in self.course}
        moments = list(map(self.moment, (0, *self.legs_to_play, len(self.course) + 1)))

        def applies(entry: When) -> bool:
            roll = words.find(getattr(entry, "roll", ""), self.rulebook.hazards)
            rich = all(t.low <= racer.abilities for t in entry.tests() if t.fact == "abilities")
            return rich and roll in (None, *hazards) and any(entry.suits(*now) for now in moments)

        def has(choice: Choice) -> bool:
            return any(racer.has(m.action) for m in self.rulebook.moves_for(choice.do))

        actions = filter(has, filter(applies, strategy.actions))
        spending = filter(applies, strategy.spend_on if racer.abilities else ())
        return strategy.changed(actions=[*actions], spend_on=[*spending])

    def playing(self, strategy: str) -> Self:
        """A copy in which every racer has this strategy.

        A file's own `sensible` or `best` stays with the racers who name it.
        """
        shadowed = words.find(strategy, self.strategies) and words.find(strategy, [SENSIBLE, BEST])
        given = surely_built_in(shadowed) if shadowed else strategy
        racers = [
            entry if words.find(entry.strategy or "", [strategy]) else entry.changed(strategy=given)
            for entry in self.racers
        ]
        return self.changed(racers=racers)

    def with_racer(self, name: str, **values: object) -> Self:
        """A copy in which this racer alone has these keys changed."""
        scenario = self.singled_out(name)
        racers: list[Entry | Data] = list(scenario.racers)
        index = scenario.racer(name).entry
        racers[index] = self.opened_entry(scenario.racers[index], next(iter(values))) | values
        return scenario.changed(racers=racers)

    def with_strategy(self, name: str, called: str, strategy: Strategy) -> Self:
        """A copy in which this racer alone plays `strategy`, its choice of target too."""
        return self.with_strategies({name: strategy}, called, target=None)

    def with_strategies(self, plans: Mapping[str, Strategy], called: str, **also: object) -> Self:
        """A copy in which these racers have these strategies, under new names like `called`."""
        scenario = self
        for racer in self.field:
            copies = (each.name for each in self.field if each.entry == racer.entry)
            if len({id(plans.get(name)) for name in copies}) > 1:
                scenario = scenario.singled_out(racer.name)
        taken = [*self.strategies, *(r.strategy_name for r in self.field if r.name not in plans)]
        names = (f"{called}-{number}" if number > 1 else called for number in count(1))
        free = (name for name in names if not words.find(name, taken))
        own, entries, given = dict(self.strategies), list(scenario.racers), {}
        for index, name in scenario.roster():
            if plan := plans.get(name):
                if id(plan) not in given:
                    given[id(plan)] = next(free)
                own[given[id(plan)]] = plan
                entries[index] = entries[index].changed(strategy=given[id(plan)], **also)
        return scenario.changed(strategies=own, racers=entries) if plans else self

    def opened_entry(self, entry: Any, key: str) -> Data:
        """Changing one stat or Aptitude changes it alone, so what gave it is written out."""
        data: Data = entry.written()
        if not isinstance(entry, Entry) or key not in (*STATS, "aptitudes", "calling"):
            return data
        gone = {"aptitudes"} if key == "calling" else {"calling", "rank"}
        if key in STATS:
            gone |= {"machine", "aptitudes"}
            data.update(entry.stats(self.rulebook).items())
        elif key == "aptitudes" and entry.pilot:
            data["aptitudes"] = entry.pilot.written()
        if entry.calling and key != "calling":
            data["name"] = entry.label
        return {each: value for each, value in data.items() if each not in gone}

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        return {"turn": dict.fromkeys(self.racer_names(), "")}

    def unused(self) -> Collection[str]:
        return [*super().unused(), *["turn"] * (not self.is_under_way)]

    def entries(self) -> Iterator[tuple[str, Location]]:
        named = {(entry.label, index) for index, entry in enumerate(self.racers)}
        named |= {(name, i) for i, name in self.roster() if self.racers[i].count == 1}
        yield from (
            (name, ("racers", index)) for name, index in sorted(named, key=lambda n: n[::-1])
        )
        yield from (each for each in super().entries() if each[1][0] == "legs")

    def groups(self) -> dict[str, list[Location]]:
        """The entries of each side, which one `--set` path can change together."""
        return {
            name: [("racers", at) for at, entry in enumerate(self.racers) if entry.team == side]
            for side, name in SIDES.items()
        }

    def names(self) -> list[str]:
        return [*super().names(), *(name for _, name in self.roster())]

    def singled_out(self, name: str) -> Self:
        group = next((index for index, each in self.roster() if each == name), None)
        if group is None or self.racers[group].count == 1:
            return self
        racers = []
        for index, entry in enumerate(self.racers):
            if entry.label == self.racers[group].label and entry.count:
                # Names are written out, or the numbering would shift.
                names = [each for at, each in self.roster() if at == index]
                racers += [entry.changed(name=each, count=None) for each in names]
            else:
                racers.append(entry)
        return self.changed(racers=racers)

    def roster(self) -> Iterator[tuple[int, str]]:
        """Each racer's entry and name. Copies, and unnamed repeats, are numbered in file order."""
        numbered = [entry.name is None or entry.count > 1 for entry in self.racers]
        sizes: Counter[str] = Counter()
        for entry, is_numbered in zip(self.racers, numbered, strict=True):
            sizes[entry.label] += entry.count * is_numbered
        seen: Counter[str] = Counter()
        for index, entry in enumerate(self.racers):
            for _ in range(entry.count):
                if numbered[index] and sizes[entry.label] > 1:
                    seen[entry.label] += 1
                    yield index, f"{entry.label} {seen[entry.label]}"
                else:
                    yield index, entry.label

    def check_size(self) -> Mistakes:
        size = sum(entry.count for entry in self.racers)
        if not 1 <= size <= limits.RACERS:
            yield Mistake(("racers",), f"needs from 1 to {limits.RACERS} racers, not {size}")

    def check_length(self) -> Mistakes:
        if (legs := len(self.legs) * self.laps) > limits.LEGS_PLAYED:
            yield Mistake(
                ("laps",), f"makes {legs:,} legs; at most {limits.LEGS_PLAYED} are allowed"
            )
        elif (
            turns := legs * sum(e.count for e in self.racers)
        ) > limits.RACE_TURNS and self.laps > 1:
            most = f"at most {limits.RACE_TURNS:,} are allowed"
            yield Mistake(("laps",), f"makes {turns:,} turns, for all the racers; {most}")
        elif self.from_leg > legs:
            yield Mistake(("from_leg",), f"must be from 1 to {legs}, the last leg")

    def check_names(self) -> Mistakes:
        yield from repeated_names("racers", "racer", self.roster())

    def check_references(self) -> Mistakes:
        yield from references.mistakes(self)

    def check_under_way(self) -> Mistakes:
        yield from under_way.mistakes(self)
