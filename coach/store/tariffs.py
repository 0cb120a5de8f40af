"""Tariffs by name. A user's topic names the one that it is charged at."""

import hashlib
from collections.abc import Collection

import sqlalchemy as sa
from sqlmodel import SQLModel

from coach.errors import CoachError
from coach.store.bulk import among, table_of
from coach.store.columns import name_key
from coach.store.database import insert
from coach.store.users import TOPICS, NotFound
from coach.tracking.tariffs.form import TariffForm
from coach.tracking.tariffs.tariff import Tariff

# How many a process keeps parsed, with their tables of prices.
REMEMBERED = 500


class StoredTariff(SQLModel, table=True):
    __tablename__ = "tariffs"

    name: str = name_key()
    digest: str
    """Of the form, so that a run need not read a year of prices again for each batch."""
    form: str
    """As JSON, with prices as text so that they stay exact."""


TARIFFS = table_of(StoredTariff)
_parsed: dict[str, Tariff] = {}


def no_tariff(name: str) -> str:
    return f"There is no tariff {name!r}. Store it first with PUT /v1/tariffs/NAME."


def digest_of(form: TariffForm) -> str:
    return _row(form)["digest"]


def _row(form: TariffForm) -> dict[str, str]:
    text = form.model_dump_json(exclude_defaults=True)
    return {"digest": hashlib.blake2b(text.encode(), digest_size=16).hexdigest(), "form": text}


def save_tariff(connection: sa.Connection, name: str, form: TariffForm) -> bool:
    """Whether it is new or has changed."""
    row = _row(form)
    new = insert(connection, TARIFFS).values(name=name, **row)
    upsert = new.on_conflict_do_update(index_elements=["name"], set_=row, where=TARIFFS.c.digest != row["digest"])
    return connection.scalar(upsert.returning(TARIFFS.c.name)) is not None


def read_tariffs(connection: sa.Connection, names: Collection[str]) -> dict[str, Tariff]:
    tariffs = {}
    query = sa.select(TARIFFS.c.name, TARIFFS.c.digest).where(among(TARIFFS.c.name, names))
    for name, digest in connection.execute(query).all() if names else ():
        if (tariff := _parsed.get(digest)) is None:
            # With its digest again, as it may have been replaced since.
            row = connection.execute(TARIFFS.select().filter_by(name=name)).one()
            if len(_parsed) >= REMEMBERED:
                _parsed.clear()
            tariff = _parsed[row.digest] = Tariff(TariffForm.model_validate_json(row.form))
        tariffs[name] = tariff
    return tariffs


def tariff_names(connection: sa.Connection, after: str, limit: int) -> list[str]:
    query = sa.select(TARIFFS.c.name).where(TARIFFS.c.name > after).order_by(TARIFFS.c.name).limit(limit)
    return list(connection.scalars(query))


def lock_tariff(connection: sa.Connection, name: str) -> None:
    """Keep it from being deleted while it is given to a user."""
    if connection.scalar(sa.select(TARIFFS.c.name).filter_by(name=name).with_for_update(read=True)) is None:
        raise CoachError(no_tariff(name))


def give_tariff(connection: sa.Connection, user_ids: Collection[str], topic: str, name: str) -> set[str]:
    """Gives those who were not on it."""
    others = TOPICS.update().where(among(TOPICS.c.user_id, user_ids), TOPICS.c.tariff.is_distinct_from(name))
    return set(connection.scalars(others.filter_by(topic=topic).values(tariff=name).returning(TOPICS.c.user_id)))


def users_on(connection: sa.Connection, name: str, after: str, limit: int) -> list[str]:
    query = sa.select(TOPICS.c.user_id).where(TOPICS.c.tariff == name, TOPICS.c.user_id > after)
    return list(connection.scalars(query.order_by(TOPICS.c.user_id).limit(limit)))


def delete_tariff(connection: sa.Connection, name: str) -> None:
    if not connection.execute(TARIFFS.delete().filter_by(name=name)).rowcount:
        raise NotFound(no_tariff(name))
    if users := users_on(connection, name, "", 1):
        raise CoachError(f"Users such as {users[0]!r} are on this tariff. Give them another, or null, first.")
