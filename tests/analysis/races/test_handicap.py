from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from race_cases import race_of, racer

import outplay_sim as sim
from outplay_sim import InputError
from outplay_sim.analysis.races import handicap_search
from outplay_sim.analysis.races.handicap_search import stock_ladder, with_stock
from outplay_sim.analysis.races.recast import recast

QUICK = {"runs": 3000, "seed": 1, "workers": 1}
CUP = """\
# Mira owes the Duke if she loses.
legs = [
  { name = "Gate" },
  # { name = "Bridge" },  # cut for time
]

[[racers]]
name = "Mira"  # the favourite
primary = 12
secondary = 10

[[racers]]
name = "Understudy"
primary = 9
secondary = 9
count = 0

[[racers]]
name = "Duke"
side = "gmc"
machine = "Muscle Car"  # stolen
aptitudes = { might = 11, deftness = 9, grit = 10, insight = 8, aura = 12 }

[[racers]]
stock = "Hotshot"  # his nephew
"""


@pytest.mark.parametrize("target", [0.25, 0.7])
@pytest.mark.ci
def test_a_handicap_meets_its_target_and_leaves_the_players_alone(target):
    base = race_of(racer("Ada", 11, abilities=1), {"stock": "Hotshot", "count": 2}, legs=2)
    found = sim.handicap(base, target=target, **QUICK | {"runs": 50_000})
    written = sim.loads(sim.dumps(found.scenario))
    assert written.racers[0] == base.racers[0]
    win = sim.race(written, races=200_000, seed=2)["sides"]["win"][0]
    assert win == pytest.approx(target, abs=0.015)
    assert found["fields"].query("chosen")["win"].item() == pytest.approx(win, abs=0.01)


def test_only_the_tuned_numbers_change_and_a_kept_gmc_stays():
    found = sim.handicap(sim.loads(CUP), target="25%", keep="hotshot", **QUICK)
    text, duke = sim.dumps(found.scenario), found.scenario.racers[2]
    lines = zip(
        CUP.splitlines(),
        text.replace(f"abilities = {duke.abilities}\n", "").splitlines(),
        strict=True,
    )
    assert all(old == new or old.startswith("aptitudes") for old, new in lines)
    assert duke.aptitudes.might > 11
    assert (duke.aptitudes.grit, duke.aptitudes.insight, duke.aptitudes.aura) == (10, 8, 12)
    assert (found["fields"]["gmcs"] > 1).all()
    assert found["range"]["play"].tolist() == ["careless", "sensible", "team"]


entries = st.fixed_dictionaries(
    {"side": st.sampled_from(["player", "gmc"]), "count": st.integers(0, 3)},
).flatmap(
    lambda keys: st.sampled_from(
        [{"stock": "Hotshot"}, {"primary": 9, "secondary": 8}, {"calling": "Champion"}]
    ).map(lambda kind: keys | kind)
)


@settings(max_examples=60)
@given(st.lists(entries, max_size=4), st.data())
def test_nobody_is_renamed_and_nothing_else_changes(racers, data):
    base = race_of(racer("Ada"), {"stock": "Hotshot", "side": "player"}, *racers, legs=1)
    gmcs = [each for each in base.field if each.side == "gmc"]
    new = {each.name: {"secondary": data.draw(st.integers(8, 9))} for each in gmcs}

    def numbers(race):
        return [(r.name, r.side, r.machine, r.primary, r.insight) for r in race.field]

    tuned = sim.loads(sim.dumps(recast(base, new)))
    assert numbers(tuned) == numbers(base)
    assert all(tuned.racer(name).secondary == stats["secondary"] for name, stats in new.items())
    stocked = sim.loads(sim.dumps(with_stock(base, Counter(Hotshot=2), gmcs)))
    assert numbers(stocked)[:-2] == [each for each in numbers(base) if each[1] == "player"]


def test_an_item_stays_with_whoever_stays():
    nitro = {"nitro": {"racers": ["Ada", "Hotshot"], "on_win": {"self": "forward"}}}
    base = race_of(racer("Ada"), {"stock": "Hotshot"}, actions=nitro)
    stocked = with_stock(base, Counter(Hotshot=1), [base.racer("Hotshot")])
    assert stocked.actions["nitro"].racers == ("Ada",)


def test_house_stock_racers_take_their_place_on_the_ladder():
    base = race_of(racer("Ada"), stock={"Learner": {"primary": 6, "secondary": 6}})
    assert stock_ladder(base, 2)[:2] == [{"Learner": 2}, {"Learner": 1, "Novice Racer": 1}]


@pytest.mark.ci
def test_a_handicap_out_of_reach_gives_the_range():
    weak = race_of(racer("A", 1), {"stock": "Hotshot", "count": 3}, legs=1)
    finding = sim.handicap(weak, target="99%", **QUICK).findings[0]
    assert "out of reach: the stats of 3 GMCs can give them from" in finding


@pytest.mark.ci
@pytest.mark.parametrize(("keys", "stays"), [({}, False), ({"name": "Duke"}, True)])
def test_only_a_nameless_gmc_gives_way_to_a_nearer_stock_field(keys, stays):
    # The Start and the lot decide it, so one GMC cannot bring Ada below a half.
    idle = {name: {"uses": 0} for name in ("press-ahead", "pass", "ram")}
    racers = racer("Ada", 20), {"stock": "Hotshot", **keys}
    base = race_of(*racers, legs=1, actions=idle, rules={"finish": "lot"})
    found = sim.handicap(base, target="40%", **QUICK)
    assert (found["fields"]["chosen"][0], len(found.scenario.field) == 2) == (stays, stays)


@pytest.mark.ci
@pytest.mark.parametrize(("target", "entries"), [(0.505, 1), (0.47, 2)])
def test_copies_stay_copies_unless_they_then_miss_and_it_says_so(target, entries, monkeypatch):
    monkeypatch.setitem(handicap_search._RANGES, "abilities", (0, 0))  # which leaves wide gaps
    base = race_of(racer("Ada", 11), {"stock": "Hotshot", "name": "Twin", "count": 2}, legs=2)
    found = sim.handicap(base, target=target, **QUICK | {"runs": 100_000})
    assert len(found.scenario.racers[1:]) == entries
    assert any("tuned one by one" in text for text in found.findings) == (entries == 2)
    fields = found["fields"]
    assert fields["miss"][1:][~fields["chosen"]].abs().is_monotonic_increasing
    assert found["range"]["win"][1] == fields.query("chosen")["win"].item()


def test_a_bad_request_is_refused():
    with pytest.raises(InputError, match="players, not 0"):
        sim.handicap("stock-ladder", target="50%")
    with pytest.raises(InputError, match='Did you mean "Duke"'):
        sim.handicap(sim.loads(CUP), target="50%", keep=["Dukes"])
