"""What are the odds of this Outplay Roll?"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from outplay_sim.analysis.rolls import naming
from outplay_sim.analysis.rolls.choices import WhichRules, Words, check_rows, every_roll, readings
from outplay_sim.analysis.rolls.fit import overall
from outplay_sim.analysis.rolls.naming import (
    any_success,
    chance,
    in_common,
    names,
    some,
    spoken,
    titled,
    varies,
)
from outplay_sim.analysis.rolls.odds_tables import Views
from outplay_sim.analysis.rolls.typed import Helpers
from outplay_sim.base import limits, ranges, words
from outplay_sim.base.errors import InputError
from outplay_sim.base.ranges import Wholes
from outplay_sim.games.outplay import rolling
from outplay_sim.games.outplay.exact import Roll
from outplay_sim.games.outplay.rules import OUTCOMES
from outplay_sim.present import FORMS
from outplay_sim.present.result import Result
from outplay_sim.results.answer import Table
from outplay_sim.results.charts import Chart, HeatMap, Lines, Stack
from outplay_sim.results.figures import rounded
from outplay_sim.sampling.sampler import Sampler, Sampling

if TYPE_CHECKING:
    from outplay_sim.scenario.read import Source

# Each view, and its table.
VIEWS = {"exactly": "odds", "at-least": "at_least", "successes": "successes", "pools": "pools"}
_POOR_FIT = 0.001
_FEW_ROWS = 1000  # up to which the long tables come unasked


class OddsOptions(WhichRules, Sampling, total=False):
    pass


def odds(
    scenario: "Source | None" = None,
    *,
    cn: Wholes | None = None,
    direction: Words | None = None,
    dice: Wholes | None = None,
    modifier: Wholes | None = None,
    wounds: Wholes | None = None,
    helpers: Helpers = (),
    view: str = "exactly",
    show: str = "percent",
    simulate: int | str | None = None,
    **options: Unpack[OddsOptions],
) -> Result:
    """The exact odds of a scenario's named rolls, or of every combination of the choices.

    By default those are every CN, Low and High, and 1 to 4 dice. `view` is "exactly", "at-least",
    "successes" or "pools"; `show` is "percent", "fraction" or "one-in". `simulate` also makes
    each roll that many times, and tests the results against the exact odds.
    """
    main = VIEWS[words.choose("view", view, VIEWS)]
    show = words.choose("way to show a chance", show, FORMS)
    choices: Any = {"cn": cn, "direction": direction, "dice": dice, "modifier": modifier}
    choices |= {"wounds": wounds, "helpers": helpers}
    sampling: Any = {key: options.pop(key) for key in Sampling.__annotations__ if key in options}  # type: ignore[misc]
    loaded, labels = readings(scenario, **options), None  # type: ignore[misc]
    if scenario is None:
        rolls = every_roll([each.rules for each in loaded], **choices)
        teams = zip(*(roll.helpers for roll in rolls), strict=True)
        settings: dict[str, Any] = {"helpers": list(map(in_common, teams))}
    else:
        if given := [key for key, value in choices.items() if value is not None and np.size(value)]:
            problem = "cannot go with a file, whose rolls have their own"
            raise InputError(f"{words.listed(given)} {problem}; change one with --set")
        labels = [name for each in loaded for name in each.named()]
        rolls = [roll for each in loaded for roll in each.named().values()]
        settings = {"scenario": loaded[0].title, "file": loaded[0].origin.file}

    sampler, views = Sampler(loaded[0].seed, **sampling), Views(rolls, labels)
    check_rows(views.size(main))
    findings = _findings(views)
    if simulate is not None:
        times = ranges.count("simulate", simulate, limits.ROLLS)
        views = replace(views, counts=_rolled(rolls, times, sampler))
        settings |= {"rolls": times, "seed": sampler.seed}
        findings.insert(0, _verdict(views))
    tables = _tables(views, main)
    shown = "sample" if "sample" in tables and show == "percent" else main
    return Result(
        settings.get("scenario") or tables[shown].title,
        {key: value for key, value in settings.items() if value != []} | naming.settings(rolls),
        spoken({name: table.written(show) for name, table in tables.items()}),
        findings,
        _charts(views, main),
        extras=tuple(name for name in tables if name != shown),
    )


def _tables(views: Views, main: str) -> dict[str, Table]:
    makers = {"odds": views.exactly, "at_least": views.at_least, "successes": views.successes}
    makers["pools"] = views.pools
    small = views.size("successes") <= _FEW_ROWS
    wanted = [main, "odds", "at_least", *["successes", "pools"] * small]
    tables = {name: makers[name]() for name in dict.fromkeys(wanted)}
    if views.counts and main in ("odds", "at_least"):
        tables["sample"] = views.beside(tables[main])
    return tables


def _rolled(rolls: list[Roll], times: int, sampler: Sampler) -> list[list[int]]:
    if times * len(rolls) > limits.ROLLS:
        asked = f"{times:,} of each of {len(rolls):,} rolls is too many"
        raise InputError(f"simulate: {asked}; at most {limits.ROLLS:,} in all are allowed")
    plays = [partial(rolling.count, roll, index) for index, roll in enumerate(rolls)]
    counts = [np.zeros(len(roll.odds.ways), np.int64) for roll in rolls]
    for index, _, batch in sampler.batches(plays, times, rolling.batch_size(rolls)):
        counts[index] += batch
    return [each.tolist() for each in counts]


def _verdict(views: Views) -> str:
    fit = overall(views.fits)
    if (p_value := fit.p_value) is None:
        return "There is no fit to test: the rolls are too few, or have only one result."
    p = f"p = {rounded(p_value, 3)}" if p_value >= _POOR_FIT else f"p < {_POOR_FIT}"
    test = f"chi-squared {fit.statistic:,.1f}, {words.counted(fit.freedom, 'degree')} of freedom"
    if p_value < _POOR_FIT:
        return f"The dice do not fit the exact odds ({test}, {p}). Try another seed."
    luck = " By luck alone, one row in 20 has a p under 0.05." * (len(views.rolls) > 1)
    return f"The dice fit the exact odds ({test}, {p}).{luck}"


def _findings(views: Views) -> list[str]:
    called = [
        f'"{name}"' + f" with {roll.doubles} doubles" * ("doubles" in views.keys)
        for name, roll in zip(views.names or [], views.rolls, strict=False)
    ] or names(views.rolls)
    fails = {name: roll.fails for name, roll in zip(called, views.rolls, strict=True)}
    hopeless = [name for name, fail in fails.items() if fail == 1]
    possible = {name: fail for name, fail in fails.items() if fail < 1}
    findings = []
    if len(set(possible.values())) > 1:
        safest, worst = (pick(possible, key=possible.__getitem__) for pick in (min, max))
        ends = [f"{chance(fails[name])} ({name})" for name in (safest, worst)]
        others = "other rolls" if hopeless else "rolls"
        findings.append(f"The {others} fail from {ends[0]} to {ends[1]} of the time.")
    if hopeless:
        findings.insert(0, f"Success is impossible for {some(hopeless)}.")
    return findings


def _charts(views: Views, main: str) -> dict[str, Chart]:
    def title(text: str) -> str:
        return text if views.names else titled(text, views.rolls)

    keys = tuple(key for key in views.keys if key in ("name", "cn") or varies(views.rolls, key))
    charts: dict[str, Chart] = {
        "outcomes": Stack(
            title=title("Chance of each outcome"), table="odds", labels=keys, parts=OUTCOMES
        )
    }
    if not views.names:
        text = title(f"Chance of {any_success(views.rolls[0].rules)}")
        others = tuple(key for key in keys if key != "dice")
        charts["heat-map"] = HeatMap(
            title=text, table="at_least", rows=others, columns=("dice",), value="cost_or_better"
        )
        charts["dice"] = Lines(
            title=text,
            table="at_least",
            x="dice",
            y=("cost_or_better",),
            by=tuple(key for key in others if key != "direction"),
            panels="direction" if "direction" in others else None,
        )
    if main == "successes":
        text = title("Chance of each number of successes")
        charts[main] = Lines(title=text, table=main, x=main, y=("exactly",), by=keys)
    if main == "pools":
        text = title("Chance of at least so many successes")
        across = ("successes",)
        charts[main] = HeatMap(title=text, table=main, rows=keys, columns=across, value="at_least")
    first = "heat-map" if main == "at_least" else main
    return dict(sorted(charts.items(), key=lambda each: each[0] != first))
