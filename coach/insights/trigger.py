"""What do this person's off-track days have in common?"""

import math
from collections.abc import Iterator

import numpy as np

from coach.habits.fit import Habits
from coach.habits.linear import typical_size
from coach.habits.window import WEEK
from coach.insights.facts import Facts, Feature, Finding, Silence
from coach.tracking.person import Flags

# A day is off track when it is this many typical swings on the worse side of the level: about one day in four.
OFF_TRACK = 0.7
# The chance of a false trigger: among weekdays, and among labels that did not pass the evidence test. A test that is
# run every day gets a tenth of each.
WEEKDAY_BUDGET, LABEL_BUDGET, DAILY_SHARE = 0.02, 0.004, 0.1
# Days come in runs, which counting ignores, so such a label must also lean this far in the evidence test.
LEANS = 2.5
# A label that passed needs only to show in the counts.
LINKED = 0.02
MIN_OFF_TRACK = 4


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


def find(habits: Habits) -> Iterator[Finding | Silence]:
    yield Silence("off-track days have nothing in common beyond chance")
    window, topic = habits.window, habits.topic
    worse = topic.sign * (habits.line.levels - window.totals)
    off_track = worse > max(OFF_TRACK * typical_size(worse), 0.05 * habits.size)
    if topic.goal.enough is not None:
        off_track &= topic.sign * (window.totals - topic.goal.enough) < 0
    for feature, value, present, known, bar in _candidates(habits):
        with_it, without = off_track[present], off_track[known & ~present]
        counts = len(with_it), int(with_it.sum()), len(without), int(without.sum())
        if counts[1] >= MIN_OFF_TRACK and (p_value := _fisher(*counts)) < bar:
            facts = Trigger(
                feature=feature,
                value=value,
                days_with=counts[0],
                off_track_with=counts[1],
                days_without=counts[2],
                off_track_without=counts[3],
            )
            yield Finding(facts, 0.3 + 0.3 * (with_it.mean() - without.mean()), {"p_value": p_value, "needed": bar})


def _candidates(habits: Habits) -> Iterator[tuple[str, bool | int | str, Flags, Flags, float]]:
    """Each label worth counting: its feature and value, the days with it, the days known, and the p-value to beat."""
    window, sign = habits.window, habits.topic.sign
    share = DAILY_SHARE if habits.tested_daily else 1
    if habits.is_weekly:
        weekdays = window.weekdays[window.days]
        for weekday in np.flatnonzero(sign * habits.line.weekday_effects < 0).tolist():
            yield "weekday", weekday, weekdays == weekday, weekdays >= 0, share * WEEKDAY_BUDGET / WEEK
    if not habits.columns:
        return
    trial, linked = habits.trial, {link.place: link for link in habits.links}
    leanings = trial.strengths(list(linked))
    labels = [place for place, column in enumerate(trial.columns) if column.shape != "number"]
    for place in labels:
        link = linked.get(place)
        column, t = (link.column, link.t) if link else (trial.columns[place], leanings[place])
        # Having the label is the trigger if it leans the worse way, and lacking it if not.
        has = bool(sign * t < 0)
        # Only of a lever is the lack worth telling: "days without a walk", but not "days without rain".
        tellable = column.may_urge(-1 if has else 1) and (has or (column.rule.role == "lever" and not column.label))
        if tellable and (link or abs(t) > LEANS):
            values = column.values[window.days]
            bar = LINKED if link else share * LABEL_BUDGET / len(labels)
            if link or _holds_lately(habits, values == has):
                yield column.name, column.label or has, values == has, np.isfinite(values), bar


def _holds_lately(habits: Habits, present: Flags) -> bool:
    """Without the evidence test behind it, a label must still mark worse days in the last third of the window."""
    lately = slice(-(len(present) // 3), None)
    worse, present = habits.topic.sign * (habits.line.levels - habits.window.totals), present[lately]
    marked, rest = worse[lately][present], worse[lately][~present]
    return bool(len(marked) and len(rest) and marked.mean() - rest.mean() > OFF_TRACK * typical_size(worse))


def _fisher(days_with: int, off_with: int, days_without: int, off_without: int) -> float:
    """The chance that at least this many of the off-track days would have the label, were they spread at random."""
    off = off_with + off_without
    ways = sum(math.comb(days_with, k) * math.comb(days_without, off - k) for k in range(off_with, off + 1))
    return ways / math.comb(days_with + days_without, off)
