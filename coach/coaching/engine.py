"""From one person's record to their insights. Pure: no clock, database or network."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from coach.habits.fit import Habits
from coach.habits.window import WEEK, cut_window, day_after_record
from coach.insights import finders, goal, goal_progress
from coach.insights.facts import Finding, Silence
from coach.insights.goal import PastGoal
from coach.insights.goal_review import review
from coach.insights.insight import Insight
from coach.insights.not_enough_data import shortfall
from coach.topics import Topic
from coach.tracking.person import Person


@dataclass(slots=True)
class Advice:
    """All that the coach has to say to one person on one topic today, and why it says no more."""

    user_id: str
    topic: str
    as_of: dt.date
    insights: list[Insight] = field(default_factory=list)
    """The heaviest first."""
    silences: dict[str, str] = field(default_factory=dict)
    """The reason, by kind."""

    def add(self, kind: str, results: Iterable[Finding | Silence]) -> None:
        """A kind is silent only if it finds nothing, and then for the last reason that it gave."""
        findings: dict[str, Finding] = {}
        for result in results:
            if isinstance(result, Silence):
                self.silences[kind] = result.reason
            else:
                findings.setdefault(result.facts.subject(), result)
        for finding in findings.values():
            self.silences.pop(kind, None)
            weight = float(finding.weight)
            self.insights.append(Insight(self.user_id, self.topic, self.as_of, finding.facts, weight, finding.evidence))
        self.insights.sort(key=lambda insight: -insight.weight)


def days_needed(topic: Topic) -> int:
    """How many days before today can affect the advice: the window, and the week by which a link is confirmed."""
    return topic.window_days + WEEK + 1


def advise_person(
    person: Person,
    topics: Sequence[Topic],
    as_of: dt.date | None = None,
    *,
    goals: Mapping[str, Sequence[PastGoal]] | None = None,
    week_start: int = 0,
) -> list[Advice]:
    """Advice on each of the topics that the person has a history for.

    Without `goals` this is a one-off, with a fresh goal. With them (by topic, oldest first, empty for a newcomer) the
    person is coached every day: goals are kept, followed and reviewed, and links must pass twice.
    """
    return [
        _advise(person, topic, as_of, None if goals is None else goals.get(topic.name, ()), week_start)
        for topic in topics
        if topic.name in person.histories
    ]


def _advise(
    person: Person, topic: Topic, as_of: dt.date | None, goals: Sequence[PastGoal] | None, week_start: int
) -> Advice:
    as_of = as_of or day_after_record(person.histories[topic.name])
    advice = Advice(person.id, topic.name, as_of)
    if as_of in person.paused:
        advice.silences = dict.fromkeys(["goal", *finders.FINDERS], "coaching is paused")
        return advice

    window = cut_window(person, topic, as_of)
    past = [old for old in goals or () if old.goal.end < as_of]
    running = next((old.goal for old in goals or () if old.goal.start <= as_of <= old.goal.end), None)
    # A review is repeated on its own day, so that running that day again says the same.
    if past and (past[-1].outcome is None or (running is not None and running.start == as_of)):
        closed = review(window, past[-1].goal)
        past[-1] = PastGoal(past[-1].goal, closed.outcome)
        advice.add("goal_review", [Finding(closed, 0.95, {"days_recorded": closed.days_recorded})])

    if lacking := shortfall(window, person.paused):
        advice.add(lacking.kind, [Finding(lacking, 0.5, {"days": lacking.days_recorded, "needed": topic.min_days})])
        advice.silences = dict.fromkeys(["goal", *finders.FINDERS], "there is not enough recent data")
        return advice

    week_before = partial(cut_window, person, topic, as_of - dt.timedelta(days=WEEK))
    habits = Habits(window, None if goals is None else week_before)
    days = WEEK if goals is None else WEEK - (as_of.weekday() - week_start) % WEEK
    running = running or goal.set_goal(habits, past, days)
    if running.start == as_of:
        advice.add("goal", [Finding(running, 1.0, {"policy": topic.goal.policy, "days": len(window.days)})])
    else:
        advice.add("goal_progress", goal_progress.find(habits, running))
    for kind in finders.FINDERS:
        advice.add(kind, finders.find(kind, habits))
    return advice
