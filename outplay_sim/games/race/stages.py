"""The stages of a race, for a whole batch at once: the Start, each leg, and the Finish."""

from outplay_sim.bits.masks import (
    ALWAYS,
    NEVER,
    Mask,
    either,
    filled,
    pruned,
    several,
    unless,
)
from outplay_sim.bits.numbers import Number, headcount, only, precedence
from outplay_sim.games.race import effects
from outplay_sim.games.race.checks import Shift
from outplay_sim.games.race.sight import Sight
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.tactics import Tactics
from outplay_sim.games.race.terms import CONTENDERS, LEAD, POSITIONS, RUNNERS_UP
from outplay_sim.games.race.turn import Turn
from outplay_sim.games.race.views import Everyone, OneEach


def start(race: Race, tactics: Tactics) -> None:
    """Those who have no position yet roll for one."""
    with Everyone(race.field) as racers:
        rolling = racers.where("unplaced", lambda racer: racer.position is None)
        if rolling is not NEVER:
            spend = tactics.spends(Sight(racers), "start", rolling)
            check = race.roll(("start",), racers, {"primary": rolling}, spend)
            race.observer.rolled("start", racers, rolling, check)
            placed = sum(racer.position == "runners-up" for racer in race.field.racers)
            through = _best_of(
                race, racers, rolling & check.special, race.rules.runners_up - placed
            )
            position = racers.position.replaced(rolling & check.success, CONTENDERS)
            racers.position = position.replaced(through, RUNNERS_UP)
    race.observer.standings()


def run_leg(race: Race, tactics: Tactics) -> None:
    field = race.field
    race.leg_number += 1
    race.observer.leg_began()
    begun = race.leg_number == race.scenario.from_leg and _turns_already_taken(race, tactics)
    groups = field.sides if race.rules.turn_order == "players-first" else [field.rows]
    orders = [_order_of_turns(race, rows, begun) for rows in groups]
    for rows, order in zip(groups, orders, strict=True):
        for number, who in zip(rows, order.each_value(), strict=False):
            with OneEach(field, rows, who) as actor:
                if not begun:
                    actor.assume(acted=NEVER, minding=NEVER)
                Turn(race, tactics, number, actor, ~(actor.crashed | actor.acted)).play()
    _hazard(race, tactics)
    field.end_leg()
    race.observer.standings()


def finish(race: Race, tactics: Tactics) -> Number:
    """Each racer's place: by position, then by the `finish` ruling."""
    race.leg_number += 1
    racers = Everyone(race.field)
    merit = precedence(racers.position, ~racers.crashed)
    if race.rules.finish == "contest":
        level = _sharing(racers)
        spend = tactics.spends(Sight(racers), "finish", level)
        merit = precedence(merit, _contest(race, "finish", racers, level, spend))
    return race.dice.rank((race.leg_number, "places"), merit, racers.shape)


def next_turn(race: Race, tactics: Tactics) -> Turn:
    """That of the racer who moves next in a race under way."""
    field = race.field
    row = field.racers.index(race.scenario.racer(str(race.scenario.turn)))
    return Turn(race, tactics, "next", OneEach(field, field.rows[row : row + 1], ALWAYS), ALWAYS)


def _best_of(race: Race, racers: Everyone, special: Mask, room: int) -> Mask:
    """The special successes who start as Runners-Up. Too many roll a Contest."""
    special = filled(special, racers.shape)
    too_many = pruned(headcount(special, len(racers.rows)) > room)
    if too_many is NEVER or not room:
        return special if room else NEVER
    rivals = special & too_many
    merit = _contest(race, "start-contest", racers, rivals)
    beaten = rivals
    for seat in range(room):
        beaten = beaten ^ race.dice.pick(
            (0, "runners-up", seat), merit.top(beaten), len(racers.rows)
        )
    return special ^ beaten


def _turns_already_taken(race: Race, tactics: Tactics) -> bool:
    """Whether a race under way is in the middle of a leg. A racer who moves next does so here."""
    if race.scenario.turn:
        turn = next_turn(race, tactics)
        with turn.actor:
            turn.play()
    return any(race.field.flag(state) is not NEVER for state in ("acted", "minding", "spinning"))


def _order_of_turns(race: Race, rows: range, begun: bool) -> Number:
    """Back to front, and then by the `initiative` ruling, which a leg that has begun is past."""
    with Everyone(race.field, rows) as racers:
        merit = racers.position.reversed()
        if race.rules.initiative == "contest" and not begun:
            merit = precedence(merit, _contest(race, "initiative", racers, _sharing(racers)))
        return race.dice.rank((race.leg_number, rows.start, "order"), merit, racers.shape)


def _hazard(race: Race, tactics: Tactics) -> None:
    """From the back to the front, each takes the Hazard's effect, and drops if still spinning."""
    with Everyone(race.field) as racers:
        name, racing, failed = race.leg.hazard, ~racers.crashed, NEVER
        if hazard := race.rulebook.hazards.get(name):
            shifts = [
                Shift(name, ALWAYS, hazard.modifier + race.leg.modifier),
                Shift("mind-the-road", racers.minding, race.rules.mind_bonus),
            ]
            spend = tactics.spends(Sight(racers), name, racing)
            stats = {hazard.aptitude or "primary": racing}
            check = race.roll(("hazard",), racers, stats, spend, shifts)
            race.observer.rolled("hazard", racers, racing, check)
            failed = unless(racing, check.success)
        # Only a leader who falls needs to know where the others have gone.
        falls = race.rules.spin_to == "one-back" or (hazard and hazard.on_fail == "back")
        leader = racers.position == LEAD if falls else NEVER
        for group in (~leader, leader):
            if hazard and hazard.on_fail:
                effects.affect(race, hazard.on_fail, racers, failed & group, hazard=True)
            effects.drop(race, racers, racers.spinning & group)


def _sharing(racers: Everyone) -> Mask:
    """Those still racing who share their position with another of `racers`."""
    groups = (filled((racers.position == at) & ~racers.crashed, racers.shape) for at in POSITIONS)
    return either(group & several(group) for group in groups)


def _contest(race: Race, roll: str, racers: Everyone, when: Mask, spend: Mask = NEVER) -> Number:
    """Each one's standing in a Primary Contest among many."""
    check = race.roll((racers.rows.start, roll), racers, {"primary": when}, spend, contested=ALWAYS)
    race.observer.rolled(roll, racers, when, check)
    return only(when, check.standing(race.rules.contest))
