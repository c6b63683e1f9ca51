"""What a goal can be for: any chance of a race or mission, or any line of the audit."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple, Unpack

from outplay_sim.analysis.any_game.auditors import auditors_for
from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Scenario
from outplay_sim.games.game import Measure
from outplay_sim.games.played import PLAYED, game_of
from outplay_sim.results.answer import Style
from outplay_sim.sampling.intervals import Estimate
from outplay_sim.study.caveats import holds
from outplay_sim.study.effort import Effort
from outplay_sim.study.lab import Lab
from outplay_sim.study.measures import spellings
from outplay_sim.study.search.gauge import Variants
from outplay_sim.study.search.goals import Goal
from outplay_sim.study.search.nearest import Care, Reading
from outplay_sim.study.search.progress import Steps


class Figure(NamedTuple):
    label: str
    style: Style
    measure: Measure | None = None  # None for a line of the audit

    @property
    def phrase(self) -> str:
        return self.measure.phrase if self.measure else f'"{self.label}"'


class Figures:
    def __init__(self, base: Scenario, **effort: Unpack[Effort]) -> None:
        self.steps = effort["progress"] = Steps(effort.get("progress"))
        self.base, (self.auditor,) = base, auditors_for([base], **effort)
        self.lab = Lab(base, **effort) if isinstance(base, PLAYED) else None
        if self.lab and self.auditor.lab:  # they differ only in their precision
            self.lab.sampler = self.auditor.lab.sampler
        self._variants = Variants(self.lab) if self.lab else None
        measures = spellings(game_of(base).measures()) if isinstance(base, PLAYED) else {}
        self.known = {
            name: Figure(words.sentence(m.phrase), "percent", m) for name, m in measures.items()
        }
        self.known |= {name: Figure(*about) for name, about in self.auditor.catalogue().items()}

    def goals(self, typed: str | Iterable[str]) -> list[Goal]:
        texts = ranges.as_list(typed)
        if not 1 <= len(texts) <= limits.TUNED_VALUES:
            raise InputError(f'give from 1 to {limits.TUNED_VALUES} goals, like "Players.win=55%"')
        names = [words.choose("goal", Goal.subject(text), self.known) for text in texts]
        both = zip(texts, names, strict=True)
        return list(dict.fromkeys(Goal.read(t, name, self.known[name].style) for t, name in both))

    def sampled(self, names: Sequence[str]) -> bool:
        return bool(self.auditor.lab) or any(self.known[name].measure for name in names)

    def on_best(self, names: Sequence[str]) -> bool:
        """Whether any is a line of a race's audit, and so holds under best play."""
        return bool(self.auditor.lab) and not all(self.known[name].measure for name in names)

    def slow(self, names: Sequence[str]) -> bool:
        return self.on_best(names) or bool(self._variants and self._variants.slow)

    def family(self, variant: Scenario | None, names: Sequence[str]) -> Hashable:
        """What variants have in common if these figures cost less to read for them together."""
        chances = all(self.known[name].measure for name in names)
        if chances and self._variants and isinstance(variant, PLAYED):
            return self._variants.family(variant)
        return id(variant)

    def conditions(self, found: Scenario, names: Sequence[str]) -> list[str]:
        """The play under which these figures hold."""
        chances = any(self.known[name].measure for name in names)
        own = holds([found]) if chances and isinstance(found, PLAYED) else []
        best = "The audit's lines are for everyone on the best play that was found."
        return own + [best] * self.on_best(names)

    def settings(self, found: Scenario, names: Sequence[str]) -> dict[str, Any]:
        if self.lab and isinstance(found, PLAYED) and any(self.known[n].measure for n in names):
            return game_of(found).settings(self.lab.sampler.seed, self.lab.runs)
        return dict(self.auditor.settings(found))

    def read(
        self, variants: Sequence[Scenario | None], names: Sequence[str], care: Care | None = None
    ) -> list[Reading]:
        """Each figure of each variant. None for a variant that lacks one, as a racer may leave.

        With no `care` they are measured to be shown.
        """
        measures = {name: m for name in names if (m := self.known[name].measure)}
        lines = [name for name in names if name not in measures]
        found: dict[int, dict[str, Estimate]] = {
            at: {} for at, each in enumerate(variants) if each and _has(each, measures.values())
        }
        if measures and found and self._variants:
            played = [each for at in found if isinstance(each := variants[at], PLAYED)]
            rows = self._variants.chances(played, list(measures.values()), care)
            for own, row in zip(found.values(), rows, strict=True):
                own |= zip(measures, row, strict=True)
        for at, own in found.items() if lines else ():
            own |= {line.name: line.value for line in self.auditor.lines(variants[at], lines, care)}
        return [
            [found[at][name] for name in names] if found.get(at, {}).keys() >= {*names} else None
            for at in range(len(variants))
        ]


def _has(variant: Scenario, measures: Iterable[Measure]) -> bool:
    own = game_of(variant).measures() if isinstance(variant, PLAYED) else []
    return all(each.of == "all" or each in own for each in measures)
