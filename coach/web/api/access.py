"""Who may call what. It goes by the path, so a new route under /v1 is closed without asking to be."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException

from coach.store.database import Database, Unavailable
from coach.store.keys import TRUST_SECONDS, Scope, find_key

Result = TypeVar("Result")

# A scrape makes two reads, which must end within the 10 seconds that Prometheus allows by default.
ANSWER_SECONDS = 4

# The first match decides. A webhook receives every user's messages and outlives the key that set it, so a backend's
# key cannot set one. The desk signs its writers in itself.
_SCOPES: list[tuple[str, tuple[Scope, ...]]] = [
    ("/v1/webhooks", ("operator",)),
    ("/v1/dead-letters", ("operator",)),
    ("/v1/experiment", ("operator",)),
    ("/v1", ("backend",)),
    ("/metrics", ("monitor", "operator", "backend")),
]


async def promptly(read: Callable[[], Result]) -> Result:
    """A short read. A database that is frozen keeps its connections open, so only a deadline can tell."""
    try:
        # Not among the routes' threads, which may all be writers waiting their turn.
        return await asyncio.wait_for(asyncio.to_thread(read), ANSWER_SECONDS)
    except TimeoutError:
        raise Unavailable(f"The database gave no answer within {ANSWER_SECONDS:g} seconds.") from None


def scopes_for(path: str) -> tuple[Scope, ...]:
    """Any one of these opens the path. With none, it needs no key."""
    for prefix, scopes in _SCOPES:
        if path.startswith(prefix):
            return scopes
    return ()


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Only real keys are remembered, so strangers cannot make this grow.
        self._trusted: dict[str, tuple[str, float]] = {}

    async def check(self, path: str, authorization: str) -> None:
        if not (scopes := scopes_for(path)):
            return
        scheme, _, key = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise _refusal(401, "This needs the header Authorization: Bearer KEY.", scopes, "Bearer")
        scope = await self._scope_of(key.strip())
        if scope is None:
            raise _refusal(401, "This key is unknown or revoked.", scopes, 'Bearer error="invalid_token"')
        if scope not in scopes:
            cause = f"This key has the scope {scope}, and this route needs {scopes[0]}."
            raise _refusal(403, cause, scopes, 'Bearer error="insufficient_scope"')

    async def _scope_of(self, key: str) -> str | None:
        now = time.monotonic()
        if (trusted := self._trusted.get(key)) and now < trusted[1]:
            return trusted[0]
        found = await promptly(lambda: find_key(self._database, key))
        if found is None:
            return None
        self._trusted[key] = found.scope, now + TRUST_SECONDS
        return found.scope


def _refusal(status: int, cause: str, scopes: tuple[Scope, ...], challenge: str) -> HTTPException:
    detail = f"{cause} Make a key with: coach keys create --scope {scopes[0]}"
    return HTTPException(status, detail, {"WWW-Authenticate": challenge})
