"""The operator's routes for experiments, and a backend's for the arms that a user is in."""

import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import TypeAdapter

from coach.experiments.definition import Experiment
from coach.experiments.effect import Effect
from coach.experiments.power import Question, Size
from coach.experiments.proximal import MessageEffect
from coach.service.experiments import lifecycle
from coach.service.experiments.lifecycle import ExperimentStatus
from coach.service.experiments.planning import plan_sizes
from coach.service.experiments.results import measure
from coach.store.experiments import assignments_after, assignments_of, require_experiment
from coach.store.pages import cursor_for, read_cursor
from coach.store.preferences import UserId
from coach.store.users import require_user
from coach.web.api.parameters import PAGE_SIZE, After, Answer, Body, Db, Limit, Name, Now, OnDate, Page, UserInPath

router = APIRouter(prefix="/v1", tags=["experiments"])

_USER = TypeAdapter(tuple[UserId])
_PICTURE: dict[str, Any] = {"content": {"image/svg+xml": {}, "image/png": {}}}


class NewExperiment(Body, Experiment):
    """Its arms, dates and audience are fixed once it is made."""


class PlanQuestion(Question):
    topic: Name | None = None


class Assignment(Answer):
    user_id: str
    experiment: str
    arm: str
    start: dt.date


@router.get("/experiment-plan", response_model=Page[Size])
def plan_experiment(question: Annotated[PlanQuestion, Query()], database: Db, now: Now) -> object:
    """How many users and weeks an effect needs, from the stored data of one topic or of each."""
    return {"items": plan_sizes(database, question.topic, question, now.date()), "next": None}


@router.post("/experiments", status_code=201)
def create_experiment(experiment: NewExperiment, database: Db, now: Now) -> ExperimentStatus:
    """The users whom it covers enter at once, and others at their first run. A repeat changes nothing."""
    return lifecycle.create_experiment(database, experiment, now)


@router.get("/experiments", response_model=Page[ExperimentStatus])
def list_experiments(database: Db, now: Now) -> object:
    """The newest first."""
    return {"items": lifecycle.describe_all(database, now), "next": None}


@router.get("/experiments/{name}")
def get_experiment(name: Name, database: Db, now: Now) -> ExperimentStatus:
    """Its definition, its status and the size of each arm."""
    return lifecycle.describe(database, name, now)


@router.post("/experiments/{name}/stop")
def stop_experiment(name: Name, database: Db, now: Now) -> ExperimentStatus:
    """From today its users are coached as usual. Its results stay."""
    return lifecycle.stop_experiment(database, name, now)


@router.get("/experiments/{name}/users", response_model=Page[Assignment])
def list_assignments(name: Name, database: Db, after: After = "", limit: Limit = PAGE_SIZE) -> object:
    """Who is in which arm, and from when."""
    with database.read() as connection:
        require_experiment(connection, name)
        rows = assignments_after(connection, name, read_cursor(after, _USER)[0] if after else "", limit + 1)
    items = [row._asdict() for row in rows[:limit]]
    return {"items": items, "next": cursor_for(items[-1]["user_id"]) if len(rows) > limit else None}


@router.get("/experiments/{name}/effects", response_model=Page[Effect])
def list_effects(name: Name, database: Db, now: Now, as_of: OnDate = None) -> object:
    """Each arm against the control, on each topic, from the days before today or `as_of`."""
    return {"items": measure(database, name, as_of or now.date()).effects, "next": None}


@router.get("/experiments/{name}/picture", response_class=Response, responses={200: _PICTURE})
def draw_effects(
    name: Name, database: Db, now: Now, as_of: OnDate = None, format: Literal["svg", "png"] = "svg"
) -> Response:
    """The effects by week."""
    from coach.pictures.effect import effect_chart  # matplotlib is slow to load

    chart = effect_chart(measure(database, name, as_of or now.date()).effects, format)
    return Response(chart, media_type="image/svg+xml" if format == "svg" else "image/png")


@router.get("/experiments/{name}/messages", response_model=Page[MessageEffect])
def list_message_effects(name: Name, database: Db, now: Now, as_of: OnDate = None) -> object:
    """What each kind and wording does by the end of the next day, where an arm withholds messages at random."""
    return {"items": measure(database, name, as_of or now.date()).messages, "next": None}


@router.get("/users/{id}/experiments", response_model=Page[Assignment])
def list_users_assignments(id: UserInPath, database: Db) -> object:
    """The experiments that the user has entered, past ones too, so that an app can follow their arm."""
    with database.read() as connection:
        rows = assignments_of(connection, [require_user(connection, id).id])
    return {"items": [row._asdict() for row in rows], "next": None}
