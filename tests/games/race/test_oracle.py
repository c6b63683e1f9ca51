from collections import Counter, defaultdict, deque

import pytest
from games.race.plain_race import Luck, OracleRace
from race_cases import (
    Designer,
    house_race,
    race_of,
    racer,
    seeded,
    within_chance,
)

from outplay_sim import dumps, load, loads, race
from outplay_sim.bits.masks import holds
from outplay_sim.games.race import engine
from outplay_sim.games.race.story import Story
from outplay_sim.games.race.terms import LEAD, RUNNERS_UP
from outplay_sim.sampling.streams import Streams


class Recording(Story):
    """Notes one race's dice and lots from the engine, and gives them to the oracle as its luck."""

    def __init__(self, index):
        super().__init__(index)
        self.dice, self.lots = defaultdict(deque), defaultdict(deque)

    def rolled(self, roll, racers, when, check):
        super().rolled(roll, racers, when, check)
        for name, row in self._who(racers, when):
            thrown = 2 if holds(check.edge | check.snag, self.index, row) else 1
            self.dice[name] += [die.value(self.index, row) for die in check.dice[:thrown]]

    def attempted(self, attempt):
        super().attempted(attempt)
        for name, _ in self._who(attempt.actor, attempt.tried):
            if self._after_shortcut != name:
                self.lots["turn"].append(name)
            won = attempt.move.name == "shortcut" and holds(attempt.won, self.index)
            self._after_shortcut = name if won else None
        lines = len(self.lines)
        for racers, check in ((attempt.actor, attempt.check), (attempt.target, attempt.defence)):
            if check:
                self.rolled("start", racers, attempt.tried, check)
        del self.lines[lines:]
        if attempt.target:
            self.lots["target"] += [name for name, _ in self._who(attempt.target, attempt.tried)]

    def leg_began(self):
        super().leg_began()
        self._after_shortcut = None

    def d20(self, name):
        return self.dice[name].popleft()

    def lot(self, purpose, names):
        if purpose == "start":
            return max(names, key=self.positions[0].get)
        drawn = self.lots[purpose].popleft()
        assert drawn in names, f"the {purpose} went to a racer who could not have it"
        return drawn


class Together:
    def __init__(self, observers):
        self.observers = observers

    def __getattr__(self, event):
        return lambda *heard: [getattr(each, event)(*heard) for each in self.observers]


def agree_die_for_die(scenario, seed, races):
    recordings, field = [Recording(index) for index in range(races)], scenario.field
    finish = engine.play(scenario, Streams(seed), races, Together(recordings))
    for index, recording in enumerate(recordings):
        racing = [row for row in range(len(field)) if not holds(finish.crashed, index, row)]
        places = {finish.place.value(index, row): field[row].name for row in racing}
        assert sorted(places) == list(range(len(racing)))
        recording.lots["finish"].extend(places[place] for place in sorted(places))

        oracle = OracleRace(scenario, recording)

        assert oracle.standings == recording.positions
        assert not any([*recording.dice.values(), *recording.lots.values()]), "rolls left over"
        assert holds(finish.lead_empty, index) == (LEAD not in oracle.standings[-1].values())
        for standings in recording.positions:
            held = Counter(standings.values())
            assert held[LEAD] <= 1
            assert held[RUNNERS_UP] <= scenario.rules.runners_up


@seeded(8, 30)
def test_any_race_matches_the_oracle_die_for_die(seed):
    agree_die_for_die(load(Designer(seed).book_race()), seed, 8)


@seeded(24, 100)
def test_any_edition_matches_the_oracle_die_for_die(seed):
    agree_die_for_die(house_race(seed), seed, 8)


@seeded(2, 10)
def test_any_edition_is_written_back_whole(seed):
    assert loads(dumps(scenario := house_race(seed))) == scenario


@seeded(2, 10)
def test_a_variant_plays_in_company_just_as_it_does_alone(seed):
    variants = [first := house_race(seed)]
    variants += [first.with_racer("A", primary=seed % 20 + 1), first.with_racer("A", abilities=9)]
    variants += [variants[0].playing("brawler"), variants[0].with_racer("B", target="weakest")]
    assert len(set(map(engine.kinship, variants))) == 1
    together = engine.play_variants(variants, Streams(1), 500)
    for variant, ending in zip(variants, together, strict=True):
        alone = engine.play(variant, Streams(1), 500)
        assert not (ending.place != alone.place).any()
        assert (ending.crashed == alone.crashed).all()


@seeded(4, 20)
def test_a_race_played_again_alone_goes_just_as_it_did_in_its_batch(seed):
    scenario, size = house_race(seed), 20_000  # enough for dice to be redrawn in both ways
    stories = {index: Story(index) for index in (0, seed % size, size - 1)}
    engine.play(scenario, Streams(seed), size, Together(stories.values()))
    for index, story in stories.items():
        engine.play_again(scenario, Streams(seed), size, index, alone := Story())
        assert alone.lines == story.lines


@pytest.mark.ci
def test_the_largest_field_matches_the_oracle_die_for_die():
    plan = {"actions": [{"do": "ram-beside", "position": "contenders"}, {"do": "advance"}]}
    crowd = race_of(
        racer("A", count=40),
        racer("B", 12, count=24, side="gmc", strategy="x"),
        legs=2,
        strategies={"x": plan},
    )
    agree_die_for_die(crowd, 1, 3)


# Die for die, the oracle takes the engine's lots on trust. These rulings draw them differently.
@pytest.mark.ci
@pytest.mark.parametrize(
    "rules", [{}, {"turn_order": "by-position", "finish": "lot"}, {"initiative": "contest"}]
)
def test_the_oracle_has_the_same_odds_on_its_own_dice(rules):
    scenario = race_of(
        racer("Ada", 12, abilities=2, strategy="daredevil", target="weakest"),
        racer("Bram", 11, 13, strategy="brawler"),
        racer("Rat", 13, 8, side="gmc", count=3, strategy="brawler", target="rivals"),
        legs=[{}, {"hazard": "hard-driving"}, {"hazard": "curse-corner", "shortcut": True}],
        rules=rules,
    )
    luck, slow, fast = Luck(1), 1500, 60_000
    places = [OracleRace(scenario, luck).places for _ in range(slow)]
    for row in race(scenario, races=fast, seed=1)["racers"].itertuples():
        assert within_chance(sum(row.name in each[:1] for each in places), slow, row.win, fast)
        assert within_chance(sum(row.name in each[:3] for each in places), slow, row.podium, fast)
        assert within_chance(sum(row.name not in each for each in places), slow, row.crash, fast)
