"""How might yesterday have gone with one thing different?"""

import datetime as dt

from coach.insights.driver import Shape
from coach.insights.facts import Amount, Facts, Feature


class WhatIf(Facts):
    """Yesterday with one column changed, within the range that this person has shown."""

    kind = "what_if"

    date: dt.date
    """Yesterday."""
    feature: Feature
    """The column."""
    shape: Shape
    """`tag` (yes or no), `number`, or `label` (one value of a category)."""
    value: str | None
    """For a label, the one that is added or taken away."""
    was: float
    """What the column was. For a tag or label, 1 is with and 0 is without."""
    instead: float
    """What it might have been."""
    effect: Amount
    """The difference that goes with that change."""
    actual: Amount
    """Yesterday's total."""
    good: bool
    """The change would have gone with a better day. If not, what the person did was the better choice."""
    lever: bool
    """The column is the person's to change, and the better way is safe to suggest. Advise nothing otherwise."""

    def features(self) -> list[str]:
        return [self.feature]
