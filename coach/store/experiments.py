"""Experiments, who entered which arm, and each message that was left to chance."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.experiments.definition import Experiment
from coach.experiments.treatment import Membership, Treatment
from coach.store.bulk import among, table_of
from coach.store.columns import CLUSTERED, NAME, json_field, name_key, user_key
from coach.store.database import Database, insert, load
from coach.store.users import TOPICS, NotFound, User

DAY = dt.timedelta(days=1)


class Entry(NamedTuple):
    """An `Assignment`, light enough to read by the million."""

    user_id: str
    experiment: str
    arm: str
    start: dt.date


class StoredExperiment(SQLModel, table=True):
    __tablename__ = "experiments"

    name: str = name_key()
    start: dt.date
    end: dt.date | None
    """The planned last day."""
    stopped: dt.date | None = None
    """The first day without it, if it was stopped before any planned end."""
    definition: dict[str, Any] = json_field()
    created_at: dt.datetime

    @property
    def experiment(self) -> Experiment:
        return Experiment.model_validate(self.definition)

    @property
    def over_on(self) -> dt.date:
        return self.stopped or (self.end + DAY if self.end else dt.date.max)


class Assignment(SQLModel, table=True):
    """Written once, when the user enters."""

    __tablename__ = "assignments"
    __table_args__ = (sa.Index("assignments_by_experiment", "experiment", "user_id", "arm", "start"), CLUSTERED)

    user_id: str = user_key()
    experiment: str = Field(primary_key=True, sa_type=NAME, foreign_key="experiments.name")
    arm: str
    start: dt.date


class Decision(SQLModel, table=True):
    """A daily message that was sent or withheld by chance."""

    __tablename__ = "decisions"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    experiment: str = name_key()
    date: dt.date = Field(primary_key=True)
    slot: str = name_key()
    topic: str
    kind: str
    wording: str
    chance: float
    """Of being withheld."""
    withheld: bool


class Erasure(SQLModel, table=True):
    """How many of an arm's users were erased, and nothing of who. Leaving for good is a kind of drop-out."""

    __tablename__ = "erasures"

    experiment: str = Field(primary_key=True, sa_type=NAME, foreign_key="experiments.name")
    topic: str = name_key()
    arm: str = name_key()
    users: int


class Measurement(SQLModel, table=True):
    """An experiment's latest results, which hold nothing about any one user, for pages that cannot wait for them."""

    __tablename__ = "measurements"

    experiment: str = Field(primary_key=True, sa_type=NAME, foreign_key="experiments.name")
    begun_at: dt.datetime
    """When a server last set out to measure it, so that the others need not."""
    results: dict[str, Any] | None = Field(None, sa_type=sa.JSON(none_as_null=True))


EXPERIMENTS, ASSIGNMENTS = table_of(StoredExperiment), table_of(Assignment)
DECISIONS, ERASURES, MEASUREMENTS = table_of(Decision), table_of(Erasure), table_of(Measurement)

_OLDEST_FIRST = sa.select(StoredExperiment).order_by(EXPERIMENTS.c.created_at, EXPERIMENTS.c.name)
_TODAY = sa.bindparam("today", type_=sa.Date)
_NOT_OVER = (
    sa.select(EXPERIMENTS.c.definition, EXPERIMENTS.c.created_at)
    .where(sa.or_(EXPERIMENTS.c.end.is_(None), EXPERIMENTS.c.end >= _TODAY))
    .where(sa.or_(EXPERIMENTS.c.stopped.is_(None), EXPERIMENTS.c.stopped > _TODAY))
)
_RUNNING = _NOT_OVER.where(EXPERIMENTS.c.start <= _TODAY).order_by(EXPERIMENTS.c.created_at, EXPERIMENTS.c.name)


def all_experiments(connection: sa.Connection) -> Sequence[StoredExperiment]:
    return load(connection, _OLDEST_FIRST)


def any_holdout(connection: sa.Connection, since: dt.date) -> bool:
    """Whether an experiment could hold anyone out on that date or a later one."""
    definitions = connection.scalars(_NOT_OVER, {"today": since}).all()
    return any(arm.holdout for one in definitions for arm in Experiment.model_validate(one).arms)


def require_experiment(connection: sa.Connection, name: str) -> StoredExperiment:
    for stored in load(connection, _OLDEST_FIRST.filter_by(name=name)):
        return stored
    raise NotFound(f"There is no experiment {name!r}. `coach experiments list` shows those that there are.")


