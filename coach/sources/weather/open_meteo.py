"""Hourly weather from Open-Meteo, through a cache on disk that also keeps every process within its limits."""

import datetime as dt
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from coach.tracking.person import Floats
from coach.tracking.zones import DAY, EPOCH, HOUR, MINUTE

VARIABLES = ("temperature_2m", "wind_speed_10m", "precipitation", "sunshine_duration")
PAST_DAYS, FORECAST_DAYS = 92, 16  # the reach of the forecast API; the archive has what is older
FREE_CALLS = {DAY: 10_000, HOUR: 5_000, MINUTE: 600}
_VARIABLE_DAYS_A_CALL = 10 * 14  # a request for more than ten variables over two weeks counts as several calls
_ARCHIVE_DAYS = 3660
_ARCHIVE_LAG = 7  # days; the archive is documented to run five behind
_EDGE = 7  # a window's first few days are not missed, and the Standard plan has no archive to give them
_FRESH = 6 * HOUR  # about as often as the models run
_REST = 5 * MINUTE  # after a failure, so that a thousand batches do not each wait for a time-out
_KEPT = 120 * DAY  # a little over a window
_TIMEOUT = 15
_TABLES = """
    create table if not exists days (place text, day int, fetched real, hours blob, primary key (place, day));
    create index if not exists days_by_age on days (fetched);
    create table if not exists calls (at real, weight real);
    create table if not exists failures (url text primary key, at real, cause text);
"""
logging.getLogger("httpx").addFilter(lambda record: "apikey=" not in record.getMessage())  # it logs each address


