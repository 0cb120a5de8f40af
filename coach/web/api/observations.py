"""What users track."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from coach.service.ingest import batches as intake
from coach.service.ingest.observations import BadObservation, NewObservation
from coach.web.api.parameters import MAX_ROWS, Answer, Body, Db, Name, Now, UserInPath
from coach.web.api.problems import invalid

router = APIRouter(prefix="/v1", tags=["observations"])


class Observations(Body):
    observations: list[NewObservation] = Field(max_length=MAX_ROWS, fail_fast=True)


class ObservationsStored(Answer):
    received: int
    changed: int
    """How many were new or different."""


class Span(Body):
    topic: Name = Field(min_length=1)
    source: Name | None = None
    start: Name | None = None
    """A date or a time, written as a timestamp is."""
    end: Name | None = None
    """Included. A date takes in its whole day."""


class ObservationsDeleted(Answer):
    deleted: int


@router.post("/observations")
def add_observations(batch: Observations, database: Db, now: Now) -> ObservationsStored:
    """Store a batch, whole or not at all, and make the users that it names. Sending it again changes nothing."""
    try:
        changed = intake.add_observations(database, batch.observations, now)
    except BadObservation as error:
        raise invalid(("body", "observations", error.row, error.field), str(error)) from None
    return ObservationsStored(received=len(batch.observations), changed=changed)


@router.delete("/users/{id}/observations")
def delete_observations(id: UserInPath, span: Annotated[Span, Query()], database: Db, now: Now) -> ObservationsDeleted:
    """The next run goes without them, and an unsent message that this makes untrue is cancelled."""
    return ObservationsDeleted(deleted=intake.delete_observations(database, id, now, **span.model_dump()))
