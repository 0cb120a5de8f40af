"""What a correction does to a goal that is being told: its target stands for as long as the data can support it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from coach.coaching.engine import Request
from coach.insights.goals.goal import Goal, PastGoal, set_goal, with_action
from coach.insights.situation import Situation
from coach.service.daily.basis import is_corrected, outlives_new_days
from coach.service.daily.snapshot import Snapshot


class Revision(NamedTuple):
    goals: dict[str, list[PastGoal]]
    """Those to follow, by topic."""
    unfounded: list[str]
    """The ids of messages that tell a goal whose forecast no longer holds."""
    withdrawn: list[tuple[str, dt.date]]
    """The topic and start of each such goal that nobody has taken."""


def revise_goals(snapshot: Snapshot, request: Request, last: Mapping[str, dt.date | None]) -> Revision:
    """`last` is the latest complete day of each topic."""
    revision = Revision({topic: list(goals) for topic, goals in (request.goals or {}).items()}, [], [])
    for topic in request.topics:
        goals = revision.goals.get(topic.name)
        if not goals or goals[-1].outcome or not _is_in_doubt(snapshot, topic.name, goals[-1], last):
            continue
        habits = Situation(request.person, topic, snapshot.today, goals, request.week_start)
        if habits.running is not goals[-1]:
            continue
        *past, running = goals
        goal, can_forecast = running.goal, habits.has(topic.goal.min_days)
        if not can_forecast or not _still_holds(goal, set_goal(habits)):
            own = [one for one in snapshot.offered if (one.kind, one.topic) == (Goal.kind, topic.name)]
            revision.unfounded.extend(one.id for one in own)
            if all(one.status != "sent" for one in own):
                revision.withdrawn.append((topic.name, goal.start))
                revision.goals[topic.name] = past
                continue
        goal = with_action(habits, goal) if can_forecast else goal.model_copy(update={"action": None})
        revision.goals[topic.name] = [*past, replace(running, goal=goal)]
    return revision


def _is_in_doubt(snapshot: Snapshot, topic: str, old: PastGoal, last: Mapping[str, dt.date | None]) -> bool:
    """Its message was retracted and is still owed, or is today's and rests on what may have changed."""
    if topic not in last or old.told_on not in (None, snapshot.today):
        return False
    history, key = snapshot.tracked.person.histories[topic], (Goal.kind, topic, old.goal.subject())
    for message in snapshot.offered:
        if (message.kind, message.topic, message.subject) == key:
            # Its basis knows only of totals, so one that names a column is looked at whatever changed.
            names_column = bool(message.features) and not outlives_new_days(message, history, last[topic])
            return names_column or is_corrected(message, history)
    return old.told_on is None and any(
        m.is_retracted and (m.kind, m.topic, m.subject) == key for m in snapshot.messages
    )


def _still_holds(goal: Goal, fresh: Goal) -> bool:
    """A forecast that has moved within its own range was no more wrong than it said that it might be."""
    return (fresh.baseline == goal.baseline or goal.low <= fresh.baseline <= goal.high) and fresh.limit == goal.limit
