"""The command line: parse, call one analysis, present. Nothing here loads numpy until it runs."""

import atexit
import gc
import os
import signal
import sys
from typing import Any

import click

from outplay_sim import __version__
from outplay_sim.base import words
from outplay_sim.base.errors import InputError, OutplayError
from outplay_sim.cli import lab, outplay, play, races, remedies, report, scenarios, workbench
from outplay_sim.cli.common import OWN_PROCESS

QUESTIONS: dict[str, list[click.Command]] = {
    "Where do I start?": [*workbench.COMMANDS, *scenarios.COMMANDS],
    "What are the odds in Outplay?": outplay.COMMANDS,
    "Who wins this Magi-Race, and how?": [*races.COMMANDS, *play.COMMANDS],
    "Is it balanced?": lab.BALANCE,
    "What if something changed?": lab.WHAT_IF,
    "How do I fix it?": remedies.COMMANDS,
    "How do I put it in a book?": report.COMMANDS,
}


class Questions(click.Group):
    """Lists the commands under the questions that they answer, and turns errors into messages."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for question, commands in QUESTIONS.items():
            formatter.write_paragraph()
            formatter.write_text(question)
            for command in commands:
                formatter.write(f"  {command.name:<12}{command.get_short_help_str(66)}\n")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OutplayError as error:
            click.echo("\n".join(map(words.printable, f"Error: {error}".split("\n"))), err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)


@click.group(
    cls=Questions,
    commands=[command for commands in QUESTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="outplay-sim")
def cli() -> None:
    """Odds and balance for Outplay 2021 and BREAK!!'s Magi-Races.

    Each command has its own --help, with examples. To begin, try one of these:

    \b
      outplay-sim odds --cn 3 --wounds 0..2
      outplay-sim race lantern-run --set rules.ability_bonus=4
      outplay-sim new race my-race.toml
    """


def main() -> None:
    # No matrix here is large, and BLAS's idle threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic searches every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Or Python spends its last seventh of a second searching pandas for garbage.
    atexit.register(gc.freeze)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, which stops the workers
    cli(prog_name="outplay-sim", obj=OWN_PROCESS)
