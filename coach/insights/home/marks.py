"""Marks for charts of a home's average day."""

import numpy as np

from coach.charts.canvas import Canvas
from coach.tracking.person import Floats


def average_day(canvas: Canvas, days: int) -> Floats | None:
    """Each clock hour's average over the last days, if any of them has all its hours."""
    _, hours = canvas.days_before(canvas.today, days)
    whole = hours[np.isfinite(hours).all(axis=1)]
    return whole.mean(axis=0) if len(whole) else None


def hour_bars(canvas: Canvas, *layers: tuple[Floats, str, str]) -> None:
    """Each layer, drawn over the one before, is 24 amounts, their colour and their name."""
    for amounts, colour, name in layers:
        canvas.axes.bar(np.arange(24) + 0.5, amounts, 0.85, color=colour)
        canvas.key(name, colour)
    ticks = range(4, 24, 4)  # "midnight" would run off the edge
    canvas.axes.set_xticks(ticks, [canvas.labels.hour(hour) for hour in ticks])
    canvas.axes.set_xlim(0, 24)
    canvas.amount_axis()
