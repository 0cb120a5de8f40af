"""Which context goes with this person's better and worse days?"""

from typing import Literal

from coach.insights.facts import Amount, Facts, Feature, Share

Shape = Literal["tag", "number", "label"]


class Driver(Facts):
    """A context column that goes with the day's total."""

    kind = "driver"

    feature: Feature
    """The column."""
    shape: Shape
    """`tag` (yes or no), `number`, or `label` (one value of a category)."""
    value: str | None
    """For a label, which one."""
    effect: Amount
    """The difference in a day's total: with the tag or label against without, or for one unit of a number."""
    low: Amount
    """The bottom of the effect's 95% interval."""
    high: Amount
    """The top of that interval."""
    step: float
    """A round, everyday difference in a number, such as 5 (degrees) or 30 (minutes). 1 for a tag or label."""
    step_effect: Amount
    """The difference in a day's total when the column is higher by `step`."""
    importance: Share
    """Its share of all that the models attribute."""
    good: bool
    """More of the column goes with better days."""
    action: Literal["more", "less"] | None
    """Set on the one most effective thing that the person can do: more or less of this. Advise nothing otherwise."""

    def features(self) -> list[str]:
        return [self.feature]
