"""Browsers that are signed in to the desk. Each holds a token of its own, so that no cookie holds a key."""

import datetime as dt
import secrets

import sqlalchemy as sa
from sqlmodel import Field, Session, SQLModel, col, select

from coach.store.columns import NAME, name_key
from coach.store.database import Database
from coach.store.keys import Key, digest_of

LIFETIME = dt.timedelta(days=30)


class SignIn(SQLModel, table=True):
    __tablename__ = "sign_ins"

    digest: str = name_key()
    key_id: str = Field(sa_type=NAME, foreign_key="keys.id", ondelete="CASCADE")
    expires_at: dt.datetime


def sign_in(database: Database, key_id: str, now: dt.datetime) -> str:
    """A new token."""
    token = secrets.token_urlsafe(32)
    with database.write() as connection:
        connection.execute(sa.delete(SignIn).where(col(SignIn.expires_at) <= now))
        connection.execute(sa.insert(SignIn).values(digest=digest_of(token), key_id=key_id, expires_at=now + LIFETIME))
    return token


def signed_in(database: Database, token: str, now: dt.datetime) -> Key | None:
    """The key behind a token, while both are good."""
    query = select(Key).join(SignIn).where(SignIn.digest == digest_of(token))
    with database.read() as connection, Session(connection) as session:
        return session.exec(query.where(SignIn.expires_at > now, col(Key.revoked_at).is_(None))).first()


def sign_out(database: Database, token: str) -> None:
    with database.write() as connection:
        connection.execute(sa.delete(SignIn).filter_by(digest=digest_of(token)))
