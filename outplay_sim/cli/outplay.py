"""Commands that answer questions about Outplay."""

from typing import TYPE_CHECKING, Any

import click

from outplay_sim.cli.common import (
    Decorator,
    as_option,
    brief_option,
    command,
    long_run,
    presented,
    sampled,
    together,
)
from outplay_sim.cli.exact import exact, given, note_unused
from outplay_sim.cli.reading import Changes, changeable

if TYPE_CHECKING:
    from outplay_sim.present.result import Result

_ROLL_OPTIONS = {
    "cn": ("N", "Character Number."),
    "direction": ("WAY", "low (physical) or high (magical and mental)."),
    "dice": ("N", "Dice in the pool, like 2 or 2d."),
    "modifier": ("N", "Bonuses less Penalties, other than Wounds."),
    "wounds": ("N", "The roller's Wounds."),
}

helper_options = together(
    click.option(
        "--helper",
        "helpers",
        multiple=True,
        metavar="WHO",
        help='A helper, like "CN 4" or "CN 4 high 2d +1 1 Wound". Repeatable.',
    ),
    click.option(
        "--help-needs",
        "help",
        metavar="RULING",
        help="The help ruling: one-success (the default) or two-successes.",
    ),
)


def roll_options(**defaults: str) -> Decorator:
    """The options that describe a roll, each with the default that its analysis has."""
    return together(
        *(
            click.option(f"--{key}", metavar=metavar, help=f"{text} [default: {defaults[key]}]")
            for key, (metavar, text) in _ROLL_OPTIONS.items()
            if key in defaults
        ),
        click.option(
            "--doubles",
            metavar="RULING",
            help="When a die is a double: modified (the default), natural or natural-inclusive.",
        ),
        changeable,
    )


@command(
    "odds --cn 3 --dice 1..3 --wounds 0..2",
    "odds --direction low --dice 3 --as fraction --doubles all",
    "odds --cn 4 --dice 3 --simulate 1M",
    "odds --cn 3 --dice 1..6 --view pools --edition lasers-and-feelings",
    "odds guild-rolls --view at-least",
)
@click.argument("file", required=False)
@roll_options(cn="all", direction="both", dice="1..4", modifier="0", wounds="0")
@helper_options
@click.option("--view", metavar="VIEW", help="exactly (the default), at-least, successes or pools.")
@as_option
@click.option("--simulate", metavar="N", help="Also make each roll N times, with real dice.")
@presented
@sampled
def odds(file: str | None, changes: Changes, **options: Any) -> "Result":
    """The exact odds of each outcome of a roll.

    Numbers may be ranges or lists, like 2..5 or 1,3; --doubles may be "all". FILE, if given,
    is a scenario of named rolls.
    """
    from outplay_sim.analysis.rolls.odds import odds

    if options["simulate"] is None:
        note_unused(options)
    # Rolled odds are laid out otherwise when the exact ones beside them are not percentages.
    options["show"] = click.get_current_context().params["show"]
    return odds(file, **given(options, changes))


@command('helping --cn 2 --helper "CN 5 2d"', 'helping --helper "CN 4" --helper "CN 2 high 2d"')
@roll_options(cn="3, or the middle one", direction="low", dice="2", modifier="0", wounds="0")
@helper_options
@exact
def helping(**options: Any) -> "Result":
    """Should I help? The actor's gain beside the helpers' risk.

    The roll's options describe the actor. With no --helper, one of each CN is tried.
    """
    from outplay_sim.analysis.rolls.helping import helping

    return helping(**options)


@command("spiral --dice 3", "spiral --doubles natural --tasks 12 --chart spiral.png")
@roll_options(cn="all", direction="low", dice="2", modifier="0")
@click.option("--tasks", type=int, help="Dangerous tasks to survive in a row. [default: 8]")
@exact
def spiral(**options: Any) -> "Result":
    """The death spiral: odds by Wounds, and where success ends."""
    from outplay_sim.analysis.rolls.death_spiral import death_spiral

    return death_spiral(**options)


@command("attacks --enemy-wounds 8", "attacks --direction high --cn 2..4 --dice 3")
@roll_options(cn="all", direction="low", dice="1..3", modifier="0", wounds="0")
@click.option("--enemy-wounds", type=int, help="The Wounds that drop the enemy. [default: 5]")
@exact
def attacks(**options: Any) -> "Result":
    """Attacks to drop an enemy, Wounds healed, and +1d against +1."""
    from outplay_sim.analysis.rolls.attacks import attacks

    return attacks(**options)


@command("compare-cn --chart cns.png", "compare-cn --dice 2 --wounds 1", name="compare-cn")
@roll_options(dice="1..3", modifier="0", wounds="0")
@exact
def compare_cn(**options: Any) -> "Result":
    """How the CNs compare, by outcome, pool and direction."""
    from outplay_sim.analysis.rolls.compare_cn import compare_cn

    return compare_cn(**options)


@command("choose-cn --needs success", "choose-cn --dice 3 --chart cn.png", name="choose-cn")
@roll_options(dice="2", modifier="0", wounds="0")
@click.option(
    "--needs",
    metavar="OUTCOME",
    help="The least outcome that counts: cost (the default), success or critical.",
)
@exact
def choose_cn(**options: Any) -> "Result":
    """Which CN suits a campaign, by its share of High rolls."""
    from outplay_sim.analysis.rolls.choose_cn import choose_cn

    return choose_cn(**options)


@command("anomalies --dice 2", "anomalies --doubles natural")
@roll_options(cn="all", direction="both", dice="1..4", modifier="-5..5 on a d6")
@exact
def anomalies(**options: Any) -> "Result":
    """Every roll whose odds one more Bonus makes worse."""
    from outplay_sim.analysis.rolls.anomalies import anomalies

    return anomalies(**options)


@command(
    "mission drowned-bell",
    "mission goat-pass --runs 100k --set Eric.cn=2 --chart survival.png",
    "mission guild-trial --precision 0.5% --table drawn",
)
@click.argument("file")
@click.option("--runs", metavar="N", help="How many times to play it. [default: 1,000,000]")
@click.option("--precision", metavar="MARGIN", help="Play until this precise, like 0.1%.")
@brief_option
@changeable
@presented
@long_run
def mission(file: str, changes: Changes, **options: Any) -> "Result":
    """Play a whole mission: who dies, and where the party gets hurt."""
    from outplay_sim.analysis.missions.mission import mission
    from outplay_sim.games.outplay.mission.scenario import MissionScenario
    from outplay_sim.scenario.read import load_as

    return mission(load_as(MissionScenario, file, **changes), **options)


COMMANDS = [odds, compare_cn, choose_cn, helping, spiral, attacks, anomalies, mission]
