"""Read what an experiment's users did: their days' totals alone, which is far quicker than loading them as people."""

import datetime as dt
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
import sqlalchemy as sa
from pydantic_core import from_json

from coach.experiments.outcomes import degree_day_bases
from coach.store.bulk import among, columns_of, fetch
from coach.store.days import DAYS
from coach.store.experiments import ASSIGNMENTS, DECISIONS
from coach.store.messages import FEEDBACK, MESSAGES
from coach.store.users import TOPICS, USERS
from coach.topics import Topic
from coach.tracking.person import History

_LATER = DAYS.alias()
_COMPLETE = DAYS.c.total.is_not(None) & sa.or_(
    DAYS.c.finished,
    sa.exists().where(
        _LATER.c.user_id == DAYS.c.user_id,
        _LATER.c.date > DAYS.c.date,
        _LATER.c.topic == DAYS.c.topic,
        _LATER.c.coverage > 0,
    ),
)


def read_totals(
    connection: sa.Connection, user_ids: Sequence[str], topic: Topic, first: dt.date, until: dt.date, weather: dt.date
) -> list[History]:
    """Each user's complete days from `first` to the day before `until`, with temperatures before `weather`."""
    context = sa.case((DAYS.c.date < weather, sa.cast(DAYS.c.context, sa.Text)))
    query = sa.select(DAYS.c.user_id, DAYS.c.date, DAYS.c.total, context).where(among(DAYS.c.user_id, user_ids))
    rows = fetch(
        connection, query.where(DAYS.c.date >= first, DAYS.c.date < until, DAYS.c.topic == topic.name, _COMPLETE)
    )
    totals = np.full((len(user_ids), (until - first).days), np.nan)
    if not rows:
        return [History(first, own) for own in totals]
    users, dates, amounts, contexts = columns_of(rows)
    (user, users), (date, dates), (entry, contexts) = map(pd.factorize, (users, dates, contexts))
    places = (
        pd.Index(user_ids).get_indexer(users)[user],
        (dates.astype("datetime64[D]") - np.datetime64(first)).astype(int)[date],
    )
    totals[places] = amounts
    entries: list[dict[str, object]] = [*map(from_json, contexts), {}]
    columns = {}
    for name in set().union(*entries):
        if degree_day_bases(topic, name):
            cells = [cell if isinstance(cell := one.get(name), int | float) else np.nan for one in entries]
            columns[name] = np.full(totals.shape, np.nan)
            columns[name][places] = np.array(cells, dtype=float)[entry]
    known = {name: ~np.isnan(grid).all(axis=1) for name, grid in columns.items()}
    return [
        History(first, own, context={name: grid[row] for name, grid in columns.items() if known[name][row]})
        for row, own in enumerate(totals)
    ]


def last_complete_day(connection: sa.Connection, users: sa.Select[str], topic: str, before: dt.date) -> dt.date | None:
    """Of any of the users that the query selects."""
    chosen = users.subquery()
    theirs = sa.select(DAYS.c.date).where(DAYS.c.user_id == chosen.c.user_id, DAYS.c.topic == topic, _COMPLETE)
    latest = theirs.where(DAYS.c.date < before).order_by(DAYS.c.date.desc()).limit(1).scalar_subquery()
    return connection.scalar(sa.select(sa.func.max(latest)).select_from(chosen))


def members(experiment: str) -> sa.Select[str]:
    return sa.select(ASSIGNMENTS.c.user_id).filter_by(experiment=experiment)


def trackers(topic: str, user_ids: Collection[str] | None = None) -> sa.Select[str]:
    query = sa.select(TOPICS.c.user_id).where(TOPICS.c.topic == topic)
    return query if user_ids is None else query.where(among(TOPICS.c.user_id, user_ids))


def tracks_more_than(connection: sa.Connection, count: int) -> bool:
    """Of users' topics."""
    return connection.scalar(sa.select(TOPICS.c.topic).offset(count).limit(1)) is not None


def topics_of(connection: sa.Connection, users: sa.Select[str] | None = None) -> list[str]:
    """Those that any of these users, or anyone, is coached on."""
    query = sa.select(TOPICS.c.topic).distinct().where(TOPICS.c.coached).order_by(TOPICS.c.topic)
    return list(connection.scalars(query if users is None else query.where(TOPICS.c.user_id.in_(users))))


def who_mutes(connection: sa.Connection, user_ids: Collection[str], topic: str) -> dict[str, bool]:
    """For each of these users who tracks the topic, whether they have muted the coach, the topic or a kind."""
    muted = USERS.c.muted | TOPICS.c.muted | (sa.cast(USERS.c.muted_kinds, sa.Text) != "[]")
    query = sa.select(USERS.c.id, muted).join_from(USERS, TOPICS).where(among(USERS.c.id, user_ids))
    return {user_id: bool(mutes) for user_id, mutes in connection.execute(query.where(TOPICS.c.topic == topic))}


def who_dismissed(
    connection: sa.Connection, user_ids: Collection[str], experiment: str, topic: str, until: dt.date
) -> set[str]:
    query = sa.select(FEEDBACK.c.user_id).join(MESSAGES).join(ASSIGNMENTS, ASSIGNMENTS.c.user_id == FEEDBACK.c.user_id)
    query = query.where(among(FEEDBACK.c.user_id, user_ids), FEEDBACK.c.reaction == "dismissed")
    query = query.where(ASSIGNMENTS.c.experiment == experiment, MESSAGES.c.topic == topic)
    return set(connection.scalars(query.where(MESSAGES.c.date >= ASSIGNMENTS.c.start, MESSAGES.c.date < until)))


def read_decisions(connection: sa.Connection, user_ids: Collection[str], experiment: str, topic: str) -> pd.DataFrame:
    names = ["user_id", "date", "kind", "wording", "chance", "withheld"]
    query = sa.select(*(DECISIONS.c[name] for name in names)).filter_by(experiment=experiment, topic=topic)
    return pd.DataFrame(fetch(connection, query.where(among(DECISIONS.c.user_id, user_ids))), columns=names)
