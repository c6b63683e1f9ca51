"""The commands that make whole pages."""

from typing import Any

import click

from outplay_sim.base import files
from outplay_sim.base.errors import InputError
from outplay_sim.cli.common import (
    as_option,
    command,
    effort_options,
    folder_options,
    long_run,
    look_options,
    page_options,
    paper_option,
    sampled,
)
from outplay_sim.cli.outputs import check_folder, each_in_turn, inputs, print_choices
from outplay_sim.cli.reading import Changes, changeable, race_or_mission
from outplay_sim.present import CHART_ENDINGS, REPORT_ENDINGS
from outplay_sim.present.look import Look


@command(
    "report --output balance.pdf",
    "report lantern-run goat-pass --output campaign.html",
    "report --sections odds,contests --paper a5 --output cards.pdf",
    "report lantern-run --save-all art --width 4.5in --theme black --bare",
)
@click.argument("scenarios", nargs=-1, metavar="[FILE]...")
@click.option("--output", metavar="FILE", help="The report: a .pdf or .html file.")
@click.option("--sections", multiple=True, metavar="A,B", help="Only these sections.")
@folder_options
@paper_option
@as_option
@look_options
@effort_options
@changeable
@long_run
def report(
    scenarios: tuple[str, ...],
    sections: tuple[str, ...],
    output: str | None,
    save_all: str | None,
    endings: str | None,
    changes: Changes,
    **options: Any,
) -> None:
    """Findings, tables and charts, as a PDF or a web page.

    FILE is a race, a mission, a list of rolls or an edition. With none, it is the standard report
    on both games. To list a report's sections, give --sections a name that it does not have.
    """
    choices = print_choices(options)
    if output is None and save_all is None:
        raise InputError("say where it goes: --output FILE, or --save-all FOLDER")
    if output is not None:
        files.ending(output, REPORT_ENDINGS)
        files.check_output(output, inputs=inputs())
    from outplay_sim.reporting.report import planned

    plan = planned(*scenarios, sections=sections, **changes)
    if save_all or str(output).lower().endswith(".pdf"):
        plan.check_printable(Look.of(**choices), paged=output is not None)
    check_folder(save_all, endings)
    made = plan.run(**options)
    try:
        made.contents.check(Look.of(**choices))
    except InputError:  # a misspelt column must not cost the report
        choices["columns"] = None
        raise
    finally:
        each_in_turn(
            (output, lambda path: made.save(path, **choices)),
            (save_all, lambda path: made.save_all(path, endings or (), **choices)),
        )


@command(
    "handout lantern-run --output table.pdf",
    "handout lantern-run --gm --paper letter --output gm.pdf",
    "handout drowned-bell --theme black --output cards.pdf",
)
@click.argument("file")
@click.option("--output", required=True, metavar="FILE", help="A .pdf, .svg or .png file.")
@click.option("--gm", is_flag=True, help="Add what the players may not see, and the odds.")
@paper_option
@as_option
@page_options
@effort_options
@changeable
@sampled
def handout(file: str, output: str, changes: Changes, **options: Any) -> None:
    """One page for the table: a race's map and racers, or odds cards.

    A race has its course, a track for tokens, a box for each racer, and the actions. A mission
    has a card for each character.
    """
    choices = print_choices(options)
    files.ending(output, CHART_ENDINGS)
    files.check_output(output, inputs=inputs())
    from outplay_sim.present import fonts
    from outplay_sim.reporting.handout import handout

    scenario = race_or_mission(file, changes)
    if options["gm"]:  # a missing font must not cost a run
        fonts.covering(scenario.model_dump_json(), Look.of(**choices).theme.font)
    made = handout(scenario, **options)
    each_in_turn((output, lambda path: made.save(path, **choices)))


COMMANDS = [report, handout]
