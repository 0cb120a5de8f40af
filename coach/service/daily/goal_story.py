"""Which parts of a goal's life are still to be told to its user, and which are better left untold."""

import datetime as dt

from coach.coaching.rules import DeliveryRules
from coach.insights.goals.goal import Goal, PastGoal
from coach.insights.goals.progress import GoalProgress
from coach.insights.goals.review import GoalReview
from coach.insights.insight import Insight
from coach.service.daily.snapshot import Snapshot
from coach.service.timing import DAY

# After a pause or downtime, a goal that began longer ago than this is not "last week's", and is closed unannounced.
REVIEW_DAYS = 13


def goals_to_follow(snapshot: Snapshot, rules: DeliveryRules) -> dict[str, list[PastGoal]]:
    """A goal stays open for the engine until its review has had a day's message, so what is told is up to date."""
    told = {
        (message.topic, message.subject)
        for message in snapshot.messages
        if message.kind == GoalReview.kind and message.date != snapshot.today and message.status != "cancelled"
    }

    def is_done(topic: str, old: PastGoal) -> bool:
        if old.outcome is None or (topic, old.goal.subject()) in told:
            return True
        return snapshot.today > old.goal.end + DAY and bool(
            _untold(snapshot, rules, topic, old.goal.start, old.outcome)
        )

    return {
        topic: [old if is_done(topic, old) else PastGoal(old.goal) for old in goals]
        for topic, goals in snapshot.goals.items()
    }


def why_untold(snapshot: Snapshot, rules: DeliveryRules, insight: Insight) -> str | None:
    """Why this news of a goal would puzzle or nag its user."""
    facts = insight.facts
    if isinstance(facts, GoalReview):
        return _untold(snapshot, rules, insight.topic, facts.start, facts.outcome)
    return _unheard(snapshot, insight.topic, facts.start) if isinstance(facts, GoalProgress) else None


def _untold(snapshot: Snapshot, rules: DeliveryRules, topic: str, start: dt.date, outcome: str) -> str | None:
    if (snapshot.today - start).days > REVIEW_DAYS:
        return "the goal ended too long ago"
    if outcome == "unknown":
        unknown = {old.goal.subject() for old in snapshot.goals[topic] if old.outcome == "unknown"} - {str(start)}
        for message in snapshot.messages:
            alike = message.kind == GoalReview.kind and message.topic == topic and message.subject in unknown
            if alike and message.reached and 0 <= (start - message.date).days + 7 < rules.cool_down(message.kind)[1]:
                return f"they heard on {message.date} that too few days were recorded"
    return _unheard(snapshot, topic, start)


def _unheard(snapshot: Snapshot, topic: str, start: dt.date) -> str | None:
    """A backend that mutes goal messages shows the goals in its own way."""
    announcement = (Goal.kind, topic, str(start))
    if Goal.kind in snapshot.user.muted_kinds or any(
        (message.kind, message.topic, message.subject) == announcement for message in reversed(snapshot.messages)
    ):
        return None
    return "they were never told of this goal"
