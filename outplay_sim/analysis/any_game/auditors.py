"""Who audits each game's rules. Outplay's audit is exact, so it has no lab."""

from collections.abc import Sequence
from typing import Any, Unpack

from outplay_sim.analysis.any_game.scorecard import Line, rules_judged
from outplay_sim.analysis.races.audit.auditor import RaceAuditor, lab_for
from outplay_sim.analysis.rolls.audit import audit_lines
from outplay_sim.games.outplay.rules import OutplayEdition
from outplay_sim.games.race.edition import RaceEdition
from outplay_sim.results.answer import Style
from outplay_sim.study.effort import Effort


class OutplayAuditor:
    lab = None

    def __init__(self, base: OutplayEdition) -> None:
        self.base = base

    def catalogue(self) -> dict[str, tuple[str, Style]]:
        return {line.name: (line.label, line.style) for line in audit_lines(self.base)}

    def lines(self, source: OutplayEdition, *_: object) -> list[Line]:
        return audit_lines(source)

    def settings(self, source: OutplayEdition) -> dict[str, Any]:
        return rules_judged(source)


def auditors_for(sources: Sequence[Any], **effort: Unpack[Effort]) -> list[Any]:
    """For rules of one game. Those for races share a lab, and so their seed."""
    if not isinstance(sources[0], RaceEdition):
        return [OutplayAuditor(each) for each in sources]
    lab = lab_for(sources[0], **effort)
    return [RaceAuditor(each, lab) for each in sources]
