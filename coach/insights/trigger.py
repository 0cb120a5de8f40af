"""What do this person's off-track days have in common?"""

from collections.abc import Iterator
from math import comb

import numpy as np

from coach.charts.canvas import BAD, PAST, Canvas, Row
from coach.habits.fit import Habits
from coach.habits.linear import typical_size
from coach.habits.window import WEEK
from coach.insights.facts import Facts, Feature, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.tracking.person import Flags

# A day is off track when it is this many typical swings on the worse side of the level: about one day in four.
OFF_TRACK = 0.7
# The chance of a false trigger among weekdays. A test that is run every day gets a tenth of it.
WEEKDAY_BUDGET, DAILY_SHARE = 0.02, 0.1
# A label that passed needs only to show in the counts.
LINKED = 0.02
MIN_OFF_TRACK = 4


class Trigger(Facts):
    """A label or weekday that goes with off-track days: those well on the worse side of the person's level."""

    kind = "trigger"
    traits = Traits(point="week", cool_down=(14, 56))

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

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        yield Silence("off-track days have nothing in common beyond chance")
        window, topic = habits.window, habits.topic
        worse = topic.sign * (habits.linear.levels - window.totals)
        off_track = worse > max(OFF_TRACK * typical_size(worse), 0.05 * habits.size)
        if topic.goal.enough is not None:
            off_track &= topic.sign * (window.totals - topic.goal.enough) < 0
        for feature, value, present, known, bar in _candidates(habits):
            with_it, without = off_track[present], off_track[known & ~present]
            counts = len(with_it), int(np.count_nonzero(with_it)), len(without), int(np.count_nonzero(without))
            lead = counts[1] / max(counts[0], 1) - counts[3] / max(counts[2], 1)
            if counts[1] >= MIN_OFF_TRACK and counts[2] and lead > 0 and (p_value := _fisher(*counts)) < bar:
                facts = Trigger(
                    feature=feature,
                    value=value,
                    days_with=counts[0],
                    off_track_with=counts[1],
                    days_without=counts[2],
                    off_track_without=counts[3],
                )
                yield Finding(facts, 0.3 + 0.3 * lead, {"p_value": p_value, "needed": bar})

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        days = {"days_with": values["days_with"] + 2, "days_without": 20 * values["days_without"] + 1}
        return days | {"feature": "activity" if sketch.everyday else values["feature"]}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        canvas.heading(say("trigger.title"), say("trigger.caption"))
        rows = []
        for name, off_track, days, colour in (
            (say.features.on_days(self.feature, self.value), self.off_track_with, self.days_with, BAD),
            (say("trigger.otherwise"), self.off_track_without, self.days_without, PAST),
        ):
            share = off_track / days if days else 0
            count = say("trigger.count", share=say.percent(share), count=say.number(off_track), days=say.number(days))
            rows.append(Row(name, count, share, colour))
        canvas.rows(rows, full=1)


def _candidates(habits: Habits) -> Iterator[tuple[str, bool | int | str, Flags, Flags, float]]:
    """Each label worth counting: its feature and value, the days with it, the days known, and the p-value to beat."""
    window, sign = habits.window, habits.topic.sign
    share = DAILY_SHARE if habits.tested_daily else 1
    if habits.is_weekly:
        weekdays = window.weekdays[window.days]
        for weekday in np.flatnonzero(sign * habits.linear.weekday_effects < 0).tolist():
            yield "weekday", weekday, weekdays == weekday, weekdays >= 0, share * WEEKDAY_BUDGET / WEEK
    for link in habits.links:
        # Having the label is the trigger if it leans the worse way, and lacking it if not.
        column, has = link.column, bool(sign * link.t < 0)
        # Only of a lever is the lack worth telling: "days without a walk", but not "days without rain".
        tellable = column.may_urge(-1 if has else 1) and (has or (column.rule.role == "lever" and not column.label))
        if tellable and column.shape != "number" and not column.lag:
            values = column.values[window.days]
            yield column.name, column.label or has, values == has, np.isfinite(values), LINKED


def _fisher(days_with: int, off_with: int, days_without: int, off_without: int) -> float:
    """The chance that at least this many of the off-track days would have the label, were they spread at random."""
    off = off_with + off_without
    ways = (comb(days_with, n) * comb(days_without, off - n) for n in range(off_with, min(off, days_with) + 1))
    return sum(ways) / comb(days_with + days_without, off)
