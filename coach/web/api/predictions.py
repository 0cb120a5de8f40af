"""A user's coming week, and their day with some context supposed. Both are worked out when asked, and not stored."""

import datetime as dt

from fastapi import APIRouter
from pydantic import Field, StrictBool

from coach.coaching.prediction import Supposition, forecast_person, suppose
from coach.errors import CoachError
from coach.service.daily.on_demand import tracked_topic
from coach.service.experiments.holdout import held_out
from coach.service.ingest.observations import MAX_COLUMNS, Label, Number
from coach.store.preferences import Date
from coach.web.api.parameters import Answer, Body, Db, Name, Now, OnDate, UserInPath

router = APIRouter(prefix="/v1/users/{id}", tags=["predictions"])


class Prediction(Answer):
    timestamp: str
    """A date, or the start of an hour on the user's clock."""
    expected: float
    low: float
    """Four in five end between `low` and `high`."""
    high: float


class Forecast(Answer):
    topic: str
    unit: str
    as_of: dt.date
    items: list[Prediction]
    """Empty while the user has too few recent days, or is in a holdout."""


class WhatIf(Body):
    topic: Name
    context: dict[Name, StrictBool | Number | Label] = Field(max_length=MAX_COLUMNS, examples=[{"walk": True}])
    date: Date | None = None
    """The user's today by default."""


@router.get("/forecast", response_model=Forecast)
def forecast(id: UserInPath, topic: Name, database: Db, now: Now, date: OnDate = None) -> object:
    """The 7 days from the user's today or `date`, by hour if their data is hourly or finer."""
    person, own, as_of = tracked_topic(database, id, topic, date, now)
    items = [] if held_out(database, [id], now, as_of) else forecast_person(person, own, as_of)
    return {"topic": own.name, "unit": own.unit, "as_of": as_of, "items": items}


@router.post("/what-if")
def what_if(id: UserInPath, given: WhatIf, database: Db, now: Now) -> Supposition:
    """Only columns that pass the evidence test count, and only within the range that this user has shown."""
    person, own, as_of = tracked_topic(database, id, given.topic, given.date, now)
    if held_out(database, [id], now, as_of):
        raise CoachError("This user is in an experiment's holdout, and hears nothing. Ask again once it is over.")
    return suppose(person, own, as_of, given.context)
