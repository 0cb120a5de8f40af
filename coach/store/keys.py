"""API keys. Only a digest is kept, so a copy of the database opens nothing."""

import datetime as dt
import hashlib
import secrets
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.errors import CoachError
from coach.store.columns import name_key
from coach.store.database import Database


class Key(SQLModel, table=True):
    __tablename__ = "keys"

    id: str = name_key()
    digest: str = Field(unique=True)
    scope: str
    name: str = ""
    created_at: dt.datetime
    revoked_at: dt.datetime | None = None


Scope = Literal["backend", "writer", "operator", "monitor"]

# How long a server may go on trusting a key that it has looked up.
TRUST_SECONDS = 1.0


@dataclass(frozen=True)
class KeyInfo:
    id: str
    scope: str
    name: str
    created_at: dt.datetime
    revoked_at: dt.datetime | None


_INFO = sa.select(*(column for column in sa.inspect(Key).columns if column.name != "digest"))


def create_key(database: Database, scope: Scope, name: str = "") -> str:
    """The new key. Its middle part is its id, so a key that turns up somewhere can be found in the list."""
    key_id = secrets.token_hex(4)
    key = f"coach_{key_id}_{secrets.token_hex(24)}"
    row = {"id": key_id, "digest": _digest(key), "scope": scope, "name": name, "created_at": dt.datetime.now(dt.UTC)}
    with database.write() as connection:
        connection.execute(sa.insert(Key), row)
    return key


def find_key(database: Database, key: str) -> KeyInfo | None:
    """None if it is unknown or revoked."""
    with database.read() as connection:
        row = connection.execute(_INFO.filter_by(digest=_digest(key), revoked_at=None)).first()
    return KeyInfo(**row._asdict()) if row else None


def list_keys(database: Database) -> list[KeyInfo]:
    with database.read() as connection:
        return [KeyInfo(**row._asdict()) for row in connection.execute(_INFO.order_by("created_at"))]


def revoke_key(database: Database, key_id: str) -> None:
    """Revoking it again changes nothing."""
    with database.write() as connection:
        if not connection.execute(_INFO.filter_by(id=key_id)).first():
            raise CoachError("There is no key with that id. `coach keys list` shows the ids.")
        connection.execute(
            sa.update(Key).filter_by(id=key_id, revoked_at=None), {"revoked_at": dt.datetime.now(dt.UTC)}
        )


def _digest(key: str) -> str:
    # A key is 192 random bits, so unlike a password it needs no salt and no slow hash.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
