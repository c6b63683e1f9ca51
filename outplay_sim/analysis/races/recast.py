"""A race with some racers' numbers changed, or with other GMCs. Everyone else stays as written."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from outplay_sim.base import words
from outplay_sim.games.race.racers import Entry, Racer
from outplay_sim.games.race.scenario import RaceScenario

# New values of primary, secondary, insight or abilities.
Stats = Mapping[str, int]


def recast(
    race: RaceScenario,
    changed: Mapping[str, Stats] | None = None,
    dropped: Collection[str] = (),
    added: Iterable[Entry] = (),
) -> RaceScenario:
    """Racers are given by name. They keep their names, machines and items."""
    made: dict[int, dict[str, Entry]] = defaultdict(dict)
    field = [racer for racer in race.field if racer.name not in dropped]
    for racer in field:
        made[racer.entry][racer.name] = _with(race, racer, (changed or {}).get(racer.name, {}))
    # Copies are numbered in file order. If some leave or differ, the others' names are written out.
    parted = {
        entry.label
        for index, entry in enumerate(race.racers)
        for copies in [list(made[index].values())]
        if len(copies) < entry.count
        or any(new != copies[0] or new.label != entry.label for new in copies)
    }
    entries: list[Entry] = []
    for index, entry in enumerate(race.racers):
        if not entry.count:
            entries.append(entry)
        elif entry.label in parted:
            entries += [_named(new, name) for name, new in made[index].items()]
        else:
            entries.append(next(iter(made[index].values())))
    taken = {words.folded(name) for r in field for name in (r.name, race.racers[r.entry].label)}
    labels = {racer.name: race.racers[racer.entry].label for racer in race.field}
    items = {
        name: item.changed(racers=[r.name for r in field if item.is_for(r.name, labels[r.name])])
        for name, item in race.actions.items()
        if item.racers and any(item.is_for(*each) for each in labels.items() if each[1] in parted)
    }
    racers = [*entries, *(_apart(entry, taken) for entry in added)]
    return race.changed(racers=racers, **({"actions": race.actions | items} if items else {}))


def behind(race: RaceScenario, racer: Racer, stat: str) -> str | None:
    """The pilot's Aptitude that gives this number, if there is a pilot."""
    if not racer.machine or stat == "abilities":
        return None
    return stat if stat == "insight" else getattr(race.rulebook.machines[racer.machine], stat)


def _with(race: RaceScenario, racer: Racer, stats: Stats) -> Entry:
    entry = race.racers[racer.entry]
    for stat, value in stats.items():
        if value == getattr(racer, stat):
            continue
        if entry.pilot and (aptitude := behind(race, racer, stat)):
            pilot = entry.pilot.changed(**{aptitude: value})
            entry = entry.changed(aptitudes=pilot, machine=racer.machine, calling=None, rank=None)
        else:
            entry = entry.changed(**{stat: value})
    insight = stats.get("insight", racer.insight)  # which, unwritten, follows the Secondary
    if not entry.pilot and entry.stats(race.rulebook)["insight"] != insight:
        entry = entry.changed(insight=insight)
    return entry


def _named(entry: Entry, name: str) -> Entry:
    return (
        entry if (entry.label, entry.count) == (name, 1) else entry.changed(name=name, count=None)
    )


def _apart(entry: Entry, taken: set[str]) -> Entry:
    """The entry, under a name that neither it nor its numbered copies share with anyone."""
    labels = (f"{'Rival ' * times}{entry.label}" for times in count())
    numbers = ["", *range(1, entry.count + 1)]
    label = next(
        each for each in labels if not any(words.folded(f"{each}{n}") in taken for n in numbers)
    )
    return entry if label == entry.label else entry.changed(name=label)
