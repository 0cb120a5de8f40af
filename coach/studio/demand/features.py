"""What was known of each class's chances of selling when it was seen."""

import numpy as np
import pandas as pd
from sklearn.neighbors import BallTree

from coach.studio.extra_columns import extras_of, with_extras
from coach.studio.point_in_time import DAY, days_from, earlier, replayed, shrunk
from coach.studio.similarity import listed
from coach.studio.tables import COLUMNS, Studio
from coach.tracking.person import Floats

EARTH_RADIUS_KM = 6371
PAIR = ["item_id", "venue_id"]
# Groups of classes whose earlier sales say something of the next one, and the half-life in days of what they say.
# A film's run turns in days; a venue changes over weeks.
RECENT = {
    "pair_lately": (PAIR, 2),
    "pair": (PAIR, 10),
    "item_lately": (["item_id"], 2),
    "item": (["item_id"], 10),
    "venue_lately": (["venue_id"], 4),
    "venue": (["venue_id"], 45),
}
CALENDAR_HALF_LIFE = 60


def sales_table(studio: Studio, as_of: pd.Timestamp, days: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The classes in order, and their features. `studio` must hold only what was known at as-of."""
    classes = replayed(studio.classes[list(COLUMNS["classes"])], as_of, days)
    booked = _count_bookings(classes, studio.bookings, as_of)
    classes = with_extras(classes, studio, "classes", "items", "venues")
    items = studio.items.set_index("item_id").reindex(classes["item_id"]).set_axis(classes.index)
    venues = studio.venues.set_index("venue_id").assign(nearest=_nearest_km(studio.venues))
    venues = venues.reindex(classes["venue_id"]).set_axis(classes.index)

    # Sales are skewed, so they are averaged as logarithms.
    sold, seats = np.log1p(classes["sold"].to_numpy()), np.log1p(classes["capacity"].to_numpy())
    features = {
        "capacity": seats,
        "days_to_go": classes["starts"] - classes["seen"],
        "hour": classes["hour"],
        "weekday": classes["weekday"],
        "booked": booked,
        "pair_classes": earlier(classes, PAIR).count,
        "days_since_release": (classes["starts_at"] - items["released"]) / DAY,
        "km_to_nearest_venue": venues["nearest"],
    }
    for name, (group, half_life) in RECENT.items():
        features[f"{name}_sales"], features[f"{name}_occupancy"] = _average(
            classes, group, half_life, sold, sold - seats
        )
    total = earlier(classes, ["venue_id"]).sums(classes[["sold"]].to_numpy(), RECENT["venue"][1])[:, 0]
    features |= {"venue_total_sales": total, "sales_per_screen": total / venues["screens"]}

    def beyond(name: str) -> Floats:
        """How each class sold against its group until then: by occupancy where the seats are known."""
        by_seats = sold - seats - features[f"{name}_occupancy"]
        return np.where(np.isnan(by_seats), sold - features[f"{name}_sales"], by_seats)

    numbers, labels = extras_of(classes)
    lifts = {
        "weekday_lift": (["weekday"], CALENDAR_HALF_LIFE, "pair"),
        "slot_lift": (["venue_id", "weekday", "hour"], CALENDAR_HALF_LIFE, "pair"),
        "item_lift": (["item_id"], 4, "venue"),
        **{name: ([name], CALENDAR_HALF_LIFE, "venue") for name in labels},
    }
    for name, (group, half_life, against) in lifts.items():
        (features[name],) = _average(classes, group, half_life, beyond(against), prior=1)
    for column in ("people", "tags"):
        features[f"{column}_value"] = _value(classes, items[column], beyond("venue"))
    # Trees cannot add, so they are handed the sums that matter most.
    day = np.nan_to_num(features["weekday_lift"]) + np.nan_to_num(seats)
    features["pair_pace"] = day + features["pair_lately_occupancy"]
    features["venue_pace"] = day + features["venue_occupancy"] + np.nan_to_num(features["item_lift"])
    features["venue_lately_pace"] = day + features["venue_lately_occupancy"]
    features["seats_change"] = seats - (features["pair_lately_sales"] - features["pair_lately_occupancy"])
    # The schedule shows what those who drew it up expect, which is most of what is known of a new item.
    date, capacity = classes["starts_at"].dt.normalize(), classes["capacity"]
    that_day = capacity.groupby([classes["item_id"], date]).transform("sum")
    features["share_of_venue_seats"] = capacity / capacity.groupby([classes["venue_id"], date]).transform("sum")
    features["item_share_of_seats"] = that_day / capacity.groupby(date).transform("sum")
    features["item_share_where_shown"] = (
        features["share_of_venue_seats"].groupby([classes["item_id"], date]).transform("mean")
    )
    return classes, pd.DataFrame(features | {name: classes[name] for name in numbers}, dtype=float)


def _count_bookings(classes: pd.DataFrame, bookings: pd.DataFrame, as_of: pd.Timestamp) -> Floats:
    """Fill in `sold` from single bookings, where there are any, and return how many were open when seen."""
    row = pd.Index(classes["class_id"]).get_indexer(bookings["class_id"])
    bookings, row = bookings[row >= 0], row[row >= 0]
    seen = classes["seen"].to_numpy()[row]
    is_open = (days_from(as_of, bookings["booked_at"]) < seen) & ~(days_from(as_of, bookings["cancelled_at"]) < seen)
    if len(row):
        # A class with no booking sold nothing, unless it was held before bookings were kept.
        counted = (classes["starts"] < 0) & (classes.index >= row.min())
        kept = np.bincount(row, bookings["outcome"] != "cancelled", len(classes))
        classes["sold"] = classes["sold"].fillna(pd.Series(kept).where(counted))
    return np.bincount(row, is_open, len(classes)).astype(float)


def _average(classes: pd.DataFrame, group: list[str], half_life: float, *columns: Floats, prior: float = 0) -> Floats:
    """Each column's recency-weighted average over the group's earlier classes, after `prior` cases of zero."""
    values = np.column_stack(columns)
    sums, counts = np.hsplit(earlier(classes, group).sums(np.hstack([values, ~np.isnan(values)]), half_life), 2)
    return shrunk(sums, np.where(counts > 0, counts, np.nan), 0, prior).T


def _nearest_km(venues: pd.DataFrame) -> Floats:
    places = np.radians(venues[["latitude", "longitude"]].to_numpy())
    placed, nearest = ~np.isnan(places).any(axis=1), np.full(len(venues), np.nan)
    if placed.sum() > 1:
        distances, _ = BallTree(places[placed], metric="haversine").query(places[placed], k=2)
        nearest[placed] = EARTH_RADIUS_KM * distances[:, 1]
    return nearest


def _value(classes: pd.DataFrame, lists: pd.Series, lift: Floats) -> Floats:
    """How well the other items with the same people (or tags) had sold until then, averaged over the item's list."""
    item, _ = pd.factorize(classes["item_id"], use_na_sentinel=False)
    credits = listed(lists.iloc[np.unique(item, return_index=True)[1]])
    values, starts, size = np.full(len(classes), np.nan), classes["starts"].to_numpy(), credits.shape[0]
    for seen, rows in classes.groupby("seen").indices.items() if credits.nnz else ():
        known = ~np.isnan(lift) & (starts < seen)
        count = np.bincount(item[known], minlength=size)
        own = np.column_stack([np.bincount(item[known], lift[known], size) / np.maximum(count, 1), count > 0])
        sums, counts = (credits @ (credits.T @ own) - credits.sum(axis=1)[:, None] * own).T
        values[rows] = shrunk(sums, np.where(counts > 0, counts, np.nan), 0, 1)[item[rows]]
    return values
