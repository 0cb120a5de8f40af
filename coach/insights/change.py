"""Why was yesterday different from the day before?"""

import datetime as dt

from coach.insights.conditions import CALENDAR, Clause
from coach.insights.facts import Amount, Facts, Feature, Record


class Part(Record):
    """One feature's share of a change."""

    feature: Feature
    """`weekday` or a context column."""
    amount: Amount
    """How much of the change goes with it. It may run against the change."""


class Change(Facts):
    """The change from two days ago to yesterday, and what accounts for it."""

    kind = "change"

    date: dt.date
    """Yesterday."""
    before: Amount
    """The total two days ago."""
    after: Amount
    """Yesterday's total."""
    change: Amount
    """`after` minus `before`."""
    parts: list[Part]
    """What accounts for it, the largest first. May be empty."""
    unexplained: Amount
    """The rest of the change."""
    unusual: bool
    """The unexplained part is more than this person's days usually differ by."""
    boundary: Clause | None
    """The tree's rule that yesterday met and the day before did not, if any."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """Yesterday was past a healthy limit: never praise it, nor urge more of the same."""

    def features(self) -> list[str]:
        named = [part.feature for part in self.parts] + ([self.boundary.feature] if self.boundary else [])
        return [feature for feature in dict.fromkeys(named) if feature not in CALENDAR]

    def subject(self) -> str:
        return str(self.date)
