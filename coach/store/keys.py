"""API keys. Only a digest is kept, so a copy of the database opens nothing."""

import datetime as dt
import hashlib
import secrets
from collections.abc import Sequence
from typing import Literal

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.errors import CoachError
from coach.store.columns import name_key
from coach.store.database import Database, load


class Key(SQLModel, table=True):
    __tablename__ = "keys"

    id: str = name_key()
    digest: str = Field(unique=True)
    scope: str
    name: str = ""
    created_at: dt.datetime
    revoked_at: dt.datetime | None = None


Scope = Literal["backend", "writer", "console", "operator", "monitor"]

# How long a server may go on trusting a key that it has looked up.
TRUST_SECONDS = 1.0


def create_key(database: Database, scope: Scope, name: str = "") -> str:
    """The new key. Its middle part is its id, so a key that turns up somewhere can be found in the list."""
    key_id = secrets.token_hex(4)
    key = f"coach_{key_id}_{secrets.token_hex(24)}"
    with database.session() as session:
        session.add(Key(id=key_id, digest=digest_of(key), scope=scope, name=name, created_at=dt.datetime.now(dt.UTC)))
    return key


def find_key(database: Database, key: str) -> Key | None:
    """None if it is unknown or revoked."""
    with database.read() as connection:
        return next(iter(load(connection, sa.select(Key).filter_by(digest=digest_of(key), revoked_at=None))), None)


def list_keys(database: Database) -> Sequence[Key]:
    with database.read() as connection:
        return load(connection, sa.select(Key).order_by("created_at"))


def revoke_key(database: Database, key_id: str) -> None:
    """Revoking it again changes nothing."""
    with database.session() as session:
        if (key := session.get(Key, key_id)) is None:
            raise CoachError("There is no key with that id. `coach keys list` shows the ids.")
        key.revoked_at = key.revoked_at or dt.datetime.now(dt.UTC)


def digest_of(key: str) -> str:
    # A key is 192 random bits, so unlike a password it needs no salt and no slow hash.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
