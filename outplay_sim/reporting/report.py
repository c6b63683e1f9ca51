"""A report: its analyses, run on one seed."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

from outplay_sim import __version__, files
from outplay_sim.analysis.result import Result
from outplay_sim.analysis.study import Effort
from outplay_sim.present import REPORT_ENDINGS
from outplay_sim.reporting.contents import Contents, Section
from outplay_sim.reporting.plan import Item, plan
from outplay_sim.sampling.sampler import Progress, Sampler
from outplay_sim.scenario.overrides import Overrides, pairs_of
from outplay_sim.scenario.read import Source
from outplay_sim.scenario.write import dumps


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Worked out once, and then printed in any form."""

    contents: Contents

    @property
    def results(self) -> list[Result]:
        """One for each section, in order."""
        return [section.result for section in self.contents.sections]

    @property
    def findings(self) -> list[str]:
        return [finding for result in self.results for finding in result.findings]

    def pdf(self, paper: str = "a4", font: str | None = None) -> bytes:
        """`paper` is "a4", "letter" or "a5"."""
        from outplay_sim.reporting.pdf import write

        return write(self.contents, paper, font)

    def html(self) -> str:
        """One page that loads nothing else."""
        from outplay_sim.reporting.web import write

        return write(self.contents)

    def save(self, path: files.Where, paper: str = "a4", font: str | None = None) -> None:
        """Writes PDF or HTML, by the file's ending."""
        ending = files.ending(path, REPORT_ENDINGS)
        files.check_output(path)
        files.write(path, self.pdf(paper, font) if ending == "pdf" else self.html())

    def __repr__(self) -> str:
        return "\n".join([self.contents.title, *(f"• {finding}" for finding in self.findings)])


def report(
    *scenarios: Source,
    sections: str | Iterable[str] = (),
    overrides: Overrides = (),
    **effort: Unpack[Effort],
) -> Report:
    """A report on these races, missions or rolls; with none, the standard one on both games.

    `overrides` change each scenario, or with none, the rulings: `{"rules.doubles": "natural"}`.
    """
    sections = [sections] if isinstance(sections, str) else list(sections)
    changes = pairs_of(overrides)
    items = plan(scenarios, changes, sections)
    given, spare = effort.pop("seed", None), Sampler().seed
    progress = _Relay(effort.pop("progress", None))
    flags = [f"--{key}={value}" for key in ("runs", "precision") if (value := effort.get(key))]

    done, texts, seeds = [], {}, set()
    for item in items:
        seed = Sampler(spare if item.scenario.seed is None else item.scenario.seed, seed=given).seed
        result = item.topic.ask(item.scenario, seed=seed, progress=progress.next(), **effort)
        if "{file}" in item.topic.command:
            texts[item.file] = dumps(item.scenario.changed(seed=seed))
            seeds.add(seed)
        done.append(Section(item.part, item.topic, result, _command(item, result, flags)))

    # The scenarios are printed with their seeds and changes, so files need no flags for those.
    flags += [f"--sections={','.join(dict.fromkeys(i.name for i in items))}"] * bool(sections)
    if scenarios:
        flags = [*texts, *flags]
    else:
        flags += [f"--seed={seed}" for seed in seeds] + [f"--set={p}={v}" for p, v in changes]
    titles = {item.scenario.title for item in items if scenarios}
    title = titles.pop() if len(titles) == 1 else None if scenarios else "Outplay and Magi-Races"
    command = f"outplay-sim report {shlex.join([*flags, '--output=report.pdf'])}"
    return Report(Contents(title or "Scenarios", done, command, texts, __version__))


def _command(item: Item, result: Result, flags: list[str]) -> str:
    """What gives this section's numbers alone."""
    if "{file}" in item.topic.command:
        counts = flags if "seed" in result.settings else []
        if item.name == "race":
            counts = [flag.replace("--runs", "--races") for flag in counts]
        return " ".join(["outplay-sim", item.topic.command.format(file=item.file), *counts])
    rules: dict[str, Any] = item.scenario.written().get("rules", {})
    used = {"doubles", "contest", *["help"] * (item.name == "helping")}
    changed = [
        f"--{key.replace('help', 'help-needs')}={rules[key]}" for key in rules if key in used
    ]
    return " ".join(["outplay-sim", item.topic.command, *changed])


class _Relay:
    """Joins the progress of one analysis after another."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._done = 0

    def next(self) -> Progress:
        before = self._done

        def hear(done: int, planned: int) -> None:
            self._done = before + done
            if self._progress:
                self._progress(self._done, before + planned)

        return hear
