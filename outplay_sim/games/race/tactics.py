"""How strategies are played: which move a racer makes, at whom, and when it spends an Ability."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from outplay_sim.base import words
from outplay_sim.bits.masks import NEVER, Mask, choose, either, pruned
from outplay_sim.bits.rows import prefer
from outplay_sim.games.race.plans import Plan, Plans, Step
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.sight import Sight
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.strategies import Choice, Spending, Strategy
from outplay_sim.games.race.terms import POSITIONS, SIDES, Stat, positions
from outplay_sim.games.race.views import Racers

if TYPE_CHECKING:
    from outplay_sim.games.race.turn import Turn

_IDLE = Strategy.model_construct(actions=(), spend_on=())
_COAST = Step("coast", POSITIONS, (), False)


@dataclass
class Decision:
    """What the racer whose turn it is does, race by race."""

    moves: dict[str, Mask] = field(default_factory=dict)
    spend: Mask = NEVER
    # Where an entry has a target or a racer to aim at, in place of the racer's usual choice.
    targets: dict[str, Mask] = field(default_factory=dict)
    aims: dict[str, Mask] = field(default_factory=dict)


class Tactics:
    """Plays each racer's strategy, or the one that it has `instead`."""

    def __init__(self, race: Race, instead: Mapping[str, Strategy] | None = None) -> None:
        self.race = race
        self._instead = instead
        self._plans: dict[Hashable, Plans] = {}
        self._steps: dict[int, list[Step]] = {}  # of each entry, by its id

    def decide(self, turn: "Turn") -> Decision:
        """The first entry of the actor's plan that applies and is legal; or else it coasts."""
        decision, sight = Decision(), turn.sight
        unsaid: dict[str, Mask] = {}

        def fits(step: Step, undecided: Mask) -> Mask:
            return sight.passes(step.tests, undecided & turn.can(step.name, step.positions))

        for step, taken in self._plans_of(turn.actor).follow(turn.actor, turn.racing, fits):
            _add(decision.moves, step.name, taken)
            if step.spend is None:
                _add(unsaid, self.race.rulebook.moves[step.name].action, taken)
            elif step.spend:
                decision.spend = decision.spend | taken
            if step.target:
                _add(decision.targets, step.target, taken)
            if step.at:
                _add(decision.aims, step.at, taken)
        for action, taken in unsaid.items():
            decision.spend = decision.spend | self._spending(sight, action, taken)
        return decision

    def spends(self, sight: Sight, roll: str, when: Mask) -> Mask:
        """Where they would spend an Ability on a roll that is not their own action's."""
        return self._spending(sight, roll, when)

    def narrow(self, turn: "Turn", pool: Mask, contests: dict[Stat, Mask]) -> None:
        """Strikes from `pool` all but those whom the actor would most like to face."""
        field, actor, decision = self.race.field, turn.actor, turn.decision
        for name, when in decision.aims.items():
            prefer(pool, field.ranked(("is", name), partial(_is_not, name)), when)
        overruled = either(decision.targets.values())
        for target in ("weakest", "strongest", "rivals"):
            usual = actor.where(target, lambda racer: racer.target == target)  # noqa: B023
            when = pruned(choose(overruled, decision.targets.get(target, NEVER), usual))
            if when is NEVER:
                continue
            if target == "rivals":
                for side in SIDES:
                    ours = partial(_is_on, side)
                    prefer(pool, field.ranked(side, ours), when & actor.where(side, ours))
            else:
                for stat, contested in contests.items():
                    rising = field.ranked(stat, lambda racer: getattr(racer, stat))  # noqa: B023
                    prefer(pool, rising if target == "weakest" else rising[::-1], when & contested)

    def _spending(self, sight: Sight, roll: str, when: Mask) -> Mask:
        def fits(step: Step, undecided: Mask) -> Mask:
            return sight.passes(step.tests, undecided & sight.at(step.positions))

        steps = self._plans_of(sight.racers, roll).follow(sight.racers, when, fits)
        return either(taken for step, taken in steps if step.spend)

    def _plans_of(self, racers: Racers, roll: str | None = None) -> Plans:
        """For this leg: of their actions, or else of their Abilities on a roll."""
        key = (self.race.leg_number, roll, racers.rows)
        if key not in self._plans:
            known: dict[Hashable, Plan] = {}

            def plan(racer: Racer) -> Plan:
                strategy = self._strategy(racer)
                last = strategy.spend_last_legs
                may_spend = racer.abilities > 0 and (last is None or self.race.legs_left <= last)
                if (kind := (id(strategy), may_spend)) not in known:
                    known[kind] = self._plan(strategy, may_spend, roll)
                return known[kind]

            self._plans[key] = Plans(self.race.field.grouped(plan, racers.rows))
        return self._plans[key]

    def _plan(self, strategy: Strategy, may_spend: bool, roll: str | None) -> Plan:
        if roll is not None:
            return tuple(self._suitable(strategy.spend_on if may_spend else (), roll))
        moves, leg = self.race.rulebook.moves, self.race.leg
        steps = [step for step in self._suitable(strategy.actions) if moves[step.name].suits(leg)]
        return (
            *(s._replace(spend=False) if s.spend and not may_spend else s for s in steps),
            _COAST,
        )

    def _strategy(self, racer: Racer) -> Strategy:
        return racer.strategy if self._instead is None else self._instead.get(racer.name, _IDLE)

    def _suitable(
        self, entries: tuple[Choice | Spending, ...], name: str | None = None
    ) -> list[Step]:
        now = self.race.scenario.moment(self.race.leg_number)
        steps = ((entry, step) for entry in entries for step in self._read(entry))
        return [step for entry, step in steps if name in (None, step.name) and entry.suits(*now)]

    def _read(self, entry: Choice | Spending) -> list[Step]:
        if id(entry) not in self._steps:
            rulebook, when = self.race.rulebook, (positions(entry.position), entry.tests())
            if isinstance(entry, Spending):
                steps = [Step(words.choose("roll", entry.roll, rulebook.rolls), *when, entry.spend)]
            else:
                moves = rulebook.moves_for(entry.do)
                steps = [Step(m.name, *when, entry.spend, entry.target, entry.at) for m in moves]
            self._steps[id(entry)] = steps
        return self._steps[id(entry)]


def _add(marks: dict[str, Mask], key: str, when: Mask) -> None:
    marks[key] = marks.get(key, NEVER) | when


def _is_not(name: str, racer: Racer) -> bool:
    return not words.find(name, [racer.name])


def _is_on(side: str, racer: Racer) -> bool:
    return racer.side == side
