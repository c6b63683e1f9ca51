"""The engine beside a plain one-run-at-a-time mission, on the very same dice."""

from collections import deque
from unittest.mock import patch

import numpy as np
import pytest
from games.outplay.mission.any_mission import missions
from games.outplay.mission.plain_mission import Mission, every_ruling
from games.outplay.plain_rules import examples
from hypothesis import given

from outplay_sim import dumps, load, loads
from outplay_sim.games.outplay.mission import narrowing, tally
from outplay_sim.games.outplay.mission.engine import play
from outplay_sim.games.outplay.mission.observer import Observer
from outplay_sim.sampling.streams import Streams


class Recorder(Observer):
    follows_runs = True

    def __init__(self, size):
        self.throws = [deque() for _ in range(size)]

    def set_out(self, party):
        self.names = party.scenario.character_names

    def rolled(self, prospect, throw):
        self.note(self.names[prospect.who], throw)

    def attacked(self, enemy, throw, targets):
        for who, runs in targets.items():
            for run in np.flatnonzero(runs):
                self.throws[run].append(self.names[who])
        self.note(None, throw)

    def note(self, name, throw):
        pools, faces = np.broadcast_to(throw.pool, len(self.throws)), np.transpose(throw.faces)
        for run in np.flatnonzero(throw.rolling):
            self.throws[run].append((name, faces[run, : pools[run]].tolist()))


def assert_agrees(scenario, runs):
    ending = play(scenario, Streams(1), runs, recorder := Recorder(runs))
    for run, throws in enumerate(recorder.throws):

        def throw(name, direction, dice, throws=throws):
            roller, faces = throws.popleft()
            assert (name, dice) == (roller, len(faces))
            return faces if direction == "low" else [scenario.rules.die + 1 - f for f in faces]

        def lot(names, throws=throws):
            assert throws[0] in names
            return throws.popleft()

        plain = Mission(scenario.written(), ending.cn[:, run].tolist(), throw, lot)
        assert plain.play() == ending.completed[run]
        assert [hero.wounds for hero in plain.party] == ending.wounds[:, run].tolist()
        assert not throws


def assert_narrowing_changes_nothing(scenario, runs):
    counts = []
    for few in (runs + 1, 1.2):
        with patch.multiple(narrowing, _FEW=few, _SMALL=0):
            counts.append(tally.count(scenario, Streams(1), runs))
    np.testing.assert_equal(*counts)


@pytest.mark.parametrize("name", ["drowned-bell", "guild-trial", "ogre-bridge"])
def test_the_last_runs_of_a_fight_keep_their_dice(name):
    assert_narrowing_changes_nothing(load(name), 1000)


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(each, marks=[pytest.mark.ci] * (at > 0))
        for at, each in enumerate(every_ruling())
    ],
    ids=lambda rules: "/".join(rules.values()),
)
@pytest.mark.parametrize("name", ["drowned-bell", "goat-pass", "guild-trial", "ogre-bridge"])
def test_bundled_missions_under_every_ruling(name, rules):
    assert_agrees(load(name, edition={"rules": rules}), 30)


def agrees(data):
    scenario = load(data)
    assert_agrees(scenario, 20)
    assert_narrowing_changes_nothing(scenario, 100)
    assert loads(dumps(scenario)) == scenario


@given(missions())
@examples(8)
def test_any_mission_under_any_edition_agrees_and_is_written_back_unchanged(data):
    agrees(data)


@pytest.mark.ci
@given(missions())
@examples(120)
def test_many_more_missions_agree(data):
    agrees(data)
