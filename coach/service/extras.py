"""Insights that come from elsewhere than a user's habits, and compete with those for the day's message."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping

import sqlalchemy as sa

from coach.insights.insight import Insight
from coach.service.studio_insights import studio_insights

# Each is called once for a batch, with each user's today.
EXTRAS: list[Callable[[sa.Connection, Mapping[str, dt.date]], Iterable[Insight]]] = [studio_insights]
