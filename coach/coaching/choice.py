"""Choose which of a user's insights to send today, and keep the reason for each. Pure: no clock or database."""

import datetime as dt
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from coach.coaching.bandit import Population, likings
from coach.coaching.past import WARNING, WITHDRAWN, PastMessage
from coach.coaching.rules import DeliveryRules
from coach.insights.facts import NO_NEWS
from coach.insights.insight import Insight
from coach.insights.not_enough_data import STOPPED
from coach.insights.registry import traits_of

# A liking 0.1 higher, on rewards from 0 to 1, outweighs an insight that matters 1.6 times as much.
LIKING_STRENGTH = 5.0
# How much of its score an insight loses to a message of today that shares this with it, and the days that halve that.
SAME_TOPIC, SAME_KIND, SAME_COLUMN = (0.3, 1.5), (0.4, 3.0), (0.8, 7.0)
# Another kind of insight on a point that was just made is the same news in other words.
POINT_REST_DAYS = 5
# Many kinds can warn of one healthy limit. Any more often than this is nagging.
WARNING_REST_DAYS = 7
# Utilities publish readings up to two days late. Past that, tips would go to someone who is not tracking.
IDLE_DAYS = 4
_WHY = {"weekly": "the week's goal", "first": "closes a goal"}


@dataclass(slots=True)
class Choice:
    insight: Insight
    score: float
    reason: str = ""
    slot: str | None = None
    """Its place in the day's allowance, if it is to be sent."""
    is_breaking: bool = False
    """It is urgent, and came after the day's last run."""


@dataclass(frozen=True, slots=True)
class Recipient:
    """What the choice needs to know of a user."""

    today: dt.date
    messages: Sequence[PastMessage] = ()
    """Their recent ones, oldest first."""
    last_recorded: Mapping[str, dt.date | None] = field(default_factory=dict)
    """The latest complete day of each topic that they track, or None if the window has none."""
    muted_topics: Collection[str] = ()
    muted_kinds: Collection[str] = ()
    day_is_over: bool = False
    """Quiet hours have begun for the night, and by morning only a goal would not be stale."""
    untold: Mapping[str, str] = field(default_factory=dict)
    """By insight id, why it must not be sent to this user."""
    news_days_a_week: int | None = None
    """Their own choice, if they have made one."""
    weighed: Mapping[str, float] = field(default_factory=dict)
    """By id, the weight of each insight that the day's last run found. Empty for its first."""
    places_kept: int = 0
    """How many of the day's messages are kept from ordinary news, for data that is still expected today."""


def choose(
    insights: Sequence[Insight], recipient: Recipient, rules: DeliveryRules, population: Population
) -> list[Choice]:
    """Every insight, best first. Choosing again on the same day keeps what was chosen, and only fills what is free."""
    if not insights:
        return []
    heard = [message for message in recipient.messages if message.reached and message.date != recipient.today]
    before = [message for message in heard if message.date < recipient.today]
    rewards = [((m.kind, m.topic), rules.reward.of(m.reaction)) for m in before]
    choices = []
    for insight, liking in zip(
        insights, likings([(i.kind, i.topic) for i in insights], rewards, population), strict=True
    ):
        novelty, liked = _novelty(insight, before), math.exp(LIKING_STRENGTH * liking)
        merits = f"matters {insight.weight:.2f}, new {novelty:.2f}, liked {liked:.2f}"
        is_breaking = _is_breaking(insight, recipient.weighed, rules)
        choices.append(Choice(insight, insight.weight * novelty * liked, merits, is_breaking=is_breaking))
    choices.sort(key=_place)
    _fill_slots(choices, recipient, heard, rules)
    return sorted(choices, key=lambda choice: choice.slot is None)


def _is_urgent(insight: Insight, rules: DeliveryRules) -> bool:
    return insight.weight >= rules.urgent_weight or insight.facts.warns()


def _is_breaking(insight: Insight, weighed: Mapping[str, float], rules: DeliveryRules) -> bool:
    if insight.id in weighed:
        return weighed[insight.id] < rules.urgent_weight <= insight.weight
    return bool(weighed) and _is_urgent(insight, rules)


def _place(choice: Choice) -> tuple[object, ...]:
    """A goal's life goes before anything that is merely interesting: topic by topic, last week and then this one.

    A goal that warns goes first, so that it is the week's one warning.
    """
    insight, rank = choice.insight, traits_of(choice.insight.kind).rank
    if rank == "merit":
        return True, not choice.is_breaking, -choice.score
    return False, insight.topic, 0 if rank == "first" else -1 if insight.facts.warns() else 1


