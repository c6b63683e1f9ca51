"""A batch's dice and lots, each keyed by leg, turn and purpose."""

from functools import lru_cache

from outplay_sim.bits.lots import PLAINLY, Lots, Seating
from outplay_sim.bits.masks import Mask
from outplay_sim.bits.numbers import Number
from outplay_sim.sampling.streams import Key, Streams


class Dice:
    """All the chance in a race comes through here. Every variant meets the same dice."""

    def __init__(self, streams: Streams, seating: Seating = PLAINLY) -> None:
        # A lot and a d20 of one key, one after the other, cost one draw.
        self._lots = lru_cache(1)(lambda key: Lots(streams.of(*key), seating))

    def d20(self, key: tuple[Key, ...], shape: tuple[int, ...]) -> Number:
        return self._lots(key).d20(shape)

    def pick(self, key: tuple[Key, ...], pool: Mask, most: int) -> Mask:
        return self._lots(key).pick(pool, most)

    def rank(self, key: tuple[Key, ...], merit: Number, shape: tuple[int, ...]) -> Number:
        return self._lots(key).rank(merit, shape)
