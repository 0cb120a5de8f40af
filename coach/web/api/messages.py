"""What the coach chose to say, and what users thought of it."""

from fastapi import APIRouter

from coach.store.messages import Reaction, add_feedback
from coach.store.pages import messages_page
from coach.web.api.parameters import PAGE_SIZE, After, Body, Db, Limit, Name, Now, UserInPath
from coach.web.api.records import MessagePage

router = APIRouter(prefix="/v1", tags=["messages"])


class Feedback(Body):
    reaction: Reaction


@router.get("/messages", response_model=MessagePage)
def poll_messages(database: Db, after: After = "", limit: Limit = PAGE_SIZE) -> object:
    """Everyone's messages, oldest first. A backend that passes each answer's `after` on gets each exactly once.
    The id of the last message that it has seen will do as well.

    Show a message only if its status is `queued`, and only between `send_after` and `expires_at`.
    """
    return messages_page(database, None, after, limit)


@router.get("/users/{id}/messages", response_model=MessagePage)
def list_messages(id: UserInPath, database: Db, after: After = "", limit: Limit = PAGE_SIZE) -> object:
    """One user's messages, oldest first, including those that were suppressed or cancelled."""
    return messages_page(database, id, after, limit)


@router.post("/messages/{id}/feedback")
def give_feedback(id: Name, feedback: Feedback, database: Db, now: Now) -> Feedback:
    """Teach the coach what this user likes. The latest verdict stands, and `opened` never replaces one."""
    add_feedback(database, id, feedback.reaction, now)
    return feedback
