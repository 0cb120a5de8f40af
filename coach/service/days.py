"""A user's daily totals, with why any day does not count: for the API and the console alike."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from coach.coaching.engine import Advice, advise_person
from coach.store.database import Database
from coach.store.pages import DayTotal, Slice, days_page
from coach.store.pauses import NewPause, list_pauses
from coach.store.people import load_person


def daily_totals(
    database: Database, user_id: str, advice: Sequence[Advice], after: str, limit: int, now: dt.datetime, **filters: Any
) -> Slice[DayTotal]:
    """Oldest first. `advice` tells which days of the window the models leave out."""
    page, pauses = days_page(database, user_id, after, limit, now, **filters), list_pauses(database, user_id)
    screened = {one.topic: one.set_aside for one in advice}
    for day in page.items:
        day["set_aside"] = day["set_aside"] or _why(day["date"], pauses, screened.get(day["topic"], {}))
    return page


def advice_on(database: Database, user_id: str, date: dt.date | None, now: dt.datetime) -> list[Advice]:
    """What the user's data, as it now stands, supports on that day: by default their today. Nothing is stored."""
    return advise_person(*load_person(database, user_id, date, now=now))


def _why(date: dt.date, pauses: Sequence[NewPause], screened: Mapping[dt.date, str]) -> str | None:
    if any(pause.start <= date <= (pause.end or date) for pause in pauses):
        return "coaching was paused"
    return screened.get(date)
