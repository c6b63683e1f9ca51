"""Commands that play a Magi-Race."""

from typing import TYPE_CHECKING, Any

import click

from outplay_sim.cli.common import brief_option, command, long_run, presented, sampled
from outplay_sim.cli.exact import exact
from outplay_sim.cli.reading import Changes, changeable, race_file, race_or_mission

if TYPE_CHECKING:
    from outplay_sim.present.result import Result


@command("race lantern-run", "race my-race.toml --precision 0.1% --set Ada.abilities=3")
@click.argument("file")
@click.option(
    "--races", "--runs", "races", metavar="N", help="How many. [default: the file's, or 1,000,000]"
)
@click.option("--precision", metavar="0.1%", help="Play until every interval is this narrow.")
@brief_option
@changeable
@presented
@long_run
def race(file: str, changes: Changes, **options: Any) -> "Result":
    """Each racer's chance of a win, a podium and a crash."""
    from outplay_sim.analysis.races.race import race

    return race(race_file(file, changes), **options)


@command("replay lantern-run --seed 1 --wins Bram", "replay lantern-run --seed 1 --number 250")
@click.argument("file")
@click.option(
    "--races", "--runs", "runs", metavar="N", help="The run's count. [default: as for the run]"
)
@click.option("--number", "--race", "number", type=int, help="Which one, from 1. [default: 1]")
@click.option("--wins", metavar="NAME", help="The first race that this racer wins.")
@click.option("--crashes", metavar="NAME", help="The first race in which this racer crashes.")
@click.option("--dies", metavar="NAME", help='The first mission that kills them, or "anyone".')
@click.option("--completed/--failed", default=None, help="The first mission that ends so.")
@click.option("--wipe", is_flag=True, help="The first mission in which everyone dies.")
@changeable
@presented
@sampled
def replay(file: str, changes: Changes, **options: Any) -> "Result":
    """One race or mission of a run, told die by die.

    Give the run's --seed and count to see one of the very races that it counted.
    """
    from outplay_sim.analysis.any_game.replay import replay

    return replay(race_or_mission(file, changes), **options)


@command("contests --aptitude 9 --modifier 2 --against 12", "contests --aptitude 8..12 --edge")
@click.option("--aptitude", metavar="N", help="A number or a range. [default: 6..14]")
@click.option("--modifier", metavar="N", help="Bonuses less Penalties. [default: 0]")
@click.option("--edge", is_flag=True, help="Roll two dice, and keep the better.")
@click.option("--snag", is_flag=True, help="Roll two dice, and keep the worse.")
@click.option("--against", metavar="N", help="The other side's Aptitude. [default: the same]")
@click.option("--against-modifier", metavar="N", help="The other side's modifier.")
@click.option("--against-edge", is_flag=True, help="The other side has an Edge.")
@click.option("--against-snag", is_flag=True, help="The other side has a Snag.")
@click.option("--contest", metavar="RULING", help="ladder (the default) or highest-success.")
@changeable
@exact
def contests(**options: Any) -> "Result":
    """Exact odds of one Check or Contest."""
    from outplay_sim.analysis.races.contests import contests

    return contests(**options)


COMMANDS = [race, replay, contests]
