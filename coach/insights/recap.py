"""How did last month go?"""

import datetime as dt
import math
from collections.abc import Iterator

from coach.charts.canvas import MAIN, PAST, Canvas, Row
from coach.habits.screening import Reason
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation

DAY = dt.timedelta(days=1)
# A month has an average if half of its days were recorded.
FEWEST_DAYS = 15
# It is news for this many days. The goals that a run reads reach back no further than that allows.
NEWS_DAYS = 9
_AT_HOME = {"days_away": 0, "days_away_before": 0}


class Recap(Facts):
    """A finished month against the one before."""

    kind = "recap"
    traits = Traits(urges=False, cool_down=(14, 60))

    start: dt.date
    """The month's first day."""
    end: dt.date
    """Its last."""
    per_day: Amount
    """The average of its recorded days."""
    before: Amount | None
    """The same for the month before, if enough of it was recorded."""
    goals_met: int
    """Of `goals`."""
    goals: int
    """The weekly goals that ended in the month and could be judged."""
    best: Amount | None
    """Its best day, if there is a better way and that day was healthy. Never the day of least food, nor a day away."""
    good: bool
    """It went the better way from the month before, within the healthy limits."""
    healthy: bool
    """Its average is one that may be praised."""
    days_away: int = 0
    """The days in its average on which the home looked empty. Say so, and do not praise the month for them."""
    days_away_before: int = 0
    """Likewise, in the average of the month before."""

    def subject(self) -> str:
        return str(self.start)

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding | Silence]:
        topic, end = habits.topic, habits.today.replace(day=1) - DAY
        is_news = habits.today.day <= NEWS_DAYS
        if habits.tested_daily and not is_news:
            yield Silence("last month ended too long ago")
            return
        days, judged = _month(habits, end)
        overdone = habits.window.overdone_on(end.replace(day=1), end.day)
        if habits.awaits(end) or not days:
            yield Silence("too little of last month has been recorded")
        elif not topic.healthy.allow(sum(days) / len(days)) or sum(overdone) > len(days) / 4:
            yield Silence("last month was past a healthy limit, and must not pass for a normal one")
        else:
            earlier, per_day = _month(habits, end.replace(day=1) - DAY)[0], sum(days) / len(days)
            before = sum(earlier) / len(earlier) if earlier else None
            outcomes = [old.outcome for old in habits.past if end.replace(day=1) <= old.goal.end <= end]
            best, start = max(judged, key=lambda total: topic.sign * total), end.replace(day=1)
            away, away_before = (
                len(habits.window.absent(last.replace(day=1), last + DAY)) if topic.meter and known else 0
                for last, known in ((end, days), (start - DAY, earlier))
            )
            healthy = habits.window.healthy_totals(start, end.day)
            is_best = topic.sign and topic.sign * (best - per_day) >= 0 and not topic.opt_in and topic.may_praise(best)
            facts = cls(
                start=start,
                end=end,
                per_day=per_day,
                before=before,
                goals_met=outcomes.count("met"),
                goals=sum(outcome not in (None, "unknown") for outcome in outcomes),
                best=best if is_best else None,
                good=before is not None
                and not away
                and all(topic.is_healthy_gain(sum(own) / len(own), over=before) for own in (days, healthy)),
                healthy=topic.may_praise(per_day),
                days_away=away,
                days_away_before=away_before,
            )
            yield Finding(facts, 0.55 if is_news else NO_NEWS, {"days_recorded": len(days)})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        before, best = sketch.day - sketch.toward(values), sketch.day + 3 * sketch.gain
        return {"before": values["before"] and before, "best": values["best"] and best} | _AT_HOME

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        trip = {"days_away": 9, "per_day": 0.75 * sketch.day, "before": sketch.day, "good": False, "best": None}
        back = {"days_away_before": 9, "per_day": sketch.day, "before": 0.75 * sketch.day, "good": False}
        return {"a trip": trip, "a trip the month before": back} if sketch.topic.meter else {}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        end = values["start"].replace(day=1) - DAY
        at_home = {} if sketch.topic.meter else _AT_HOME
        return {"start": end.replace(day=1), "end": end, "goals": values["goals_met"] + 1} | at_home

    def chart(self, canvas: Canvas) -> None:
        say, month = canvas.labels, canvas.labels.voice.times.month
        canvas.heading(say("recap.title", month=month(self.start)), say("recap.caption"))
        months = ((self.start - DAY, self.before, PAST), (self.start, self.per_day, MAIN))
        canvas.rows(
            [Row(month(date), say.amount(each), each, colour) for date, each, colour in months if each is not None]
        )


def _month(habits: Situation, end: dt.date) -> tuple[list[float], list[float]]:
    """The recorded totals of the month that ends on a date, and those of them that may be praised or blamed.

    A meter's month has its days away too, as the bill does. There are none if they are few, or the window cuts it.
    """
    window, start = habits.window, end.replace(day=1)
    days = [total for total in window.recorded(start, end.day) if total is not None]
    away = [
        float(window.readings[position])
        for position, reason in window.set_aside.items()
        if habits.topic.meter and reason in (Reason.ABSENCE, Reason.DAY_AWAY) and start <= window.date(position) <= end
    ]
    every = [total for total in days + away if math.isfinite(total)]
    return (every, days) if len(days) >= FEWEST_DAYS and start >= window.date(0) else ([], [])
