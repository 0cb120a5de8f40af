"""What routes are given, and the shape of a page."""

import datetime as dt
from typing import Annotated, Generic, TypeVar
from urllib.parse import unquote

from fastapi import Depends, Query, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from coach.store.database import Database
from coach.store.preferences import MAX_NAME, NO_CONTROLS, Date, UserId

Item = TypeVar("Item")

PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000


class Body(BaseModel):
    """A misspelt field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Page(Answer, Generic[Item]):
    items: list[Item]
    next: str | None
    """Pass it as `after` for the next page. Null on the last page."""


# These are async only so that FastAPI does not send each to a thread.
async def _database(request: Request) -> Database:
    return request.app.state.database


async def _now(request: Request) -> dt.datetime:
    return request.app.state.clock()


Db = Annotated[Database, Depends(_database)]
Now = Annotated[dt.datetime, Depends(_now)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME, pattern=NO_CONTROLS)]
# The gate leaves it percent-encoded for routing.
UserInPath = Annotated[UserId, BeforeValidator(lambda text: unquote(text))]
After = Annotated[str, Query(max_length=2000, description="A cursor from an earlier answer.")]
OnDate = Annotated[Date | None, BeforeValidator(lambda text: text or None), Query(description="As YYYY-MM-DD.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE, description="The most items on a page.")]
