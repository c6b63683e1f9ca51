"""Every line of a race's audit, and which of them each kind of play gives."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, Unpack

from outplay_sim.analysis.any_game.scorecard import Line, rules_judged
from outplay_sim.analysis.races.audit.balance import ladder_lines, side_lines, stat_lines
from outplay_sim.analysis.races.audit.sitting import Adapted, Sitting
from outplay_sim.analysis.races.audit.tension import crash_lines, tension_lines
from outplay_sim.analysis.races.audit.trials import trials_of
from outplay_sim.analysis.races.audit.worth import action_lines, hazard_lines, trick_lines
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.games.race.wording import title
from outplay_sim.results.answer import Style
from outplay_sim.study.effort import Effort
from outplay_sim.study.lab import Lab
from outplay_sim.study.search.nearest import Care

_PRECISION = 0.005  # of a chance. Most lines are changes, which shared dice make finer.
_STATS = {"secondary": "Secondary", "insight": "Insight", "abilities": "an Ability"}
_TENSION = {
    "lead.changes": "Legs that end with a new leader",
    "lead.holds": "An early leader wins",
    "stragglers.comeback": "A halfway Straggler wins",
    "stats.decide": "Stats' part, against luck",
}


def lab_for(source: RaceEdition, **effort: Unpack[Effort]) -> Lab:
    if effort.get("runs") is None and effort.get("precision") is None:
        effort["precision"] = _PRECISION
    race = source if isinstance(source, RaceScenario) else trials_of(source).races[0]
    return Lab(race, **effort)


class RaceAuditor:
    """For one race or edition, and for variants of it, whose best play starts from its own."""

    def __init__(self, base: RaceEdition, lab: Lab) -> None:
        self.base, self.lab = base, lab
        self._plays: dict[int, tuple[RaceEdition, Adapted]] = {}

    def catalogue(self, source: RaceEdition | None = None) -> dict[str, tuple[str, Style]]:
        """Each line's label and style, by its name."""
        source = source or self.base
        lines: dict[str, tuple[str, Style]] = {}
        for names, use in (
            (_actions(source), "Turns spent on"),
            (_hazards(source), "Racers who fail"),
        ):
            for name in names:
                lines[f"{name}.use"] = f"{use} {title(name)}", "percent"
                lines[f"{name}.worth"] = f"Worth of {title(name)}", "points"
        lines["primary.worth"] = "Worth of Primary", "points"
        for stat, one in _STATS.items():
            lines[f"{stat}.worth"] = f"Worth of {one}", "points"
            lines[f"{stat}.share"] = f"Worth of {one}, beside Primary", "number"
        lines["ladder.evenness"] = "Evenness of the GMC ladder", "number"
        lines["sides.players"] = "Players win, against their twins", "percent"
        lines |= {name: (label, "percent") for name, label in _TENSION.items()}
        lines["duel.trick"] = "Worth of the best trick in a duel", "points"
        lines["duel.crashes"] = "The worse crash rate in a duel", "percent"
        return lines

    def lines(
        self,
        source: RaceEdition,
        names: Collection[str] | None = None,
        care: Care | None = None,
    ) -> Iterator[Line]:
        """All the lines, or at least those that are named."""
        catalogue = self.catalogue(source)
        lines = _lines(
            Sitting(self._play(source), care or "final"), source, set(names or catalogue)
        )
        return (replace(line, label=catalogue[line.name][0]) for line in lines)

    def settings(self, source: RaceEdition) -> dict[str, Any]:
        return {
            "seed": self.lab.sampler.seed,
            "races": self.lab.runs,
            "play": "best",
        } | rules_judged(source)

    def _play(self, source: RaceEdition) -> Adapted:
        if id(source) not in self._plays:
            like = None if source is self.base else self._play(self.base)
            self._plays[id(source)] = source, Adapted(source, self.lab, like)
        return self._plays[id(source)][1]


def _actions(source: RaceEdition) -> list[str]:
    """Nobody can be kept from coasting, so it has no worth to measure."""
    return [name for name in source.rulebook.actions if name != "coast"]


def _hazards(source: RaceEdition) -> list[str]:
    """A race is judged by those on its course."""
    names = source.rulebook.hazards
    if isinstance(source, RaceScenario):
        return [name for name in names if any(leg.hazard == name for leg in source.course)]
    return list(names)


def _lines(sitting: Sitting, source: RaceEdition, wanted: set[str]) -> Iterator[Line]:
    def among(names: Collection[str], *figures: str) -> list[str]:
        return [name for name in names if any(f"{name}.{each}" in wanted for each in figures)]

    actions = _actions(source)
    yield from action_lines(sitting, among(actions, "use", "worth"))
    yield from hazard_lines(sitting, among(_hazards(source), "use", "worth"))
    if stats := among(["primary", *_STATS], "worth", "share"):
        yield from stat_lines(sitting, stats)
    if "ladder.evenness" in wanted:
        yield from ladder_lines(sitting)
    if "sides.players" in wanted:
        yield from side_lines(sitting)
    if wanted & _TENSION.keys():
        yield from tension_lines(sitting)
    if "duel.trick" in wanted:
        yield from trick_lines(sitting, {name: title(name) for name in actions})
    if "duel.crashes" in wanted:
        yield from crash_lines(sitting)
