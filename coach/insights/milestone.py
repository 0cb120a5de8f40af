"""Has this month's running total just passed a round number?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import GOOD, PAST, Canvas, Row
from coach.habits.columns import round_number
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.topics import Topic
from coach.tracking.person import Floats

# Milestones are about this many usual days apart, so that a month has one or two.
DAYS_APART = 14
# One is news for this many days, in case the first of them has other news.
NEWS_DAYS = 2


class Milestone(Facts):
    """A round total for the month so far, and how soon it came."""

    kind = "milestone"
    traits = Traits(min_days=7, cool_down=(10, 31))

    amount: Amount
    """The round total that the month's recorded days have passed."""
    date: dt.date
    """The day on which they did."""
    days: int
    """How many recorded days it took."""
    days_before: int | None
    """How many it took the month before, if that month got there."""

    def subject(self) -> str:
        return f"{self.date:%Y-%m}:{self.amount:g}"

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding | Silence]:
        window = habits.window
        if not habits.topic.milestones or habits.topic.sign <= 0 or habits.usual <= 0:
            yield Silence("a month's total of this is nothing to be proud of")
            return
        yield Silence("the month's total has not just passed a round number")
        last, apart = window.date(window.today - 1), round_number(DAYS_APART * habits.usual)
        dates, totals = _running_totals(habits, last)
        if dates and (amount := apart * float(totals[-1] // apart)):
            days = int(totals.searchsorted(amount)) + 1
            if (last - dates[days - 1]).days < NEWS_DAYS:
                _, earlier = _running_totals(habits, last.replace(day=1) - dt.timedelta(days=1))
                before = int(earlier.searchsorted(amount)) + 1
                before_or_none = before if before <= len(earlier) else None
                yield Finding(cls(amount=amount, date=dates[days - 1], days=days, days_before=before_or_none), 0.4)

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        amount = round_number(DAYS_APART * abs(sketch.day))
        return {"amount": amount, "days": 12, "days_before": values["days_before"] and 15}

    def is_possible(self, topic: Topic) -> bool:
        return topic.milestones

    def chart(self, canvas: Canvas) -> None:
        say, times = canvas.labels, canvas.labels.voice.times
        canvas.heading(say("milestone.title", amount=say.amount(self.amount)), say("milestone.caption"))
        months = (
            (self.date.replace(day=1) - dt.timedelta(days=1), self.days_before, PAST),
            (self.date, self.days, GOOD),
        )
        count = say.voice.language.counted
        canvas.rows(
            [
                Row(times.month(date), count(times.words.count, n), n, colour)
                for date, n, colour in months
                if n is not None
            ]
        )


def _running_totals(habits: Situation, end: dt.date) -> tuple[list[dt.date], Floats]:
    """Each recorded day of a month up to a date, with the total by then."""
    recorded = {
        end.replace(day=day): total
        for day, total in enumerate(habits.window.recorded(end.replace(day=1), end.day), 1)
        if total is not None
    }
    return list(recorded), np.cumsum(list(recorded.values()), dtype=float)
