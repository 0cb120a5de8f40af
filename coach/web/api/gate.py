"""What every request passes: its key is checked before its body is read, its size is bounded, and it is counted."""

import logging
import time
from http import HTTPMethod
from urllib.parse import quote, unquote

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.service.logs import log
from coach.service.metrics import Metrics
from coach.web.api.access import Access
from coach.web.api.problems import problem_for

MAX_BODY_BYTES = 16 * 2**20
_METHODS = frozenset(method.value for method in HTTPMethod)


class Gate:
    def __init__(self, app: ASGIApp, access: Access, metrics: Metrics) -> None:
        self.app, self.access, self.metrics = app, access, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status, size = time.perf_counter(), 0, 0

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            _check_size(size)
            return message

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            headers = dict(scope["headers"])
            _keep_user_id_whole(scope)
            await self.access.check(scope["path"], headers.get(b"authorization", b"").decode("latin-1"))
            _check_size(int(headers.get(b"content-length", 0)))
            await self.app(scope, receive_within_limit, send_noting_status)
        except Exception as error:
            if status:
                raise
            await problem_for(error, scope["path"])(scope, receive, send_noting_status)
        finally:
            self._record(scope, status, time.perf_counter() - started)
        return None

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, never its path or query: those hold users' ids.
        route = getattr(scope.get("route"), "path", "none")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self.metrics.request(method, route, status, seconds)
        log(logging.INFO, "request", method=method, route=route, status=status, ms=round(seconds * 1000, 1))


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise HTTPException(413, f"The body is over the limit of {MAX_BODY_BYTES >> 20} MiB. Send smaller batches.")


def _keep_user_id_whole(scope: Scope) -> None:
    """Routing sees a decoded path, where the id `a%2Fobservations` would be user a's observations."""
    if b"%" in scope["raw_path"] and scope["path"].startswith("/v1/users/"):
        steps = scope["raw_path"].decode("latin-1").split("/")
        scope["path"] = "/".join(quote(unquote(step), safe="") for step in steps)
