"""The base of everything that a scenario file describes.

Models forgive how keys and fixed names are spelled, accept nothing unknown, and report every
mistake at once, in plain words.
"""

from outplay_sim.base.model.mistakes import Mistakes, mistakes_in, repeated_names
from outplay_sim.base.model.rulings import Rulings, ruling
from outplay_sim.base.model.scenario import Origin, S, Scenario
from outplay_sim.base.model.table import (
    BrokenKeyError,
    Data,
    Model,
    drafting,
    skipping_broken,
    within,
)
from outplay_sim.base.model.values import (
    Flag,
    Many,
    Modifier,
    Name,
    by_name,
    how_many,
    one_of,
    run_count,
    whole,
)

__all__ = [
    "BrokenKeyError",
    "Data",
    "Flag",
    "Many",
    "Mistakes",
    "Model",
    "Modifier",
    "Name",
    "Origin",
    "Rulings",
    "S",
    "Scenario",
    "by_name",
    "drafting",
    "how_many",
    "mistakes_in",
    "one_of",
    "repeated_names",
    "ruling",
    "run_count",
    "skipping_broken",
    "whole",
    "within",
]
