"""Was yesterday unusual for this person?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import BAD, GOOD, MAIN, PALE, Canvas, Row
from coach.charts.days import day_axis
from coach.habits.fit import Habits
from coach.habits.forecast import over_hours
from coach.habits.hours import source_of
from coach.habits.linear import typical_size
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.tracking.person import Floats

EARLIER = "#8d99a7"
# The usual band of an hour is drawn from four weeks, and from no fewer than seven days.
BAND_DAYS, FEWEST_BAND_DAYS = 28, 7


class Anomaly(Facts):
    """A day far from what the other days predict for it."""

    kind = "anomaly"
    traits = Traits(urges=False, point="day", cool_down=(3, 7))

    date: dt.date
    """Yesterday."""
    actual: Amount
    """Its total."""
    expected: Amount
    """What the other days predict for it."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """It was past a healthy limit: never praise it, nor urge more of the same."""
    hours: list[int]
    """The consecutive hours (0 to 23) in which most of the gap arose. Empty for daily data or an all-day gap."""
    low: Amount
    """The bottom of the range that would not have been unusual."""
    high: Amount
    """The top of that range."""

    def subject(self) -> str:
        return str(self.date)

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        if not window.has_last(1):
            yield Silence("yesterday was not fully recorded")
            return
        # The models see every day as 24 hours long, so a clock change moves the expectation, not the fact.
        actual = float(window.observed[-1])
        low, expected, high = (max(amount + actual - window.totals[-1], topic.floor) for amount in _usual_range(habits))
        if low <= actual <= high:
            yield Silence("yesterday was within the usual range")
        elif topic.healthy.allow(actual) and not topic.healthy.allow(expected):
            yield Silence("yesterday was unusual only in being within the healthy limits")
        else:
            facts = Anomaly(
                date=window.date(window.today - 1),
                actual=actual,
                expected=expected,
                good=topic.is_healthy_gain(actual, over=expected),
                past_limit=not topic.healthy.allow(actual),
                hours=_hours(habits, expected),
                low=low,
                high=high,
            )
            weight = weigh(0.7, 0.9, (actual - expected) / habits.size)
            yield Finding(facts, weight, {"days_compared": len(window.days) - 1, "usual_low": low, "usual_high": high})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        day, gain = sketch.day, abs(sketch.gain)
        return {"actual": day + 2.5 * sketch.toward(values), "low": day - 2 * gain, "high": day + 2 * gain}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        caption = say("anomaly.caption", actual=say.amount(self.actual), expected=say.amount(self.expected))
        canvas.heading(say("anomaly.title", day=say.weekday(self.date.weekday())), caption)
        canvas.details.append(say("anomaly.range", low=say.amount(self.low), high=say.amount(self.high)))
        colour = GOOD if self.good else BAD if canvas.topic.sign or self.past_limit else MAIN
        totals, hours = canvas.days_before(self.date + dt.timedelta(1), BAND_DAYS + 1)
        whole = np.isfinite(hours).all(axis=1) & np.isfinite(totals)
        if self.hours and whole[-1] and whole[:-1].sum() >= FEWEST_BAND_DAYS:
            _by_hour(self, canvas, hours[-1], hours[:-1][whole[:-1]], colour)
        elif np.isfinite(totals[-14:-1]).any():
            _by_day(self, canvas, totals[-14:-1], colour)
        else:
            band = say("chart.between", low=say.amount(self.low), high=say.amount(self.high))
            canvas.rows(
                [
                    Row(say("anomaly.band"), band, self.high, PALE, start=self.low),
                    Row(say.weekday(self.date.weekday()), say.amount(self.actual), self.actual, colour),
                ]
            )


def _usual_range(habits: Habits) -> tuple[float, float, float]:
    totals, predicted, rule = habits.window.totals[:-1], habits.linear.leave_one_out, habits.topic.anomaly
    expected = float(predicted[-1])
    size = habits.size if habits.topic.negative else max(expected, habits.size / 2)
    error = typical_size(totals - predicted[:-1])
    if habits.topic.negative:
        fall = rule.rise * error
    else:
        # An amount that stops at zero has little room to fall, so falls are judged on square roots.
        root = _root(predicted[-1]) - rule.fall * typical_size(_root(totals) - _root(predicted[:-1]))
        fall = expected - max(float(root), 0) ** 2
    rise = max(rule.rise * error, rule.least_rise * size)
    return expected - max(fall, rule.least_fall * size), expected, expected + rise


def _root(amounts: Floats) -> Floats:
    return np.sqrt(np.maximum(amounts, 0))


def _hours(habits: Habits, expected: float) -> list[int]:
    window = habits.window
    if window.hours is None or habits.shapes is None or not habits.topic.by_hour or np.isnan(window.hours[-1, 0]):
        return []
    usual = over_hours(habits.shapes[window.weekdays[window.days[-1:]]], np.array([expected]))
    return source_of(window.hours[-1] - usual[0])


def _by_hour(facts: Anomaly, canvas: Canvas, day: Floats, others: Floats, colour: str) -> None:
    say, edges = canvas.labels, np.arange(25)
    low, high = np.quantile(others, [0.1, 0.9], axis=0)
    canvas.axes.stairs(high, edges, baseline=low, fill=True, color=PALE, zorder=2)
    canvas.axes.plot(edges[:-1] + 0.5, day, color=colour, linewidth=2, zorder=3)
    canvas.axes.plot(np.add(facts.hours, 0.5), day[facts.hours], "o", color=colour, markersize=6, zorder=4)
    canvas.axes.set_xticks(edges[:-1:4], [say.hour(hour) for hour in range(0, 24, 4)])
    canvas.axes.set_xlim(0, 24)
    canvas.amount_axis()
    canvas.key(say("anomaly.by_hour"), colour, "━")
    canvas.key(say("anomaly.band"), PALE)
    canvas.key(gap := say("anomaly.hours", hours=say.hours(facts.hours)), colour, "●")
    canvas.details.append(gap)


def _by_day(facts: Anomaly, canvas: Canvas, before: Floats, colour: str) -> None:
    say = canvas.labels
    canvas.axes.bar(0, facts.high - facts.low, 1, facts.low, color=PALE)
    canvas.axes.plot(np.arange(-len(before), 1), [*before, facts.actual], "o-", color=EARLIER, markersize=5)
    canvas.axes.plot([0], [facts.actual], "o", color=colour, markersize=10, clip_on=False, zorder=4)
    # The amount goes on the side away from the band, unless that would put it on the dates.
    below = facts.actual < facts.low and not 0 <= facts.actual < 0.2 * max(facts.high, *np.nan_to_num(before))
    canvas.note(say.figure(facts.actual), 0, facts.actual, below=below, gap=8, weight="bold")
    day_axis(canvas, facts.date, range(-len(before), 1))
    canvas.key(say("anomaly.before"), EARLIER, "●")
    canvas.key(say.weekday(facts.date.weekday()), colour, "●")
    canvas.key(say("anomaly.band"), PALE)
