"""Who opened whose page in the console. A user's export has the entries on them, and erasure removes them."""

import datetime as dt
from typing import NamedTuple

import sqlalchemy as sa
from sqlmodel import Field, SQLModel, col

from coach.store.columns import NAME
from coach.store.database import Database
from coach.store.keys import Key
from coach.store.users import lock_user


class Access(SQLModel, table=True):
    """It holds a key's id and not its holder's name, which is no part of the user's own data."""

    __tablename__ = "access_log"

    seq: int = Field(default=None, primary_key=True, sa_type=sa.BigInteger().with_variant(sa.Integer(), "sqlite"))
    user_id: str = Field(index=True, sa_type=NAME, foreign_key="users.id", ondelete="CASCADE")
    key_id: str = Field(sa_type=NAME)
    at: dt.datetime


class NamedAccess(NamedTuple):
    key_id: str
    name: str
    at: dt.datetime


def record_access(database: Database, user_id: str, key_id: str, now: dt.datetime) -> None:
    with database.session() as session:
        lock_user(session.connection(), user_id)
        session.add(Access(user_id=user_id, key_id=key_id, at=now))


def latest_accesses(connection: sa.Connection, user_id: str, limit: int) -> list[NamedAccess]:
    query = sa.select(col(Access.key_id), col(Key.name), col(Access.at)).join(Key, col(Key.id) == Access.key_id)
    query = query.where(col(Access.user_id) == user_id).order_by(col(Access.seq).desc()).limit(limit)
    return [NamedAccess(*row) for row in connection.execute(query)]
