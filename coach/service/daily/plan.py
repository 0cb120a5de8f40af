"""One user's day: their insights, the messages to queue and those to cancel. Pure: no clock or database."""

import datetime as dt
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from coach.coaching.bandit import Population
from coach.coaching.choice import Choice, Recipient, choose
from coach.coaching.engine import advise_person
from coach.coaching.past import NEVER_QUEUED, REACHED
from coach.coaching.rules import DeliveryRules
from coach.experiments.treatment import WITHHELD
from coach.insights.insight import Insight
from coach.insights.registry import KINDS, WEEKLY
from coach.messages import Message
from coach.service.catalog import Catalog, freshly_worded, reads_the_same
from coach.service.daily import arms
from coach.service.daily.goal_story import goals_to_follow, why_untold
from coach.service.daily.snapshot import Snapshot
from coach.service.studio.insights import on_hardest_days
from coach.service.timing import moment, sending_time
from coach.store.insights import InsightRow, insight_row
from coach.store.people import zone_of
from coach.store.users import quiet_hours
from coach.topics import Topic
from coach.tracking.person import Person


@dataclass(frozen=True)
class Job:
    """What is the same for every user of a run."""

    now: dt.datetime
    as_of: dt.date | None
    rules: DeliveryRules
    topics: Mapping[str, Topic]
    population: Population
    scheduled: bool = False


@dataclass(slots=True)
class Plan:
    snapshot: Snapshot
    insights: list[Insight]
    untrue: list[str]
    """The ids of queued messages that the data no longer supports."""
    wordings: dict[str, str]
    insight_rows: list[InsightRow] = field(default_factory=list)
    message_rows: list[dict[str, Any]] = field(default_factory=list)
    wording_failures: list[tuple[Insight, str, str]] = field(default_factory=list)
    decisions: list[dict[str, Any]] = field(default_factory=list)


def find_insights(snapshot: Snapshot, job: Job, catalog: Catalog) -> Plan:
    user, tracked = snapshot.user, snapshot.tracked
    week_start = job.rules.week_start if user.week_start is None else user.week_start
    advice = advise_person(
        tracked.person,
        [snapshot.treatment.topic(topic) for topic in tracked.topics],
        snapshot.today,
        goals=goals_to_follow(snapshot, job.rules),
        week_start=week_start,
    )
    insights = [insight for one in advice for insight in one.insights]
    if snapshot.today not in tracked.person.paused:
        insights += on_hardest_days(snapshot.extras, insights)
    insights, untrue = arms.audible(snapshot.treatment, insights), []
    for queued in snapshot.queued:
        new = next((insight for insight in insights if insight.id == queued.insight_id), None)
        if new is not None:
            old = replace(new, facts=KINDS[queued.kind].model_validate(queued.facts))
            if reads_the_same(catalog.templates, old, new, _topic(snapshot, job, new), queued.locale, queued.wording):
                continue
        if queued.kind not in WEEKLY:  # which is fixed once set
            untrue.append(queued.id)
    return Plan(snapshot, insights, untrue, user.wordings)


