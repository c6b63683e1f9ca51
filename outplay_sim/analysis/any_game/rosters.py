"""Can my party race, without my retyping it?"""

from collections.abc import Iterable

import pandas as pd

from outplay_sim.analysis.races.race_tables import STAT_COLUMNS
from outplay_sim.base import limits, words
from outplay_sim.base.errors import InputError
from outplay_sim.games.outplay.mission.scenario import MissionScenario
from outplay_sim.games.race.game import side_names
from outplay_sim.games.race.scenario import RaceScenario
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Column, Table
from outplay_sim.scenario.overrides import Overrides
from outplay_sim.scenario.read import Source, load
from outplay_sim.scenario.rosters import files
from outplay_sim.scenario.rosters.files import RosterFile
from outplay_sim.scenario.rosters.joining import JOINS, host, joined
from outplay_sim.scenario.rosters.roster import APTITUDES

_SHORT = {"deftness": "Deft", "insight": "Ins"}


def imported(
    sources: RosterFile | Iterable[RosterFile],
    *,
    into: Source | None = None,
    kind: str | None = None,
    sheet: str | None = None,
    overrides: Overrides = (),
    edition: Source | None = None,
    play: str | None = None,
) -> Result:
    """A party from CSV or xlsx sheets or Foundry VTT actors, as the result's `scenario`.

    A source is a path, or a file's name and bytes. The party joins `into`, where anyone of the
    same name gets the new numbers; or else a new race, or a mission if its sheet has CNs.
    `kind` ("race" or "mission") and `sheet` choose where a file could be read in several ways.
    """
    is_upload = isinstance(sources, tuple) and any(isinstance(each, bytes) for each in sources)
    is_one = is_upload or isinstance(sources, str) or not isinstance(sources, Iterable)
    given: list[RosterFile] = [sources] if is_one else list(sources)  # type: ignore[list-item, arg-type]
    if not 1 <= len(given) <= limits.RACERS:
        raise InputError(f"import needs from 1 to {limits.RACERS} files, not {len(given):,}")
    joins = None if kind is None else JOINS[words.choose("kind", kind, JOINS)]
    base = None if into is None else host(into, joins, edition)
    joins = JOINS[base.kind] if base else joins
    rosters = [files.read(each, joins, sheet) for each in given]
    base = base or host(None, joins or rosters[0].joins, edition)
    scenario, said = joined(base, rosters)
    scenario = load(scenario, overrides, play=play)  # type: ignore[assignment]
    notes = [words.printable(note) for roster in rosters for note in roster.notes]
    if into is None and isinstance(scenario, RaceScenario):
        notes.append("The course is an example: make it your own, and add any rivals.")
    elif into is None:
        notes.append("The scenes are examples: make them your own.")
    if isinstance(scenario, RaceScenario):
        tables = {"racers": _racers(scenario)}
    else:
        tables = {"party": _party(scenario)}
    return Result(
        title=scenario.title or f"A {scenario.kind}",
        settings={"imported_from": ", ".join(each.members[0].source for each in rosters)},
        tables=tables,
        findings=[*said, *notes],
        scenario=scenario,
    )


def _racers(scenario: RaceScenario) -> Table:
    field = scenario.field
    rows = [
        {"name": racer.name, "side": racer.side}
        | {key: getattr(scenario.racers[racer.entry].pilot, key, None) for key in APTITUDES}
        | {"machine": racer.machine, "primary": racer.primary, "secondary": racer.secondary}
        for racer in field
    ]
    columns = {"name": Column("Racer")}
    columns |= {"side": Column("Side")} if any(each.side == "gmc" for each in field) else {}
    columns |= {key: Column(_SHORT.get(key, key.title()), "whole") for key in APTITUDES}
    columns |= {"machine": Column("Machine")}
    columns |= STAT_COLUMNS
    chooses = any(entry.pilot and not entry.machine for entry in scenario.racers)
    return Table(
        "Racers",
        pd.DataFrame(rows).convert_dtypes(),
        columns,
        printed={"side": side_names(field)},
        note="A pilot who names no machine takes its best." * chooses,
    )


def _party(scenario: MissionScenario) -> Table:
    rows = [
        {"name": each.name, "cn": each.cn, "wounds": each.wounds, "kit": ", ".join(each.kit)}
        for each in scenario.party
    ]
    columns = {"name": Column("Character"), "cn": Column("CN"), "wounds": Column("Wounds", "whole")}
    kit = {"kit": Column("Gear, Moves and spells")} if any(row["kit"] for row in rows) else {}
    return Table("Party", pd.DataFrame(rows), columns | kit)
