"""Which of a study's scenarios need playing, and which can share a batch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from outplay_sim.games.game import Game
from outplay_sim.study.counts import Pair

_LEAST_ROOM = 1024  # runs: a variant with fewer still takes this much of a batch
_WORTH_CUTTING = 100_000  # runs: fewer cost little beside their batch


def alike(games: Sequence[Game[Any]], pairs: Iterable[Pair]) -> list[int]:
    """For each game, the first that it is compared with and plays just like; or else itself."""
    like = list(range(len(games)))
    for first, second in sorted({tuple(sorted(cell.at for cell in pair)) for pair in pairs}):
        if first != second == like[second] and games[first].plays_like(games[second]):
            like[second] = like[first]
    return like


def families(games: Mapping[int, Game[Any]]) -> list[list[int]]:
    """The games that can be played side by side."""
    found = defaultdict(list)
    for at, game in games.items():
        found[game.kinship()].append(at)
    return list(found.values())


def sittings(families: Sequence[list[int]], runs: int, room: int, hands: int) -> list[list[int]]:
    """Each family cut evenly into as few parts as fit in the `room` of a batch, which has a fixed
    cost; or into more, if some of the `hands` would be idle. A variant counts alike in any part.
    """
    runs = max(runs, _LEAST_ROOM)
    cuts = [ceil(len(family) / max(room // runs, 1)) for family in families]
    for _ in range(-sum(cuts) % hands):
        at = max(range(len(cuts)), key=lambda at: len(families[at]) / cuts[at])
        if len(families[at]) > cuts[at] and len(families[at]) * runs > cuts[at] * _WORTH_CUTTING:
            cuts[at] += 1
    return [
        family[len(family) * part // cut : len(family) * (part + 1) // cut]
        for family, cut in zip(families, cuts, strict=True)
        for part in range(cut)
    ]
