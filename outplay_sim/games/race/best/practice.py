"""Practice races, in which the learners sometimes try something else, and note what they did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import prod
from operator import and_

from outplay_sim.bits.lots import Lots
from outplay_sim.bits.masks import NEVER, Mask, choose, either, filled, pruned, stacked, unless
from outplay_sim.bits.numbers import Number, among, constant
from outplay_sim.games.race.best.notes import MOVE, TARGET, Notebook
from outplay_sim.games.race.observer import Observer
from outplay_sim.games.race.sight import Sight
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.strategies import TARGETS, Strategy
from outplay_sim.games.race.tactics import Decision, Tactics
from outplay_sim.games.race.turn import Turn
from outplay_sim.games.race.views import Everyone, OneEach, Racers
from outplay_sim.sampling.streams import Streams


@dataclass(frozen=True)
class Learner:
    """Racers who are alike, and so learn together."""

    names: tuple[str, ...]
    usual: Strategy  # what the lessons are to improve on


@dataclass
class Log:
    """What one racer did in one leg."""

    choices: Number  # how many it made, each of which might have been random
    strayed: Mask  # where any was
    notes: dict[str, list["Note"]] = field(
        default_factory=dict
    )  # the first of each kind, or two defences


@dataclass
class Note:
    """One racer's choice of one kind in one leg."""

    made: Mask
    digits: Mask  # a row for each