def plan_day(snapshot: Snapshot, job: Job, catalog: Catalog) -> Plan:
    plan, user, today = find_insights(snapshot, job, catalog), snapshot.user, snapshot.today
    zone = zone_of(user)
    # A day that is run by hand is lived as if it were that morning.
    now = job.now if job.as_of is None else moment(today, job.rules.morning, zone)
    quiet = quiet_hours(user) or job.rules.quiet_hours
    opens, closes = sending_time(today, now, zone, quiet)
    untold = {one.id: why for one in plan.insights if (why := why_untold(snapshot, job.rules, one))}
    untold |= arms.untold(snapshot.treatment, plan.insights)
    person, muted_topics = snapshot.tracked.person, snapshot.tracked.muted_topics
    recipient = Recipient(
        today, snapshot.messages, _last_recorded(person, today), muted_topics, user.muted_kinds, opens >= closes, untold
    )
    earlier = {message.slot: message for message in snapshot.messages if message.date == today}
    stamp, rules = catalog.stamp(user.locale), arms.delivery(snapshot.treatment, job.rules)

    for rank, choice in enumerate(choose(plan.insights, recipient, rules, job.population)):
        insight, recommended = choice.insight, False
        message = _worded(choice, plan, _topic(snapshot, job, insight), catalog)
        if choice.slot in earlier:
            recommended = (
                earlier[choice.slot].status in REACHED and _message_id(user.id, today, choice.slot) not in plan.untrue
            )
        elif choice.slot:
            recommended = not user.muted
            if user.muted:
                choice.reason = NEVER_QUEUED
            elif arms.withholds(plan, insight, choice.slot, message):
                recommended, choice.reason = False, WITHHELD
            else:
                plan.wordings = plan.wordings | {insight.kind: message.wording}
            opens, closes = sending_time(today, now, zone, quiet, insight.kind)
            times = {"created_at": job.now, "send_after": opens, "expires_at": closes}
            status = {"status": "queued" if recommended else "suppressed", "locale": user.locale}
            plan.message_rows.append(_message_row(choice, message) | times | status)
        plan.insight_rows.append(insight_row(insight, rank, message.text, stamp, recommended, choice.reason))
    plan.message_rows.sort(key=lambda row: KINDS[row["kind"]].traits.rank != "first")  # last week first, then this one
    return plan


def _topic(snapshot: Snapshot, job: Job, insight: Insight) -> Topic:
    return (
        next((own for own in snapshot.tracked.topics if own.name == insight.topic), None) or job.topics[insight.topic]
    )


def _last_recorded(person: Person, today: dt.date) -> dict[str, dt.date | None]:
    last: dict[str, dt.date | None] = {}
    for topic, history in person.histories.items():
        recorded = np.flatnonzero(~np.isnan(history.totals[: max(history.index(today), 0)]))
        last[topic] = history.date(recorded[-1]) if len(recorded) else None
    return last


def _worded(choice: Choice, plan: Plan, topic: Topic, catalog: Catalog) -> Message:
    """What is sent avoids the kind's last wording, and its last on this topic."""
    insight, snapshot, used = choice.insight, plan.snapshot, []
    if choice.slot:
        said = [m for m in snapshot.messages if m.kind == insight.kind and m.reached and m.date <= snapshot.today]
        if own := next((m for m in said if m.insight_id == insight.id), None):
            wordings = catalog.templates.every_wording(insight, topic, snapshot.user.locale)
            if same := next((m for m in wordings if isinstance(m, Message) and m.wording == own.wording), None):
                return same
        used = [row["wording"] for row in plan.message_rows if row["kind"] == insight.kind][-1:]
        used = used or [m.wording for m in said][-1:] or [plan.wordings.get(insight.kind, "")]
        used += [m.wording for m in said if m.topic == insight.topic][-1:]
    words = (catalog.templates, insight, topic, snapshot.user.locale, used)
    message = arms.wording(snapshot.treatment, *words) or freshly_worded(*words)
    if message.failure:
        plan.wording_failures.append((insight, snapshot.user.locale, message.failure))
    return message


def _message_id(user_id: str, date: dt.date, slot: str | None) -> str:
    return hashlib.blake2b(repr((user_id, date.isoformat(), slot)).encode(), digest_size=12).hexdigest()


def _message_row(choice: Choice, message: Message) -> dict[str, Any]:
    insight = choice.insight
    return {
        "id": _message_id(insight.user_id, insight.as_of, choice.slot),
        "user_id": insight.user_id,
        "date": insight.as_of,
        "slot": choice.slot,
        "topic": insight.topic,
        "kind": insight.kind,
        "subject": insight.facts.subject(),
        "insight_id": insight.id,
        "features": insight.features,
        "facts": insight.facts,
        "message": message.text,
        "wording": message.wording,
        "reason": choice.reason,
    }
