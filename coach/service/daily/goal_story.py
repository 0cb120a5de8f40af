"""Which parts of a goal's life have been told to its user, and which are better left untold."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from coach.coaching.past import WITHDRAWN
from coach.insights.goals.goal import TELL_WITHIN, Goal, PastGoal
from coach.insights.goals.progress import GoalProgress
from coach.insights.goals.review import GoalReview
from coach.insights.insight import Insight
from coach.service.daily.snapshot import Snapshot

# After a pause or downtime, a goal that ended longer ago than this is not "last week's", and is closed unannounced.
REVIEW_DAYS = 6
WAITS = "it waits for the last days of the goal before it"


def goals_to_follow(snapshot: Snapshot) -> dict[str, list[PastGoal]]:
    # A delivery that failed is the outbox's to retry, and a backend that polls may have shown it.
    said = [one for one in snapshot.messages if one.kind == Goal.kind and (one.reached or one.status == "failed")]
    told = {(one.topic, one.subject): one.date for one in said}
    # The review of the week before went out with each of these.
    withdrawn = [
        (one.topic, dt.date.fromisoformat(one.subject.removeprefix(WITHDRAWN)))
        for one in said
        if one.subject.startswith(WITHDRAWN) and (one.status == "sent" or one.date < snapshot.today)
    ]
    muted = [
        kind
        for kind in (Goal.kind, GoalReview.kind)
        if kind in snapshot.user.muted_kinds or snapshot.treatment.mutes(kind)
    ]

    def followed(topic: str, old: PastGoal) -> PastGoal:
        # A backend that mutes goal messages shows the goals in its own way.
        is_shown = snapshot.user.muted or Goal.kind in muted or topic in snapshot.tracked.muted_topics
        told_on = told.get((topic, old.goal.subject()), dt.date.min if is_shown or not old.goal.is_news else None)
        has_heard = any(name == topic and start > old.goal.end for name, start in withdrawn)
        wants_review = told_on is not None and GoalReview.kind not in muted and not has_heard
        return replace(old, told_on=told_on, wants_review=wants_review)

    return {
        topic: _with_review_open(snapshot, topic, [followed(topic, old) for old in goals])
        for topic, goals in snapshot.goals.items()
    }


def _with_review_open(snapshot: Snapshot, topic: str, goals: list[PastGoal]) -> list[PastGoal]:
    """A week is judged afresh up to the day on which its result is told, so that a correction meanwhile counts."""
    if len(goals) < 2:
        return goals
    *past, before, running = goals
    today, review = snapshot.today, before.review
    if running.told_on not in (None, today) or (today - running.goal.start).days > TELL_WITHIN:
        return goals
    if review is None or review.on is None or review.on > today or not before.wants_review:
        return goals
    key = (GoalReview.kind, topic, review.subject())
    if any(one.reached and one.date < today and (one.kind, one.topic, one.subject) == key for one in snapshot.messages):
        return goals
    return [*past, replace(before, outcome=None, review=None), running]


def untold_news(
    snapshot: Snapshot,
    goals: dict[str, list[PastGoal]],
    insights: Sequence[Insight],
    tells_review: Callable[[Insight], bool],
) -> dict[str, str]:
    """By insight id, why some news of a goal would puzzle or nag its user today."""
    reviews = {
        (one.topic, one.facts.start): (one.id, one.facts) for one in insights if isinstance(one.facts, GoalReview)
    }
    reasons = {}
    for insight in insights:
        facts, theirs = insight.facts, goals.get(insight.topic, [])
        if isinstance(facts, Goal):
            before = next((old for old in reversed(theirs) if old.goal.end < facts.start), None)
            if before is None:
                continue
            review_id, review = reviews.get((insight.topic, before.goal.start), ("", None))
            if review is None:
                if before.outcome is None and before.wants_review:
                    reasons[insight.id] = WAITS
            elif facts.held_for and not review.warns():
                reasons[review_id] = "a hold that is being kept is no news"
            elif facts.asks_nothing and review.too_little:
                reasons[review_id] = "the next goal says how their ratings have been"
            elif facts.days_past_limit and review.days_past_limit:
                reasons[review_id] = "the next goal names the same days"
            elif facts.last and tells_review(insight):
                reasons[review_id] = "it is told inside the next goal"
        elif isinstance(facts, GoalReview | GoalProgress):
            own = next(old for old in reversed(theirs) if old.goal.start <= facts.start)
            if own.told_on in (None, snapshot.today):
                reasons[insight.id] = "they had not been told of this goal"
            elif isinstance(facts, GoalReview) and (why := _stale(snapshot, own, facts)):
                reasons[insight.id] = why
    return reasons


def _stale(snapshot: Snapshot, own: PastGoal, review: GoalReview) -> str | None:
    if not own.wants_review:
        return "they have heard how it ended"
    if (snapshot.today - own.goal.end).days > REVIEW_DAYS:
        return "the goal ended too long ago"
    return "too few days were recorded for there to be a result" if review.outcome == "unknown" else None
