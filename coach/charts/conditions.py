"""Charts of a rule: an hour-by-weekday map with the rule outlined, or its average beside the usual one."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from coach.charts.canvas import BAD, GOOD, INK, PAST, Canvas, Row
from coach.insights.conditions import CALENDAR, Clause, Condition, WorstCondition
from coach.tracking.person import LABEL_SEPARATOR, Flags, Floats

SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7fc", "#a9c9ea", "#3f7fc0"])
NO_DATA = "#d9d9d9"


def condition(facts: Condition, canvas: Canvas) -> None:
    say = canvas.labels
    worst, rule = isinstance(facts, WorstCondition), say.features.rule(facts.when)
    expected, usual = say.amount(facts.expected, facts.usual), say.amount(facts.usual, facts.expected)
    per = say("condition.per_hour") if facts.per == "hour" else say.voice.topic.per
    title = say("condition.worst" if worst else "condition.best")
    cells = _cells(facts.when)
    averages = _averages(canvas, facts.when)
    if facts.per == "hour" and not cells.all() and np.isfinite(averages).any():
        canvas.heading(title, say("condition.map_caption", rule=rule, expected=expected, usual=usual, each=per))
        _map(canvas, averages, cells, BAD if worst else INK)
        if facts.features():
            canvas.key(say("condition.those_days"), INK, "")
            canvas.details.append(say("condition.those_days"))
    else:
        canvas.heading(title, say("condition.caption", rule=rule))
        canvas.rows(
            [
                Row(say("condition.then"), f"{expected} {per}", facts.expected, BAD if worst else GOOD),
                Row(say("condition.usual"), f"{usual} {per}", facts.usual, PAST),
            ]
        )


def _cells(rule: list[Clause]) -> Flags:
    """The weekdays and hours that the rule can hold in."""
    calendar = dict(zip(("weekday", "hour"), np.indices((7, 24)), strict=True))
    cells = np.ones((7, 24), bool)
    for clause in rule:
        if clause.feature in calendar:
            cells &= _holds(clause, calendar[clause.feature])
    return cells


def _holds(clause: Clause, values: NDArray[Any]) -> Flags:
    if values.dtype == object:
        labels = set(clause.values or ())
        return np.array([not labels.isdisjoint((day or "").split(LABEL_SEPARATOR)) for day in values], bool)
    if clause.values:
        return np.isin(values, clause.values)
    low, high = -np.inf if clause.low is None else clause.low, np.inf if clause.high is None else clause.high
    return (values >= low) & (values <= high)


def _averages(canvas: Canvas, rule: list[Clause]) -> Floats:
    """By weekday and hour, over the window's complete days that meet the rule's context: other days would hide it."""
    count, history = canvas.topic.window_days, canvas.history
    totals, hours = canvas.days_before(canvas.today, count)
    for clause in rule:
        if history is not None and clause.feature not in CALENDAR:
            # A column that the engine derived is not in the history, and leaves no day to map.
            column = history.context.get(clause.feature, np.empty(0))
            days = history.index(canvas.today) - count + np.arange(count)
            totals[~np.isin(days, np.flatnonzero(_holds(clause, column)))] = np.nan
    known = np.isfinite(hours) & np.isfinite(totals)[:, None]
    weekdays = np.arange(7)[:, None] == (canvas.today.weekday() - count + np.arange(count)) % 7
    with np.errstate(invalid="ignore"):
        return np.asarray(weekdays @ np.where(known, hours, 0) / (weekdays @ known.astype(float)))


def _map(canvas: Canvas, averages: Floats, cells: Flags, colour: str) -> None:
    say, axes = canvas.labels, canvas.axes
    axes.set_facecolor(NO_DATA)
    axes.pcolormesh(averages, cmap=SHADES, edgecolors="white", linewidth=0.6)
    padded = np.pad(cells, 1)
    edges = [[(x, y), (x + 1, y)] for y, x in np.argwhere(padded[:-1, 1:-1] != padded[1:, 1:-1])]
    edges += [[(x, y), (x, y + 1)] for y, x in np.argwhere(padded[1:-1, :-1] != padded[1:-1, 1:])]
    for shade, width in (("white", 4.5), (colour, 2.2)):
        outline = LineCollection(edges, colors=shade, linewidths=width, capstyle="round", clip_on=False, snap=False)
        axes.add_collection(outline)
    axes.set(xlim=(0, 24), ylim=(7, 0))
    axes.set_xticks(range(0, 24, 4), [say.hour(hour) for hour in range(0, 24, 4)])
    axes.set_yticks(np.arange(7) + 0.5, [say.short_weekday(day) for day in range(7)])
    lowest, highest = say.amount(np.nanmin(averages)), say.amount(np.nanmax(averages))
    canvas.key(lowest, "#dfeaf7")
    canvas.key(highest, "#3f7fc0")
    if np.isnan(averages).any():
        canvas.key(say("chart.not_recorded"), NO_DATA)
    canvas.key(say("condition.outlined"), colour, "□")
    canvas.details.append(say("condition.map", low=lowest, high=highest))
