"""A race whose dice a test gives. Racers coast unless the test gives them something to do."""

from collections import deque

import numpy as np
from race_cases import POSITIONS, does, race_of, racer

from outplay_sim.bits.masks import pack
from outplay_sim.bits.numbers import Number
from outplay_sim.games.race import stages
from outplay_sim.games.race.dice import Dice
from outplay_sim.games.race.state import Race
from outplay_sim.games.race.story import Story
from outplay_sim.games.race.tactics import Tactics
from outplay_sim.games.race.terms import CONTENDERS, LEAD, RUNNERS_UP, STRAGGLERS
from outplay_sim.sampling.streams import Streams

S, C, R, L, OUT = STRAGGLERS, CONTENDERS, RUNNERS_UP, LEAD, None
GRID = "yet to roll for the Start"
HARD, CURSE, SHORTCUT = {"hazard": "hard-driving"}, {"hazard": "curse-corner"}, {"shortcut": True}


def everywhere(values, digits):
    """A Number with this value, or with these for its rows, in all 64 races of a word."""
    return Number(
        pack(np.repeat(np.array(values)[..., None] >> d & 1 == 1, 64, -1)) for d in range(digits)
    )


class Script(Dice):
    """One face for a turn's roll; a list of faces when everyone rolls."""

    def __init__(self, faces):
        super().__init__(Streams(0))
        self.faces = deque(faces)

    def d20(self, key, shape):
        return everywhere(self.faces.popleft(), 5)


class Table:
    def __init__(self, positions, plans, faces, legs=({},), stats=None, house=None, **rules):
        """Racers are A, B, C and so on; `plans` and `stats` go by name."""
        names = "ABCDEFG"[: len(positions)]
        seats = dict(enumerate(POSITIONS)) | {OUT: "crashed", GRID: None}
        self.scenario = race_of(
            *(
                racer(name, strategy=name, position=seats[at], **(stats or {}).get(name, {}))
                for name, at in zip(names, positions, strict=True)
            ),
            legs=list(legs),
            rules=rules,
            **house or {},
            strategies={name: plans.get(name, does()) for name in names},
        )
        self.script, self.story = Script(faces), Story(0)
        self.race = Race([self.scenario], self.script, 64, self.story)
        self.tactics = Tactics(self.race)
        self.story.set_out(self.race)
        stages.start(self.race, self.tactics)

    def play(self):
        for _ in self.scenario.legs_to_play:
            stages.run_leg(self.race, self.tactics)
        return self.positions()

    def positions(self):
        assert not self.script.faces, "dice were left unrolled"
        return [at for _, at in sorted(self.story.positions[-1].items())]

    def trail(self, name):
        """A racer's position after each leg."""
        self.play()
        return [each[name] for each in self.story.positions[1:]]

    def order(self):
        return "".join(line.split()[0] for line in self.story.lines if line.endswith("coasts."))

    def places(self):
        places = stages.finish(self.race, self.tactics)
        assert not self.script.faces
        return [places.value(0, row) + 1 for row in self.race.field.rows]


def play(*arguments, **keys):
    return Table(*arguments, **keys).play()
