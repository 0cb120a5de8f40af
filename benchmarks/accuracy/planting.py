"""Known effects, and columns known to have none, put into a real record. Each function returns a copy."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from benchmarks.inputs import random_context
from coach.habits.window import WEEK
from coach.tracking.person import Floats, History

DRIVER = "planted"
TAGGED_SHARE = 0.3


def last_days(past: History, days: int) -> Floats:
    """1 from this many days before the hidden week, and 0 until then."""
    return (np.arange(len(past.totals)) >= len(past.totals) - WEEK - days).astype(float)


def raised(history: History, amounts: Floats, evenly: bool = False) -> History:
    """Add an amount to each day, spread over its hours as the person's usual day is, or evenly."""
    hours = history.hours
    if hours is not None:
        shape = np.nansum(np.abs(hours), axis=0)
        hours = hours + np.outer(amounts, np.full(24, 1 / 24) if evenly or not shape.any() else shape / shape.sum())
    return replace(history, totals=history.totals + amounts, hours=hours)


def scaled(history: History, days: Floats, factor: float) -> History:
    factors = np.where(days, factor, 1)
    hours = None if history.hours is None else history.hours * factors[:, None]
    return replace(history, totals=history.totals * factors, hours=hours)


def shuffled(history: History, rng: Generator) -> History:
    """Each weekday's complete days in a random order, which keeps the weekly pattern and leaves no lasting change."""
    order, complete = np.arange(len(history.totals)), np.flatnonzero(np.isfinite(history.totals))
    for weekday in range(WEEK):
        days = complete[complete % WEEK == weekday]
        order[days] = rng.permutation(days)
    return replace(history, totals=history.totals[order], hours=None if history.hours is None else history.hours[order])


def with_noise(history: History, rng: Generator) -> tuple[History, set[str]]:
    """Also the names of the random columns."""
    noise = random_context(rng, len(history.totals), history.start.weekday())
    return replace(history, context={**history.context, **noise}), set(noise)


def with_driver(history: History, rng: Generator, deviation: float, lag: int = 0) -> tuple[History, float]:
    """A tag worth one standard deviation, or a number that adds as much variance. Also its effect for one unit."""
    days = len(history.totals) + lag
    if rng.random() < 0.5:
        column, effect = (rng.random(days) < TAGGED_SHARE).astype(float), deviation
    else:
        column, effect = rng.normal(size=days).round(2), deviation * (TAGGED_SHARE * (1 - TAGGED_SHARE)) ** 0.5
    effect *= rng.choice([-1, 1])
    amounts = effect * column[: days - lag]
    # No day is lowered, since clipping one at zero would change the effect.
    history = raised(history, amounts - amounts.min())
    return replace(history, context={**history.context, DRIVER: column[lag:]}), effect
