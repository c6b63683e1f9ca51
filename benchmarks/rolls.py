"""Rolling 3d in bulk, beside the usual numpy version: python benchmarks/rolls.py"""

from time import process_time

import numpy as np

from outplay_sim import odds

CN, DICE = 3, 3


def usual(rolls):
    generator = np.random.default_rng(1)
    for _ in range(rolls // 1_000_000):
        faces = generator.integers(1, 7, (1_000_000, DICE))
        np.bincount(((faces < CN) + 2 * (faces == CN)).sum(axis=1))


def ours(rolls):
    odds(cn=CN, direction="low", dice=DICE, simulate=rolls, seed=1, workers=1)


def nanoseconds(roller, rolls):
    began = process_time()
    roller(rolls)
    return (process_time() - began) / rolls * 1e9


if __name__ == "__main__":
    rounds = [(nanoseconds(usual, 5_000_000), nanoseconds(ours, 200_000_000)) for _ in range(5)]
    theirs, mine = np.min(rounds, axis=0)
    print(
        f"usual numpy {theirs:.1f} ns a roll; outplay-sim {mine:.2f} ns; {theirs / mine:.1f} times"
    )
