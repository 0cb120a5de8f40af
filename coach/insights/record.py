"""Was the latest day, or the week that it ended, a personal best?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

import numpy as np

from coach.charts.canvas import GOOD, PAST, Canvas, Row
from coach.habits.fit import Habits
from coach.habits.window import LATEST_WITHIN, WEEK
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values

# A best day must beat this many recorded days if they are all that there is, and otherwise the second number.
FEWEST_DAYS, WORTH_DAYS = 7, 42
# A best week must beat this many whole weeks, and every other in the window.
FEWEST_WEEKS = 2
# Beating the last best by less than these shares of a usual day or week is a tie.
DAY_MARGIN, WEEK_MARGIN = 0.02, 0.04
SUNDAY = 6


class PersonalBest(Facts):
    """The best day or week for some time, within the healthy limits."""

    kind = "record"
    traits = Traits(point="day", cool_down=(7, 7), min_days=FEWEST_DAYS + 1)

    span: Literal["day", "week"]
    """What the record is for."""
    date: dt.date
    """The day, or the Sunday that ended the week."""
    amount: Amount
    """Its total."""
    previous: Amount
    """The best total of the `days` before it."""
    days: int
    """How many days before it are known to hold nothing as good."""
    usual: Amount
    """The average total of a day or a week."""

    def subject(self) -> str:
        return f"{self.date} {self.span}"

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window = habits.window
        if habits.topic.opt_in:
            yield Silence("where cutting down takes consent, as with food, a lowest amount is nothing to aim for")
            return
        yield Silence(window.doubt() or "neither the latest day nor the latest week was the best for some time")
        # More of what one has enough of is pleasant, but little news.
        worth = 0.6 if habits.topic.has_enough(habits.usual) else 1
        for best in filter(None, (_best_day(habits), _best_week(habits))):
            yield Finding(best, worth * (0.55 + 0.25 * best.days / window.today), {"days_compared": best.days})
            worth /= 2  # the day may be all that made the week

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        days = WEEK if values["span"] == "week" else 1
        usual, gain = days * sketch.day, days * sketch.gain
        return {"amount": usual + 1.5 * gain, "previous": usual + gain, "usual": usual, "days": 35}

    def chart(self, canvas: Canvas) -> None:
        say, days = canvas.labels, WEEK if self.span == "week" else 1
        # A week of steps or sleep is told, as in the message, by its average day.
        days = days if say.voice.topic.daily else 1
        amount, previous, usual = self.amount / days, self.previous / days, self.usual / days
        count = say.voice.language.counted(say.voice.times.words.count, self.days)
        if self.span == "week" or self.days >= 4 * WEEK:
            count = say("record.weeks", count=say.number(self.days // WEEK))
        title = say("record.week" if self.span == "week" else "record.day")
        canvas.heading(title, say("record.averages" if days > 1 else "record.caption", days=count))
        name = say("record.this_week") if self.span == "week" else say.weekday(self.date.weekday())
        canvas.rows(
            [
                Row(name, say.amount(amount, previous), amount, GOOD),
                Row(say("record.previous"), say.amount(previous, amount), previous, PAST),
                Row(say("record.usual"), say.roughly(usual, amount), usual, PAST),
            ]
        )


def _best_day(habits: Habits) -> PersonalBest | None:
    window, topic, day = habits.window, habits.topic, habits.window.latest
    if day is None or window.doubt():
        return None
    amount = float(window.observed[day])
    if not topic.is_healthy_gain(amount, over=habits.usual):
        return None
    # Days that were set aside count here: the claim must hold for whoever reads their own record.
    merits = topic.sign * window.readings[:day]
    rivals = np.flatnonzero(merits >= topic.sign * amount)
    start = int(rivals[-1]) + 1 if len(rivals) else int(np.isfinite(merits).argmax())
    beaten = merits[start:][np.isfinite(merits[start:])]
    if len(beaten) < (WORTH_DAYS if len(rivals) else FEWEST_DAYS):
        return None
    previous = topic.sign * float(beaten.max())
    if abs(amount - previous) < DAY_MARGIN * habits.size:
        return None
    date, days = window.date(day), day - start
    return PersonalBest(span="day", date=date, amount=amount, previous=previous, days=days, usual=habits.usual)


def _best_week(habits: Habits) -> PersonalBest | None:
    window, topic = habits.window, habits.topic
    since_sunday = (int(window.weekdays[window.today - 1]) - SUNDAY) % WEEK
    end = window.today - since_sunday
    week = window.observed[end - WEEK : end].tolist()
    if since_sunday >= LATEST_WITHIN or not topic.is_healthy_gain(sum(week) / WEEK, over=habits.usual):
        return None
    if not all(map(topic.healthy.allow, week)):
        return None
    earlier = topic.sign * window.readings[end % WEEK : end - WEEK].reshape(-1, WEEK)
    counts = np.isfinite(earlier).sum(axis=1)
    # A week with gaps is taken at its recorded days' pace, so that it cannot be beaten just for lacking some.
    paces = WEEK * np.nansum(earlier, axis=1)[counts > WEEK // 2] / counts[counts > WEEK // 2]
    whole = earlier[counts == WEEK].sum(axis=1)
    if len(whole) < FEWEST_WEEKS or topic.sign * sum(week) < paces.max() + WEEK_MARGIN * WEEK * habits.size:
        return None
    return PersonalBest(
        span="week",
        date=window.date(end - 1),
        amount=sum(week),
        previous=topic.sign * float(whole.max()),
        days=WEEK * (len(counts) - int((counts > WEEK // 2).argmax())),
        usual=WEEK * habits.usual,
    )
