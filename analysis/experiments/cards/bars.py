"""The worth that a card must pass to stand out from its competitors."""

import math
from collections.abc import Sequence

import numpy as np

#: Interquartile ranges above the upper quartile (Tukey's fence).
FENCE = 1.5
FEWEST_COMPETITORS = 3
#: The interquartile range of a normal distribution, in standard deviations.
NORMAL_RANGE = 1.349


def fence(worths: Sequence[float], errors: Sequence[float]) -> float:
    """Measured worths lie further apart than true ones, so the spread that their errors explain is taken out first."""
    if len(worths) < FEWEST_COMPETITORS:
        return -math.inf
    lower, middle, upper = np.percentile(worths, [25, 50, 75])
    spread, noise = upper - lower, NORMAL_RANGE * np.median(errors)
    true_share = math.sqrt(1 - (noise / spread) ** 2) if spread > noise else 0.0
    return float(middle + true_share * (upper - middle + FENCE * spread))
