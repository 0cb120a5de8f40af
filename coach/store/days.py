"""Make the stored days again from the observations around them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa
from numpy.typing import NDArray
from sqlmodel import Field, SQLModel

from coach.sources.days.spans import UNSTATED
from coach.sources.days.totals import Days, local_days
from coach.store.bulk import among, append, columns_of, fetch, table_of
from coach.store.columns import CLUSTERED, name_key
from coach.store.context import as_frame, as_json, unmarked
from coach.topics import Topic
from coach.tracking.person import Indices


class Day(SQLModel, table=True):
    """One local day of one topic, made from the observations. Runs read only these."""

    __tablename__ = "days"
    __table_args__ = CLUSTERED

    user_id: str = name_key()
    date: dt.date = Field(primary_key=True)
    topic: str = name_key()
    total: float | None
    """None unless the observations make a whole day."""
    finished: bool
    """It is known to be over. So is any day before one that has coverage."""
    coverage: float
    hours: bytes | None
    """24 little-endian doubles."""
    context: dict[str, Any] | None = Field(sa_type=sa.JSON(none_as_null=True))


DAYS = table_of(Day)
READ_DAYS = sa.select(*DAYS.c[:-1], sa.cast(DAYS.c.context, sa.Text))
EPOCH = dt.date(1970, 1, 1)

Row = tuple[Any, ...]
"""A table's columns in order, as the driver takes them."""
Span = tuple[int, int]
"""A first and a last day, counted from 1970."""


def date_of(number: int) -> dt.date:
    return EPOCH + dt.timedelta(days=number)


def sharing(spans: Mapping[str, Span]) -> Iterator[tuple[Span, list[str]]]:
    """The users who have each span. In most batches a few queries then serve them all."""
    users = defaultdict(list)
    for user_id, span in spans.items():
        users[span].append(user_id)
    yield from users.items()


def days_from(observations: Sequence[Row], topic: Topic, spans: Mapping[str, Span]) -> list[Row]:
    """The days in each user's span. Observations outside it only help to judge those."""
    if not observations:
        return []
    user_id, _, start, source, _, end, value, final, timezone, context = columns_of(observations)
    moments = {"start": start, "end": np.where(np.equal(end, np.array(None)), UNSTATED, end)}
    names = {"user_id": user_id, "source": source, "timezone": timezone}
    frame = pd.DataFrame(
        {name: pd.Series(cells, dtype=object) for name, cells in names.items()}
        | {name: cells.astype(np.int64).view("datetime64[us]") for name, cells in moments.items()}
        | {"value": value.astype(float), "final": final.astype(bool)},
        copy=False,
    )
    days = local_days(frame, topic, as_frame(context))
    first, last = np.array([spans[id] for id in days.users], dtype="datetime64[D]")[days.user].T
    return day_rows(days, topic, unmarked(days.context), np.flatnonzero((days.date >= first) & (days.date <= last)))


def day_rows(days: Days, topic: Topic, context: Iterable[tuple[str, NDArray[Any]]], chosen: Indices) -> list[Row]:
    hours: Any = repeat(None)
    if days.hours is not None:
        # Rounding hides the order in which an hour's parts were added, so that an unchanged day compares equal.
        grid = days.hours[chosen].round(12).astype("<f8")
        grid[unknown := np.isnan(grid)] = np.nan
        hours = np.where(unknown.all(axis=1), np.array(None), grid.view("V192")[:, 0].astype(object)).tolist()
    which, dates = pd.factorize(days.date[chosen].astype(np.int64))
    return list(
        zip(
            map(days.users.__getitem__, days.user[chosen].tolist()),
            dates.astype("datetime64[D]").astype(str).astype(object)[which].tolist(),
            repeat(topic.name),
            with_nulls(days.total[chosen]),
            days.finished[chosen].astype(np.int8).tolist(),
            days.coverage[chosen].tolist(),
            hours,
            as_json(((name, cells[chosen]) for name, cells in context), len(which)),
        )
    )


def with_nulls(values: Any) -> list[float | None]:
    blank = np.isnan(values)
    return list((np.where(blank, np.array(None), values) if blank.any() else values).tolist())


def replace_days(
    connection: sa.Connection, topic: Topic, spans: Mapping[str, Span], days: Sequence[Row]
) -> dict[str, dt.date]:
    """Put `days`, each user's in order, in place of those in their spans. Gives each user's first changed day."""
    old: set[Row] = set()
    for span, users in sharing(spans):
        rows = fetch(connection, READ_DAYS.where(*_within(topic, span, users)))
        old.update((row[0], str(row[1]), *row[2:]) for row in rows)
    gone, come = (old.difference(days), [day for day in days if day not in old]) if old else (old, days)
    if gone:
        connection.execute(_DELETE, [{"user": d[0], "day": dt.date.fromisoformat(d[1]), "name": d[2]} for d in gone])
    append(connection, DAYS, come)
    earliest = dict(map(itemgetter(0, 1), reversed(sorted([*gone, *come], key=itemgetter(1)) if gone else come)))
    return {user_id: dt.date.fromisoformat(date) for user_id, date in earliest.items()}


def finish_days(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span]) -> dict[str, dt.date]:
    """Mark the days in these spans as over. Gives each user's first that was not."""
    finished: list[Any] = []
    for span, users in sharing(spans):
        unfinished = DAYS.update().where(*_within(topic, span, users), ~DAYS.c.finished)
        finished += connection.execute(unfinished.values(finished=True).returning(DAYS.c.user_id, DAYS.c.date))
    return dict(sorted(finished, reverse=True))


def _within(topic: Topic, span: Span, users: list[str]) -> tuple[sa.ColumnElement[bool], ...]:
    first, last = map(date_of, span)
    return among(DAYS.c.user_id, users), DAYS.c.date.between(first, last), DAYS.c.topic == topic.name


_DELETE = DAYS.delete().filter_by(user_id=sa.bindparam("user"), date=sa.bindparam("day"), topic=sa.bindparam("name"))
