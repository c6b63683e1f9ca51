"""Commands for writing scenario files."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from outplay_sim.base import files, words
from outplay_sim.base.errors import InputError
from outplay_sim.cli.common import command, force_option, presented
from outplay_sim.cli.reading import Changes, changeable
from outplay_sim.scenario.bundled import STARTERS, shipped

if TYPE_CHECKING:
    from outplay_sim.present.result import Result


@command("new race my-race.toml", "new mission my-mission.toml", "new demolition-derby")
@click.argument("kind", default="race")
@click.argument("file", required=False)
@force_option
def new(kind: str, file: str | None, force: bool) -> None:
    """Write a commented starter to edit.

    KIND is race (the default), mission, rolls, or the name of a bundled scenario or edition.
    FILE is my-KIND.toml unless given. Given alone, its name may say the kind: mission.toml.
    """
    known = shipped()
    if file is None and kind.lower().endswith(".toml"):
        kind, file = _kind_named(Path(kind).stem, [*STARTERS, *known]), kind
    kind = words.choose("kind of scenario", kind, [*STARTERS, *known])
    file = file or f"my-{kind}.toml"
    files.ending(file, ["toml"])
    files.check_output(file, force=force)
    files.write(file, known[STARTERS.get(kind, kind)].read_bytes())
    shown = words.argument(words.printable(file))
    click.echo(f"Wrote {shown}. Edit it, then try: outplay-sim check {shown}", err=True)


def _kind_named(stem: str, kinds: list[str]) -> str:
    """The kind that a file's name says, like "first-mission"; or else a race."""
    said = (words.find(word, kinds) for word in [stem, *reversed(re.split(r"[\W_\d]+", stem))])
    return next(filter(None, said), "race")


@command("check my-race.toml", "check lantern-run --set Hotshot.count=3")
@click.argument("file")
@changeable
@presented
def check(file: str, changes: Changes) -> "Result":
    """List a scenario's mistakes, or print it as understood."""
    from outplay_sim.analysis.any_game.check import check
    from outplay_sim.scenario.read import load

    return check(load(file, **changes))


def _in_place(function: Callable[..., None]) -> Callable[..., None]:
    """With no --output, --into is changed where it is; like any scenario, only by force."""

    @wraps(function)
    def run(output: str | None, **options: Any) -> None:
        if output is None and (into := options["into"]) and not options["force"]:
            raise InputError(f"{into}: add --output NEW.toml, or --force to change this file")
        function(output=output or options["into"], **options)
        if not (output or options["into"]):
            click.echo("To keep this as a scenario, add --output NEW.toml", err=True)

    return run


@command(
    "import party.csv --output my-race.toml",
    "import mira.json tok.json --into my-race.toml --output next.toml",
    name="import",
)
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option("--into", metavar="FILE", help="The race or mission that they join.")
@click.option("--output", metavar="NEW.toml", help="Write the scenario.")
@click.option("--sheet", metavar="NAME", help="Which sheet, if several have a party.")
@click.option("--kind", metavar="KIND", help="race or mission, if a sheet could be either.")
@_in_place
@changeable
@presented
def import_(changes: Changes, **options: Any) -> "Result":
    """Read a party from a spreadsheet or Foundry VTT actors.

    A CSV or xlsx sheet needs the headings Name, and then the five Aptitudes, a Calling or a CN.
    """
    from outplay_sim.analysis.any_game.rosters import imported

    result = imported(**options, **changes)
    format = click.get_current_context().params["format"]
    if words.same(format, "csv"):  # which has no room for the findings
        click.echo("\n".join(result.findings), err=True)
    return result


@command("scenarios")
def scenarios() -> None:
    """List the bundled scenarios and editions, which go by name."""
    from outplay_sim.scenario.read import load

    known = shipped()
    width = max(map(len, known)) + 2
    for name, path in known.items():
        scenario = load(path)
        click.echo(
            f"{name:<{width}}{scenario.kind if scenario.tables else 'edition':<9}{scenario.title}"
        )


COMMANDS = [new, import_, check, scenarios]
