"""Made-up tracking data of any size, with the awkward context that real files have."""

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.signal import lfilter

from coach.tracking.person import Floats


def lingering(rng: Generator, days: int, memory: float) -> Floats:
    """Standard normal values, each keeping `memory` of the one before."""
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.normal(size=days + 50))[50:]


def random_context(rng: Generator, days: int, first_weekday: int = 0) -> dict[str, Floats]:
    """Eight columns with no effect, of the sorts that fool a plain test."""
    weekend = (np.arange(days) + first_weekday) % 7 >= 5
    columns = {
        "coin": rng.random(days) < 0.25,
        "weekendish": rng.random(days) < 0.1 + 0.6 * weekend,
        "spells": lingering(rng, days, 0.6) > 0.5,
        "phases": lingering(rng, days, 0.9) > 0.3,
        "seldom": rng.random(days) < 0.04,
        "wobble": lingering(rng, days, 0.5).round(2),
        "wander": lingering(rng, days, 0.9).round(2),
        "lopsided": rng.lognormal(0, 1.2, days).round(2),
    }
    return {name: values.astype(float) for name, values in columns.items()}


def tracking_table(users: int, hourly: bool, days: int = 84, seed: int = 0) -> pd.DataFrame:
    """Each user has a drifting level, a weekend effect, one real tag and eight random columns."""
    rng, per_day = np.random.default_rng(seed), 24 if hourly else 1
    stamps = pd.date_range("2025-01-06", periods=days * per_day, freq="h" if hourly else "D")
    written = stamps.strftime("%Y-%m-%dT%H:%M:%S+00:00" if hourly else "%Y-%m-%d")
    tables = []
    for user in range(users):
        context = random_context(rng, days) | {"real": (rng.random(days) < 0.3).astype(float)}
        logs = 0.1 * lingering(rng, days, 0.95) + rng.normal(0, 0.15) * (np.arange(days) % 7 >= 5)
        totals = np.exp(logs + 0.25 * context["real"] + rng.normal(0, 0.2, days))
        if hourly:
            shape = 0.25 + 0.6 * np.exp(-(((np.arange(24) - rng.integers(8, 21)) / 2.5) ** 2))
            values = (np.outer(totals, shape) * rng.lognormal(0, 0.4, (days, 24))).ravel().round(3)
        else:
            values = (7000 * totals).round()
        columns = {name: column.repeat(per_day) for name, column in context.items()}
        tables.append(pd.DataFrame({"user_id": f"user-{user}", "timestamp": written, "value": values, **columns}))
    return pd.concat(tables, ignore_index=True)
