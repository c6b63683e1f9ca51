"""Where a command's result goes. All is checked before the run; a failure after it stays small."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

from outplay_sim.base import files, words
from outplay_sim.base.errors import InputError
from outplay_sim.present import CHART_ENDINGS, FORMATS, TABLE_ENDINGS
from outplay_sim.present.look import Choices, Look

if TYPE_CHECKING:
    from outplay_sim.present.result import Result

_SCREEN = ""  # among the paths that are written


@dataclass(frozen=True)
class Outputs:
    format: str
    table: str | None
    save: str | None
    chart: str | None
    draw: str | None
    save_all: str | None
    endings: str | None
    output: str | None
    force: bool
    choices: dict[str, Any]

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Outputs":
        options["format"] = words.choose("format", options["format"], FORMATS)
        options["choices"] = print_choices(options)
        outputs = cls(*(options.pop(each.name, None) for each in fields(cls)))
        outputs._check()
        return outputs

    def _check(self) -> None:
        kinds = [(self.save, TABLE_ENDINGS), (self.chart, CHART_ENDINGS), (self.output, ("toml",))]
        for path, endings in kinds:
            if path is not None:
                files.ending(path, endings)
                files.check_output(path, inputs=inputs(), force=self.force)
        if self.chart and self.save and files.same(self.chart, self.save):
            raise InputError(f"{self.chart}: --chart and --save need different files")
        if self.draw and not self.chart:
            raise InputError("--draw chooses the chart for --chart; add --chart FILE")
        check_folder(self.save_all, self.endings)

    def deliver(self, result: "Result") -> None:
        """A misspelt name or a missing font must not cost a long run's numbers, or other files."""
        choices = self.choices

        def write(path: str, make: Callable[..., bytes], name: str | None) -> None:
            files.write(path, make(files.ending(path, TABLE_ENDINGS), name, **choices))

        each_in_turn(
            (_SCREEN, lambda _: self._print(result)),
            (self.output, lambda path: self._save_scenario(result, path)),
            (self.save, lambda path: write(path, result.table_file, self.table)),
            (self.chart, lambda path: write(path, result.chart_file, self.draw)),
            (self.save_all, lambda path: result.save_all(path, self.endings or (), **choices)),
        )

    def _print(self, result: "Result") -> None:
        from outplay_sim.present.formats import render
        from outplay_sim.present.settings import describe

        # PowerShell reads what is piped to it in the console's code page, not as UTF-8.
        signs = sys.platform == "win32" and not sys.stdout.isatty()
        try:
            text = render(
                result, self.format, self.table, Look.of(**self.choices), ascii_signs=signs
            )
        except InputError:
            click.echo(render(result, self.format, None, Look(), ascii_signs=signs))
            raise
        click.echo(text.rstrip("\n"))
        if self.format == "csv" and not self.choices["bare"]:  # which has no room for them
            click.echo(describe(result.settings), err=True)

    def _save_scenario(self, result: "Result", path: str) -> None:
        from outplay_sim.scenario.write import save

        if result.scenario is None:
            raise InputError(f"{path}: was not written, as there is no new scenario")
        save(result.scenario, path, force=self.force)


def each_in_turn(*steps: tuple[str | None, Callable[[str], object]]) -> None:
    """Writes each path that was given, whatever becomes of the others."""
    problems = []
    for path, write in steps:
        try:
            if path is not None:
                write(path)
            if path:
                click.echo(f"Wrote {words.printable(path)}", err=True)
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(dict.fromkeys(problems)))


def print_choices(options: dict[str, Any]) -> dict[str, Any]:
    """Takes the print options out of a command's, and checks them."""
    choices = {key: options.pop(key) for key in Choices.__annotations__ if key in options}
    Look.of(**choices)
    return choices


def check_folder(folder: str | None, endings: str | None) -> None:
    if folder == "":
        raise InputError('--save-all needs a folder\'s name; for this one, give "."')
    if folder is not None:
        from outplay_sim.present.export import endings_of, made_folder

        endings_of(endings)
        files.check_output(made_folder(folder) / "table.pdf")
    elif endings:
        raise InputError("--endings chooses the files for --save-all; add --save-all FOLDER")


def inputs() -> list[str]:
    """All that the command may read."""
    context = click.get_current_context()
    named = [each.name for each in context.command.params if isinstance(each, click.Argument)]
    given = (context.params.get(str(name)) for name in (*named, "edition", "theme"))
    return [
        path for each in given for path in (each if isinstance(each, tuple) else [each]) if path
    ]
