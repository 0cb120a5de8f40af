"""Simulated people. What was built into each is stated, so that the coach's findings can be checked."""

import datetime as dt
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from coach.runtime.resources import bundled
from coach.tracking.person import Floats, History, Indices, Person
from coach.tracking.tariffs.files import load_tariff

DAYS = 112
# A Monday, so that the demo and the sample files show the start of a week.
SAMPLE_AS_OF = dt.date(2025, 3, 24)

TRUE_HABITS = {
    ("home", "energy"): "Heats on cold days, cooks from 6 to 9 pm on Tuesday to Thursday, and does laundry at 3 kWh a "
    "load. Something was left on yesterday afternoon. Humidity has no effect. Weekday evenings cost more.",
    ("walker", "steps"): "A walk adds 3,000 steps, rain takes away 1,500, and Sundays are 2,500 lower. An umbrella "
    "only follows the rain, and distance only restates the steps.",
    ("night-owl", "sleep"): "Loses 40 minutes for each hour of later bedtime. Coffee has no effect.",
    ("night-owl", "screen_time"): "Spends 80 more minutes on days at home, and 50 more at weekends.",
    ("meal-logger", "calories"): "Eats 550 kcal more on takeaway days. Workouts change nothing.",
    ("meal-logger", "calorie_balance"): "A takeaway adds 550 kcal, and a workout burns 350.",
    ("no-pattern", "steps"): "Has no habits at all: the steps and three columns beside them are random.",
    ("newcomer", "steps"): "Started five days ago.",
}

Simulation = Callable[[Generator, dt.date, Indices], dict[str, History]]


def _home(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    temperature = (7 + 4 * _runs(rng, DAYS + 7)).round(1)
    laundry = _tag(rng, 0.25)
    hours = np.full((DAYS, 24), 0.2) + np.maximum(12 - temperature[:DAYS, None], 0) * 0.015
    hours[:, 7:9] += 0.3
    hours[:, 17:23] += 0.35
    hours[:, 18:21] += 1.1 * np.isin(weekdays, [1, 2, 3])[:, None]
    hours[:, 10:12] += 1.5 * laundry[:, None]
    hours *= rng.lognormal(0, 0.15, hours.shape) * rng.lognormal(0, 0.05, (DAYS, 1))
    hours[-1, 13:17] += 1.6
    hours = np.vstack([hours.round(3), np.full((7, 24), np.nan)])
    context = {
        "temperature": temperature,
        "humidity": (75 + 8 * _runs(rng, DAYS + 7)).round(),
        "laundry": np.append(laundry, np.full(7, np.nan)),
    }
    return {"energy": History(start, hours.sum(axis=1), hours, context)}


def _walker(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    walk, rainy = _tag(rng, 0.35), _tag(rng, 0.3)
    walk[-2:] = 1, 0
    steps = (6500 + 3000 * walk - 1500 * rainy - 2500 * (weekdays == 6) + rng.normal(0, 900, DAYS)).round()
    umbrella = np.where(rng.random(DAYS) < 0.9, rainy, 1 - rainy)
    context = {"walk": walk, "rainy": rainy, "umbrella": umbrella, "distance_km": (steps * 0.00074).round(2)}
    return {"steps": History(start, steps, context=context)}


def _night_owl(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    bedtime = (23.7 + rng.normal(0, 0.8, DAYS)).round(1)
    bedtime[-2:] = 23.0, 25.0
    sleep = (6.8 - (bedtime - 23.7) * 2 / 3 + rng.normal(0, 0.35, DAYS)).round(2)
    place = rng.choice(np.array(["office", "home", "library"], dtype=object), DAYS, p=[0.5, 0.25, 0.25])
    screen = (190 + 80 * (place == "home") + 50 * (weekdays >= 5) + rng.normal(0, 25, DAYS)).round()
    return {
        "sleep": History(start, sleep, context={"bedtime": bedtime, "coffee": rng.integers(0, 4, DAYS).astype(float)}),
        "screen_time": History(start, screen, context={"place": place}),
    }


def _meal_logger(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    takeaway, workout = _tag(rng, 0.2), _tag(rng, 0.35)
    eaten = (2150 + 550 * takeaway + rng.normal(0, 160, DAYS)).round()
    burnt = (2250 + 350 * workout + rng.normal(0, 60, DAYS)).round()
    context = {"takeaway": takeaway, "workout": workout}
    return {
        "calories": History(start, eaten, context=context),
        "calorie_balance": History(start, eaten - burnt, context=context),
    }


def _no_pattern(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    steps = rng.normal(8000, 1500, DAYS).round()
    context = {"gym": _tag(rng, 0.3), "mood": (5 + _runs(rng, DAYS)).round(), "podcast": _tag(rng, 0.5)}
    return {"steps": History(start, steps, context=context)}


def _newcomer(rng: Generator, start: dt.date, weekdays: Indices) -> dict[str, History]:
    return {"steps": History(start + dt.timedelta(days=DAYS - 5), rng.normal(7000, 1500, 5).round())}


_SIMULATIONS: dict[str, Simulation] = {
    "home": _home,
    "walker": _walker,
    "night-owl": _night_owl,
    "meal-logger": _meal_logger,
    "no-pattern": _no_pattern,
    "newcomer": _newcomer,
}


def simulated_people(as_of: dt.date = SAMPLE_AS_OF) -> list[Person]:
    """The same people each time, with records that end the day before `as_of`."""
    start = as_of - dt.timedelta(days=DAYS)
    weekdays = (np.arange(DAYS) + start.weekday()) % 7
    tariffs = {"energy": load_tariff(bundled("data") / "tariffs" / "time_of_use.toml")}
    return [
        Person(name, simulate(np.random.default_rng(seed), start, weekdays), tariffs=tariffs if name == "home" else {})
        for seed, (name, simulate) in enumerate(_SIMULATIONS.items())
    ]


def _tag(rng: Generator, share: float) -> Floats:
    return (rng.random(DAYS) < share).astype(float)


def _runs(rng: Generator, days: int) -> Floats:
    """Standard normal values that move slowly, as weather does."""
    return np.convolve(rng.normal(size=days + 3), np.full(4, 0.5), "valid")
