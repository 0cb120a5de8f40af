"""Every refusal as an RFC 9457 problem that names its cause and, in a batch, its row."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from coach.errors import CoachError
from coach.service.logs import log
from coach.service.metrics import DATABASE_DOWN
from coach.store.database import Unavailable
from coach.store.users import NotFound
from coach.web.public import refusal_page, wants_a_page

MEDIA_TYPE = "application/problem+json"
# The first few say what to fix.
MAX_FAULTS = 20
MAX_DETAIL = 500


class Fault(BaseModel):
    """One thing to correct."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    detail: str
    pointer: str | None = None
    """Where it is in the body, as a JSON Pointer such as `#/observations/3/value`."""
    row: int | None = None
    """Its place in a batch, from 0."""
    parameter: str | None = None
    """The path or query parameter, if it is not in the body."""


class Problem(BaseModel):
    """RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[Fault] | None = None


def problem(
    status: int, detail: str, faults: list[Fault] | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, errors=faults)
    return Response(body.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


def invalid(place: Sequence[str | int], detail: str) -> RequestValidationError:
    """For a fault that only a route can see. `place` starts with `body`, `query` or `path`."""
    return RequestValidationError([{"type": "value_error", "loc": tuple(place), "msg": detail}])


def answer_with_problems(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        answer = problem_for(error, request.scope["path"])
        return refusal_page(answer.status_code) if wants_a_page(request) else answer

    for kind in (HTTPException, RequestValidationError, CoachError):
        app.add_exception_handler(kind, handle)


def problem_for(error: Exception, path: str) -> Response:
    match error:
        case RequestValidationError(body=bytes()):
            return problem(415, "The body was not sent as JSON. Add the header Content-Type: application/json.")
        case RequestValidationError():
            return _invalid_request(error.errors())
        case HTTPException():
            detail = _PLAINER.get(error.detail, error.detail)
            return problem(error.status_code, detail, headers=error.headers)
        case Unavailable() | sa.exc.TimeoutError():
            # The cause names the database's host, which is for the operator and not for whoever is asking.
            log(logging.ERROR, "database unavailable", cause=str(error))
            if path == "/metrics":  # Prometheus would drop a 503 unread
                return Response(DATABASE_DOWN, media_type=CONTENT_TYPE_PLAIN_0_0_4)
            detail = "The database cannot be used just now; the server's log says why. Try again: a repeat is safe."
            return problem(503, detail, headers={"Retry-After": "5"})
        case NotFound():
            return problem(404, str(error))
        case CoachError():
            return problem(422, str(error))
    log(logging.ERROR, "request failed", error)
    return problem(500, "The server met a fault of its own, and its log shows where. A repeat is safe.")


_PLAINER = {
    "Not Found": "There is no such route. /openapi.json lists them.",
    "Method Not Allowed": "This route does not take that method. /openapi.json lists the ones that it takes.",
    "There was an error parsing the body": "The body cannot be read. Send JSON in UTF-8, without deep nesting.",
}


def _invalid_request(errors: Sequence[Mapping[str, Any]]) -> Response:
    if errors[0]["type"] == "json_invalid":
        cause, position = errors[0]["ctx"]["error"], errors[0]["loc"][1]
        return problem(400, f"The body is not valid JSON: {cause}, at character {position}.")
    faults = [_fault(error) for error in errors[:MAX_FAULTS]]
    first = faults[0]
    others = " `errors` has more." if len(errors) > 1 else ""
    place = first.parameter or str(first.pointer).removeprefix("#").removeprefix("/") or "The body"
    return problem(422, f"{place}: {first.detail.rstrip('.')}.{others} Nothing was changed.", faults)


def _fault(error: Mapping[str, Any]) -> Fault:
    where, *steps = error["loc"]
    detail = error["msg"].removeprefix("Value error, ")[:MAX_DETAIL].encode(errors="replace").decode()
    if where != "body":
        return Fault(detail=detail, parameter=steps[0])
    names = (str(step)[:MAX_DETAIL].replace("~", "~0").replace("/", "~1") for step in steps)
    return Fault(
        detail=detail,
        pointer="#" + "".join(f"/{quote(name, errors='replace')}" for name in names),
        row=next((step for step in steps[1:2] if isinstance(step, int)), None),
    )
