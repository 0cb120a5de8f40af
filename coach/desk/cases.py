"""The insights that a draft is tried on: simulated people's, and real users' if the operator allows it."""

import datetime as dt
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coach.demo.people import SAMPLE_AS_OF, simulated_people
from coach.engine import advise_person
from coach.history import History, Person
from coach.insights.goal import Goal, PastGoal
from coach.insights.insight import Insight
from coach.insights.kinds import KINDS
from coach.store.database import Database
from coach.store.settings import Settings
from coach.store.topics import all_topics, own_topic
from coach.store.wordings import recent_insights
from coach.topics import Topic

REAL_CASES = 20


class DeskSettings(Settings):
    desk_real_users: bool = False
    """Whether writers may see real users' insights, without their ids, in previews."""


class Case(NamedTuple):
    who: str
    insight: Insight
    topic: Topic
    history: History | None = None


def simulated() -> list[Case]:
    return _simulated(tuple(all_topics().values()))


def real(database: Database, kind: str | None, topic: str | None) -> list[Case]:
    if not DeskSettings().desk_real_users:
        return []
    with database.read() as connection:
        rows = recent_insights(connection, kind, topic, REAL_CASES)
    topics = all_topics()
    return [
        Case(
            "A real user",
            Insight("", row.topic, row.as_of, KINDS[row.kind].model_validate(row.facts)),
            own_topic(topics[row.topic], row.direction, None, None),
        )
        for row in rows
        if row.topic in topics
    ]


@lru_cache(2)
def _simulated(topics: tuple[Topic, ...]) -> list[Case]:
    by_name = {topic.name: topic for topic in topics}
    return [
        Case(f"Simulated: {person.id}", insight, by_name[insight.topic], person.histories[insight.topic])
        for person in simulated_people()
        for insight in _a_week_of(person, topics)
    ]


def _a_week_of(person: Person, topics: tuple[Topic, ...]) -> Iterator[Insight]:
    """Today's insights, and the progress and review of last week's goal."""
    for advice in advise_person(person, topics, SAMPLE_AS_OF):
        yield from advice.insights
    goals = {
        advice.topic: [PastGoal(insight.facts)]
        for advice in advise_person(person, topics, SAMPLE_AS_OF - dt.timedelta(7))
        for insight in advice.insights
        if isinstance(insight.facts, Goal)
    }
    for days_ago, kind in ((3, "goal_progress"), (0, "goal_review")):
        for advice in advise_person(person, topics, SAMPLE_AS_OF - dt.timedelta(days_ago), goals=goals):
            yield from (insight for insight in advice.insights if insight.kind == kind)
