"""Best play cut down to a card: the few simple rules that keep most of its gain."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from outplay_sim.games.race.best.lessons import Lesson, Rule
from outplay_sim.games.race.best.search import Training
from outplay_sim.games.race.strategies import Strategy

SENTENCES = 8
_CONDITIONS = 3  # that a GM can keep in mind for one rule
_PROPOSALS = 9  # that are played for each line
_WORTH_A_LINE = 0.002


def card(search: Training, judge: Callable[[list[Strategy]], list[float]]) -> Strategy:
    """For the search's one learner: its usual strategy, with one more rule while that helps.

    The evidence assumes best play from then on, so it only proposes. `judge` plays the proposals.
    """
    card = search.learners[0].usual.changed(target=search.strategies[0].target)
    drafts = [_Draft(lesson) for lesson in search.lessons(0)]
    while len(card.card()) < SENTENCES:
        proposed = [(gain, draft, rule) for draft in drafts for gain, rule in draft.proposals()]
        proposed = sorted(proposed, key=lambda each: -each[0])[:_PROPOSALS]
        longer = [draft.added(rule, card) for _, draft, rule in proposed]
        now, *chances = judge([card, *longer]) if longer else [0.0]
        if max(chances, default=now) < now + _WORTH_A_LINE:
            break
        best = chances.index(max(chances))
        proposed[best][1].take(proposed[best][2])
        card = longer[best]
    return card


class _Draft:
    """One lesson's rules, with most of their conditions left out."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._chosen = lesson.usual.copy()
        boxes = {
            some: None
            for rule in lesson.rules()
            for size in range(_CONDITIONS + 1)
            for some in combinations(sorted(rule.box.items()), size)
        }
        self._boxes = [(box, np.flatnonzero(lesson.within(box))) for box in map(dict, boxes)]

    def proposals(self) -> Iterator[tuple[float, Rule]]:
        """For each option, the few rules that promise most."""
        gain, variance = self._lesson.against(np.arange(len(self._chosen)), self._chosen)
        both = np.concatenate([gain, variance], axis=1)
        # A condition has to earn its place.
        sure = np.array(
            [
                self._lesson.surely(*both.take(rows, 0).sum(0).reshape(2, -1)) * 0.95 ** len(box)
                for box, rows in self._boxes
            ]
        )
        for option, column in enumerate(sure.T if self._boxes else ()):
            for index in np.argsort(-column, kind="stable")[:3]:
                if column[index] > _WORTH_A_LINE / 2:
                    yield column[index], Rule(self._boxes[index][0], option)

    def added(self, rule: Rule, card: Strategy) -> Strategy:
        return card.led_by(self._lesson.entry(rule))

    def take(self, rule: Rule) -> None:
        self._lesson.apply(rule.option, np.flatnonzero(self._lesson.within(rule.box)), self._chosen)
