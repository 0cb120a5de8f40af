"""A user's own clock: their today, their next morning, and when a message may reach them."""

import datetime as dt

from coach.coaching.rules import QuietHours
from coach.insights.registry import WEEKLY

DAY = dt.timedelta(days=1)


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def moment(date: dt.date, time: dt.time, zone: dt.tzinfo) -> dt.datetime:
    """In UTC. A time that a clock change repeats is its first; one that it skips falls just after the change."""
    return dt.datetime.combine(date, time, zone).astimezone(dt.UTC)


def open_hours(now: dt.datetime, zone: dt.tzinfo, quiet: QuietHours) -> tuple[dt.datetime, dt.datetime]:
    """The rest of the stretch between quiet hours that `now` is in, or else the next stretch."""
    if quiet.start == quiet.end:
        return now, now + DAY
    local = now.astimezone(zone)
    last_day = local.date() + DAY * (local.time() >= quiet.start)
    opens = moment(last_day - DAY * (quiet.end > quiet.start), quiet.end, zone)
    return max(opens, now), moment(last_day, quiet.start, zone)


def sending_time(
    date: dt.date, now: dt.datetime, zone: dt.tzinfo, quiet: QuietHours, kind: str | None = None
) -> tuple[dt.datetime, dt.datetime]:
    """From when and until when a message of that date may go out. Only a goal is still true after midnight."""
    opens, closes = open_hours(now, zone, quiet)
    return opens, closes if kind in WEEKLY else min(closes, moment(date + DAY, dt.time(), zone))
