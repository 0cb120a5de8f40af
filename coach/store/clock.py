"""A clock can be wrong and a date mistyped. The users' data is the second witness of what day it is."""

import datetime as dt
from collections.abc import Collection

import sqlalchemy as sa

from coach.store.bulk import among
from coach.store.days import DAYS

# A date is in doubt once it is this far past the newest data.
FAR = dt.timedelta(days=30)


def recorded_between(
    connection: sa.Connection, first: dt.date, last: dt.date, user_ids: Collection[str] | None = None
) -> bool:
    """Whether any of these users, or anyone, has a value on one of these days."""
    days = sa.exists().where(DAYS.c.date.between(first, last), DAYS.c.coverage > 0)
    return bool(connection.scalar((days if user_ids is None else days.where(among(DAYS.c.user_id, user_ids))).select()))