def _fill_slots(choices: list[Choice], recipient: Recipient, heard: list[PastMessage], rules: DeliveryRules) -> None:
    today = [message for message in recipient.messages if message.date == recipient.today]
    taken = {message.slot for message in today}
    free = [slot for n in range(rules.messages_a_day) if (slot := f"daily {n + 1}") not in taken]
    spare = f"daily {rules.messages_a_day + 1}"
    # A goal or its review is owed, so one that was retracted is told again and is not counted twice.
    vacated = {message.slot for message in today if message.is_retracted and traits_of(message.kind).rank != "merit"}
    most = rules.most_a_day + len(vacated)
    # Retracted news keeps its place, except from a warning.
    yielded = {message.slot for message in today if message.is_retracted} - vacated
    kept = (m for m in today if m.slot not in vacated and not m.subject.startswith(WITHDRAWN))
    earlier = {m.insight_id: m for m in sorted(kept, key=lambda m: m.slot not in yielded)}
    said = heard + [message for message in today if message.reached]
    pace = _too_often(recipient, heard, rules)
    for choice in choices:
        insight, rank = choice.insight, traits_of(choice.insight.kind).rank
        regained = yielded if yielded and insight.facts.warns() else ()
        fits = rank != "merit" or free or regained or (choice.is_breaking and rules.messages_a_day)
        if earlier and (message := earlier.get(insight.id)) and message.slot not in regained:
            choice.slot, choice.reason = message.slot, message.reason
        elif objection := _objection(insight, recipient, said, rules):
            choice.reason = objection
        elif recipient.day_is_over and rank != "weekly":
            choice.reason = "quiet hours last until it is stale"
        elif len(taken) >= most + len(regained) or not fits:
            choice.reason = f"the day's allowance went to another insight: {choice.reason}"
        elif rank == "merit" and pace and not insight.facts.warns():
            choice.reason = pace
        elif rank == "merit" and len(taken) + recipient.places_kept >= most and not _is_urgent(insight, rules):
            choice.reason = "it waits for the latest day's data"
        else:
            slot = f"{insight.kind} {insight.topic}" if rank != "merit" else free.pop(0) if free else spare
            # A goal may be replaced on the very day that it was told.
            choice.slot = f"{slot} {len(taken)}" if slot in taken else slot
            why = WARNING if insight.facts.warns() else _WHY.get(rank)
            choice.reason = why or f"the best of the day: {choice.reason}"
            taken.add(choice.slot)
            said.append(PastMessage.of(insight)._replace(reason=choice.reason))


def _too_often(recipient: Recipient, heard: list[PastMessage], rules: DeliveryRules) -> str | None:
    """News comes no more often than they want it, and is spread over the week."""
    most = rules.news_days_a_week if recipient.news_days_a_week is None else recipient.news_days_a_week
    ages = {(recipient.today - one.date).days for one in heard if traits_of(one.kind).rank == "merit"}
    lately = [age for age in ages if 0 < age < 7]
    if len(lately) >= most or min(lately, default=7) < 7 // most:
        return f"they hear news on at most {most} days a week"
    return None


def _objection(insight: Insight, recipient: Recipient, said: list[PastMessage], rules: DeliveryRules) -> str | None:
    """Why this must not be sent today, however good it is."""
    kind, subject, traits = insight.kind, insight.facts.subject(), traits_of(insight.kind)
    if insight.topic in recipient.muted_topics or kind in recipient.muted_kinds:
        return "this topic or kind is muted"
    last_recorded = recipient.last_recorded.get(insight.topic, recipient.today)
    if last_recorded is None:
        return "nothing has been recorded for a long time"
    is_idle = (recipient.today - last_recorded).days > IDLE_DAYS
    for message in said:
        since = message.subject == STOPPED and last_recorded < message.date <= recipient.today
        if since and (is_idle or message.topic == insight.topic):
            return f"they stopped tracking, and had their one nudge on {message.date}"
    if recipient.untold and (why := recipient.untold.get(insight.id)):
        return why
    # One word on how long the first goal takes will do for all their topics.
    is_welcome = traits.about_tracking and subject != STOPPED
    alike = [message for message in said if message.kind == kind and (is_welcome or message.topic == insight.topic)]
    if insight.weight < rules.min_weight if traits.rank == "merit" else insight.weight <= NO_NEWS:
        return "matters too little for a message"
    if traits.rank != "weekly" and traits.waits_after_warning and insight.facts.warns():
        for message in said:
            recent = abs((recipient.today - message.date).days) < WARNING_REST_DAYS
            if recent and message.topic == insight.topic and message.reason == WARNING:
                return f"they were warned on {message.date}"
    if traits.rank != "merit":
        return "already sent" if any(message.subject == subject for message in alike) else None
    if is_idle and not traits.about_tracking:
        return f"nothing has been recorded since {last_recorded}"
    any_news, same = rules.cool_down(kind)
    for message in alike:
        days = max(any_news, same if message.subject == subject else 0)
        if abs((recipient.today - message.date).days) < days:
            return f"in its cool-down of {days} days from {message.date}"
    points = _points(PastMessage.of(insight))
    for message in said if points else ():
        recent = abs((recipient.today - message.date).days) < POINT_REST_DAYS
        if recent and message.topic == insight.topic and points & _points(message):
            return f"the same point was made on {message.date}"
    return None


def _points(message: PastMessage) -> set[object]:
    """The columns that it names, and the day or the weekly pattern that it is about."""
    point = traits_of(message.kind).point
    if point == "day":
        return {message.subject[: len("2024-01-31")], *message.features}  # its subject starts with the day's date
    return {None} if point == "week" and not message.features else set(message.features)


def _novelty(insight: Insight, heard: list[PastMessage]) -> float:
    """1 for something unlike any recent message, and less the more recently its topic, kind or column came up."""
    features, novelty = set(insight.features), 1.0
    for message in heard[-20:]:
        age = (insight.as_of - message.date).days
        for shared, (loss, half_life) in (
            (message.topic == insight.topic, SAME_TOPIC),
            (message.kind == insight.kind, SAME_KIND),
            (features and not features.isdisjoint(message.features), SAME_COLUMN),
        ):
            if shared:
                novelty *= 1 - loss * 0.5 ** (age / half_life)
    return novelty
