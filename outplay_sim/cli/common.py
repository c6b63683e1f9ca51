"""What the analysis commands share: their options, and what happens to their result."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from outplay_sim.cli.outputs import Outputs
from outplay_sim.cli.reading import changeable
from outplay_sim.present import FORMATS, FORMS, PAPERS

if TYPE_CHECKING:
    from outplay_sim.present.result import Result
    from outplay_sim.sampling.sampler import Progress

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

OWN_PROCESS = "own process"  # a context's `obj`, unless another program is calling the command

_GROUPS = {
    "Change the scenario": "--edition --play --set",
    "Sampling": "--precision --races --runs --brief --seed --workers --scheduler",
    "Output": "--format --table --save --chart --draw --save-all --endings --force",
    "For print": "--as --digits --title --columns --bare --width --paper --theme --font",
}


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


class _Grouped(click.Command):
    """Lists a command's own options first, and then those that it shares, by what they are for."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *_GROUPS)}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                shared = (
                    name for name, flags in _GROUPS.items() if option.opts[0] in flags.split()
                )
                groups[next(shared, "Options")].append(record)
        groups["Options"] = [each for each in groups["Options"] if "--help" not in each[0].split()]
        for name, records in groups.items():
            if records:
                with formatter.section(name):
                    formatter.write_dl(records, col_max=20)


def command(
    *examples: str, name: str | None = None
) -> Callable[[Callable[..., Any]], click.Command]:
    """A command with examples."""
    lines = "".join(f"\n  outplay-sim {example}" for example in examples)
    return click.command(name, _Grouped, epilog=f"\b\nExamples:{lines}")


page_options = together(
    click.option("--digits", type=int, metavar="N", help="How many decimals to print."),
    click.option("--title", metavar="TEXT", help="A title of your own."),
    click.option("--bare", is_flag=True, help="No small print."),
    click.option("--theme", metavar="FILE", help='Fonts and colours: a file, or "black".'),
    click.option("--font", metavar="FONT", help="A font's name or file."),
)
look_options = together(
    click.option("--columns", metavar="A,B", help="Just these columns, in this order."),
    click.option("--width", metavar="4.5in", help="The exact width of a saved table or chart."),
    page_options,
)
as_option = click.option(
    "--as", "show", metavar="FORM", help=f"How exact chances print: {', '.join(FORMS)}."
)
paper_option = click.option("--paper", metavar="SIZE", help=f"{', '.join(PAPERS)}, or like 7x10in.")
folder_options = together(
    click.option("--save-all", metavar="FOLDER", help="Write every table and chart there."),
    click.option("--endings", metavar="A,B", help="As these kinds of file. [default: pdf]"),
)
effort_options = together(
    click.option(
        "--precision", metavar="0.3%", help="How narrow every interval must be. [default: 0.3%]"
    ),
    click.option(
        "--races", "--runs", "runs", metavar="N", help="Or, how many to play of each variant."
    ),
)
brief_option = click.option(
    "--brief", is_flag=True, help="Leave out the side studies, to be quick."
)
force_option = click.option("--force", is_flag=True, help="Allow replacing a scenario or an input.")

_SAMPLING = together(
    click.option("--seed", type=int, help="One seed gives one result. [default: a new one]"),
    click.option("--workers", type=int, help="The most cores to use. [default: all]"),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
_OUTPUT = together(
    click.option("--format", default="table", metavar="FORMAT", help=f"{', '.join(FORMATS)}."),
    click.option("--table", metavar="NAME", help="Just this table."),
    click.option("--save", metavar="FILE", help="Also write it as .pdf, .png, .csv, .md, ..."),
    click.option("--chart", metavar="FILE", help="Also draw the result, as .pdf, .svg or .png."),
    click.option("--draw", metavar="NAME", help="Which chart to draw. [default: the first]"),
    folder_options,
    force_option,
    look_options,
)


def sampled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --seed, --workers and --scheduler, and passes them on with a `progress` bar."""

    @_SAMPLING
    @wraps(function)
    def run(**options: Any) -> Any:
        with _progress_bar() as progress:
            return function(progress=progress, **options)

    return run


def _warmed(function: Callable[..., Any]) -> Callable[..., Any]:
    """Starts workers first, so that their imports run beside the command's own."""

    @wraps(function)
    def run(**options: Any) -> Any:
        context = click.get_current_context()
        if context.obj == OWN_PROCESS and options["scheduler"] is None:
            from outplay_sim.sampling.pools import warmed_up

            context.with_resource(warmed_up(options["workers"]))
        return function(**options)

    return run


def presented(function: Callable[..., "Result"]) -> Callable[..., None]:
    """Adds the output options to a function that returns a Result, and presents that.

    Outputs are checked before the function runs. If the command has its own --output, the
    result's scenario is saved there.
    """

    @_OUTPUT
    @wraps(function)
    def run(**options: Any) -> None:
        outputs = Outputs.taken_from(options)
        outputs.deliver(function(**options))

    return run


long_run = together(sampled, _warmed)
study = together(effort_options, changeable, presented, long_run)
output_option = click.option(
    "--output", metavar="NEW.toml", help="Write the scenario that was found."
)


@contextmanager
def _progress_bar() -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    shape = "{percentage:3.0f}% {bar} {n_fmt} of {total_fmt}, {remaining} left"
    with tqdm(total=1, delay=1, leave=False, unit_scale=True, bar_format=shape) as bar:

        def show(done: int, planned: int) -> None:
            bar.total = planned
            bar.update(done - bar.n)

        yield show