class OpenMeteo:
    """`failure` says why some weather could not be had; what the cache holds is given all the same."""

    def __init__(self, clock: Callable[[], float] = time.time, sleep: Callable[[float], None] = time.sleep) -> None:
        self.clock, self.sleep = clock, sleep
        self.failure: str | None = None
        self.key, own = os.environ.get("COACH_WEATHER_KEY"), os.environ.get("COACH_WEATHER_URL", "").rstrip("/")
        host = "https://customer-" if self.key else "https://"
        self.forecast_url = (own or f"{host}api.open-meteo.com") + "/v1/forecast"
        self.archive_url = (own or f"{host}archive-api.open-meteo.com") + "/v1/archive"
        self.cache = _open_cache()

    def close(self) -> None:
        self.cache.close()

    def hours(self, latitude: float, longitude: float, first: int, last: int) -> Floats:
        """`VARIABLES` for each hour of the UTC days `first` to `last`, counted from 1970. NaN where unknown."""
        now, place = self.clock(), f"{self.forecast_url} {latitude},{longitude}"
        today, where = int(now // DAY), {"latitude": latitude, "longitude": longitude}

        def lacking(until: int) -> list[int]:
            # What was fetched a day after it happened will not change.
            held = self._held(place, first, last)
            good = {day for day, fetched, _ in held if fetched > (day + 2) * DAY or now - fetched < _FRESH}
            return [day for day in range(first, min(last + 1, until)) if day not in good]

        if recent := [day for day in lacking(today + FORECAST_DAYS) if day >= today - PAST_DAYS]:
            span = {"past_days": max(today - recent[0], 0), "forecast_days": max(recent[-1] - today + 1, 1)}
            self._fetch(place, self.forecast_url, where | span, sum(span.values()))
        # The forecast API answers with nulls for what it no longer keeps, which may be all before two months ago.
        if old := lacking(today - (PAST_DAYS if self.failure else _ARCHIVE_LAG))[-_ARCHIVE_DAYS:]:
            start, end = (str(EPOCH + dt.timedelta(day)) for day in (old[0], old[-1]))
            before = self.failure
            self._fetch(place, self.archive_url, where | {"start_date": start, "end_date": end}, old[-1] - old[0] + 1)
            if len(old) <= _EDGE and old[0] == first and old[-1] < last:
                self.failure = before
        hours = np.full((last - first + 1, 24, len(VARIABLES)), np.nan)
        for day, _, blob in self._held(place, first, last):
            hours[day - first] = np.frombuffer(blob, np.float32).reshape(24, -1)
        return hours.reshape(-1, len(VARIABLES))

    def _held(self, place: str, first: int, last: int) -> sqlite3.Cursor:
        query = "select day, fetched, hours from days where place = ? and day between ? and ?"
        return self.cache.execute(query, (place, first, last))

    def _fetch(self, place: str, url: str, query: dict[str, Any], days: int) -> None:
        recently = "select cause from failures where url = ? and at > ?"
        if failed := self.cache.execute(recently, (url, self.clock() - _REST)).fetchone():
            self.failure = failed[0]
            return
        if not self.key and not self._take_calls(max(1, days * len(VARIABLES) / _VARIABLE_DAYS_A_CALL)):
            self.failure = "its free limit of calls is used up; set COACH_WEATHER_KEY for more"
            return
        query = query | {"hourly": ",".join(VARIABLES), "timezone": "UTC"} | ({"apikey": self.key} if self.key else {})
        try:
            hourly = httpx.get(url, params=query, timeout=_TIMEOUT).raise_for_status().json()["hourly"]
            starts = np.array(hourly["time"], dtype="datetime64[m]")[::24].astype("datetime64[D]").astype(int)
            values = np.array([hourly[name] for name in VARIABLES], dtype=np.float32).T.reshape(len(starts), 24, -1)
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError, RecursionError) as error:
            # The error's own words may quote the address, and with it the key.
            answer = error.response if isinstance(error, httpx.HTTPStatusError) else None
            self.failure = self._refusal(url, answer) if answer else "it gave no usable answer"
            with self.cache:
                self.cache.execute("replace into failures values (?, ?, ?)", (url, self.clock(), self.failure))
            return
        with self.cache:
            now = self.clock()
            rows = [
                (place, int(day), now, hours.tobytes())
                for day, hours in zip(starts, values, strict=True)
                if url == self.archive_url or day >= now // DAY - _ARCHIVE_LAG or not np.isnan(hours[:, 0]).any()
            ]
            self.cache.executemany("replace into days values (?, ?, ?, ?)", rows)
            # A place that nobody has asked about for a while is not kept.
            self.cache.execute("delete from days where fetched < ?", (now - _KEPT,))

    def _refusal(self, url: str, answer: httpx.Response) -> str:
        said = f"{'its archive' if url == self.archive_url else 'it'} answered {answer.status_code}"
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            reason = str(answer.json()["reason"])
            said += f": {(reason.replace(self.key, '...') if self.key else reason)[:200]!r}"
        return said

    def _take_calls(self, weight: float) -> bool:
        """Waits for the minute's limit, and gives up at the hour's or the day's."""
        while True:
            with self.cache:
                now = self.clock()
                self.cache.execute("delete from calls where at <= ?", (now - DAY,))  # which also takes the write lock
                full = [span for span, most in FREE_CALLS.items() if self._calls_since(now - span) + weight > most]
                if not full:
                    self.cache.execute("insert into calls values (?, ?)", (now, weight))
            if full != [MINUTE]:
                return not full
            self.sleep(5)

    def _calls_since(self, since: float) -> float:
        return float(self.cache.execute("select total(weight) from calls where at > ?", (since,)).fetchone()[0])


def _open_cache() -> sqlite3.Connection:
    try:
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        path = Path(os.environ.get("COACH_WEATHER_CACHE") or home / "coach" / "weather.sqlite")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        cache = sqlite3.connect(path, timeout=60)
        cache.executescript(_TABLES)
    except (OSError, RuntimeError, sqlite3.Error):  # a read-only home is no reason to go without weather
        cache = sqlite3.connect(":memory:")
        cache.executescript(_TABLES)
    return cache