def treatments(connection: sa.Connection, users: Sequence[User], today: dt.date) -> dict[str, Treatment]:
    """For those of the users who are in a running experiment, or who would enter one today."""
    if not (running := connection.execute(_RUNNING, {"today": today}).all()):
        return {}
    entered = {(one.experiment, one.user_id): one for one in assignments_of(connection, [user.id for user in users])}
    memberships = defaultdict(list)
    for definition, created_at in running:
        experiment = Experiment.model_validate(definition)
        arms, outside = {arm.name: arm for arm in experiment.arms}, []
        for user in users:
            if (own := entered.get((experiment.name, user.id))) is None:
                outside.append(user)
            elif own.start <= today:
                memberships[user.id].append(Membership(experiment, arms[own.arm]))
        for user_id, membership in entrants(connection, experiment, created_at, outside):
            memberships[user_id].append(membership)
    return {user_id: Treatment(own) for user_id, own in memberships.items()}


def entrants(
    connection: sa.Connection, experiment: Experiment, created_at: dt.datetime, users: Sequence[User]
) -> Iterator[tuple[str, Membership]]:
    """Those of the users whom it covers, each with their arm."""
    covers = experiment.covers
    ids = [
        user.id
        for user in users
        if _is_within(user.locale, covers.locales)
        and _is_within(user.country, covers.countries)
        and (user.created_at >= created_at or not covers.new_users)
    ]
    if covers.topics and ids:
        theirs = sa.select(TOPICS.c.user_id).distinct().where(among(TOPICS.c.user_id, ids), TOPICS.c.coached)
        ids = list(connection.scalars(theirs.where(TOPICS.c.topic.in_(covers.topics))))
    for user_id in ids:
        if arm := experiment.arm_of(user_id):
            yield user_id, Membership(experiment, arm, is_new=True)


def assignments_of(connection: sa.Connection, user_ids: Collection[str]) -> list[Entry]:
    query = ASSIGNMENTS.select().where(among(ASSIGNMENTS.c.user_id, user_ids))
    return list(map(Entry._make, connection.execute(query.order_by(*ASSIGNMENTS.primary_key))))


def assignments_after(connection: sa.Connection, name: str, after: str, limit: int) -> list[Entry]:
    """In order of user."""
    query = ASSIGNMENTS.select().filter_by(experiment=name).where(ASSIGNMENTS.c.user_id > after)
    return list(map(Entry._make, connection.execute(query.order_by("user_id").limit(limit))))


def assignment_batches(database: Database, name: str, size: int) -> Iterator[list[Entry]]:
    after = ""
    while True:
        with database.read() as connection:
            rows = assignments_after(connection, name, after, size)
        if not rows:
            return
        yield rows
        after = rows[-1].user_id


def arm_sizes(connection: sa.Connection, name: str) -> dict[str, int]:
    query = sa.select(ASSIGNMENTS.c.arm, sa.func.count()).filter_by(experiment=name).group_by(ASSIGNMENTS.c.arm)
    return dict(connection.execute(query).all())


def save_entries(connection: sa.Connection, entries: Sequence[tuple[str, Membership, dt.date]]) -> None:
    rows = [
        {"user_id": user_id, "experiment": one.experiment.name, "arm": one.arm.name, "start": start}
        for user_id, one, start in entries
    ]
    if rows:
        connection.execute(insert(connection, ASSIGNMENTS).on_conflict_do_nothing(), rows)


def save_decisions(connection: sa.Connection, decisions: Sequence[Decision]) -> None:
    if rows := [one.model_dump() for one in decisions]:
        connection.execute(insert(connection, DECISIONS).on_conflict_do_nothing(), rows)


def count_erasure(connection: sa.Connection, user_id: str) -> None:
    """Call it before their rows go."""
    theirs = sa.select(ASSIGNMENTS.c.experiment, TOPICS.c.topic, ASSIGNMENTS.c.arm, sa.literal(1))
    theirs = theirs.join(TOPICS, TOPICS.c.user_id == ASSIGNMENTS.c.user_id).where(ASSIGNMENTS.c.user_id == user_id)
    # In one order, so that two erasures cannot deadlock.
    add = insert(connection, ERASURES).from_select(list(ERASURES.c), theirs.order_by("experiment", "topic"))
    connection.execute(
        add.on_conflict_do_update(index_elements=ERASURES.primary_key, set_={"users": ERASURES.c.users + 1})
    )


def erased_by_arm(connection: sa.Connection, name: str, topic: str) -> dict[str, int]:
    query = sa.select(ERASURES.c.arm, ERASURES.c.users).filter_by(experiment=name, topic=topic)
    return dict(connection.execute(query).all())


def _is_within(tag: str | None, wanted: Collection[str]) -> bool:
    """`fr` takes in `fr_CA`, and `GB` takes in `GB-SCT`."""
    return not wanted or any(_spelt(tag or "").startswith(_spelt(one)) for one in wanted)


def _spelt(tag: str) -> str:
    return tag.lower().replace("_", "-") + "-"
