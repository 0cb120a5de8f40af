"""Re-rank for variety: the likeliest picks are nearly the same few items for everyone.

An item that would be on too many lists gets a price, a Lagrange multiplier on its exposure. It then stays on the lists
where it is worth most, and gives way on those where the next item is nearly as likely.
"""

import numpy as np
from scipy.special import softmax

from coach.tracking.person import Floats, Indices

# Lists are drawn up at least this long, so that a shorter one is the start of the usual one.
USUAL_TOP = 10
# An item on more than this share of the lists is priced. At full variety a price is at most this many times the worth
# of a list's last place, so an item that is far likelier than the rest stays.
MOST_EXPOSURE, HIGHEST_PRICE = 0.2, 1.6
# Prices are found in this many steps, among this many items for each place on a list.
STEPS, RIVALS = 40, 15
# At full variety, the share of a list that is kept for discoveries.
DISCOVERY_SHARE = 0.2
# A discovery is chosen for the member alone. This much popularity keeps out items that one person happened to pick.
DISCOVERY_POPULARITY = 0.15
# Among this many most popular items, the member's own picks decide the order.
HEAD = 5
# The score of an item that a member may not be offered.
BARRED = -1e30


class Variety:
    """`personal` is members by items, without popularity's part of the score, and `picks` is each member's count."""

    def __init__(self, popular: Floats, top: int, variety: float) -> None:
        self.popular, self.top, self.variety = popular, top, variety
        self.size = min(max(top, USUAL_TOP), len(popular))
        self.likely = self.size - round(DISCOVERY_SHARE * variety * self.size)
        self.prices = np.zeros_like(popular)
        self.counted = popular
        """What each item's popularity counts for in a list's order."""
        if len(popular) > USUAL_TOP:
            self.counted = popular - (1 - (1 - variety) ** 3) * np.maximum(popular - np.sort(popular)[-HEAD], 0)

    def set_prices(self, personal: Floats, picks: Floats) -> None:
        """From a sample of the members."""
        worth = self._worth(personal, picks)
        rivals = np.argsort(-worth.sum(axis=0), kind="stable")[: RIVALS * self.size]
        worth, prices = worth[:, rivals], self.prices[rivals]
        highest = HIGHEST_PRICE * self.variety * np.sort(worth, axis=1)[:, -self.likely].mean()
        for step in range(STEPS):
            exposure = np.bincount(_largest(worth - prices, self.likely).ravel(), minlength=len(rivals)) / len(worth)
            prices = np.clip(prices + highest * (exposure - MOST_EXPOSURE) / (1 + step / 10), 0, highest)
        self.prices[rivals] = prices

    def lists(self, personal: Floats, picks: Floats) -> Indices:
        """Each member's items, best first."""
        if not self.size:
            return np.zeros(personal.shape, np.intp)
        net = np.where(personal > BARRED, self._worth(personal, picks) - self.prices, BARRED)
        chosen = _largest(net, self.likely)
        if self.size > self.likely:
            scores = personal + DISCOVERY_POPULARITY * self.popular
            np.put_along_axis(scores, chosen, -np.inf, 1)
            chosen = np.hstack([chosen, _largest(scores, self.size - self.likely)])
        chosen = np.sort(chosen, axis=1)
        order = np.argsort(-np.take_along_axis(personal, chosen, 1) - self.counted[chosen], axis=1, kind="stable")
        return np.take_along_axis(chosen, order[:, : self.top], 1)

    def _worth(self, personal: Floats, picks: Floats) -> Floats:
        """In proportion to the chance that the item is picked soon, which is greater for someone who picks more."""
        return softmax(personal + self.popular, axis=1) * np.sqrt(1 + picks, dtype="f4")[:, None]


def _largest(scores: Floats, count: int) -> Indices:
    if count == 1:
        return scores.argmax(axis=1)[:, None]
    return np.argpartition(-scores, count - 1, axis=1)[:, :count]
