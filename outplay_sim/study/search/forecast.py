"""A guess at every combination of values from the few that were tried: a Gaussian process."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from outplay_sim.results.answer import Style
from outplay_sim.sampling.intervals import Estimate, z_score
from outplay_sim.study.search.space import Floats, Points, is_number

# The shapes that a figure may have. The one that best explains what was tried is used.
_REACHES = (0.2, 0.7, 2.5)  # how far along a range one value says something of another
_TANGLES = (0.03, 1.0)  # from values that act each by itself, to values that act together
_SIZES = (0.5, 4.0, 30.0)
_QUIRKS = (1e-4, 3e-3, 0.1)  # what is a combination's own, beside the spread of all
_EDGE = 0.01  # keeps the log-odds of 0% and 100% finite


class Likeness:
    """How alike the values on each axis are. Numbers are like their neighbours; names are apart."""

    def __init__(self, axes: Sequence[Sequence[object]]) -> None:
        gaps = [_gaps(values) * np.sqrt(3) for values in axes]
        self._along = {r: [(1 + gap / r) * np.exp(-gap / r) for gap in gaps] for r in _REACHES}

    def between(self, some: Points, others: Points, reach: float, tangle: float) -> Floats:
        alike = np.ones((len(some), len(others)))
        for axis, along in enumerate(self._along[reach]):
            alike *= (1 + tangle * along[:, others[:, axis]])[some[:, axis]]
        return np.asarray(1 + (alike - 1) / ((1 + tangle) ** some.shape[1] - 1))


class Forecast:
    """Of one figure, from what was `found` at the points `tried`."""

    def __init__(
        self, likeness: Likeness, tried: Points, found: Sequence[Estimate], style: Style
    ) -> None:
        self._likeness, self._tried, self._style = likeness, tried, style
        values, low, high = self._bent(np.array(found)).T
        errors = (high - low) / 2 / z_score()
        self._centre = values.mean()
        # With all alike so far, any spread will do: it only keeps the search curious.
        self._spread = max(values.std(), errors.mean()) or 1.0
        values, noise = (values - self._centre) / self._spread, (errors / self._spread) ** 2
        fits = []
        for shape in product(_REACHES, _TANGLES):
            alike = likeness.between(tried, tried, *shape)
            for size, quirk in product(_SIZES, _QUIRKS):
                both = size * alike + np.diag(noise + quirk)
                misfit = values @ np.linalg.solve(both, values) + np.linalg.slogdet(both)[1]
                fits.append((misfit, shape, size, quirk, both))
        _, self._shape, self._size, self._quirk, both = min(fits, key=lambda fit: fit[0])
        self._inverse = np.linalg.inv(both)
        self._weights = self._inverse @ values

    def drawn(self, points: Points, luck: Floats) -> Floats:
        """The figure at each point: a row for each draw of `luck`, in standard errors."""
        alike = self._size * self._likeness.between(points, self._tried, *self._shape)
        same = np.ones(alike.shape, bool)
        for axis in range(points.shape[1]):
            same &= points[:, axis, None] == self._tried[:, axis]
        alike += self._quirk * same
        doubt = 2 * self._size + self._quirk - ((alike @ self._inverse) * alike).sum(axis=1)
        values = alike @ self._weights + np.sqrt(np.maximum(doubt, 0)) * luck
        return self._unbent(self._centre + self._spread * values)

    def _bent(self, values: Floats) -> Floats:
        """Chances as log-odds, in which the effects of several values nearly add."""
        if self._style == "percent":
            return np.log((values + _EDGE) / (1 + _EDGE - values))
        return values

    def _unbent(self, values: Floats) -> Floats:
        if self._style == "percent":
            return np.clip(0.5 + (0.5 + _EDGE) * np.tanh(values / 2), 0, 1)
        return values.round() if self._style in ("whole", "signed") else values


def _gaps(values: Sequence[object]) -> Floats:
    """From each value to each, as a share of the range."""
    numbers = np.array([value if is_number(value) else np.nan for value in values], float)
    gaps = np.abs(numbers[:, None] - numbers)
    gaps = np.nan_to_num(gaps / (np.nan_to_num(gaps).max() or 1), nan=100)
    np.fill_diagonal(gaps, 0)
    return np.asarray(gaps)
