"""What a finder is given: one person's habits on one topic today, and the goals that they have been set."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from coach.habits.baseload import Baseload, baseload
from coach.habits.degree_days import DegreeDays, degree_days
from coach.habits.fit import Habits
from coach.habits.overdone import OVERDONE_DAYS
from coach.habits.window import WEEK, cut_window, day_after_record
from coach.insights.goals.goal import TELL_WITHIN, PastGoal
from coach.insights.goals.review import GoalReview, review
from coach.insights.goals.weather import Temperatures, assumed_temperatures
from coach.insights.insight import Setting
from coach.topics import Topic
from coach.tracking.person import Floats, Person

# A neutral rating has a poor week by chance, so one week alone must be low by this many standard errors.
CLEARLY_LOW = 1.5


class Situation(Habits):
    """The window ends with yesterday or, for a topic counted on waking, with last night."""

    def __init__(
        self, person: Person, topic: Topic, today: dt.date, goals: Sequence[PastGoal] | None = None, week_start: int = 0
    ) -> None:
        """`goals` are oldest first. Without them this is a one-off reading, and not a day of coaching."""
        first = today + topic.lead
        week_before = partial(cut_window, person, topic, first - dt.timedelta(days=WEEK))
        super().__init__(cut_window(person, topic, first), None if goals is None else week_before)
        if topic.healthy.scales and len(self.window.days):
            self.topic = topic.for_ratings(float(self.window.totals.max()))
        self.person, self.today, self.week_start = person, today, week_start
        self.tariff = person.tariffs.get(topic.name)
        self.days_left_in_week = WEEK if goals is None else WEEK - (today.weekday() - week_start) % WEEK
        self.running = next((old for old in goals or () if old.goal.start <= first <= old.goal.end), None)
        self.past = [old for old in goals or () if old.goal.end < first]
        self.closing = [closed for index in range(len(self.past)) if (closed := self._close(index))]
        """The reviews that are made today, or are still to be told."""

    @cached_property
    def has_stopped(self) -> bool:
        """Nothing has been recorded lately, pauses aside."""
        window = self.window
        idle = range(window.last_heard + 1, window.today) if len(window.days) else ()
        return sum(window.date(position) not in self.person.paused for position in idle) >= self.topic.stale_days

    @cached_property
    def baseload(self) -> Baseload | None:
        """The load that never stops, for an electricity meter with a few recent days of hours."""
        if self.topic.meter != "electricity":
            return None
        return baseload(self.window, self.degree_days)

    @cached_property
    def degree_days(self) -> DegreeDays | None:
        linked = [link.column for link in self.links] if self.has(self.topic.min_days) else []
        return degree_days(self.window, linked)

    @cached_property
    def weather_loads(self) -> Floats | None:
        """Each position of the window by heating and cooling, in the topic's unit."""
        return self.degree_days.loads(self.window.days, self.window.totals) if self.degree_days else None

    @cached_property
    def setting(self) -> Setting:
        recent = self.window.totals[-2 * WEEK :]
        season = self.temperatures.season if self.temperatures else None
        return Setting(float(recent.sum() / len(recent)) if len(recent) else None, season)

    @cached_property
    def temperatures(self) -> Temperatures | None:
        return assumed_temperatures(self)

    @cached_property
    def ceiling(self) -> float:
        """The most that a day can be. A rating's scale is not known, so it ends at the highest that was given."""
        return float(self.window.totals.max()) if self.topic.is_rating else np.inf

    @cached_property
    def rated_lately(self) -> float | None:
        """For a rating, the average of its last seven days that have one."""
        return float(self.window.totals[-WEEK:].mean()) if self.topic.is_rating and len(self.window.days) else None

    @cached_property
    def is_rated_low(self) -> bool:
        """The latest ratings are clearly low, or have yet to climb clear of low weeks.

        Nobody can raise a rating by trying harder, so such a person is asked for nothing.
        """
        if (lately := self.rated_lately) is None:
            return False
        healthy, totals = self.topic.healthy, self.window.totals
        margin = CLEARLY_LOW * totals[-WEEK:].std() / len(totals[-WEEK:]) ** 0.5
        level = min(lately + margin, totals[-2 * WEEK :].mean(), totals[-3 * WEEK :].mean())
        return healthy.is_too_little(lately) and healthy.is_concerning(float(level))

    @cached_property
    def days_overdone(self) -> int:
        """The last week's days of eating too little, if there were several or the latest day was one."""
        if not self.topic.opt_in:
            return 0
        window = self.window
        overdone, latest = window.overdone & ~(window.readings > self.topic.healthy.clamp(np.inf)), window.latest
        count = int(overdone[-WEEK:].sum())
        return count if count >= OVERDONE_DAYS or (latest is not None and overdone[latest]) else 0

    def has(self, days: int) -> bool:
        """Whether there are this many days to learn from, some of them recent."""
        return not days or (len(self.window.days) >= days and not self.has_stopped)

    def awaits(self, date: dt.date) -> bool:
        """Whether a day's record may still be on its way: it is recent, and neither it nor a later one has come."""
        age, history = (self.window.as_of - date).days, self.person.histories[self.topic.name]
        since = history.totals[max(history.index(date), 0) : max(history.index(self.window.as_of), 0)]
        return age <= self.topic.late_days and date not in self.person.paused and not np.isfinite(since).any()

    def _close(self, index: int) -> GoalReview | None:
        """A goal is judged once. That is done again on the same day, so that running it again says the same."""
        old, before = self.past[index], self.past[index - 1] if index else None
        judged_on = (old.review and old.review.on) or dt.date.min
        if old.outcome is not None and judged_on < self.today:
            is_untold = old is self.past[-1] and (self.running is None or self.running.told_on in (None, self.today))
            return old.review if is_untold and (self.today - judged_on).days <= TELL_WITHIN else None
        is_next = before and (old.goal.start - before.goal.end).days <= WEEK
        closing = review(self, old, before.review.streak if before and before.review and is_next else 0)
        if closing is not None:
            self.past[index] = replace(old, outcome=closing.outcome, review=closing)
        return closing


def day_of_advice(person: Person, topic: Topic) -> dt.date:
    """The default for today: the day after the last that can be learned from, or the day of the last waking."""
    return day_after_record(person.histories[topic.name]) - topic.lead
