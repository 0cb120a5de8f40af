"""The chart of each kind of insight. A new kind adds a function, a line here and its labels in `pictures.toml`."""

from collections.abc import Callable
from typing import Any

from coach.charts import conditions, links, studio, waiting, week, yesterday
from coach.charts.canvas import Canvas

CHARTS: dict[str, Callable[[Any, Canvas], None]] = {
    "goal": week.goal,
    "goal_progress": week.goal_progress,
    "goal_review": week.goal_review,
    "outlook": week.outlook,
    "anomaly": yesterday.anomaly,
    "change": yesterday.change,
    "what_if": yesterday.what_if,
    "trigger": links.trigger,
    "driver": links.driver,
    "worst_condition": conditions.condition,
    "best_condition": conditions.condition,
    "not_enough_data": waiting.not_enough_data,
    "free_seat": studio.seats,
    "booking_reminder": studio.seats,
}
