"""A sliding window of requests to one webhook, in which one that hangs holds up no other."""

import asyncio
import ssl
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

import httpx

from coach.service.webhooks.delivery import Reply
from coach.store.outbox import Attempt

# Requests under way. Those that hang while later ones are answered do not count, up to `MOST_OPEN` in all.
AT_ONCE, MOST_OPEN = 16, 128
# Answers that come this close together are recorded in one transaction.
GATHER_SECONDS = 0.02
# How soon more work is looked for, when there was none or the receiver was in trouble.
REST_SECONDS = 1
_OVERLOADED = (429, 502, 503, 504)


class _Request(NamedTuple):
    number: int
    attempt: Attempt
    client: httpx.AsyncClient


class Window:
    def __init__(self, certificates: ssl.SSLContext) -> None:
        self._certificates = certificates
        self._open: dict[asyncio.Future[Reply], _Request] = {}
        # One for each connection, because a client's pool costs time in the square of its size.
        self._idle: list[httpx.AsyncClient] = []
        self._started = self._latest_success = self._failures_in_a_row = 0
        self._rest_until = 0.0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for client in (*self._idle, *(request.client for request in self._open.values())):
            await client.aclose()

    def users(self) -> set[str]:
        """Those with a message under way, whose next must wait for it."""
        return {request.attempt.message["user_id"] for request in self._open.values()}

    def room(self) -> int:
        if time.monotonic() < self._rest_until:
            return 0
        awaited = sum(request.number > self._latest_success - AT_ONCE for request in self._open.values())
        return min(AT_ONCE - awaited, MOST_OPEN - len(self._open))

    def start(self, attempt: Attempt, send: Callable[[httpx.AsyncClient], Awaitable[Reply]]) -> None:
        client = self._idle.pop() if self._idle else httpx.AsyncClient(verify=self._certificates, trust_env=False)
        self._started += 1
        self._open[asyncio.ensure_future(send(client))] = _Request(self._started, attempt, client)

    async def answers(self) -> list[tuple[Attempt, Reply]]:
        """The next to come, or none after a rest."""
        await asyncio.wait(self._open, timeout=REST_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        done, _ = await asyncio.wait(self._open, timeout=GATHER_SECONDS)
        answered = []
        for task in done:
            request, reply = self._open.pop(task), task.result()
            self._idle.append(request.client)
            answered.append((request.attempt, reply))
            self._failures_in_a_row = self._failures_in_a_row + 1 if reply.error else 0
            if reply.error is None:
                self._latest_success = max(self._latest_success, request.number)
            elif reply.status in _OVERLOADED or self._failures_in_a_row >= AT_ONCE:
                self._rest_until = time.monotonic() + REST_SECONDS
        return answered
