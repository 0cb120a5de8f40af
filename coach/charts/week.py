"""Charts of a week, a bar for each day: the goal, its progress and review, and the outlook."""

import datetime as dt
from collections.abc import Sequence

import numpy as np

from coach.charts.canvas import BAD, GOOD, INK, MAIN, PALE, PAST, SOFT, Canvas
from coach.insights.goal import Goal
from coach.insights.goal_progress import GoalProgress
from coach.insights.goal_review import GoalReview
from coach.insights.outlook import Outlook

BAR = 0.8
SHORT_BAR = 0.15


def goal(facts: Goal, canvas: Canvas) -> None:
    say = canvas.labels
    goal, usual = say.amount(facts.per_day, facts.usual_per_day), say.amount(facts.usual_per_day, facts.per_day)
    caption = say("goal.caption", goal=goal, usual=usual)
    canvas.heading(say("goal.title"), caption)
    past, _ = canvas.days_before(facts.start, 7)
    if np.isfinite(past).any():
        canvas.axes.bar(np.arange(-7, 0), past, BAR, color=PAST)
        canvas.key(say("goal.past"), PAST)
    canvas.axes.bar(range(len(facts.expected)), facts.expected, BAR, color=PALE)
    canvas.key(say("goal.forecast"), PALE)
    _goal_line(canvas, facts.per_day, facts.days)
    day_axis(canvas, facts.start, range(-7 if np.isfinite(past).any() else 0, len(facts.expected)))
    describe_days(canvas, facts.start, facts.expected)


def goal_progress(facts: GoalProgress, canvas: Canvas) -> None:
    say, done = canvas.labels, len(facts.actuals)
    days, per_day = max(done, (facts.end - facts.start).days + 1), facts.target / 7
    caption = say("goal_progress.caption", average=say.amount(facts.average), goal=say.amount(per_day))
    canvas.heading(say("goal_progress.title"), caption)
    _days_done(canvas, facts.start, facts.actuals, per_day)
    # The amount still needed is not shown when it is out of reach, nor when it would invite the person to slacken.
    is_effort = canvas.topic.sign * (facts.per_day - facts.average) >= 0
    if facts.status in ("on_track", "behind") and is_effort and days > done:
        canvas.axes.bar(range(done, days), facts.per_day, BAR, color=PALE)
        needed = say("goal_progress.needed", amount=say.amount(facts.per_day))
        canvas.key(needed, PALE)
        canvas.details.append(needed)
    _goal_line(canvas, per_day, days)
    day_axis(canvas, facts.start, range(days))


def goal_review(facts: GoalReview, canvas: Canvas) -> None:
    say, target = canvas.labels, canvas.labels.amount(facts.target / 7)
    if facts.actual is None:
        caption = say("goal_review.unknown", goal=target)
    else:
        caption = say("goal_review.caption", average=say.amount(facts.actual / 7), goal=target)
    canvas.heading(say("goal_review.title"), caption)
    _days_done(canvas, facts.start, facts.actuals, facts.target / 7)
    _goal_line(canvas, facts.target / 7, len(facts.actuals))
    day_axis(canvas, facts.start, range(len(facts.actuals)))


def outlook(facts: Outlook, canvas: Canvas) -> None:
    say = canvas.labels
    amounts = {"hard": say.amount(facts.hardest_expected), "easy": say.amount(facts.easiest_expected)}
    hardest, easiest = say.weekday(facts.hardest.weekday()), say.weekday(facts.easiest.weekday())
    canvas.heading(say("outlook.title"), say("outlook.caption", hardest=hardest, easiest=easiest, **amounts))
    colours = {(facts.hardest - canvas.today).days: BAD, (facts.easiest - canvas.today).days: GOOD}
    days = range(len(facts.expected))
    canvas.axes.bar(days, facts.expected, BAR, color=[colours.get(day, PALE) for day in days])
    for day, amount in enumerate(facts.expected):
        canvas.note(say.figure(amount), day, amount, below=amount < 0)
    canvas.key(say("outlook.hardest"), BAD)
    canvas.key(say("outlook.easiest"), GOOD)
    day_axis(canvas, canvas.today, days)
    describe_days(canvas, canvas.today, facts.expected)


def day_axis(canvas: Canvas, origin: dt.date, days: range) -> None:
    """Finish a chart whose x is in days from `origin`."""
    canvas.axes.set_xticks(days, [canvas.labels.day(origin + dt.timedelta(day)) for day in days])
    canvas.axes.set_xlim(days.start - 0.6, days.stop - 0.4)
    canvas.amount_axis()


def describe_days(canvas: Canvas, start: dt.date, amounts: Sequence[float | None]) -> None:
    say = canvas.labels
    for day, amount in enumerate(amounts):
        value = say("chart.not_recorded") if amount is None else say.amount(amount)
        canvas.details.append(say("chart.entry", name=say.weekday((start.weekday() + day) % 7), value=value))


def _days_done(canvas: Canvas, start: dt.date, actuals: Sequence[float | None], goal: float) -> None:
    canvas.axes.bar(range(len(actuals)), np.array(actuals, float), BAR, color=MAIN)
    amounts = [0, goal, *(actual for actual in actuals if actual is not None)]
    for day, actual in enumerate(actuals):
        # An amount stands at the foot of its bar, clear of the goal's line, unless the bar is too short to hold it.
        if actual is None:
            canvas.note("–", day, 0, SOFT)
        elif abs(actual) > SHORT_BAR * np.ptp(amounts):
            canvas.note(canvas.labels.figure(actual), day, 0, "white", below=actual < 0)
        else:
            canvas.note(canvas.labels.figure(actual), day, actual, below=actual < 0)
    canvas.key(canvas.labels("chart.recorded"), MAIN)
    describe_days(canvas, start, actuals)


def _goal_line(canvas: Canvas, per_day: float, days: int) -> None:
    canvas.axes.plot([-0.5, days - 0.5], [per_day, per_day], color=INK, linewidth=1.6, zorder=3)
    canvas.key(canvas.labels("chart.goal"), INK, "━")
