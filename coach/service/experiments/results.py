"""Measure a stored experiment, a batch of users at a time, or plan one from the stored past."""

import datetime as dt
import sys
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import sqlalchemy as sa
from pydantic import BaseModel

from coach.errors import CoachError
from coach.experiments import power, proximal
from coach.experiments.definition import CONTROL, LONGEST_DAYS
from coach.experiments.effect import Effect, Trial, effects
from coach.experiments.outcomes import LOOK_BACK, Outcomes, copy_days, follow
from coach.experiments.price import PRICED_USERS, average_price, sample
from coach.experiments.proximal import MessageEffect
from coach.store import outcomes
from coach.store.database import Database
from coach.store.experiments import DAY, StoredExperiment, assignment_batches, require_experiment
from coach.store.people import load_people
from coach.store.topics import all_topics, topic_named
from coach.store.users import read_users
from coach.topics import Topic
from coach.tracking.person import History

BATCH = 500
# A variance is known well enough from this many users.
PLANNING_SAMPLE = 1000


class Results(BaseModel):
    as_of: dt.date
    effects: list[Effect]
    messages: list[MessageEffect]


def measure(database: Database, name: str, as_of: dt.date) -> Results:
    """From the days before `as_of`, on each topic that it covers."""
    with database.read() as connection:
        stored, known = require_experiment(connection, name), all_topics()
        names = stored.experiment.covers.topics or outcomes.topics_of(connection, outcomes.members(name))
    found, tallies = [], []
    for topic in (known[name] for name in names if name in known):
        own, sums = _measure_topic(database, stored, topic, as_of)
        found += own
        tallies += [] if sums is None else [(topic, sums)]
    return Results(as_of=as_of, effects=found, messages=proximal.message_effects(name, tallies))


def plan_sizes(database: Database, topic: str | None, question: power.Question, as_of: dt.date) -> list[power.Size]:
    """For one topic, or each that has the data."""
    with database.read() as connection:
        names = [topic] if topic else [name for name in outcomes.topics_of(connection) if name in all_topics()]
        sizes, refusal = [], CoachError("There is no data to plan from. `coach import` stores some.")
        for name in names:
            try:
                sizes += _sizes(connection, topic_named(name), question, as_of)
            except CoachError as error:
                refusal = error
    if not sizes:
        raise refusal
    return sizes


def _sizes(connection: sa.Connection, topic: Topic, question: power.Question, as_of: dt.date) -> list[power.Size]:
    ids = connection.scalars(outcomes.trackers(topic.name)).all()
    chosen = sample(ids, PLANNING_SAMPLE)
    histories: list[History] = []
    if last := outcomes.last_complete_day(connection, outcomes.trackers(topic.name, chosen), topic.name, as_of):
        first, until = last - DAY * power.DAYS_NEEDED, last + DAY
        for at in range(0, len(chosen), BATCH):
            histories += outcomes.read_totals(connection, chosen[at : at + BATCH], topic, first, until, until)
    return power.sizes(histories, topic, question, len(ids))


def _measure_topic(
    database: Database, stored: StoredExperiment, topic: Topic, as_of: dt.date
) -> tuple[list[Effect], pd.DataFrame | None]:
    experiment, name = stored.experiment, stored.name
    with database.read() as connection:
        last = outcomes.last_complete_day(connection, outcomes.members(name), topic.name, min(as_of, stored.over_on))
    # Before any day is in, the users are still counted.
    until = max(last or stored.start, stored.start) + DAY
    parts: list[Outcomes] = [follow([], [], until, topic)]
    arms: list[str] = []
    priced: list[str] = []
    muted, dismissed, sums = Counter[str](), Counter[str](), None
    for batch in assignment_batches(database, name, BATCH):
        with database.read() as connection:
            mutes = outcomes.who_mutes(connection, [row.user_id for row in batch], topic.name)
            if not (entered := [row for row in batch if row.user_id in mutes and row.start < until]):
                continue
            ids, own_arms, starts = zip(*entered, strict=True)
            end = min(until if last and last >= stored.start else stored.start, max(starts) + DAY * LONGEST_DAYS)
            histories = outcomes.read_totals(connection, ids, topic, min(starts) - DAY * LOOK_BACK, end, max(starts))
            dismissers = outcomes.who_dismissed(connection, ids, name, topic.name, min(as_of, stored.over_on))
            if any(arm.withhold for arm in experiment.arms):
                decisions = outcomes.read_decisions(connection, ids, name, topic.name)
                for tally in _tally(decisions, dict(zip(ids, histories, strict=True)), topic):
                    sums = tally if sums is None else sums.add(tally, fill_value=0)
        parts.append(follow(histories, starts, until, topic))
        arms += map(sys.intern, own_arms)
        priced = sample([*priced, *ids], PRICED_USERS) if topic.meter else []
        muted.update(arm for user_id, arm, _ in entered if mutes[user_id])
        dismissed.update(arm for user_id, arm, _ in entered if user_id in dismissers)
    if len(experiment.arms) == 1:
        return [], sums

    days_left = (stored.end + DAY - min(as_of, stored.over_on)).days if stored.end else None
    stopped = stored.stopped is not None and stored.stopped <= as_of
    users, parts = Outcomes.joined(parts), []
    with database.read() as connection:
        people = load_people(connection, read_users(connection, priced), until, {topic.name: topic})
    price = average_price([one.person for one in people.values()], topic.name, stored.start, until)
    found = list(
        effects(Trial(name, topic, users, np.array(arms, object), experiment.shares, days_left, stopped, price))
    )
    for one in found:
        one.muted, one.control_muted = muted[one.arm], muted[CONTROL]
        one.dismissed, one.control_dismissed = dismissed[one.arm], dismissed[CONTROL]
    return found, sums


def _tally(decisions: pd.DataFrame, histories: dict[str, History], topic: Topic) -> Iterator[pd.DataFrame]:
    if len(decisions):
        days = np.full((len(decisions), proximal.DAYS_BEFORE + proximal.DAYS_AFTER), np.nan)
        dates: Sequence[dt.date] = decisions["date"].to_numpy(object).astype("datetime64[D]").tolist()
        for own, user_id, date in zip(days, decisions["user_id"].tolist(), dates, strict=True):
            copy_days(histories[user_id].totals, histories[user_id].index(date) - proximal.DAYS_BEFORE, own)
        yield proximal.tally(decisions, days, topic)
