"""Logs as JSON Lines on stderr, with no user's id, values or words in them."""

import datetime as dt
import logging
import traceback
from types import TracebackType
from typing import Any

from pydantic_core import to_json

logger = logging.getLogger("coach")


def log(level: int, event: str, error: BaseException | None = None, **fields: object) -> None:
    if logger.isEnabledFor(level):
        # `Logger.log` would also walk the stack for a caller that is never shown, on every request.
        raised = (type(error), error, error.__traceback__) if error else None
        logger.handle(logger.makeRecord(logger.name, level, "", 0, event, (), raised, extra={"fields": fields}))


def log_to_stderr(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    # Libraries stay at warnings: below that, httpx logs each webhook's whole address.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logger.setLevel(level.upper())
    # APScheduler warns of every tick that it skips during a long run, which is as it should be.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage().partition("\n")[0],
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's own text often quotes the value that caused it, so only its type and place are kept.
            line |= {"error": record.exc_info[0].__name__, "stack": _places(record.exc_info[2])}
        return to_json(line, fallback=str).decode()


def _places(stack: TracebackType | None) -> list[str]:
    return [
        f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}" for frame, line in traceback.walk_tb(stack)
    ]
