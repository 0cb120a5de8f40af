"""Send messages to webhooks as the Standard Webhooks specification asks: signed, and at least once."""

import asyncio
import datetime as dt
import email.utils
import logging
import random
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address

import httpx
import standardwebhooks
from pydantic_core import to_json

from coach.errors import CoachError
from coach.service.addresses import check_address
from coach.service.logs import log
from coach.service.settings import ServerSettings
from coach.service.timing import utc_now
from coach.store import outbox
from coach.store.database import Database, Unavailable
from coach.store.outbox import Attempt, Outcome
from coach.store.tables import Webhook
from coach.store.webhooks import change_webhook

EVENT = "message.ready"
# Seconds after each failure. The specification's own example runs for days, but a message is stale by the evening.
BACK_OFF = (5, 30, 120, 600, 1800, 3600, 7200, 7200)
JITTER = 0.2
AT_ONCE = 16
# How long a rotated secret goes on signing beside the new one.
OVERLAP = dt.timedelta(days=1)
_OVERLOADED = (429, 502, 503, 504)
_MAX_ANSWER_BYTES = 2**16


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
        # If this process dies, another takes the attempts over once they cannot still be under way.
        lease = dt.timedelta(seconds=2 * self._settings.webhook_timeout)
        # A name's first address must leave time to try the next.
        connecting = httpx.Timeout(None, connect=self._settings.webhook_timeout / 3)
        async with httpx.AsyncClient(verify=self._certificates, trust_env=False, timeout=connecting) as client:
            while not self._stopping and (
                claim := outbox.claim(self._database, webhook_id, self._clock, lease, AT_ONCE)
            ):
                webhook, attempts = claim
                outcomes = await asyncio.gather(*(self._attempt(client, webhook, attempt) for attempt in attempts))
                outbox.record(self._database, webhook_id, outcomes, self._clock())
                if not self._may_go_on(webhook, outcomes):
                    return

    def _may_go_on(self, webhook: Webhook, outcomes: Sequence[Outcome]) -> bool:
        """A receiver in trouble gets one round a tick rather than all that is waiting."""
        errors = [outcome.error for outcome in outcomes if outcome.error]
        if errors:
            log(logging.WARNING, "deliveries failed", webhook=webhook.id, count=len(errors), cause=errors[0])
        if any(outcome.status == 410 for outcome in outcomes):
            log(logging.ERROR, "webhook switched off: its receiver answered 410 Gone", webhook=webhook.id)
            change_webhook(self._database, webhook.id, enabled=False)
        overloaded = any(outcome.status in _OVERLOADED for outcome in outcomes)
        return not errors or (len(errors) < len(outcomes) and not overloaded)

    async def _attempt(self, client: httpx.AsyncClient, webhook: Webhook, attempt: Attempt) -> Outcome:
        response, error = None, None
        try:
            # httpx's own timeouts are for each read, which a receiver that drips its answer would never pass.
            async with asyncio.timeout(self._settings.webhook_timeout):
                response = await self._post(client, webhook, attempt)
                await _discard_body(response)
        except TimeoutError:
            error = f"No answer within {self._settings.webhook_timeout:g} seconds."
        except CoachError as refusal:
            error = str(refusal)
        except (httpx.HTTPError, OSError, UnicodeError) as failure:
            # Only the kind of failure: its text may quote the address, or what the receiver said.
            error = f"The receiver could not be reached ({type(failure).__name__})."
        if response is None:
            return Outcome(attempt, None, error, self._retry_at(attempt, ""))
        if response.is_success:
            return Outcome(attempt, response.status_code, None, None)
        advice = " Redirects are not followed: set the new address." if response.is_redirect else ""
        retry_at = self._retry_at(attempt, response.headers.get("retry-after", ""))
        return Outcome(
            attempt, response.status_code, f"The receiver answered {response.status_code}.{advice}", retry_at
        )

    async def _post(self, client: httpx.AsyncClient, webhook: Webhook, attempt: Attempt) -> httpx.Response:
        url = httpx.URL(webhook.url)
        name = url.raw_host.decode()
        found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
        *others, last = addresses = [str(address[0]) for *_, address in found]
        for address in addresses:
            check_address(ip_address(address), url.scheme, self._settings.webhook_networks)
        body = to_json({"type": EVENT, "timestamp": attempt.message["created_at"], "data": attempt.message})
        headers = self._signed(webhook, attempt.message["id"], body) | {"host": url.netloc.decode()}

        async def post_to(address: str) -> httpx.Response:
            # To the very address that was checked, since a second look-up could give another.
            request = client.build_request(
                "POST", url.copy_with(host=address), content=body, headers=headers, extensions={"sni_hostname": name}
            )
            return await client.send(request, stream=True)

        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post_to(address)
        return await post_to(last)

    def _signed(self, webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
        secrets = [webhook.secret]
        if webhook.old_secret and webhook.rotated_at and self._clock() < webhook.rotated_at + OVERLAP:
            secrets.append(webhook.old_secret)
        sent_at = utc_now()  # receivers hold it against the real time
        return {
            "content-type": "application/json",
            "user-agent": "coach",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(sent_at.timestamp())),
            "webhook-signature": " ".join(standardwebhooks.Webhook(s).sign(message_id, sent_at, body) for s in secrets),
        }

    def _retry_at(self, attempt: Attempt, retry_after: str) -> dt.datetime | None:
        if attempt.number > len(BACK_OFF):
            return None
        now = self._clock()
        # Spread by user, so that one user's messages are still in order after an outage.
        stretch = random.Random(attempt.message["user_id"]).uniform(1, 1 + JITTER)
        seconds = max(BACK_OFF[attempt.number - 1] * stretch, _asked_wait(retry_after, now))
        return now + dt.timedelta(seconds=seconds)


def _asked_wait(retry_after: str, now: dt.datetime) -> float:
    """Retry-After is seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdecimal():
            return min(int(retry_after), BACK_OFF[-1])
        return min((email.utils.parsedate_to_datetime(retry_after) - now).total_seconds(), BACK_OFF[-1])
    return 0


async def _discard_body(response: httpx.Response) -> None:
    """Reading a short answer to its end lets the connection be used again."""
    try:
        async for _ in response.aiter_raw():
            if response.num_bytes_downloaded > _MAX_ANSWER_BYTES:
                break
    finally:
        await response.aclose()
