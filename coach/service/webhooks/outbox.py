"""Send each message to each webhook at least once, backing off from a receiver that fails."""

import asyncio
import datetime as dt
import email.utils
import logging
import random
import threading
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from http import HTTPStatus

import httpx

from coach.service.logs import log
from coach.service.settings import ServerSettings
from coach.service.timing import utc_now
from coach.service.webhooks.delivery import Reply, post
from coach.store import outbox
from coach.store.database import Database, Unavailable
from coach.store.outbox import Attempt, Outcome
from coach.store.webhooks import change_webhook

# Seconds after each failure. The specification's own example runs for days, but a message is stale by the evening.
BACK_OFF = (5, 30, 120, 600, 1800, 3600, 7200, 7200)
JITTER = 0.2
AT_ONCE = 16
_OVERLOADED = (429, 502, 503, 504)


class Outbox:
    def __init__(
        self, database: Database, settings: ServerSettings, clock: Callable[[], dt.datetime] = utc_now
    ) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._certificates = httpx.create_ssl_context()
        self._lanes: dict[str, threading.Thread] = {}
        self._stopping = False

    def tick(self) -> None:
        """Start on whatever is due. Each webhook has a thread of its own, so one that hangs holds up no other."""
        with suppress(Unavailable):  # the scheduler logs an outage, and need not be echoed every second
            self._lanes = {name: lane for name, lane in self._lanes.items() if lane.is_alive()}
            while outbox.fan_out(self._database):
                pass
            for webhook_id in set(outbox.webhooks_due(self._database, self._clock())) - self._lanes.keys():
                lane = threading.Thread(target=self._run_lane, args=(webhook_id,), daemon=True)
                lane.start()
                self._lanes[webhook_id] = lane

    def wait(self) -> None:
        for lane in list(self._lanes.values()):
            lane.join()

    def stop(self) -> None:
        """Finish the attempts that are under way, and start no more."""
        self._stopping = True
        self.wait()

    def _run_lane(self, webhook_id: str) -> None:
        try:
            asyncio.run(self._drain(webhook_id))
        except Exception as error:
            log(logging.ERROR, "outbox interrupted", error, webhook=webhook_id)

    async def _drain(self, webhook_id: str) -> None:
        database, settings, clock = self._database, self._settings, self._clock
        # If this process dies, another takes the attempts over once they cannot still be under way.
        lease = dt.timedelta(seconds=2 * settings.webhook_timeout)
        async with AsyncExitStack() as stack:
            # One for each connection, because a client's pool costs time in the square of its size.
            clients = [
                await stack.enter_async_context(httpx.AsyncClient(verify=self._certificates, trust_env=False))
                for _ in range(AT_ONCE)
            ]
            while not self._stopping and (claim := outbox.claim(database, webhook_id, clock, lease, AT_ONCE)):
                webhook, attempts = claim
                if not attempts:
                    continue
                pairs = zip(clients, attempts, strict=False)
                replies = await asyncio.gather(
                    *(post(by, webhook, one.message, settings, clock()) for by, one in pairs)
                )
                now = clock()
                outcomes = [
                    Outcome(attempt, reply.error, _retry_at(attempt, reply, now))
                    for attempt, reply in zip(attempts, replies, strict=True)
                ]
                outbox.record(database, webhook_id, outcomes, now)
                if not self._may_go_on(webhook_id, replies):
                    return

    def _may_go_on(self, webhook_id: str, replies: Sequence[Reply]) -> bool:
        """A receiver in trouble gets one round a tick rather than all that is waiting."""
        errors, statuses = [reply.error for reply in replies if reply.error], {reply.status for reply in replies}
        if errors:
            log(logging.WARNING, "deliveries failed", webhook=webhook_id, count=len(errors), cause=errors[0])
        if HTTPStatus.GONE in statuses:
            log(logging.ERROR, "webhook switched off: its receiver answered 410 Gone", webhook=webhook_id)
            change_webhook(self._database, webhook_id, enabled=False)
        return len(errors) < len(replies) and statuses.isdisjoint(_OVERLOADED)


def _retry_at(attempt: Attempt, reply: Reply, now: dt.datetime) -> dt.datetime | None:
    if reply.error is None or attempt.number > len(BACK_OFF):
        return None
    # Spread by user, so that one user's messages are still in order after an outage.
    stretch = random.Random(attempt.message["user_id"]).uniform(1, 1 + JITTER)
    return now + dt.timedelta(seconds=max(BACK_OFF[attempt.number - 1] * stretch, _asked_wait(reply.retry_after, now)))


def _asked_wait(retry_after: str, now: dt.datetime) -> float:
    """Retry-After is seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdecimal():
            return min(int(retry_after), BACK_OFF[-1])
        return min((email.utils.parsedate_to_datetime(retry_after) - now).total_seconds(), BACK_OFF[-1])
    return 0
