"""Users: their settings and pauses, and the export or erasure of all that is held on them."""

import datetime as dt
from collections import Counter
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from coach.service import users as settings
from coach.store import pauses, privacy, users
from coach.store.database import Database
from coach.store.pages import users_page
from coach.store.pauses import NewPause
from coach.store.preferences import Date, UserId, UserSettings
from coach.web.api.parameters import PAGE_SIZE, After, Answer, Body, Db, Limit, Now, Page, UserInPath
from coach.web.api.problems import invalid

router = APIRouter(prefix="/v1/users", tags=["users"])

MAX_USERS = 5000


class User(UserSettings):
    id: UserId


class UserChange(UserSettings, Body):
    """Fields that are left out stay as they are. Null goes back to the default."""

    id: UserId | None = Field(None, description="If given, the same as in the path.")


class Users(Body):
    users: list[User] = Field(max_length=MAX_USERS, fail_fast=True)


class UsersStored(Answer):
    stored: int


class ListedUser(Answer):
    id: str
    timezone: str | None
    locale: str
    muted: bool
    created_at: dt.datetime


@router.get("", response_model=Page[ListedUser])
def list_users(database: Db, after: After = "", limit: Limit = PAGE_SIZE) -> object:
    """In order of id."""
    return users_page(database, after, limit)


@router.post("")
def put_users(batch: Users, database: Db, now: Now) -> UsersStored:
    """Make or change many users, all or none. Each is treated as by `PUT /v1/users/{id}`."""
    counts = Counter(user.id for user in batch.users)
    for row, user in enumerate(batch.users):
        if counts[user.id] > 1:
            raise invalid(("body", "users", row, "id"), "This user is in the batch twice. Merge their rows")
    settings.put_users(database, {user.id: _settings(user) for user in batch.users}, now)
    return UsersStored(stored=len(batch.users))


@router.put("/{id}")
def put_user(id: UserInPath, change: UserChange, database: Db, now: Now) -> User:
    """Make a user or change their settings. Fields that are left out stay. Muting also stops what is queued."""
    if change.id not in (None, id):
        raise invalid(("body", "id"), "A user's id cannot be changed. Leave it out of the body")
    settings.put_users(database, {id: _settings(change)}, now)
    return _user(database, id)


@router.get("/{id}")
def get_user(id: UserInPath, database: Db) -> User:
    """A setting that is null follows the coach's rules."""
    return _user(database, id)


@router.delete("/{id}", status_code=204)
def erase_user(id: UserInPath, database: Db) -> None:
    """Erase everything held on the user, from every table."""
    if not privacy.erase_user(database, id):
        raise users.no_user(id)


@router.get("/{id}/export")
def export_user(id: UserInPath, database: Db) -> dict[str, list[dict[str, Any]]]:
    """Everything held on the user: their rows, by table."""
    if (held := privacy.export_user(database, id)) is None:
        raise users.no_user(id)
    return held


@router.get("/{id}/pauses")
def list_pauses(id: UserInPath, database: Db) -> Page[NewPause]:
    """All of them on one page, oldest first."""
    return Page(items=pauses.list_pauses(database, id), next=None)


@router.post("/{id}/pauses")
def add_pause(id: UserInPath, pause: NewPause, database: Db, now: Now) -> NewPause:
    """Paused days neither train the models nor count against a goal. A pause with the same start is replaced."""
    pauses.add_pause(database, id, pause, now)
    return pause


@router.delete("/{id}/pauses/{start}", status_code=204)
def delete_pause(id: UserInPath, start: Date, database: Db, now: Now) -> None:
    """Its days count again. To end an open pause instead, post it again with an `end`."""
    pauses.delete_pause(database, id, start, now)


def _settings(user: User | UserChange) -> UserSettings:
    """The fields that were sent, without the id."""
    return UserSettings.model_construct(**{name: getattr(user, name) for name in user.model_fields_set - {"id"}})


def _user(database: Database, user_id: str) -> User:
    return User.model_construct(id=user_id, **dict(settings.get_user(database, user_id)))
