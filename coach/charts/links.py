"""Charts of what goes with better and worse days: an effect with its interval, and a trigger's share of bad days."""

from coach.charts.canvas import BAD, GOOD, INK, MAIN, PAST, SOFT, Canvas, Row
from coach.insights.driver import Driver
from coach.insights.trigger import Trigger


def driver(facts: Driver, canvas: Canvas) -> None:
    say, axes = canvas.labels, canvas.axes
    if facts.shape == "number":
        when = say.features.shifted(facts.feature, facts.step)
    else:
        when = say.features.on_days(facts.feature, facts.value)
    habit = say.voice.say("usually", say.voice.difference(facts.step_effect))
    canvas.heading(say("driver.title"), say("driver.caption", when=when, habit=habit))
    effect, (low, high) = facts.step_effect, sorted((facts.low * facts.step, facts.high * facts.step))
    colour = GOOD if facts.good else BAD if canvas.topic.sign else MAIN
    left, right = min(0, low, effect), max(0, high, effect)
    room = 0.2 * (right - left) or 1
    canvas.height = 78
    axes.set(xlim=(left - room, right + room), ylim=(-1, 1), xticks=[], yticks=[])
    axes.axhline(0, color=PAST, linewidth=1, zorder=1)
    axes.plot([0, 0], [-0.2, 0.2], color=INK, linewidth=1.4)
    axes.plot([low, high], [0, 0], color=colour, alpha=0.3, linewidth=14, solid_capstyle="butt")
    axes.plot([effect], [0], "o", color=colour, markersize=12)
    canvas.note(say.difference(effect), effect, 0.2, weight="bold")
    canvas.note(say("driver.none"), 0, -0.2, SOFT, below=True)
    interval = say("driver.interval", low=say.difference(low), high=say.difference(high))
    canvas.key(say("driver.estimate"), colour, "●")
    canvas.key(interval, colour + "4d")
    canvas.details.append(interval)


def trigger(facts: Trigger, canvas: Canvas) -> None:
    say = canvas.labels
    canvas.heading(say("trigger.title"), say("trigger.caption"))
    rows = []
    for name, off_track, days, colour in (
        (say.features.on_days(facts.feature, facts.value), facts.off_track_with, facts.days_with, BAD),
        (say("trigger.otherwise"), facts.off_track_without, facts.days_without, PAST),
    ):
        share = off_track / days if days else 0
        count = say("trigger.count", share=say.percent(share), count=say.number(off_track), days=say.number(days))
        rows.append(Row(name, count, share, colour))
    canvas.rows(rows, full=1)
