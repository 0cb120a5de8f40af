"""The operator's routes: where messages are sent, and what could not be delivered."""

import datetime as dt
from typing import Annotated, Literal

import httpx
from fastapi import APIRouter, Header, Request
from pydantic import Field

from coach.errors import CoachError
from coach.service.webhooks.addresses import check_url
from coach.store import outbox, webhooks
from coach.store.pages import dead_letters_page
from coach.store.preferences import NO_CONTROLS
from coach.web.api.parameters import PAGE_SIZE, After, Answer, Body, Db, Limit, Name, Now, Page
from coach.web.api.problems import invalid
from coach.web.api.records import Message

router = APIRouter(prefix="/v1", tags=["webhooks"])
events = APIRouter()

Url = Annotated[str, Field(max_length=2000, pattern=NO_CONTROLS, examples=["http://127.0.0.1:9000/coach"])]


class NewWebhook(Body):
    url: Url
    """https on the public internet, or any address in `COACH_WEBHOOK_NETWORKS`, which is loopback by default."""
    name: Name = ""


class WebhookChange(Body):
    """Fields that are left out, or null, stay as they are."""

    url: Url | None = None
    name: Name | None = None
    enabled: bool | None = None


class Webhook(Answer):
    id: str
    name: str
    origin: str
    """The scheme, host and port. The rest of an address is never shown, since it often holds a secret."""
    enabled: bool
    """While it is not, its messages become dead letters. An answer of 410, or days of failure, switches it off."""
    created_at: dt.datetime


class WebhookWithSecret(Webhook):
    secret: str
    """For checking signatures. It is shown only this once."""


class DeadLetter(Answer):
    webhook_id: str
    attempts: int
    error: str
    message: Message


class Retry(Body):
    """With neither id, every dead letter."""

    webhook_id: Name | None = None
    message_id: Name | None = None
    even_if_stale: bool = False
    """Also send messages that are past their `expires_at`, as to an archive."""


class Retried(Answer):
    retried: int
    stale: int
    """Left as they were."""


class Event(Answer):
    type: Literal["message.ready"]
    timestamp: dt.datetime
    """When the message was made."""
    data: Message


@router.post("/webhooks", status_code=201, response_model=WebhookWithSecret)
def add_webhook(webhook: NewWebhook, request: Request, database: Db, now: Now) -> object:
    """Send every user's messages to this address, starting with those that are queued and still fresh."""
    _check(webhook.url, request)
    return _shown(webhooks.add_webhook(database, webhook.url, webhook.name, now))


@router.get("/webhooks", response_model=Page[Webhook])
def list_webhooks(database: Db) -> object:
    """All of them on one page, without their secrets."""
    return {"items": [_shown(webhook) for webhook in webhooks.list_webhooks(database)], "next": None}


@router.patch("/webhooks/{id}", response_model=Webhook)
def change_webhook(id: Name, change: WebhookChange, request: Request, database: Db) -> object:
    """Deliveries that are waiting follow a new address."""
    if change.url is not None:
        _check(change.url, request)
    afresh = webhooks.HEALTHY | {"held_until": None} if change.url or change.enabled else {}
    return _shown(webhooks.change_webhook(database, id, **change.model_dump(exclude_none=True), **afresh))


@router.post("/webhooks/{id}/secret", response_model=WebhookWithSecret)
def rotate_secret(id: Name, database: Db, now: Now) -> object:
    """Make a new secret. For a day, deliveries are signed with the old one too."""
    return _shown(webhooks.rotate_secret(database, id, now))


@router.delete("/webhooks/{id}", status_code=204)
def delete_webhook(id: Name, database: Db) -> None:
    """Its dead letters go with it."""
    webhooks.delete_webhook(database, id)


@router.get("/dead-letters", response_model=Page[DeadLetter])
def list_dead_letters(
    database: Db, webhook_id: Name | None = None, after: After = "", limit: Limit = PAGE_SIZE
) -> object:
    """Deliveries that were given up on, oldest first. Each is kept for 30 days after its message went stale."""
    return dead_letters_page(database, after, limit, webhook_id=webhook_id)


@router.post("/dead-letters/retry")
def retry_dead_letters(retry: Retry, database: Db, now: Now) -> Retried:
    """Start their attempts afresh, under the same message ids."""
    retried, stale = outbox.retry_dead_letters(database, now, **retry.model_dump())
    return Retried(retried=retried, stale=stale)


@events.post("message.ready")
def receive_message(
    event: Event,
    webhook_id: Annotated[str, Header(description="The message's id, the same on every attempt.")],
    webhook_timestamp: Annotated[int, Header(description="When this attempt was made, in seconds since 1970.")],
    webhook_signature: Annotated[str, Header(description="Check it with any Standard Webhooks library.")],
) -> None:
    """What a webhook receives. A message can come more than once, so drop an id that you have already taken."""


def _check(url: str, request: Request) -> None:
    try:
        check_url(url, request.app.state.settings.webhook_networks)
    except CoachError as error:
        raise invalid(("body", "url"), str(error)) from None


def _shown(webhook: webhooks.Webhook) -> dict[str, object]:
    """The route's response model picks from these."""
    url = httpx.URL(webhook.url)
    return webhook.model_dump() | {"origin": f"{url.scheme}://{url.netloc.decode()}"}
