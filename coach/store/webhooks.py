"""The addresses that messages are sent to."""

import base64
import datetime as dt
import secrets

import sqlalchemy as sa

from coach.errors import CoachError
from coach.store.database import Database, take_turn
from coach.store.outbox import TURN
from coach.store.tables import Webhook
from coach.store.users import NotFound

# Each has a thread of its own, and a row for every message.
MAX_WEBHOOKS = 20


def add_webhook(database: Database, url: str, name: str, now: dt.datetime) -> Webhook:
    """It gets the messages that are still queued and fresh, and all later ones."""
    webhook = Webhook(
        id=secrets.token_hex(4), name=name, url=url, secret=_new_secret(), enabled=True, seen=0, created_at=now
    )
    with database.write() as connection:
        take_turn(connection, TURN)
        if len(_select(connection)) >= MAX_WEBHOOKS:
            raise CoachError(f"There are already {MAX_WEBHOOKS} webhooks, which is the limit. Delete one first.")
        connection.execute(sa.insert(Webhook), webhook.model_dump())
    return webhook


def list_webhooks(database: Database) -> list[Webhook]:
    with database.read() as connection:
        return _select(connection)


def get_webhook(connection: sa.Connection, webhook_id: str) -> Webhook:
    if found := _select(connection, id=webhook_id):
        return found[0]
    raise NotFound("There is no webhook with that id. GET /v1/webhooks lists them.")


def change_webhook(database: Database, webhook_id: str, **changes: object) -> Webhook:
    with database.write() as connection:
        if changes:
            connection.execute(sa.update(Webhook).filter_by(id=webhook_id).values(changes))
        return get_webhook(connection, webhook_id)


def rotate_secret(database: Database, webhook_id: str, now: dt.datetime) -> Webhook:
    return change_webhook(database, webhook_id, old_secret=Webhook.secret, secret=_new_secret(), rotated_at=now)


def delete_webhook(database: Database, webhook_id: str) -> None:
    """Its deliveries go with it. Their messages stay queued, for a webhook that replaces it."""
    with database.write() as connection:
        take_turn(connection, TURN)
        get_webhook(connection, webhook_id)
        connection.execute(sa.delete(Webhook).filter_by(id=webhook_id))


def _select(connection: sa.Connection, **match: str) -> list[Webhook]:
    rows = connection.execute(sa.select(Webhook).filter_by(**match).order_by("created_at", "id"))
    return [Webhook(**row) for row in rows.mappings()]


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
