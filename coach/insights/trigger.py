"""What do this person's off-track days have in common?"""

from coach.insights.facts import Facts, Feature


class Trigger(Facts):
    """A label or weekday that goes with off-track days: those well on the worse side of the person's level."""

    kind = "trigger"

    feature: Feature
    """The column that holds the label, or `weekday`."""
    value: bool | int | str
    """The label: yes or no for a tag, a category's name, or a weekday (Monday is 0)."""
    days_with: int
    """Days with the label."""
    off_track_with: int
    """How many of those were off track."""
    days_without: int
    """Days without the label."""
    off_track_without: int
    """How many of those were off track."""

    def features(self) -> list[str]:
        return [] if self.feature == "weekday" else [self.feature]

    def subject(self) -> str:
        return f"{self.feature}={self.value}"
