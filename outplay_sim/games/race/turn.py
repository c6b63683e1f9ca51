"""One turn, in every race at once. Whatever the moves, they share one roll and one defence."""

from collections.abc import Iterable
from contextlib import ExitStack

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, choose, either, pruned, unless
from outplay_sim.bits.numbers import among, constant
from outplay_sim.games.race import effects
from outplay_sim.games.race.checks import Check, Shift
from outplay_sim.games.race.legality import Legality
from outplay_sim.games.race.observer import Attempt
from outplay_sim.games.race.rulebook import Move
from outplay_sim.games.race.sight import Sight
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.tactics import Decision, Tactics
from outplay_sim.games.race.terms import LEAD, POSITIONS, STRAGGLERS, Stat
from outplay_sim.games.race.views import OneEach

Chosen = list[tuple[Move, Mask]]


class Turn:
    decision: Decision

    def __init__(
        self, race: Race, tactics: Tactics, key: int | str, actor: OneEach, racing: Mask
    ) -> None:
        self.race, self.tactics, self.key = race, tactics, key
        self.actor, self.racing, self.sight = actor, racing, Sight(actor)
        self.can = Legality(race, self.sight).can
        self._free_pass = NEVER  # where a Shortcut has given one

    def play(self) -> None:
        race, actor, moves = self.race, self.actor, self.race.rulebook.moves
        decision = self.decision = self.tactics.decide(self)
        chosen = {
            name: when
            for name, mask in decision.moves.items()
            if (when := pruned(mask)) is not NEVER
        }
        for name, when in chosen.items():
            if moves[name].record.uses:
                actor.use(moves[name].action, when)
        spend = decision.spend
        # These go first, since they can lead to a Pass.
        if first := [name for name in chosen if moves[name].record.on_win.self == "shortcut"]:
            self._resolve([(moves[name], chosen.pop(name)) for name in first], spend, "shortcut")
            if (free := pruned(self._free_pass)) is not NEVER:
                chosen["pass"] = chosen.get("pass", NEVER) | free
                sight = Sight(actor, after_shortcut=ALWAYS)
                spend = choose(free, self.tactics.spends(sight, "pass", free), spend)
        self._resolve([(moves[name], when) for name, when in chosen.items()], spend, "action")
        actor.acted = ALWAYS
        if race.rules.spin_out == "own-turn":
            effects.drop(race, actor, actor.spinning & self.racing)

    def _resolve(self, chosen: Chosen, spend: Mask, purpose: str) -> None:
        race, actor = self.race, self.actor
        contests = [(move, when) for move, when in chosen if move.step is not None]
        contested = either(when for _, when in contests)
        check = target = defence = None
        with ExitStack() as views:
            if stats := _by_stat(chosen):
                shifts = [Shift(move.name, when, move.record.modifier) for move, when in chosen]
                shifts.append(Shift("Shortcut", self._free_pass, race.rules.shortcut_bonus))
                check = race.roll((self.key, purpose), actor, stats, spend, shifts, contested)
            if check and contests:
                target = views.enter_context(self._pick_target(contests, contested))
                defence = self._defend(target, contests, contested, check)
                won, lost = check.against(defence, race.rules.contest)
            attempts = []
            for move, when in chosen:
                if move.step is not None:
                    attempt = Attempt(
                        move, actor, when, when & won, when & lost, check, target, defence
                    )
                elif check and move.record.aptitude:
                    success = when & check.success
                    attempt = Attempt(move, actor, when, success, when ^ success, check)
                else:
                    attempt = Attempt(move, actor, when, when, NEVER)
                race.observer.attempted(attempt)
                attempts.append(attempt)
            self._take_effect(attempts, target)

    def _defend(self, target: OneEach, contests: Chosen, contested: Mask, attack: Check) -> Check:
        race = self.race
        rammed = either(when for move, when in contests if move.action == "ram")
        outspent = either(shift.when for shift in attack.shifts if shift.cause == "Ability")
        sight = Sight(target, rammed=rammed, outspent=outspent)
        spend = self.tactics.spends(sight, "defence", contested)
        shifts = [Shift("advantage", target.advantage, race.rules.advantage_bonus)]
        target.advantage = unless(target.advantage, contested)
        return race.roll(
            (self.key, "defence"), target, _by_stat(contests), spend, shifts, contested
        )

    def _take_effect(self, attempts: list[Attempt], target: OneEach | None) -> None:
        """A swap comes first, then the target's effect, and then the actor's."""
        race, actor = self.race, self.actor
        own: dict[str, Mask] = {}
        theirs: dict[str, Mask] = {}
        for attempt in attempts:
            move, record = attempt.move, attempt.move.record
            outcomes = [(record.on_win, attempt.won), (record.on_loss, attempt.lost)]
            if move.name == "ram-ahead" and race.rules.ram == "take-spot":
                own["take-spot"], outcomes = attempt.won, outcomes[1:]
            for outcome, when in outcomes:
                # "up" is a move forward for which there is known to be room.
                sure = (
                    outcome.self == "forward"
                    and "room-ahead" in record.needs
                    and not outcome.target
                )
                for marks, effect in (
                    (own, "up" if sure else outcome.self),
                    (theirs, outcome.target),
                ):
                    if effect:
                        marks[effect] = marks.get(effect, NEVER) | when
        if "shortcut" in own:
            room = effects.room_ahead(race, actor)
            self._free_pass = unless(own["shortcut"], room | self.sight.at((LEAD,)))
            own["up"] = own.get("up", NEVER) | (own.pop("shortcut") & room)
        if "up" in own:
            effects.move_up(race, actor, own.pop("up"))
        if target:
            if "swap" in own:
                effects.swap(race, actor, target, own.pop("swap"))
            if "take-spot" in own:
                effects.move_up(race, actor, own["take-spot"])
                effects.drop(race, target, own.pop("take-spot"))
            for effect, when in theirs.items():
                effects.affect(race, effect, target, when)
        for effect, when in own.items():
            effects.affect(race, effect, actor, when)

    def _pick_target(self, contests: Chosen, contested: Mask) -> OneEach:
        field, actor = self.race.field, self.actor
        aims = dict.fromkeys(POSITIONS, NEVER)
        for move, when in contests:
            for at in move.positions:
                aim = at + (move.step or 0)
                if aim in POSITIONS and (
                    "full-ahead" not in move.record.needs or at + 1 in field.limits
                ):
                    aims[aim] = aims[aim] | (when & self.sight.at((at,)))
        aims = {aim: when for aim, mask in aims.items() if (when := pruned(mask)) is not NEVER}
        position = among((when, constant(aim)) for aim, when in aims.items()).digits(0, 2)

        pool = field.position.matching(position, contested)
        if STRAGGLERS in aims:
            pool = unless(pool, field.flag("crashed"))
        if (beside := either(when for move, when in contests if move.step == 0)) is not NEVER:
            pool[actor.rows.start : actor.rows.stop] ^= actor.spread(beside)
        self.tactics.narrow(self, pool, _by_stat(contests))

        others = len(field.rows) - 1
        most = min(max(field.limits.get(aim, others) for aim in aims), others)
        who = self.race.dice.pick((self.race.leg_number, self.key, "defence", 0), pool, most)
        target = OneEach(field, field.rows, who)
        target.assume(position=position, crashed=NEVER)
        return target


def _by_stat(chosen: Iterable[tuple[Move, Mask]]) -> dict[Stat, Mask]:
    stats: dict[Stat, Mask] = {}
    for move, when in chosen:
        if stat := move.record.aptitude:
            stats[stat] = stats.get(stat, NEVER) | when
    return stats
