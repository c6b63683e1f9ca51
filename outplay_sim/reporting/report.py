"""A report: its analyses, run on one seed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from outplay_sim import __version__, files, words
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
    given_effort = ((key, effort.get(key)) for key in ("runs", "precision"))
    flags = [f"--{key}={value}".replace(" ", "") for key, value in given_effort if value]

    done, texts, seeds = [], {}, set()
    for item in items:
        topic, own = item.topic, item.scenario.seed
        if topic.rulings:
            rules = item.scenario.model_dump()["rules"]
            result = topic.ask(**{key: rules[key] for key in topic.rulings})
            changed = [
                key for key in item.scenario.written().get("rules", ()) if key in topic.rulings
            ]
            arguments = [f"--set=rules.{key}={rules[key]}" for key in changed]
        else:
            seeds.add(seed := Sampler(spare if own is None else own, seed=given).seed)
            result = topic.ask(item.scenario, seed=seed, progress=progress.next(), **effort)
            texts[item.file] = dumps(item.scenario.changed(seed=seed))
            arguments = [item.file, *flags * ("seed" in result.settings)]
        command = " ".join(["outplay-sim", topic.command, *arguments])
        done.append(Section(item.part, topic, result, command))

    flags += [f"--sections={','.join(dict.fromkeys(i.name for i in items))}"] * bool(sections)
    if scenarios:  # which are printed with their seeds and changes
        texts = {item.file: texts.get(item.file) or dumps(item.scenario) for item in items}
        flags = [*texts, *flags]
    else:
        flags += [f"--seed={seed}" for seed in seeds] + [
            f"--set={p}={v}".replace(" ", "-") for p, v in changes
        ]
    command = " ".join(["outplay-sim report", *flags, "--output=report.pdf"])
    title = _title(items) if scenarios else "Outplay and Magi-Races"
    return Report(Contents(title, done, command, texts, __version__))


def _title(items: list[Item]) -> str:
    titles = {item.file: item.scenario.title or f"A {item.scenario.kind} file" for item in items}
    return words.listed(titles.values()) if len(titles) <= 3 else f"{len(titles)} scenarios"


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
