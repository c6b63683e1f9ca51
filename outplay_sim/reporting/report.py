"""A report: its analyses, run on one seed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

from outplay_sim.base import files, words
from outplay_sim.present import REPORT_ENDINGS, export
from outplay_sim.present.look import Choices, Look, Unplaced, names_in
from outplay_sim.present.result import Result
from outplay_sim.reporting.contents import Contents, Section
from outplay_sim.reporting.plan import Amendments, Item, plan, title_of
from outplay_sim.reporting.recipe import Recipe
from outplay_sim.sampling.sampler import Progress
from outplay_sim.scenario.overrides import Overrides, pairs_of
from outplay_sim.scenario.read import Source
from outplay_sim.study.lab import Effort, Lab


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

    def file(self, ending: str = "pdf", **choices: Unpack[Choices]) -> bytes:
        """The report as PDF, or as one page of HTML that loads nothing else."""
        from outplay_sim.reporting import pdf, web

        look = Look.of(**choices)
        if words.choose("ending", ending, REPORT_ENDINGS) == "pdf":
            return pdf.write(self.contents, look)
        return web.write(self.contents, look).encode()

    def pdf(
        self, paper: str | None = None, font: str | None = None, **choices: Unpack[Unplaced]
    ) -> bytes:
        return self.file("pdf", paper=paper, font=font, **choices)

    def html(self, **choices: Unpack[Choices]) -> str:
        return self.file("html", **choices).decode()

    def save(
        self,
        path: files.Where,
        paper: str | None = None,
        font: str | None = None,
        **choices: Unpack[Unplaced],
    ) -> None:
        """Writes PDF or HTML, by the file's ending."""
        export.save(path, REPORT_ENDINGS, partial(self.file, paper=paper, font=font, **choices))

    def save_all(
        self, folder: files.Where, endings: str | Iterable[str] = "pdf", **choices: Unpack[Choices]
    ) -> list[str]:
        """Writes each of its tables and charts as a file of its own, and gives the files' names."""
        made = self.contents.pieces(export.endings_of(endings), Look.of(**choices))
        return export.save_pieces(folder, made)

    def __repr__(self) -> str:
        return "\n".join([self.contents.title, *(f"• {finding}" for finding in self.findings)])


def report(
    *scenarios: Source | list[Source] | tuple[Source, ...],
    sections: str | Iterable[str] = (),
    overrides: Overrides = (),
    edition: Source | None = None,
    play: str | None = None,
    **effort: Unpack[Effort],
) -> Report:
    """A report on these races, missions, rolls or editions; with none, the standard one.

    `overrides` change each scenario, or with none, the rules: `{"rules.doubles": "natural"}`.
    """
    return planned(
        *scenarios, sections=sections, overrides=overrides, edition=edition, play=play
    ).run(**effort)


@dataclass(frozen=True)
class Planned:
    """A report whose files have been read and checked."""

    items: list[Item]
    standard: Amendments | None  # what changes the standard report, if it is that
    chosen: bool

    def check_printable(self, look: Look, *, paged: bool) -> None:
        """A missing font, or too small a paper, must not cost a long run."""
        from outplay_sim.present import fonts

        subjects = (each for item in self.items for each in item.subjects.values())
        fonts.covering("".join(each.model_dump_json() for each in subjects), look.theme.font)
        if paged:
            look.text_width()

    def run(self, **effort: Unpack[Effort]) -> Report:
        # Refuses bad options now, and has a seed for the scenarios that lack one.
        subjects = [item.scenario for item in self.items]
        seed = Lab(min(subjects, key=lambda each: each.seed is None), **effort).sampler.seed
        given = effort.pop("seed", None) is not None
        items = [item.seeded(seed, overruling=given) for item in self.items]
        progress = _Relay(effort.pop("progress", None))
        recipe, done = Recipe(items, self.standard, seed, effort), []
        for item in items:
            result = item.answer(seed, progress=progress.next(), **effort)
            about, asked = item.topic.worded_for(item.scenario)
            command = recipe.section_command(item, asked, "seed" in result.settings)
            done.append(Section(item.name, item.part, item.topic, about, result, command))
        house = {
            item.part if self.standard else title_of(each): rules
            for item in items
            for each in item.subjects.values()
            if (rules := _house_rules(each))
        }
        return Report(
            Contents(self._title, done, house, recipe.command(self.chosen), recipe.files())
        )

    @property
    def _title(self) -> str:
        if self.standard:
            return words.listed(dict.fromkeys(item.part for item in self.items))
        titles = {f: title_of(each) for item in self.items for f, each in item.subjects.items()}
        names = list(titles.values())
        joined = " · ".join(names) if any("," in name for name in names) else words.listed(names)
        return joined if len(names) <= 3 else f"{len(names)} scenarios"


def planned(
    *scenarios: Source | list[Source] | tuple[Source, ...],
    sections: str | Iterable[str] = (),
    overrides: Overrides = (),
    edition: Source | None = None,
    play: str | None = None,
) -> Planned:
    sources = [
        s for each in scenarios for s in (each if isinstance(each, list | tuple) else [each])
    ]
    changes, names = Amendments(pairs_of(overrides), edition, play), names_in(sections)
    return Planned(plan(sources, changes, names), None if sources else changes, bool(names))


def _house_rules(scenario: Any) -> list[str]:
    """With any ruling that is not the default, since the findings rest on that too."""
    rules, played = scenario.rules, dict(scenario.as_played())
    chosen = [key for key, (usual, *_) in rules.choices().items() if getattr(rules, key) != usual]
    rulings = [played[type(rules).model_fields[key].title] for key in chosen]
    return list(dict.fromkeys(scenario.differences() + rulings))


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
