"""Sunny days, as a solar home's own exports show them."""

import numpy as np

from coach.tracking.person import Floats

# What is drawn changes little once the panels cover the daytime's needs, which they do well short of their best.
SUNNY_SHARE = 0.25
# The best day is that of the weeks up to it, since a bright day in winter makes less than a dull one in summer.
BEST_OF_DAYS = 21


def sunny_days(exports: Floats) -> Floats:
    """1 or 0 for each day's exports, and NaN where they are unknown."""
    padded = np.concatenate([np.zeros(BEST_OF_DAYS - 1), np.nan_to_num(exports)])
    best = np.lib.stride_tricks.sliding_window_view(padded, BEST_OF_DAYS).max(axis=1)
    return np.where(np.isnan(exports), np.nan, exports > SUNNY_SHARE * best)
