"""The balance lab's commands."""

from typing import TYPE_CHECKING, Any

import click

from outplay_sim.cli.common import brief_option, command, study
from outplay_sim.cli.reading import Changes, race_file, race_or_mission

if TYPE_CHECKING:
    from outplay_sim.present.result import Result


@command("ladder", "ladder my-gmcs.toml --field-size 8")
@click.argument("file", required=False)
@click.option("--field-size", default=6, show_default=True, help="Racers, when one meets a field.")
@brief_option
@study
def ladder(file: str | None, changes: Changes, **options: Any) -> "Result":
    """Are the stock GMCs, or my own, an even ladder?"""
    from outplay_sim.analysis.races.ladder import STOCK_LADDER, ladder
    from outplay_sim.analysis.races.usual import race_or_usual

    return ladder(race_or_usual(file, STOCK_LADDER, **changes), **options)


@command("garage lantern-run", "garage")
@click.argument("file", required=False)
@study
def garage(file: str | None, changes: Changes, **options: Any) -> "Result":
    """Which machine should each pilot take?"""
    from outplay_sim.analysis.races.garage import VARIED_PILOTS, garage
    from outplay_sim.analysis.races.usual import race_or_usual

    return garage(race_or_usual(file, VARIED_PILOTS, **changes), **options)


@command("archetypes", "archetypes my-course.toml --party 4 --rank 3..5")
@click.argument("file", required=False)
@click.option("--party", default="2..6", show_default=True, help="How many players.")
@click.option("--rank", default="1,3,5,7,9", show_default=True, help="Their rank.")
@click.option("--abilities", default=2, show_default=True, help="Of each player.")
@study
def archetypes(file: str | None, changes: Changes, **options: Any) -> "Result":
    """Which machine suits each Calling, and which GMCs each party?"""
    from outplay_sim.analysis.races.archetypes import archetypes
    from outplay_sim.analysis.races.usual import USUAL_RACE, race_or_usual

    if "play" in changes:
        raise click.UsageError("these tables are for sensible play, so --play does not apply")
    return archetypes(race_or_usual(file, USUAL_RACE, **changes), **options)


@command("weights lantern-run --racer Ada")
@click.argument("file")
@click.option("--racer", metavar="NAME", help="Whose stats to weigh. [default: every player's]")
@study
def weights(file: str, changes: Changes, **options: Any) -> "Result":
    """What is one more point of each stat worth?"""
    from outplay_sim.analysis.races.weights import weights

    return weights(race_file(file, changes), **options)


@command("course lantern-run")
@click.argument("file")
@study
def course(file: str, changes: Changes, **options: Any) -> "Result":
    """Is my course any good, leg by leg?"""
    from outplay_sim.analysis.races.course import course

    return course(race_file(file, changes), **options)


@command(
    "sweep lantern-run --vary Ada.primary=6..16",
    "sweep lantern-run --vary Hotshot.count=0..4 --vary rules.turn_order=players-first,by-position",
)
@click.argument("file")
@click.option("--vary", multiple=True, required=True, metavar="PATH=VALUES", help="Once or twice.")
@click.option("--measure", metavar="NAME.WHAT", help="The chance to follow, like Ada.crash.")
@study
def sweep(file: str, changes: Changes, **options: Any) -> "Result":
    """How does a race or mission move with one or two values?"""
    from outplay_sim.analysis.any_game.sweep import sweep

    return sweep(race_or_mission(file, changes), **options)


@command(
    "compare lantern-run lantern-run --set-b Dov.primary=13",
    "compare old.toml new.toml",
    "compare my-race.toml my-edition.toml other-edition.toml",
    "compare lasers-and-feelings",
)
@click.argument("files", nargs=-1, metavar="A [B]...")
@click.option("--set-b", multiple=True, metavar="PATH=VALUE", help="As --set, but for B alone.")
@click.option("--shared-dice/--separate-dice", default=True, help="Sharing narrows the intervals.")
@study
def compare(
    files: tuple[str, ...], changes: Changes, set_b: tuple[str, ...], **options: Any
) -> "Result":
    """What changes between scenarios, or between editions?

    Give several races or missions; or one, and editions to play it under; or editions alone.
    """
    from outplay_sim.analysis.any_game.compare import compare_versions
    from outplay_sim.analysis.any_game.versions import versions

    editions = changes.pop("edition")
    return compare_versions(versions(files, editions, overrides_b=set_b, **changes), **options)


# Here alone, --edition may be given several times.
next(each for each in compare.params if each.name == "edition").multiple = True


@command("rulings lantern-run")
@click.argument("file")
@study
def rulings(file: str, changes: Changes, **options: Any) -> "Result":
    """Which rulings matter in this race or mission?"""
    from outplay_sim.analysis.any_game.rulings import rulings

    return rulings(race_or_mission(file, changes), **options)


BALANCE = [ladder, garage, archetypes, weights, course]
WHAT_IF = [sweep, compare, rulings]
