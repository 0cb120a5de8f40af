"""What a finder is given: one person's habits on one topic today, and the goals that they have been set."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property, partial

from coach.habits.baseload import Baseload, baseload
from coach.habits.degree_days import DegreeDays, degree_days
from coach.habits.fit import Habits
from coach.habits.window import WEEK, cut_window
from coach.insights.goals.goal import Goal, PastGoal
from coach.insights.goals.review import GoalReview, review
from coach.topics import Topic
from coach.tracking.person import Floats, Person


class Situation(Habits):
    def __init__(
        self, person: Person, topic: Topic, as_of: dt.date, goals: Sequence[PastGoal] | None = None, week_start: int = 0
    ) -> None:
        """`goals` are oldest first. Without them this is a one-off reading, and not a day of coaching."""
        week_before = partial(cut_window, person, topic, as_of - dt.timedelta(days=WEEK))
        super().__init__(cut_window(person, topic, as_of), None if goals is None else week_before)
        self.person, self.tariff = person, person.tariffs.get(topic.name)
        self.days_left_in_week = WEEK if goals is None else WEEK - (as_of.weekday() - week_start) % WEEK
        self.running: Goal | None = next(
            (old.goal for old in goals or () if old.goal.start <= as_of <= old.goal.end), None
        )
        self.past = past = [old for old in goals or () if old.goal.end < as_of]
        self.closing: GoalReview | None = None
        # A review is repeated on its own day, so that running that day again says the same.
        if past and (past[-1].outcome is None or (self.running is not None and self.running.start == as_of)):
            self.closing = review(self.window, past[-1].goal)
            past[-1] = PastGoal(past[-1].goal, self.closing.outcome)

    @cached_property
    def has_stopped(self) -> bool:
        """Nothing has been recorded lately, pauses aside."""
        window = self.window
        idle = range(window.days[-1] + 1, window.today) if len(window.days) else ()
        return sum(window.date(position) not in self.person.paused for position in idle) >= self.topic.stale_days

    @cached_property
    def baseload(self) -> Baseload | None:
        """The load that never stops, for an electricity meter with a few recent days of hours."""
        if self.topic.meter != "electricity":
            return None
        exports = self.person.histories[self.topic.name].export_totals
        return baseload(self.window, self.degree_days, exports is not None and bool((exports > 0).any()))

    @cached_property
    def degree_days(self) -> DegreeDays | None:
        linked = [link.column for link in self.links] if self.has(self.topic.min_days) else []
        return degree_days(self.window, linked)

    @cached_property
    def weather_loads(self) -> Floats | None:
        """Each position of the window by heating and cooling, in the topic's unit."""
        return self.degree_days.loads(self.window.days, self.window.totals) if self.degree_days else None

    def has(self, days: int) -> bool:
        """Whether there are this many days to learn from, some of them recent."""
        return not days or (len(self.window.days) >= days and not self.has_stopped)
