"""What actions and Hazards do to racers."""

from outplay_sim.bits.masks import ALWAYS, NEVER, Mask, pruned, unless
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.terms import CONTENDERS, LEAD, RUNNERS_UP, STRAGGLERS
from outplay_sim.games.race.views import Racers


def affect(race: Race, effect: str, racers: Racers, when: Mask, *, hazard: bool = False) -> None:
    if (when := pruned(when)) is NEVER:
        return
    match effect:
        case "forward":
            move_up(race, racers, when & room_ahead(race, racers))
        case "back":
            _fall(race, "back", racers, _crash_stragglers(race, racers, when))
        case "spin-out":
            spinning = _crash_stragglers(race, racers, when)
            _spin_out(race, racers, spinning, ALWAYS if hazard else _drops_at_once(race, racers))
        case "crash":
            racers.position = racers.position.replaced(when, STRAGGLERS)
            _crash(race, racers, when)
        case "curse":
            racers.cursed = racers.cursed | when
            race.observer.affected(effect, racers, when)
        case "advantage":
            racers.advantage = racers.advantage | when
            race.observer.affected(effect, racers, when)
        case "mind":
            racers.minding = racers.minding | when


def room_ahead(race: Race, racers: Racers) -> Mask:
    at = racers.position
    into_runners_up = unless(at == CONTENDERS, race.field.full(RUNNERS_UP))
    return (at == STRAGGLERS) | into_runners_up | unless(at == RUNNERS_UP, race.field.full(LEAD))


def move_up(race: Race, racers: Racers, when: Mask) -> None:
    """For racers who are known to have room."""
    racers.position = racers.position.plus_one(when)
    race.observer.affected("forward", racers, when)


def swap(race: Race, one: Racers, other: Racers, when: Mask) -> None:
    one.position, other.position = one.position.exchanged(when, other.position)
    race.observer.affected("swap", one, when)


def drop(race: Race, racers: Racers, when: Mask) -> None:
    """The end of a Spin-Out."""
    if (when := pruned(when)) is NEVER:
        return
    racers.spinning = unless(racers.spinning, when)
    if race.rules.spin_to == "one-back":
        _fall(race, "drop", racers, when & (racers.position != STRAGGLERS))
    else:
        racers.position = racers.position.replaced(when, STRAGGLERS)
        race.observer.affected("drop", racers, when)


def _drops_at_once(race: Race, racers: Racers) -> Mask:
    if race.rules.spin_out == "own-turn":
        return racers.acted
    return ALWAYS if race.rules.spin_out == "at-once" else NEVER


def _spin_out(race: Race, racers: Racers, when: Mask, at_once: Mask) -> None:
    race.observer.affected("spin-out", racers, when)
    if (later := unless(when, at_once)) is not NEVER:
        racers.spinning = racers.spinning | later
    drop(race, racers, when & at_once)


def _fall(race: Race, effect: str, racers: Racers, when: Mask) -> None:
    """To the nearest position behind that has room. Only the Runners-Up can have none."""
    leading = pruned(when & (racers.position == LEAD))
    further = leading if leading is NEVER else leading & race.field.full(RUNNERS_UP)
    racers.position = racers.position.minus_one(when)[0].minus_one(further)[0]
    race.observer.affected(effect, racers, when)


def _crash_stragglers(race: Race, racers: Racers, when: Mask) -> Mask:
    """Gives the others."""
    if (crashing := pruned(when & (racers.position == STRAGGLERS))) is not NEVER:
        _crash(race, racers, crashing)
    return when ^ crashing


def _crash(race: Race, racers: Racers, when: Mask) -> None:
    racers.crashed = racers.crashed | when
    racers.spinning = unless(racers.spinning, when)
    race.observer.affected("crash", racers, when)
