"""How much of a week's total came from weather that its goal did not expect."""

from typing import TYPE_CHECKING

import numpy as np

from coach.habits.fit import Habits
from coach.habits.linear import LinearModel, prior_terms
from coach.habits.window import WEEK

if TYPE_CHECKING:
    from coach.insights.goals.goal import Goal

# A slope must stand this many standard errors above zero before a verdict leans on it.
CLEAR = 2.5


def assumed_temperatures(habits: Habits) -> list[float] | None:
    """The forecast where there is one. Elsewhere the level was carried on from last week, and its weather with it."""
    window = habits.window
    for name, rule in habits.topic.column_rules(window.context).items():
        if rule.heating_below is not None and (values := window.context[name]).dtype != object:
            last, ahead = values[window.today - WEEK : window.today], values[window.today :]
            if (known := last[np.isfinite(last)]).size:
                return list(np.where(np.isnan(ahead), known.mean(), ahead).tolist())
    return None


def weather_surprise(habits: Habits, goal: "Goal", days: list[int]) -> float:
    """At a week's scale, from the goal's days that are given. Zero unless the person clearly heats or cools."""
    column = next((column for column in habits.columns if column.rule.heating_below is not None), None)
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
