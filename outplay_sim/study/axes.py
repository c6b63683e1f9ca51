"""The values to try at some paths of a scenario, as `--vary` gives them."""

from collections.abc import Iterable, Mapping
from itertools import combinations, islice
from typing import Any

import numpy as np

from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.model import Scenario
from outplay_sim.scenario.overrides import read_value, split
from outplay_sim.scenario.paths import clash, resolve

# Values by path, or PATH=VALUES texts.
Vary = Mapping[str, object] | Iterable[str]

_NO_RULES = [(key,) for key in ("seed", "races", "runs", "title")]


def axes(base: Scenario, vary: Vary, most: int) -> dict[str, list[Any]]:
    """The values for each path, of which there may be up to `most`. No two touch one value."""
    texts = ranges.as_list(vary)
    given = list(vary.items()) if isinstance(vary, Mapping) else [split(str(t)) for t in texts]
    if not 1 <= len(given) <= most:
        raise InputError(f"vary from 1 to {most} different values, like Ada.primary=6..16")
    for path, _ in given:
        try:
            if resolve(base, str(path)).locations[0] in _NO_RULES:
                raise InputError("this does not change the odds, so it cannot be varied")
        except InputError as error:
            raise InputError(f"{words.printable(str(path))}: {error}") from None
    for (one, _), (other, _) in combinations(given, 2):
        if clash(base, one, other):
            raise InputError(
                f"{one} and {other} touch the same value, so one would undo the other; vary one"
            )
    return {path: _values(path, values) for path, values in given}


def _values(path: str, given: object) -> list[Any]:
    if isinstance(given, str):
        return [read_value(str(value)) for value in ranges.values(path, given)]
    # A range may be endless, so take only enough to know.
    values = list(
        islice(given, limits.RANGE_VALUES + 1) if isinstance(given, Iterable) else [given]
    )
    if not 1 <= len(values) <= limits.RANGE_VALUES:
        raise InputError(f"{path}: give from 1 to {limits.RANGE_VALUES:,} values")
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    if not all(isinstance(value, str | int | float) for value in values):
        raise InputError(f"{path}: only numbers and names can be varied, not lists or tables")
    return list(dict.fromkeys(values))
