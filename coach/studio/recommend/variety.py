"""Re-rank for variety: the likeliest picks are nearly the same few items for everyone."""

import numpy as np

from coach.tracking.person import Floats, Indices

# Lists are drawn up at least this long, so that a shorter one is the start of the usual one.
USUAL_TOP = 10
# At full variety: how much less popularity counts, and the share of a list that is kept for discoveries.
DISCOUNT, DISCOVERY_SHARE = 0.4, 0.2
# A discovery is chosen for the member alone. This much popularity keeps out items that one person happened to pick.
DISCOVERY_POPULARITY = 0.15
# Among this many most popular items, the member's own picks decide the order.
HEAD = 5


def varied(personal: Floats, popular: Floats, top: int, variety: float) -> tuple[Indices, Floats]:
    """Each member's items, best first, and what each item's popularity counts for in that order.

    `personal` is members by items, and minus infinity for an item that is barred.
    """
    size = min(max(top, USUAL_TOP), len(popular))
    discoveries = round(DISCOVERY_SHARE * variety * size)
    counted = (1 - DISCOUNT * variety) * popular
    chosen = _largest(personal + counted, size - discoveries)
    if discoveries:
        scores = np.maximum(personal + DISCOVERY_POPULARITY * popular, -1e30)
        np.put_along_axis(scores, chosen, -np.inf, 1)
        chosen = np.hstack([chosen, _largest(scores, discoveries)])
    if len(popular) > USUAL_TOP:
        counted = counted - (1 - (1 - variety) ** 3) * np.maximum(counted - np.sort(counted)[-HEAD], 0)
    chosen = np.sort(chosen, axis=1)
    order = np.argsort(-np.take_along_axis(personal, chosen, 1) - counted[chosen], axis=1, kind="stable")
    return np.take_along_axis(chosen, order[:, :top], 1), counted


def _largest(scores: Floats, count: int) -> Indices:
    return np.argpartition(-scores, count - 1, axis=1)[:, :count]
