"""Why can the coach say nothing yet?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

from coach.charts.canvas import MAIN, Canvas, Row
from coach.insights.facts import Facts, Finding, Traits
from coach.insights.situation import Situation

Reason = Literal["too_few_days", "stopped_tracking"]
STOPPED: Reason = "stopped_tracking"


class NotEnoughData(Facts):
    """The coach needs more days before it can say anything true."""

    kind = "not_enough_data"
    traits = Traits(urges=False, min_days=0, of_the_present=True, about_tracking=True)

    reason: Reason
    """`too_few_days` in the window, or `stopped_tracking`: nothing recorded lately."""
    days_needed: int
    """How many more complete days are needed."""
    days_recorded: int
    """Complete days in the window so far."""
    incomplete: bool = False
    """Days have come in lately, but only partly recorded. Do not say that nothing has."""

    def subject(self) -> str:
        return self.reason

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding]:
        recorded, least = len(habits.window.days), habits.topic.goal.min_days
        if not habits.has(least):
            reason = STOPPED if habits.has_stopped else "too_few_days"
            needed, incomplete = max(least - recorded, 1), habits.has_stopped and _has_partial_days(habits)
            facts = cls(reason=reason, days_needed=needed, days_recorded=recorded, incomplete=incomplete)
            yield Finding(facts, 0.5, {"days": recorded, "needed": least})

    def chart(self, canvas: Canvas) -> None:
        say, stopped = canvas.labels, self.reason == "stopped_tracking"
        days = say.voice.language.counted(say.voice.times.words.count, self.days_needed)
        title = say("not_enough_data.stopped" if stopped else "not_enough_data.title")
        canvas.heading(title, say("not_enough_data.caption", days=days))
        # After a stop only new days help, however many old ones there are.
        done = 0 if stopped else self.days_recorded
        count = say("not_enough_data.count", count=say.number(done), days=say.number(done + self.days_needed))
        canvas.rows([Row(say("chart.recorded"), count, done, MAIN)], full=done + self.days_needed)


def _has_partial_days(habits: Situation) -> bool:
    """Whether any day since tracking seemed to stop has a record that does not count."""
    since = habits.window.as_of - dt.timedelta(days=habits.topic.stale_days)
    return any(date >= since for date in habits.window.reasons(habits.person.histories[habits.topic.name]))
