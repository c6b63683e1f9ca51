"""What a race can ever use, worked out from its rules. What it cannot is no matter for dice.

Each answer errs only one way: it may include something that never in fact happens.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from outplay_sim.base import words
from outplay_sim.games.race.course import NO_HAZARD, Hazard
from outplay_sim.games.race.racers import Racer
from outplay_sim.games.race.rulebook import Move
from outplay_sim.games.race.scenario import RaceScenario

_DEADLY = {"spin-out", "back", "crash"}


@dataclass(frozen=True)
class Reach:
    scenario: RaceScenario
    # A study asks about hundreds of variants, whose racers mostly share a strategy.
    _known: dict[Hashable, Any] = field(default_factory=dict, repr=False, compare=False)

    def moves(self, racer: Racer | None = None, leg: int | None = None) -> set[str]:
        """The moves that a racer, or anyone, may make on a leg, or on any."""
        if racer is None:
            return {move for each in self.scenario.racing for move in self.moves(each, leg)}
        key = id(racer.strategy), racer.searching, racer.uses, racer.position == "crashed", leg
        if key not in self._known:
            legs = self.scenario.legs_to_play if leg is None else [leg]
            self._known[key] = {move for number in legs for move in self._moves(racer, number)}
        return self._known[key]  # type: ignore[no-any-return]

    def effects(self, leg: int | None = None) -> set[str]:
        """All that may happen to anyone on a leg, or on any."""
        moves = (self.scenario.rulebook.moves[name].record for name in self.moves(leg=leg))
        found = {e for m in moves for end in (m.on_win, m.on_loss) for e in (end.self, end.target)}
        return {*filter(None, found), *(str(hazard.on_fail) for hazard in self._hazards(leg))}

    def can_crash(self, racer: Racer | None = None, leg: int | None = None) -> bool:
        if racer is None:
            return bool(self.effects(leg) & _DEADLY)
        found: set[str | None] = {hazard.on_fail for hazard in self._hazards(leg)}
        for name, takers in self._takers.items():
            record = self.scenario.rulebook.moves[name].record
            for end in (record.on_win, record.on_loss):
                found |= {end.self} if racer.name in takers else set()
                found |= {end.target} if takers - {racer.name} else set()
        return bool(found & _DEADLY)

    def rolls(self, racer: Racer) -> set[tuple[str, str]]:
        """Each roll that a racer may make, as `spend_on` names it, with its Aptitude."""
        if racer.name not in self._known:
            self._known[racer.name] = set() if racer.position == "crashed" else self._rolls(racer)
        return self._known[racer.name]  # type: ignore[no-any-return]

    def _rolls(self, racer: Racer) -> set[tuple[str, str]]:
        scenario, moves = self.scenario, self.scenario.rulebook.moves
        rolls = {("start", "primary")} if racer.position is None else set()
        for ruling in ("initiative", "finish"):
            if getattr(scenario.rules, ruling) == "contest" and len(self.scenario.racing) > 1:
                rolls.add((ruling, "primary"))
        for name, takers in self._takers.items():
            if stat := moves[name].record.aptitude:
                rolls |= {(moves[name].action, stat)} if racer.name in takers else set()
                if moves[name].step is not None and len(takers) > (racer.name in takers):
                    rolls.add(("defence", stat))
        hazards = (scenario.course[number - 1].hazard for number in scenario.legs_to_play)
        known = scenario.rulebook.hazards
        return rolls | {(name, str(known[name].aptitude)) for name in hazards if name in known}

    def consulted(self) -> dict[str, object]:
        """The rules that may matter, and their values."""
        rules, effects, racing = self.scenario.rules, self.effects(), self.scenario.racing
        states = {state for racer in racing for state in racer.states}
        rolls = {roll for racer in racing for roll, _ in self.rolls(racer)}
        acting = [self.scenario.rulebook.moves[name].record for name in self._takers]
        spins = any("spin-out" in (e.self, e.target) for a in acting for e in (a.on_win, a.on_loss))
        crowded = len(racing) > rules.runners_up
        matters = {
            "turn_order": len({racer.side for racer in racing}) > 1,
            "initiative": len(racing) > 1,
            "contest": rolls & {"defence", "initiative", "finish"} or crowded,
            "shortcut": any(self._tries(racer, "shortcut") for racer in racing),
            "spin_out": spins or "spinning" in states,
            "ram": "ram-ahead" in self._takers,
            "finish": len(racing) > 1,
            "spin_to": "spin-out" in effects or "spinning" in states,
            "ability_bonus": any(map(self._spends, racing)),
            "advantage_bonus": "advantage" in effects | states and "defence" in rolls,
            "mind_bonus": "mind" in effects or "minding" in states,
            "shortcut_bonus": "shortcut" in effects,
            "curse_penalty": "curse" in effects or "cursed" in states,
        }
        return {key: value for key, value in rules if matters.get(key, True)}

    def essence(self) -> Hashable:
        """Two races play alike, die for die, if this is the same for both."""
        scenario, shortcuts = self.scenario, "shortcut" in self.effects()
        actions = [scenario.rulebook.moves[name] for name in sorted(self._takers)]
        shortcuts |= any("shortcut" in move.record.needs for move in actions)
        legs = tuple(
            (leg.hazard, leg.shortcut and shortcuts, leg.hazard != NO_HAZARD and leg.modifier)
            for leg in scenario.course
        )
        played = scenario.from_leg, scenario.turn, legs, tuple(self._hazards(None)), tuple(actions)
        return tuple(self.consulted().items()), played, tuple(map(self._essence, scenario.field))

    def _essence(self, racer: Racer) -> Hashable:
        stats = sorted({stat for _, stat in self.rolls(racer)})
        numbers = tuple((s, getattr(racer, s), s in racer.edge, s in racer.snag) for s in stats)
        moves = [self.scenario.rulebook.moves[name] for name in self.moves(racer)]
        uses = tuple(each for each in racer.uses if each[0] in {m.action for m in moves})
        aims = len(self.scenario.racing) > 2 and any(move.step is not None for move in moves)
        counted = self._spends(racer) or self._abilities_watched
        play = racer.strategy, racer.searching and racer.goal, aims and racer.target
        start = racer.name, racer.side, racer.position, racer.states
        return start, numbers, counted and racer.abilities, frozenset(moves), uses, play

    def _spends(self, racer: Racer) -> bool:
        rolls, plan = [roll for roll, _ in self.rolls(racer)], racer.strategy
        chooses = racer.searching or any(choice.spend for choice in plan.actions)
        listed = any(each.spend and words.find(each.roll, rolls) for each in plan.spend_on)
        return bool(racer.abilities and rolls and (chooses or listed))

    @cached_property
    def _abilities_watched(self) -> bool:
        plans = {id(racer.strategy): racer.strategy for racer in self.scenario.racing}.values()
        tests = (t for plan in plans for e in (*plan.actions, *plan.spend_on) for t in e.tests())
        searching = any(racer.searching for racer in self.scenario.racing)
        return searching or any(test.fact.endswith("abilities") for test in tests)

    @cached_property
    def _takers(self) -> dict[str, set[str]]:
        takers: dict[str, set[str]] = {}
        for racer in self.scenario.racing:
            for move in self.moves(racer):
                takers.setdefault(move, set()).add(racer.name)
        return takers

    def _wanted(self, racer: Racer, number: int) -> list[Move]:
        """What its strategy asks for on a leg, legal or not."""
        scenario, rulebook = self.scenario, self.scenario.rulebook
        if racer.searching:
            return list(rulebook.moves.values())
        if (key := (id(racer.strategy), number)) not in self._known:
            now = scenario.moment(number)
            choices = (choice for choice in racer.strategy.actions if choice.suits(*now))
            self._known[key] = [move for each in choices for move in rulebook.moves_for(each.do)]
        return self._known[key]  # type: ignore[no-any-return]

    def _tries(self, racer: Racer, action: str) -> bool:
        course = self.scenario.course
        legs = (number for number in self.scenario.legs_to_play if course[number - 1].shortcut)
        return any(move.action == action for number in legs for move in self._wanted(racer, number))

    def _moves(self, racer: Racer, number: int) -> Iterator[str]:
        leg, company = self.scenario.course[number - 1], len(self.scenario.racing) > 1
        for move in self._wanted(racer, number) if racer.position != "crashed" else ():
            alone = move.step is None and "full-ahead" not in move.record.needs
            if move.suits(leg) and (company or alone) and racer.has(move.action):
                yield move.name
                yield from ["pass"] * (company and move.record.on_win.self == "shortcut")

    def _hazards(self, leg: int | None) -> list[Hazard]:
        scenario = self.scenario
        names = (
            scenario.course[n - 1].hazard for n in (scenario.legs_to_play if leg is None else [leg])
        )
        return [scenario.rulebook.hazards[name] for name in names if name != NO_HAZARD]
