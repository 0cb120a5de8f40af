"""An observation as a backend writes it, checked and turned into a stored row."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import to_json

from coach.errors import CoachError
from coach.service.timing import DAY
from coach.store.columns import MICROSECOND, microseconds
from coach.store.observations import OBSERVATIONS
from coach.store.preferences import MAX_AMOUNT, MAX_NAME, NO_CONTROLS, UserId
from coach.store.rows import TIMED, WHOLE_DAY, ObservationRow
from coach.store.topics import all_topics, plausible_most, topic_named
from coach.topics import Topic
from coach.tracking.zones import FIRST_DATE, LAST_DATE, YEARS_IN_WORDS, offset_name, zone_named

MAX_COLUMNS = 200
_LONGEST = dt.timedelta(days=366)

Text = Annotated[str, StringConstraints(max_length=MAX_NAME, pattern=NO_CONTROLS)]
Label = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")]
Number = Annotated[float, Field(strict=True, ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class NewObservation(BaseModel):
    """One value, or a day's context alone. Sending the same user, topic, source and timestamp again replaces it."""

    model_config = ConfigDict(extra="forbid")

    user_id: UserId
    topic: Text
    timestamp: Text = Field(description="A date, or a time. With no offset it is on the user's own clock.")
    value: Number | None = Field(None, description="In the topic's unit. Null for context alone, such as a forecast.")
    end: Text | None = None
    source: Text | None = None
    final: bool = Field(False, description="The day is over and has nothing more to come.")
    context: dict[UserId, Annotated[bool, Field(strict=True)] | Number | Label | None] | None = None


class BadObservation(CoachError):
    """One row spoils its batch."""

    def __init__(self, row: int, field: str, problem: str) -> None:
        super().__init__(problem)
        self.row, self.field = row, field


def stamped_between(start: str | None, end: str | None, zone: dt.tzinfo) -> list[sa.ColumnElement[bool]]:
    """A date takes in its whole day. A whole day's row, which is kept in UTC, is matched by its local midnight."""
    stamp, is_day, bounds = OBSERVATIONS.c.start, OBSERVATIONS.c.grain == WHOLE_DAY, []
    for text, is_end in ((start, False), (end, True)):
        if text is not None:
            at = _parsed(text)
            if is_end and _is_date(text):
                at += DAY - MICROSECOND
            at = at.astimezone(zone) if at.tzinfo else at.replace(tzinfo=zone)
            bound = sa.case(
                (is_day, sa.literal(at.replace(tzinfo=dt.UTC), stamp.type)), else_=sa.literal(at, stamp.type)
            )
            bounds.append(stamp <= bound if is_end else stamp >= bound)
    return bounds


def rows_of(observations: Sequence[NewObservation], zones: Mapping[str, str | None]) -> dict[str, list[ObservationRow]]:
    """By topic. Of two with one key, the later stands."""
    rows: dict[str, dict[tuple[Any, ...], ObservationRow]] = defaultdict(dict)
    topics, columns, most = all_topics(), set[str](), plausible_most()
    for index, one in enumerate(observations):
        field = "topic"
        try:
            topic, own = topics.get(one.topic) or topic_named(one.topic), rows[one.topic]
            field = "timestamp"
            start, grain, zone = _start(one.timestamp, zones[one.user_id])
            key = (one.user_id, topic.name, start, one.source or "", grain)
            if key in own:  # the clock shows one hour twice in autumn
                key = (one.user_id, topic.name, _start(one.timestamp, zone, fold=1)[0], one.source or "", grain)
            field = "end"
            end = None if one.end is None and grain == TIMED else _end(one.timestamp, one.end, zone)
            field = "value"
            value, context = _value(one, topic)
            if value is not None and end is None and value > most.get(topic.name, MAX_AMOUNT):
                raise CoachError(f"{value:g} is more {topic.name} than a day can hold. Send it in {topic.unit}.")
            field = "context"
            columns.update(context)
            if len(columns) > MAX_COLUMNS:
                raise CoachError(f"A batch may name {MAX_COLUMNS} context columns. Put what varies in their values.")
        except CoachError as error:
            raise BadObservation(index, field, str(error)) from None
        text = to_json(context).decode() if context else None
        own[key] = ObservationRow._make((*key, 0, end, value, one.final, zone, text))
    return {topic: list(own.values()) for topic, own in rows.items()}


def _is_date(text: str) -> bool:
    return len(text) <= len("2024-01-31")


def _parsed(text: str) -> dt.datetime:
    try:
        at = dt.datetime.fromisoformat(text)
        if FIRST_DATE <= at.date() <= LAST_DATE:
            return at
    except ValueError:
        pass
    raise CoachError(f"{text!r} is not a time {YEARS_IN_WORDS}. Write it as 2024-01-31 or 2024-01-31T18:00:00+01:00.")


def _placed(text: str, zone: str | None) -> tuple[dt.datetime, str]:
    """The moment, and the zone that dates it: the user's, or while that is unknown its own offset."""
    at = _parsed(text)
    if _is_date(text):
        return at.replace(tzinfo=dt.UTC), "UTC"
    if at.tzinfo is None:
        return at.replace(tzinfo=zone_named(zone or "UTC")), zone or "UTC"
    return at, zone or offset_name(int((at.utcoffset() or dt.timedelta()).total_seconds()))


# The users of a batch mostly share their timestamps.
@lru_cache(4096)
def _start(text: str, home: str | None, fold: int = 0) -> tuple[int, int, str]:
    at, zone = _placed(text, home)
    return microseconds(at.replace(fold=fold)), WHOLE_DAY if _is_date(text) else TIMED, zone


@lru_cache(4096)
def _end(timestamp: str, text: str | None, zone: str) -> int | None:
    start, end = _placed(timestamp, zone)[0], _parsed(timestamp if text is None else text)
    if _is_date(timestamp):  # it may end on its own date, or at the next midnight
        end = end.replace(tzinfo=dt.UTC)
        end = max(end, start + DAY) if end >= start else end
    length = (end if end.tzinfo else end.replace(tzinfo=zone_named(zone))).astimezone(dt.UTC) - start.astimezone(dt.UTC)
    if length < dt.timedelta() or length > _LONGEST:
        raise CoachError("The end must not be before the timestamp, nor more than a year after it.")
    return microseconds(start) + length // MICROSECOND if length else None


def _value(one: NewObservation, topic: Topic) -> tuple[float | None, dict[str, Any]]:
    value = one.value
    context = (
        {name: cell for name, cell in sorted(one.context.items()) if cell not in (None, "")} if one.context else {}
    )
    if value is None and topic.difference_of and all(type(context.get(side)) is float for side in topic.difference_of):
        more, less = (context.pop(side) for side in topic.difference_of)
        # A day on which nothing was logged, or the tracker not worn, has no balance.
        value = more - less if more > 0 and less > 0 else None  # type: ignore[operator]
    if value is not None and value < 0 and not topic.negative:
        raise CoachError(
            f"{topic.name} cannot be {value:g}. Send the amount in {topic.unit}, or null if it is unknown."
        )
    return value, context
