"""What is broken in an Outplay edition? Every line is exact."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from outplay_sim.analysis.any_game.scorecard import Line
from outplay_sim.analysis.rolls.anomalies import Step, falls
from outplay_sim.analysis.rolls.campaigns import Campaigns, best_table, cns_named, everywhere
from outplay_sim.analysis.rolls.choices import every_roll
from outplay_sim.analysis.rolls.naming import AIMING_AT, OR_BETTER, chance, named, some, spoken
from outplay_sim.base import words
from outplay_sim.games.outplay.exact import Roll, death_within
from outplay_sim.games.outplay.roll import GEAR_DICE, POOLS
from outplay_sim.games.outplay.rules import OutplayEdition, OutplayRules
from outplay_sim.results.answer import Table
from outplay_sim.sampling.intervals import exactly

_TASKS = 8  # dangerous ones in a row, as a hard day has
_STEEP, _GENTLE = 0.10, 0.05  # the rise in the chance to fail, for each Wound


def audit_lines(edition: OutplayEdition) -> list[Line]:
    """For the pools that a sheet can give, unhelped."""
    rules = edition.rules
    return [*_impossible(rules), *_bonuses(rules), *_picks(rules), *_spiral(rules)]


def audit_details(edition: OutplayEdition) -> tuple[dict[str, Table], list[str]]:
    """What lies behind the lines."""
    rules, findings = edition.rules, []
    if hopeless := _too_hurt(rules) or _too_hindered(rules):
        mildest = min(roll.wounds - roll.bonus for roll in hopeless)
        first = [roll for roll in hopeless if roll.wounds - roll.bonus == mildest]
        any_pool = len(first) == len(POOLS) * len({(roll.cn, roll.direction) for roll in first})
        called = dict.fromkeys(named(roll, ["doubles", *["dice"] * any_pool]) for roll in first)
        findings.append(f"Success is first impossible for {some(called)}.")
    if harmed := _harmed(rules):
        roll, needs, before, after = min(harmed, key=lambda step: step.change)
        findings.append(
            f"For {named(roll)}, one more Bonus takes the chance of {AIMING_AT[needs]} "
            f"from {chance(before)} to {chance(after)}, as no die is then a double."
        )
    findings.append(
        "These are the dice alone, on 1d to 3d with no help. What spells are worth is not counted."
    )
    return spoken({"best": best_table(_cases(rules))}), findings


def _count(name: str, label: str, faults: int, verdict: str) -> Line:
    return Line(name, label, exactly(faults), "whole", verdict if faults else "none", not faults)


def _too_hurt(rules: OutplayRules) -> list[Roll]:
    rolls = every_roll([rules], dice=POOLS, wounds=range(rules.death))
    return [roll for roll in rolls if roll.fails == 1]


def _too_hindered(rules: OutplayRules) -> list[Roll]:
    rolls = every_roll([rules], dice=POOLS, modifier=range(-rules.die, 1))
    return [roll for roll in rolls if roll.fails == 1]


def _impossible(rules: OutplayRules) -> Iterator[Line]:
    hurt, hindered = _too_hurt(rules), _too_hindered(rules)
    first = min((roll.wounds for roll in hurt), default=0)
    verdict = f"from {words.counted(first, 'Wound')}" if first else "even unhurt"
    yield _count("rolls.impossible", "Impossible rolls, by Wounds", len(hurt), verdict)
    first = max((roll.bonus for roll in hindered), default=0)
    verdict = f"from {words.signed(first)}" if first else "even with none"
    label = f"Impossible rolls, by a Penalty of up to {rules.die}"
    yield _count("penalties.impossible", label, len(hindered), verdict)


def _harmed(rules: OutplayRules) -> list[Step]:
    return falls(every_roll([rules], dice=POOLS, modifier=range(1 - rules.die, rules.die)))


def _bonuses(rules: OutplayRules) -> Iterator[Line]:
    harmed = _harmed(rules)
    rolls, worst = (
        {step.roll for step in harmed},
        max((-step.change for step in harmed), default=0.0),
    )
    verdict = f"from {words.signed(min((roll.bonus + 1 for roll in rolls), default=0))}"
    yield _count("bonuses.hurt", "Rolls that one more Bonus hurts", len(rolls), verdict)
    verdict = "a Bonus can hurt" if worst else "a Bonus never hurts"
    yield Line(
        "bonuses.worst", "The most that a Bonus costs", exactly(worst), "points", verdict, not worst
    )


def _cases(rules: OutplayRules) -> list[Campaigns]:
    return everywhere(Roll(rules.lowest_cn, "low", rules=rules))


def _picks(rules: OutplayRules) -> Iterator[Line]:
    cases = _cases(rules)
    # To be level with every other CN is not to be the pick.
    idle = [cn for cn in rules.cns if not any(cn in each.best and not each.level for each in cases)]
    yield _count("cn.never_best", "CNs never the best pick at any roll", len(idle), cns_named(idle))
    gaps = sum(len(each.never_best) for each in cases)
    label = "CNs never best, in all the cases below"
    yield _count("cn.gaps", label, gaps, "the pick depends on the aim")
    for each in cases:
        never, pool = each.never_best, f"{each.like.dice}d"
        verdict = cns_named(never) if never else "each is best somewhere"
        verdict = "out of reach" if not each.best else "all are level" if each.level else verdict
        # Their faults are counted once, above.
        sound = bool(each.best and not never and not each.level) or None
        label = f"Never best: {OR_BETTER[each.needs].lower()}, {pool}"
        yield Line(f"cn.{each.needs}_{pool}", label, exactly(len(never)), "whole", verdict, sound)


def _spiral(rules: OutplayRules) -> Iterator[Line]:
    """On 2d, as the average of every CN and direction."""
    rolls, last = every_roll([rules], dice=GEAR_DICE), rules.death - 1
    in_all = mean(replace(roll, wounds=last).fails - roll.fails for roll in rolls)
    rise = float(in_all) / (last or 1)
    verdict = "steep" if rise >= _STEEP else "marked" if rise >= _GENTLE else "gentle"
    label = "Rise in the chance to fail 2d, for each Wound"
    yield Line("spiral.steepness", label, exactly(rise), "points", verdict if rise else "no spiral")
    flat = rules.changed(wound="nothing")
    deaths = mean(death_within(roll, _TASKS) for roll in rolls)
    without = mean(death_within(replace(roll, rules=flat), _TASKS) for roll in rolls)
    verdict = f"{chance(without)} without the spiral" if deaths != without else "no spiral"
    label = f"Death in {_TASKS} dangerous 2d tasks"
    yield Line("spiral.deaths", label, exactly(float(deaths)), "percent", verdict)
