"""What the coach chose to say, whether it was shown, and what users thought of it."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import Field

from coach.store.feedback import acknowledge, add_feedback, no_message
from coach.store.messages import Reaction, Status
from coach.store.pages import messages_page
from coach.web.api.parameters import (
    MAX_PAGE_SIZE,
    PAGE_SIZE,
    After,
    Answer,
    Body,
    Db,
    Limit,
    Name,
    Now,
    OfKind,
    OnDate,
    OnTopic,
    UserInPath,
)
from coach.web.api.records import MessagePage

router = APIRouter(prefix="/v1", tags=["messages"])


class Feedback(Body):
    reaction: Reaction


class Shown(Body):
    ids: list[Name] = Field(max_length=MAX_PAGE_SIZE)


class Acknowledged(Answer):
    acknowledged: int
    unknown: list[str]
    """The ids of no message, such as those of a user who has been erased."""


async def _filters(
    kind: OfKind = None,
    topic: OnTopic = None,
    status: Status | None = None,
    date: OnDate = None,
    pending: bool | None = None,
) -> dict[str, Any]:
    return {"kind": kind, "topic": topic, "status": status, "date": date, "pending": pending}


Filters = Annotated[dict[str, Any], Depends(_filters)]


@router.get("/messages", response_model=MessagePage)
def poll_messages(database: Db, filters: Filters, after: After = "", limit: Limit = PAGE_SIZE) -> object:
    """Everyone's messages, oldest first. A backend that passes each answer's `after` on gets each exactly once.
    The id of the last message that it has seen will do as well.

    Show a message only if it is `pending`, and only between `send_after` and `expires_at`. Then acknowledge it.
    """
    return messages_page(database, None, after, limit, **filters)


@router.get("/users/{id}/messages", response_model=MessagePage)
def list_messages(
    id: UserInPath, database: Db, filters: Filters, after: After = "", limit: Limit = PAGE_SIZE
) -> object:
    """One user's messages, oldest first, including those that were suppressed or cancelled."""
    return messages_page(database, id, after, limit, **filters)


@router.post("/messages/ack")
def acknowledge_messages(shown: Shown, database: Db, now: Now) -> Acknowledged:
    """Acknowledge a page of messages at once."""
    known = acknowledge(database, shown.ids, now)
    return Acknowledged(acknowledged=len(known), unknown=[id for id in shown.ids if id not in known])


@router.post("/messages/{id}/ack", status_code=204)
def acknowledge_message(id: Name, database: Db, now: Now) -> None:
    """Say that it was shown. It is then `sent`, and late data neither cancels it nor brings it back."""
    if not acknowledge(database, [id], now):
        raise no_message(id)


@router.post("/messages/{id}/feedback")
def give_feedback(id: Name, feedback: Feedback, database: Db, now: Now) -> Feedback:
    """Teach the coach what this user likes, and acknowledge the message. An open is kept beside the latest verdict."""
    add_feedback(database, id, feedback.reaction, now)
    return feedback
