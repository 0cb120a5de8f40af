"""Keep from users in a holdout the insights that were stored before it began."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from coach.insights.registry import KINDS
from coach.service.timing import DAY
from coach.store.database import Database
from coach.store.experiments import any_holdout, treatments
from coach.store.people import today_of
from coach.store.users import read_users

Record = TypeVar("Record", bound=Mapping[str, Any])
BATCH = 5000


def held_out(database: Database, user_ids: Collection[str], now: dt.datetime, date: dt.date | None = None) -> set[str]:
    """Which of them are in a holdout on their own today, or were on `date`."""
    with database.read() as connection:
        # Nobody's own today is more than a day behind.
        if not any_holdout(connection, min(now.date() - DAY, date or dt.date.max)):
            return set()
        days = defaultdict(list)
        for user in read_users(connection, user_ids):
            for day in {today := today_of(user, now), date or today}:
                days[day].append(user)
        found = (pair for today, users in days.items() for pair in treatments(connection, users, today).items())
        return {user_id for user_id, treatment in found if treatment.holdout}


def audible(
    database: Database, insights: Iterable[Record], now: dt.datetime, date: dt.date | None = None
) -> Iterator[Record]:
    """Without those of users in a holdout, warnings aside."""
    insights = iter(insights)
    while batch := list(islice(insights, BATCH)):
        quiet = held_out(database, {one["user_id"] for one in batch}, now, date)
        yield from (one for one in batch if one["user_id"] not in quiet or warns(one["kind"], one["facts"]))


def warns(kind: str, facts: Mapping[str, Any]) -> bool:
    return kind in KINDS and KINDS[kind].model_validate(facts).warns()
