"""A case: one person on a Monday, with the weeks behind in view and the week ahead hidden."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from coach.coaching.engine import advise_person
from coach.errors import CoachError
from coach.habits.window import WEEK
from coach.insights.facts import Facts
from coach.topics import Topic
from coach.tracking.person import Floats, History, Person

Kind = TypeVar("Kind", bound=Facts)

MOST_DAYS = 84
# The forecast's yardstick averages four weeks, and a planted shift needs a week before it.
LEAST_DAYS = 4 * WEEK


class Told(list[Facts]):
    """Everything that the coach found, the heaviest first."""

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [facts for facts in self if isinstance(facts, kind)]

    def first(self, kind: type[Kind]) -> Kind | None:
        return next(iter(self.every(kind)), None)


@dataclass(frozen=True)
class Case:
    person: Person
    topic: Topic
    past: History
    """What the coach is shown. Its last seven days are the hidden week, with no values."""
    week: History
    """What then happened."""

    @property
    def today(self) -> dt.date:
        return self.week.start - self.topic.lead

    @property
    def deviation(self) -> float:
        return float(np.nanstd(self.past.totals))

    @cached_property
    def untouched(self) -> Told:
        return self.advise(self.past)

    def showing(self, past: History) -> Person:
        return replace(self.person, histories={self.topic.name: past})

    def advise(self, past: History) -> Told:
        [advice] = advise_person(self.showing(past), [self.topic], self.today)
        return Told(insight.facts for insight in advice.insights)


def draw_cases(people: Sequence[Person], topic: Topic, count: int, rng: Generator) -> list[Case]:
    """All the Mondays that can be judged, or `count` of them at random."""
    mondays = [(person, day) for person in people for day in _mondays(person.histories[topic.name])]
    if not mondays:
        raise CoachError(
            f"There is nothing to judge: a case takes {LEAST_DAYS} complete days up to a Sunday, "
            "and a complete week after it. Give a longer record."
        )
    return [_case(*mondays[index], topic) for index in rng.permutation(len(mondays))[:count]]


def between(history: History, first: int, end: int) -> History:
    """A copy of some days."""

    def cut(values: Floats | None) -> Floats | None:
        return None if values is None else values[first:end].copy()

    return History(
        start=history.date(first),
        totals=history.totals[first:end].copy(),
        hours=cut(history.hours),
        context={name: column[first:end].copy() for name, column in history.context.items()},
        exports=cut(history.exports),
        export_totals=cut(history.export_totals),
    )


def _mondays(history: History) -> list[int]:
    complete = np.isfinite(history.totals)
    return [
        day
        for day in range(-history.start.weekday() % WEEK, len(complete) - WEEK + 1, WEEK)
        if complete[max(day - MOST_DAYS, 0) : day].sum() >= LEAST_DAYS and complete[day - 1 : day + WEEK].all()
    ]


def _case(person: Person, monday: int, topic: Topic) -> Case:
    history, end = person.histories[topic.name], monday + WEEK
    past = between(history, max(monday - MOST_DAYS, 0), end)
    # The weather stands in for its forecast. What a person went on to do would give the week away.
    rules = {name: topic.column(name) for name in past.context}
    unforeseen = [
        past.context[name] for name, rule in rules.items() if rule.role != "circumstance" or not rule.known_ahead
    ]
    for values in (past.totals, past.hours, past.exports, past.export_totals, *unforeseen):
        if values is not None:
            values[-WEEK:] = None if values.dtype == object else np.nan
    return Case(person, topic, past, between(history, monday, end))