class Practice(Tactics, Observer):
    """One choice in 2 to the power of `calm` is made at random."""

    def __init__(self, learners: Sequence[Learner], calm: int, dice: Streams) -> None:
        self._usual = {name: each.usual for each in learners for name in each.names}
        self.calm, self._dice, self._draws = calm, dice, 0
        # By row and leg: what was done, and how things stood afterwards.
        self.logs: dict[tuple[int, int], Log] = {}
        self.outlooks: dict[tuple[int, int], list[Mask]] = {}

    def set_out(self, race: Race) -> None:
        Tactics.__init__(self, race)
        self.notebook = Notebook(race.scenario)
        self.rows = [row for row, r in enumerate(race.field.racers) if r.name in self._usual]
        self._spenders = [row for row in self.rows if race.field.racers[row].abilities]
        self._habit = Tactics(race, self._usual)
        self._moves = list(race.rulebook.moves.values())

    def decide(self, turn: Turn) -> Decision:
        decision, actor = super().decide(turn), turn.actor
        if (learning := turn.racing & self._learning(actor)) is NEVER:
            return decision
        usual = self._option(self._habit.decide(turn), actor)
        legal = {
            name: can for name in turn.race.rulebook.moves if (can := turn.can(name)) is not NEVER
        }
        lots, random = self._random(actor, learning)
        picked = lots.pick(stacked(list(legal.values()), actor.shape) & random, len(legal))
        tried = dict(zip(legal, picked, strict=True))
        decision.moves = {
            name: unless(decision.moves.get(name, NEVER), random) | tried.get(name, NEVER)
            for name in (*decision.moves, *tried)
        }
        (coin,) = Lots(lots.streams.of("spend")).below(2, *actor.shape).bits
        decision.spend = choose(random, coin, decision.spend)
        self._note(MOVE, turn.sight, learning, random, self._option(decision, actor), usual)
        if len(self.race.field.rows) > 2:
            self._try_targets(turn, decision, learning)
        return decision

    def spends(self, sight: Sight, roll: str, when: Mask) -> Mask:
        spend, racers = super().spends(sight, roll, when), sight.racers
        if not self._spenders or roll == "finish":  # after which an Ability is worth nothing
            return spend
        if (learning := pruned(when & self._learning(racers) & (racers.abilities != 0))) is NEVER:
            return spend
        _, random = self._random(racers, learning)
        spend = spend ^ random
        usual = Number([self._habit.spends(sight, roll, when)])
        self._note(roll, sight, learning, random, Number([spend]), usual)
        return spend

    def standings(self) -> None:
        """Notes what most decides each learner's chances, as a leg ends."""
        field, racers = self.race.field, Everyone(self.race.field)
        sight = Sight(racers)
        own, shared = {"abilities": 7, "cursed": 1, "advantage": 1}, []
        if self.notebook.small:
            every = [*racers.position.bits, racers.crashed, racers.cursed, racers.advantage]
            every = [bit for bit in (*every, racers.abilities != 0) if bit is not NEVER]
            shared = list(stacked(every, field.shape).reshape(-1, field.shape[1]))
        else:
            own |= {"position": 3, "crashed": 1, "lead": 1, "runners_up": 3, "stragglers": 3}
            own |= {"contenders": 3, "leader.advantage": 1, "leader.abilities": 1, "leader.ally": 1}
        digits = [bit for fact, cap in own.items() for bit in sight.fact(fact).capped(cap).bits]
        limited = [name for name, action in self.race.rulebook.actions.items() if action.uses]
        digits += [racers.uses(name) != 0 for name in limited[:3]]
        rows = stacked([bit for bit in digits if bit is not NEVER], field.shape)
        for row in self.rows:
            self.outlooks[row, self.race.leg_number] = [*rows[:, row].copy(), *shared]

    def _try_targets(self, turn: Turn, decision: Decision, learning: Mask) -> None:
        contests = (decision.moves.get(m.name, NEVER) for m in self._moves if m.step is not None)
        if (aiming := learning & either(contests)) is NEVER:
            return
        lots, random = self._random(turn.actor, aiming)
        drawn = lots.below(len(TARGETS), *turn.actor.shape)
        for index, target in enumerate(TARGETS):
            before = unless(decision.targets.get(target, NEVER), random)
            decision.targets[target] = before | (random & (drawn == index))
        self._note(TARGET, turn.sight, random, NEVER, drawn, constant(0))

    def _learning(self, racers: Racers) -> Mask:
        return racers.where("learning", lambda racer: racer.name in self._usual)

    def _random(self, racers: Racers, when: Mask) -> tuple[Lots, Mask]:
        """Fresh lots, and the races in which this choice is to be random."""
        self._draws += 1
        dice = self._dice.of(self._draws)
        coins = dice.of("coins").open()(self.calm * prod(racers.shape)).reshape(-1, *racers.shape)
        return Lots(dice), when & reduce(and_, coins)

    def _option(self, decision: Decision, actor: Racers) -> Number:
        made = [(decision.moves.get(m.name, NEVER), constant(i)) for i, m in enumerate(self._moves)]
        rolls = either(decision.moves.get(m.name, NEVER) for m in self._moves if m.record.aptitude)
        return Number([decision.spend & rolls & (actor.abilities != 0), *among(made).bits])

    def _note(
        self, lesson: str, sight: Sight, made: Mask, random: Mask, taken: Number, usual: Number
    ) -> None:
        racers, width = sight.racers, self.notebook.digits(lesson)
        options = [*taken.digits(0, width).bits, *usual.digits(0, width).bits]
        digits = stacked([*options, *self.notebook.seen(sight, lesson)], racers.shape)
        able = self.rows if lesson in (MOVE, TARGET) else self._spenders
        for row in (row for row in able if row in racers.rows):
            key, own = (row, self.race.leg_number), row - racers.rows.start
            if isinstance(racers, OneEach):
                bits, mine, strayed = digits, racers.who[own] & made, racers.who[own] & random
            else:
                bits, mine, strayed = digits[:, own], made[own], random[own]
            mine = filled(mine, bits.shape[1:])
            log = self.logs.setdefault(key, Log(Number([NEVER] * 3), NEVER))
            if lesson != TARGET:  # which matters too little to spoil a race
                log.choices = log.choices.plus_one(unless(mine, log.choices == 7))
                log.strayed = log.strayed | strayed
            notes = log.notes.setdefault(lesson, [])
            for note in notes:
                first = unless(mine, note.made)
                note.digits |= bits & first
                note.made |= first
                mine = mine ^ first
            if len(notes) < 1 + (lesson == "defence") and (mine := pruned(mine)) is not NEVER:
                notes.append(Note(mine, bits & mine))
