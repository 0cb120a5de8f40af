"""Is the server well?"""

from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from coach.store.keys import Key
from coach.web.api.access import promptly
from coach.web.api.parameters import Answer, Db

router = APIRouter(tags=["health"])


class Health(Answer):
    status: Literal["ok"]


@router.get("/healthz")
async def check_health(database: Db) -> Health:
    """200 while the database can be read, else 503 within a few seconds."""

    def read() -> None:
        with database.read() as connection:
            connection.execute(sa.select(Key).limit(1)).all()

    await promptly(read)
    return Health(status="ok")


@router.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(request: Request) -> PlainTextResponse:
    """Run lag, failures, the outbox and request times, for Prometheus. In an outage, only `coach_database_up 0`."""
    return PlainTextResponse(await promptly(request.app.state.metrics.text), media_type=CONTENT_TYPE_PLAIN_0_0_4)
