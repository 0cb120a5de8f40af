"""Charts of yesterday: against the expected band, against the day before, and as it might have been."""

import datetime as dt

import numpy as np

from coach.charts.canvas import BAD, GOOD, MAIN, PALE, PAST, SOFT, Canvas, Row
from coach.charts.week import day_axis
from coach.insights.anomaly import Anomaly
from coach.insights.change import Change
from coach.insights.what_if import WhatIf
from coach.tracking.person import Floats

EARLIER = "#8d99a7"
# The usual band of an hour is drawn from four weeks, and from no fewer than seven days.
BAND_DAYS, FEWEST_BAND_DAYS = 28, 7
# More rows than this no longer read at a glance.
MOST_PARTS = 4


def anomaly(facts: Anomaly, canvas: Canvas) -> None:
    say = canvas.labels
    caption = say("anomaly.caption", actual=say.amount(facts.actual), expected=say.amount(facts.expected))
    canvas.heading(say("anomaly.title", day=say.weekday(facts.date.weekday())), caption)
    canvas.details.append(say("anomaly.range", low=say.amount(facts.low), high=say.amount(facts.high)))
    colour = GOOD if facts.good else BAD if canvas.topic.sign or facts.past_limit else MAIN
    totals, hours = canvas.days_before(facts.date + dt.timedelta(1), BAND_DAYS + 1)
    whole = np.isfinite(hours).all(axis=1) & np.isfinite(totals)
    if facts.hours and whole[-1] and whole[:-1].sum() >= FEWEST_BAND_DAYS:
        _by_hour(facts, canvas, hours[-1], hours[:-1][whole[:-1]], colour)
    elif np.isfinite(totals[-14:-1]).any():
        _by_day(facts, canvas, totals[-14:-1], colour)
    else:
        band = say("chart.between", low=say.amount(facts.low), high=say.amount(facts.high))
        canvas.rows(
            [
                Row(say("anomaly.band"), band, facts.high, PALE, start=facts.low),
                Row(say.weekday(facts.date.weekday()), say.amount(facts.actual), facts.actual, colour),
            ]
        )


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


def change(facts: Change, canvas: Canvas) -> None:
    say = canvas.labels
    before, after = say.weekday(facts.date.weekday() - 1), say.weekday(facts.date.weekday())
    caption = say("change.caption" if facts.parts else "change.no_parts", change=say.difference(facts.change))
    canvas.heading(say("change.title"), caption)
    steps = [(say.features.name(part.feature), part.amount) for part in facts.parts[:MOST_PARTS]]
    if rest := facts.parts[MOST_PARTS:]:
        steps.append((say("change.others"), sum(part.amount for part in rest)))
    rows, level = [Row(before, say.amount(facts.before), facts.before, PAST)], facts.before
    for name, amount in steps:
        colour = MAIN if facts.past_limit else canvas.tone(level + amount, over=level)
        rows.append(Row(name, say.difference(amount), level + amount, colour, start=level))
        level += amount
    rows.append(Row(say("change.unexplained"), say.difference(facts.unexplained), facts.after, SOFT, start=level))
    rows.append(Row(after, say.amount(facts.after), facts.after, MAIN))
    canvas.rows(rows)


def what_if(facts: WhatIf, canvas: Canvas) -> None:
    say, imagined = canvas.labels, facts.actual + facts.effect
    canvas.heading(
        say("what_if.title"),
        say("what_if.caption", day=say.weekday(facts.date.weekday()), effect=say.difference(facts.effect)),
    )
    if facts.shape == "number":
        instead = say.features.shifted(facts.feature, facts.instead - facts.was)
    elif facts.instead > facts.was or facts.value is None:
        instead = say("what_if.as", days=say.features.on_days(facts.feature, facts.value or facts.instead > facts.was))
    else:
        instead = say("what_if.without", label=say.features.quoted(facts.value))
    canvas.rows(
        [
            Row(say("what_if.was"), say.amount(facts.actual, imagined), facts.actual, MAIN),
            Row(instead, say.amount(imagined, facts.actual), imagined, PALE),
        ]
    )
