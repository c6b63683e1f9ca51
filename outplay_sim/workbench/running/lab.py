"""What has been asked of each tool, and what it answered."""

import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Data, Scenario
from outplay_sim.present.result import Result
from outplay_sim.sampling.sampler import Progress
from outplay_sim.workbench.editing.desk import Desk
from outplay_sim.workbench.running.asks import Ask, Tool
from outplay_sim.workbench.running.errand import Errand
from outplay_sim.workbench.running.odds import seed

T = TypeVar("T")

PRECISIONS = {"1%": "Quick, ±1", "0.3%": "Usual, ±0.3", "0.1%": "Fine, ±0.1"}


@dataclass(frozen=True)
class Inquiry:
    scenario: Scenario
    arguments: Data
    errand: Errand[Result]
    earlier: Result | None = None  # to show until the errand ends


class Toolbox:
    def __init__(self, desk: Desk, changed: Callable[[], object]) -> None:
        self.desk = desk
        self.precision = "0.3%"
        self.typed: defaultdict[str, Data] = defaultdict(dict)  # by tool, then by argument
        self.inquiries: dict[str, Inquiry] = {}
        self._errands: list[Errand[Any]] = []
        # Sampled work takes turns, and an exact answer need not wait for it.
        self._sampled, self._exact = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._changed = changed

    @property
    def running(self) -> list[Errand[Any]]:
        return [errand for errand in self._errands if errand.running]

    def value(self, tool: Tool, ask: Ask) -> Any:
        """What is in a field. A choice that is no longer on offer has gone from it."""
        value = self.typed[tool.name].get(ask.name, ask.first)
        if not ask.choices:
            return value
        choices = list(ask.choices(self.desk))
        if ask.how == "many":
            return [each for each in value if each in choices]
        if ask.how == "pairs":
            return [pair for pair in value if pair[0] in choices]
        return value if value in choices else next(iter(choices), "")

    def run(self, tool: Tool) -> None:
        scenario, arguments = self.desk.scenario, self._arguments(tool)
        earlier = None
        if last := self.inquiries.get(tool.name):
            last.errand.stop()
            earlier = (last.errand.result or last.earlier) if tool.exact else None
        if tool.exact:
            errand = Errand(
                tool.name, lambda _: tool.answer(scenario, **arguments), self._exact, self._changed
            )
        else:
            errand = self.start(
                tool.name, lambda **effort: tool.answer(scenario, **arguments, **effort)
            )
        self.inquiries[tool.name] = Inquiry(scenario, arguments, errand, earlier)

    def start(self, label: str, work: Callable[..., T]) -> Errand[T]:
        """Runs `work`, which takes a seed, a precision and a way to tell its progress."""
        effort = {"seed": seed(self.desk.scenario), "precision": self.precision}

        def sampled(progress: Progress) -> T:
            return work(**effort, progress=progress)

        errand = Errand(label, sampled, self._sampled, self._changed)
        self._errands = [*self.running, errand]
        return errand

    def inquiry(self, tool: Tool) -> Inquiry | None:
        """The tool's last inquiry. An exact tool's is kept up to date."""
        last, scenario = self.inquiries.get(tool.name), self.desk.reading.scenario
        asked = last and (last.scenario, last.arguments)
        if tool.exact and scenario and asked != (scenario, self._arguments(tool)):
            self.run(tool)
        return self.inquiries.get(tool.name)

    def forget(self) -> None:
        for errand in self._errands:
            errand.stop()
        self.inquiries.clear()

    def _arguments(self, tool: Tool) -> Data:
        arguments = {}
        for ask in tool.asks:
            value = self.value(tool, ask)
            if ask.how == "pairs":  # a goal may bring its own sign, as in ">=1%"
                value = [key + re.sub(r"^\s*(?![<>=\s])", "=", text) for key, text in value]
            elif isinstance(value, str):
                value = value.strip()
                value = (
                    int(value) if re.fullmatch(r"\d{1,30}", value) and not ask.choices else value
                )
            if value not in ("", [], ()):
                arguments[ask.name] = ask.means(self.desk, value)
            elif ask.required:
                raise InputError(f"Fill in “{ask.label}” first.")
        return arguments
