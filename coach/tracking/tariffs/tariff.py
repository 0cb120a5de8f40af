"""A tariff at work: its rates on a date, its billing periods, and the price of each local hour."""

import datetime as dt
from bisect import bisect_right
from functools import cached_property, lru_cache

import numpy as np
from babel.numbers import get_currency_precision

from coach.errors import CoachError
from coach.topics import Topic
from coach.tracking.person import Floats
from coach.tracking.tariffs.form import Period, Rates, TariffForm

QUARTER_HOUR, HOUR, MINUTES_A_DAY = 900, 3600, 1440
# After a series has ended, each clock hour is expected to cost what it did over the series' last days.
TYPICAL_DAYS = 28


class Tariff:
    """Many users share one, so its tables of prices are made once."""

    def __init__(self, form: TariffForm) -> None:
        self.form, self.currency = form, form.currency
        self.decimals = get_currency_precision(form.currency)
        self._rates, self._changes = form.rates(), [change.start for change in form.changes]

    def rates_on(self, date: dt.date) -> Rates:
        return self._rates[bisect_right(self._changes, date)]

    def billing_period(self, date: dt.date) -> tuple[dt.date, dt.date]:
        """The first day of the period that holds a date, and the first of the next."""
        month = 12 * date.year + date.month - 1
        month -= date < self._billing_date(month)
        return self._billing_date(month), self._billing_date(month + 1)

    def prices(self, zone: dt.tzinfo, first: dt.date, days: int) -> Floats:
        """Days by 24 clock hours. An hour in which the price changes, or which came twice, has its average."""
        return _prices(self, zone, first, days)

    def expected_prices(self, zone: dt.tzinfo, first: dt.date, days: int) -> Floats:
        """As `prices`, for days to come: a dynamic tariff publishes only a day or so ahead."""
        prices = self.prices(zone, first, days)
        if not self.form.series:
            return prices
        starts, ends, _ = self._series
        begin, end = (dt.datetime.fromtimestamp(at, zone).date() for at in (starts[0], ends[-1]))
        known = min((end - begin).days, TYPICAL_DAYS)
        if not known or (first - end).days > TYPICAL_DAYS:
            return prices
        typical = self.prices(zone, end - dt.timedelta(days=known), known).mean(axis=0)
        return np.where(np.arange(days)[:, None] >= (end - first).days, typical, prices)

    def days_outside_series(self, zone: dt.tzinfo, first: dt.date, days: int) -> int:
        """For a dynamic tariff, how many of some days have no price of its series at noon."""
        if not self.form.series:
            return 0
        starts, ends, _ = self._series
        noon = dt.datetime.combine(first, dt.time(12), zone).timestamp() + 24 * HOUR * np.arange(days)
        rows = np.searchsorted(starts, noon, side="right") - 1
        return int(((rows < 0) | (noon >= ends[rows])).sum())

    def _billing_date(self, month: int) -> dt.date:
        last = dt.date((month + 1) // 12, (month + 1) % 12 + 1, 1) - dt.timedelta(days=1)
        return last.replace(day=min(self.form.billing_day, last.day))

    @cached_property
    def _series(self) -> tuple[Floats, Floats, Floats]:
        """Each dynamic price's start and end in seconds since 1970, and the price."""
        rows = [
            (start, start + series.seconds.step, float(price))
            for series in self.form.series
            for start, price in zip(series.seconds, series.prices, strict=True)
        ]
        starts, ends, prices = np.array(rows).T.copy()
        return starts, ends, prices


def check_metered(topic: Topic) -> None:
    if topic.meter is None:
        raise CoachError(f"{topic.name} is not metered, so it has no tariff. Give one for energy, gas or water.")


@lru_cache(maxsize=512)
def _prices(tariff: Tariff, zone: dt.tzinfo, first: dt.date, days: int) -> Floats:
    prices = np.array([_day(tariff, zone, first + dt.timedelta(days=day)) for day in range(days)]).reshape(days, 24)
    prices.flags.writeable = False
    return prices


@lru_cache(maxsize=8192)
def _day(tariff: Tariff, zone: dt.tzinfo, date: dt.date) -> Floats:
    rates = tariff.rates_on(date)
    periods = tuple(p for p in rates.periods if date.weekday() in p.weekdays and date.month in p.months)
    quarters = _quarter_hours(float(rates.price), periods)
    if not tariff.form.series:
        return quarters.mean(axis=1)
    # Every offset in use is a whole number of quarter hours. Each fold is one of the times that the clock showed.
    hours = [dt.datetime.combine(date, dt.time(hour, fold=fold), zone) for fold in (0, 1) for hour in range(24)]
    moments = np.reshape([hour.timestamp() for hour in hours], (2, 24, 1)) + np.arange(0, HOUR, QUARTER_HOUR)
    starts, ends, prices = tariff._series
    rows = np.searchsorted(starts, moments, side="right") - 1
    return np.where((rows >= 0) & (moments < ends[rows]), prices[rows], quarters).mean(axis=(0, 2))


@lru_cache(maxsize=1024)
def _quarter_hours(price: float, periods: tuple[Period, ...]) -> Floats:
    minutes = np.full(MINUTES_A_DAY, price)
    for period in reversed(periods):
        start, until = (60 * time.hour + time.minute for time in (period.start, period.until))
        minutes[np.arange(start, until if until > start else until + MINUTES_A_DAY) % MINUTES_A_DAY] = period.price
    return minutes.reshape(24, 4, 15).mean(axis=2)
