"""The balance lab's commands."""

from typing import TYPE_CHECKING, Any

import click

from outplay_sim.cli.common import (
    command,
    effort_options,
    overrides_option,
    presented,
    race_file,
    race_or_mission,
    sampled,
    together,
)

if TYPE_CHECKING:
    from outplay_sim.analysis.measures import Played
    from outplay_sim.analysis.result import Result

Overrides = tuple[str, ...]

study = together(effort_options, overrides_option, presented, sampled)
output_option = click.option(
    "--output", metavar="NEW.toml", help="Write the scenario that was found."
)


def _file_or_bundled(file: str | None, name: str, overrides: Overrides) -> "Played":
    from outplay_sim.scenario.bundled import bundled

    return race_file(str(bundled()[name]) if file is None else file, overrides)


@command("ladder", "ladder my-gmcs.toml --field-size 8")
@click.argument("file", required=False)
@click.option("--field-size", default=6, show_default=True, help="Racers, when one meets a field.")
@study
def ladder(file: str | None, overrides: Overrides, **options: Any) -> "Result":
    """Are the stock GMCs, or my own, an even ladder?"""
    from outplay_sim.analysis.ladder import STOCK_LADDER, ladder

    return ladder(_file_or_bundled(file, STOCK_LADDER, overrides), **options)


@command("garage lantern-run", "garage")
@click.argument("file", required=False)
@study
def garage(file: str | None, overrides: Overrides, **options: Any) -> "Result":
    """Which machine should each pilot take?"""
    from outplay_sim.analysis.garage import VARIED_PILOTS, garage

    return garage(_file_or_bundled(file, VARIED_PILOTS, overrides), **options)


@command("weights lantern-run --racer Ada")
@click.argument("file")
@click.option("--racer", metavar="NAME", help="Whose stats to weigh. [default: every player's]")
@study
def weights(file: str, overrides: Overrides, **options: Any) -> "Result":
    """What is one more point of each stat worth?"""
    from outplay_sim.analysis.weights import weights

    return weights(race_file(file, overrides), **options)


@command("course lantern-run")
@click.argument("file")
@study
def course(file: str, overrides: Overrides, **options: Any) -> "Result":
    """Is my course any good, leg by leg?"""
    from outplay_sim.analysis.course import course

    return course(race_file(file, overrides), **options)


@command(
    "sweep lantern-run --vary Ada.primary=6..16",
    "sweep lantern-run --vary Hotshot.count=0..4 --vary rules.turn_order=players-first,by-position",
)
@click.argument("file")
@click.option("--vary", multiple=True, required=True, metavar="PATH=VALUES", help="Once or twice.")
@click.option("--measure", metavar="NAME.WHAT", help="The chance to follow, like Ada.crash.")
@study
def sweep(file: str, overrides: Overrides, **options: Any) -> "Result":
    """How does a race or mission move with one or two values?"""
    from outplay_sim.analysis.sweep import sweep

    return sweep(race_or_mission(file, overrides), **options)


@command("compare lantern-run lantern-run --set-b Dov.primary=13", "compare old.toml new.toml")
@click.argument("file", metavar="A")
@click.argument("other", metavar="B")
@click.option("--set-b", multiple=True, metavar="PATH=VALUE", help="As --set, but for B alone.")
@click.option("--shared-dice/--separate-dice", default=True, help="Sharing narrows the intervals.")
@study
def compare(
    file: str, other: str, overrides: Overrides, set_b: Overrides, **options: Any
) -> "Result":
    """What changes between two races, or two missions?"""
    from outplay_sim.analysis.compare import compare
    from outplay_sim.scenario.read import load_as

    first = race_or_mission(file, overrides)
    return compare(first, load_as(type(first), other, overrides + set_b), **options)


@command("rulings lantern-run")
@click.argument("file")
@study
def rulings(file: str, overrides: Overrides, **options: Any) -> "Result":
    """Which rulings matter in this race or mission?"""
    from outplay_sim.analysis.rulings import rulings

    return rulings(race_or_mission(file, overrides), **options)


@command("strategy lantern-run --racer Bram --output best.toml")
@click.argument("file")
@click.option("--racer", required=True, metavar="NAME", help="Whose strategy to improve.")
@output_option
@study
def strategy(file: str, overrides: Overrides, **options: Any) -> "Result":
    """How should this racer play?"""
    from outplay_sim.analysis.strategy import strategy

    return strategy(race_file(file, overrides), **options)


@command("handicap lantern-run --target 60% --output fair.toml")
@click.argument("file")
@click.option("--target", required=True, metavar="60%", help="The players' chance of winning.")
@output_option
@study
def handicap(file: str, overrides: Overrides, **options: Any) -> "Result":
    """Which GMCs give my players this chance?"""
    from outplay_sim.analysis.handicap import handicap

    return handicap(race_file(file, overrides), **options)


BALANCE = [ladder, garage, weights, course]
WHAT_IF = [sweep, compare, rulings]
REMEDIES = [strategy, handicap]
