"""The weather that a week is expected to have, and how much of its total came from weather that was not."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coach.habits.degree_days import CLEAR
from coach.habits.fit import Habits
from coach.habits.linear import LinearModel, prior_terms
from coach.habits.window import WEEK
from coach.insights.insight import Season
from coach.topics import ColumnRule

if TYPE_CHECKING:
    from coach.insights.goals.goal import Goal

# A cold and a warm week, on a scale from the heating base (0) to the cooling base (1): by default 10 and 20 °C.
COLD, WARM = -5.5 / 6.5, 4.5 / 6.5


class Temperatures(NamedTuple):
    days: list[float]
    """For the coming week, in the column's own unit."""
    rule: ColumnRule

    @property
    def season(self) -> Season | None:
        below, above, mean = self.rule.heating_below, self.rule.cooling_above, sum(self.days) / len(self.days)
        if below is None or above is None:
            return None
        span = above - below
        return "cold" if mean < below + COLD * span else "warm" if mean > below + WARM * span else None


def assumed_temperatures(habits: Habits) -> Temperatures | None:
    """The forecast where there is one. Elsewhere the level was carried on from last week, and its weather with it."""
    window = habits.window
    for name, rule in habits.topic.column_rules(window.context).items():
        if rule.is_temperature and (values := window.context[name]).dtype != object:
            last, ahead = values[window.today - WEEK : window.today], values[window.today :]
            if (known := last[np.isfinite(last)]).size:
                return Temperatures(np.where(np.isnan(ahead), known.mean(), ahead).tolist(), rule)
    return None


def weather_surprise(habits: Habits, goal: "Goal", days: list[int]) -> float:
    """At a week's scale, from the goal's days that are given. Zero unless the person clearly heats or cools."""
    column = next((column for column in habits.columns if column.rule.is_temperature), None)
    if goal.temperatures is None or column is None or not (terms := prior_terms([column])):
        return 0.0
    model = LinearModel(habits.window, habits.kernels, terms)
    first = habits.window.today + (goal.start - habits.window.as_of).days
    actual, assumed = column.values[first + np.array(days)], np.array(goal.temperatures)[days]
    surprise = 0.0
    for (base, side), slope, error in zip(column.bases, model.slopes, model.slope_errors, strict=True):
        if slope > CLEAR * error:
            degrees = np.maximum(side * (actual - base), 0) - np.maximum(side * (assumed - base), 0)
            surprise += slope * np.nan_to_num(degrees).mean()
    return float(WEEK * surprise)
