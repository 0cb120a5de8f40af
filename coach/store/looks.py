"""Who looked at whom in the console. A user's export has the looks at them, and erasure removes them."""

import datetime as dt
from typing import NamedTuple

import sqlalchemy as sa
from sqlmodel import Field, SQLModel, col

from coach.store.columns import NAME
from coach.store.database import Database
from coach.store.keys import Key
from coach.store.users import lock_users, no_user


class Look(SQLModel, table=True):
    """It holds a key's id and not its holder's name, which is no part of the user's own data."""

    __tablename__ = "looks"

    seq: int = Field(None, primary_key=True, sa_type=sa.BigInteger().with_variant(sa.Integer(), "sqlite"))
    user_id: str = Field(index=True, sa_type=NAME, foreign_key="users.id", ondelete="CASCADE")
    key_id: str = Field(sa_type=NAME)
    at: dt.datetime


class NamedLook(NamedTuple):
    key_id: str
    name: str
    at: dt.datetime


def record_look(database: Database, user_id: str, key_id: str, now: dt.datetime) -> None:
    with database.write() as connection:
        if not lock_users(connection, [user_id]):
            raise no_user(user_id)
        connection.execute(sa.insert(Look).values(user_id=user_id, key_id=key_id, at=now))


def latest_looks(connection: sa.Connection, user_id: str, limit: int) -> list[NamedLook]:
    query = sa.select(col(Look.key_id), col(Key.name), col(Look.at)).join(Key, col(Key.id) == Look.key_id)
    query = query.where(col(Look.user_id) == user_id).order_by(col(Look.seq).desc()).limit(limit)
    return [NamedLook(*row) for row in connection.execute(query)]
