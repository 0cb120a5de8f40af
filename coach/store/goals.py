"""Goals as the engine follows them, and as it sets and closes them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from coach.insights.goal import Goal, PastGoal
from coach.insights.goal_review import GoalReview
from coach.insights.insight import Insight
from coach.store.bulk import among
from coach.store.database import insert
from coach.store.users import GOALS

# A streak is counted over this many weeks at most.
RECENT = dt.timedelta(weeks=6)

_CLOSE = GOALS.update().filter_by(user_id=sa.bindparam("user"), start=sa.bindparam("day"), topic=sa.bindparam("name"))


def past_goals(
    connection: sa.Connection, user_ids: Collection[str], today: dt.date
) -> dict[str, dict[str, list[PastGoal]]]:
    """By user and topic, oldest first: the recent goals and any still open, as they stood on that day."""
    query = GOALS.select().where(among(GOALS.c.user_id, user_ids), GOALS.c.start <= today)
    query = query.where(sa.or_(GOALS.c.start >= today - RECENT, GOALS.c.outcome.is_(None)))
    query = query.with_only_columns(GOALS.c.user_id, GOALS.c.topic, GOALS.c.facts, GOALS.c.outcome)
    goals: dict[str, dict[str, list[PastGoal]]] = defaultdict(lambda: defaultdict(list))
    for user_id, topic, facts, outcome in connection.execute(query.order_by(GOALS.c.user_id, GOALS.c.start)).all():
        goal = Goal.model_validate(facts)
        goals[user_id][topic].append(PastGoal(goal, outcome if goal.end < today else None))
    return goals


def save_goals(connection: sa.Connection, insights: Sequence[Insight]) -> None:
    """Keep each goal among these insights, unless it is already set, and close each one that they review."""
    new, closed = [], []
    for insight in insights:
        facts, user_id, topic = insight.facts, insight.user_id, insight.topic
        if isinstance(facts, Goal):
            new.append({"user_id": user_id, "topic": topic, "start": facts.start, "end": facts.end, "facts": facts})
        elif isinstance(facts, GoalReview):
            closed.append(
                {"user": user_id, "name": topic, "day": facts.start, "outcome": facts.outcome, "review": facts}
            )
    if new:
        connection.execute(insert(connection, GOALS).on_conflict_do_nothing(), new)
    if closed:
        connection.execute(_CLOSE, closed)
