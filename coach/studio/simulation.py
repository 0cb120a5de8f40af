"""A simulated gym and cinema whose habits are known, for the demo, the manual and the tests."""

import datetime as dt
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit

from coach.studio.point_in_time import DAY
from coach.studio.reading.sources import studio_from
from coach.studio.tables import Studio

AS_OF = dt.date(2025, 3, 3)
WORKOUTS = {
    "yoga": ("Yoga", "calm|stretch", "coach-a"),
    "pilates": ("Pilates", "calm|stretch|core", "coach-a"),
    "spin": ("Spin", "cardio|music", "coach-b"),
    "dance": ("Dance", "cardio|music|rhythm", "coach-b"),
    "lift": ("Lifting", "strength|weights", "coach-c"),
    "circuit": ("Circuit", "strength|weights|core", "coach-c"),
}
# What each of these adds to the log-odds that a booking is missed.
USUAL, TRIAL, FRIDAY_EVENING, OFF_TASTE, PER_DAY_AHEAD = -1.7, 1.3, 0.8, 0.8, 0.06
MEMBER_SPREAD, CLASS_SPREAD = 0.9, 0.3
# What each of these adds to the logarithm of a screening's sales.
STAR, PER_WEEK_OUT, WEEKEND, RIVAL_NEARBY = 1.0, -0.3, 0.5, -0.5
CAPACITY = 20


def simulated_gym(
    as_of: dt.date = AS_OF, *, weeks: int = 20, venues: int = 2, seed: int = 0, ended: bool = False
) -> Studio:
    """Weeks of classes and bookings, and two more weeks of schedule. `ended` keeps how those two turn out."""
    random, now = np.random.default_rng(seed), pd.Timestamp(as_of)
    names = ["riverside", "old-town", *(f"venue-{n}" for n in range(3, venues + 1))][:venues]
    day, hour, venue = np.array(list(product(range(-7 * weeks, 14), (7, 18), range(venues)))).T
    starts = pd.Series(now + pd.to_timedelta(24 * day + hour, unit="h"))
    workout = (starts.dt.day_of_week.to_numpy() + 3 * (hour == 18) + venue) % len(WORKOUTS)
    classes = pd.DataFrame({"item_id": np.array(list(WORKOUTS))[workout], "venue_id": np.array(names)[venue]})
    classes = classes.assign(starts_at=starts, capacity=CAPACITY)
    classes["class_id"] = classes["venue_id"] + starts.dt.strftime("-%y%m%d-%H")

    # Each venue has its own members, and member n likes the pair of workouts number n % 3.
    members = np.arange(120)
    appeal = np.log(np.where(members % 3 == workout[:, None] // 2, 5, 1)) + random.gumbel(size=(len(day), len(members)))
    row, member = np.nonzero((-appeal).argsort().argsort() < random.integers(14, CAPACITY + 5, len(day))[:, None])
    member += venue[row] * len(members)
    trial, lead = random.random(len(row)) < 0.08, 0.1 + random.gamma(3, 2.2, len(row))
    odds = (
        USUAL
        + np.where(trial, TRIAL, random.normal(0, MEMBER_SPREAD, venues * len(members))[member])
        + FRIDAY_EVENING * ((starts.dt.day_of_week == 4) & (hour == 18)).to_numpy()[row]
        + OFF_TASTE * ((member % 3 != workout[row] // 2) & ~trial)
        + PER_DAY_AHEAD * lead
        + random.normal(0, CLASS_SPREAD, len(day))[row]
    )
    missed = random.random(len(row)) < expit(odds)
    outcome = np.select([~missed, random.random(len(row)) < 0.4], ["attended", "no_show"], "cancelled")
    begins = starts.iloc[row].reset_index(drop=True)
    notice = lead * random.random(len(row)) ** 3
    bookings = pd.DataFrame(
        {
            "booking_id": [f"b{n}" for n in range(len(row))],
            "class_id": classes["class_id"].to_numpy()[row],
            "member_id": [f"t{n}" if trial[n] else f"m{who}" for n, who in enumerate(member)],
            "booked_at": (begins - lead * DAY).dt.floor("s"),
            "outcome": outcome,
            "cancelled_at": (begins - notice * DAY).dt.floor("s").where(outcome == "cancelled"),
            "is_trial": trial,
        }
    )
    items = pd.DataFrame(
        [(key, *about) for key, about in WORKOUTS.items()], columns=["item_id", "title", "tags", "people"]
    )
    studio = studio_from(items=items, classes=classes, bookings=bookings)
    return studio if ended else studio.known_at(now)


def simulated_cinema(
    as_of: dt.date = AS_OF, *, weeks: int = 26, venues: int = 8, seed: int = 0, ended: bool = False
) -> Studio:
    """Two new films a week, each running for three, and one more week of schedule. Actors 0 to 2 are stars."""
    random, now = np.random.default_rng(seed), pd.Timestamp(as_of)
    opens = np.repeat(np.arange(-7 * weeks, 7, 7), 2)
    actor = random.integers(0, 8, len(opens))
    items = pd.DataFrame(
        {"item_id": [f"film-{n}" for n in range(len(opens))], "released": now + pd.to_timedelta(opens, "D")}
    )
    items = items.assign(
        people=[f"actor-{n}" for n in actor], tags=random.choice(["comedy", "drama", "action"], len(opens))
    )
    # Venues stand in twos, and in every other two they are next door to each other.
    place = np.arange(venues)
    crowded, screens = place // 2 % 2 == 0, random.integers(2, 9, venues)
    sites = pd.DataFrame({"venue_id": [f"cinema-{n}" for n in place], "longitude": 5.0, "screens": screens})
    sites["latitude"] = 40 + place // 2 * 0.4 + place % 2 * np.where(crowded, 0.005, 0.2)
    film, age, venue = np.array(list(product(range(len(opens)), range(21), place))).T
    starts = pd.Series(now + pd.to_timedelta(24 * (opens[film] + age) + 20, unit="h"))
    level = (
        4.5
        + (STAR * (actor < 3) + random.normal(0, 0.15, len(opens)))[film]
        + (RIVAL_NEARBY * crowded + 0.4 * np.log(screens / 4))[venue]
        + PER_WEEK_OUT * age / 7
        + WEEKEND * (starts.dt.day_of_week >= 5)
    )
    classes = pd.DataFrame(
        {"item_id": items["item_id"].to_numpy()[film], "venue_id": sites["venue_id"].to_numpy()[venue]}
    )
    classes = classes.assign(class_id=[f"s{n}" for n in range(len(film))], starts_at=starts, capacity=600)
    classes["sold"] = np.exp(level + random.normal(0, 0.25, len(film))).round().clip(upper=600)
    studio = studio_from(items=items, venues=sites, classes=classes[starts < now + 7 * DAY])
    return studio if ended else studio.known_at(now)
