"""From one person's record to their insights. Pure: no clock, database or network."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from coach.habits.fit import fit_side_by_side
from coach.habits.forecast import quiet_level
from coach.habits.window import WEEK
from coach.insights.facts import NO_NEWS, Facts, Finding, Silence, Traits
from coach.insights.goals.goal import PastGoal
from coach.insights.insight import Insight
from coach.insights.registry import KINDS
from coach.insights.situation import Situation, day_of_advice
from coach.topics import Topic
from coach.tracking.person import Person

# Taking each step for this many records before the next keeps its code in the processor's cache, which saves a third
# of the time. Their models are all in memory meanwhile.
SIDE_BY_SIDE = 50
_ANY_PATTERN = Traits(urges=False)


class Request(NamedTuple):
    """The arguments of `advise_person`."""

    person: Person
    topics: Sequence[Topic]
    as_of: dt.date | None = None
    goals: Mapping[str, Sequence[PastGoal]] | None = None
    week_start: int = 0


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
    set_aside: dict[dt.date, str] = field(default_factory=dict)
    """The days of the window that have a record and do not count, each with its reason."""

    def add(self, kind: str, results: Iterable[Finding | Silence], habits: Situation) -> None:
        """A kind is silent only if it finds nothing, and then for the last reason that it gave."""
        findings: dict[str, Finding] = {}
        for result in results:
            if isinstance(result, Silence):
                self.silences[kind] = result.reason
            else:
                findings.setdefault(result.facts.subject(), result)
        for finding in findings.values():
            self.silences.pop(kind, None)
            weight = min(float(finding.weight), NO_NEWS if _would_nag(finding.facts, habits) else 1)
            facts = finding.facts.model_copy(update={"bought": True}) if habits.window.exports else finding.facts
            self.insights.append(
                Insight(self.user_id, self.topic, self.as_of, facts, weight, finding.evidence, "", habits.setting)
            )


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
    return advise_people([Request(person, topics, as_of, goals, week_start)])[0]


def advise_people(requests: Sequence[Request]) -> list[list[Advice]]:
    """What `advise_person` gives for each, sooner."""
    answers: list[list[Advice]] = [[] for _ in requests]
    waiting = ((index, habits) for index, request in enumerate(requests) for habits in _situations(request))
    while some := list(islice(waiting, SIDE_BY_SIDE)):
        indices, situations = zip(*some, strict=True)
        for index, advice in zip(indices, _advise(situations), strict=True):
            answers[index].append(advice)
    return answers


def _situations(request: Request) -> Iterator[Situation]:
    person, topics, as_of, goals, week_start = request
    for topic in topics:
        if topic.name in person.histories:
            own = None if goals is None else goals.get(topic.name, ())
            yield Situation(person, topic, as_of or day_of_advice(person, topic), own, week_start)


def _advise(situations: Sequence[Situation]) -> list[Advice]:
    advices = [Advice(habits.person.id, habits.topic.name, habits.today) for habits in situations]
    pairs = list(zip(advices, situations, strict=True))
    fit_side_by_side([habits for habits in situations if not _objection(_ANY_PATTERN, habits)])
    for name, kind in KINDS.items():
        for advice, habits in pairs:
            objection = _objection(kind.traits, habits)
            advice.add(name, [Silence(objection)] if objection else kind.find(habits), habits)
    for advice, habits in pairs:
        advice.set_aside = habits.window.reasons(habits.person.histories[advice.topic])
        advice.insights.sort(key=lambda insight: -insight.weight)
    return advices


def _objection(traits: Traits, habits: Situation) -> str | None:
    """Why a kind may not even be looked for."""
    if habits.today in habits.person.paused:
        return "coaching is paused"
    if traits.meters and habits.topic.meter not in traits.meters:
        return f"it is only for metered {' or '.join(traits.meters)}"
    if not habits.has(habits.topic.min_days if traits.min_days is None else traits.min_days):
        return "there is not enough recent data"
    if traits.urges and habits.is_past_limit:
        return "this person is past a healthy limit, and a pattern could lead them further"
    if traits.urges and traits.needs_direction and habits.topic.sign == 0:
        return "neither more nor less is better for this person"
    if traits.urges and traits.needs_direction and habits.is_rated_low:
        return "this person's ratings are low, and they are not urged to raise them"
    return None


def _would_nag(facts: Facts, habits: Situation) -> bool:
    """A weekly pattern is no use to someone who has enough, nor if it only says again that a walk adds steps.

    Nor is advice on habits that have stopped, in a home that is empty or has cut its use, nor any advice
    to someone who has lately eaten too little.
    """
    if facts.traits.urges and (habits.days_overdone or quiet_level(habits.window) is not None):
        return True
    if facts.traits.point != "week" or not facts.traits.urges:
        return False
    named = facts.features()
    is_obvious = bool(named) and any(link.column.rule.obvious and link.column.name in named for link in habits.links)
    return is_obvious or habits.topic.has_enough(habits.usual)
