"""The studio's five tables, and what was known of them at a given time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import pandas as pd

Cell = Literal["id", "text", "number", "time", "flag"]
DTYPES: dict[Cell, str] = {"id": "str", "text": "str", "number": "float", "time": "datetime64[s]", "flag": "float"}

COLUMNS: dict[str, dict[str, Cell]] = {
    "items": {"item_id": "id", "title": "text", "tags": "text", "people": "text", "released": "time"},
    "venues": {"venue_id": "id", "latitude": "number", "longitude": "number", "screens": "number"},
    "classes": {
        "class_id": "id",
        "item_id": "id",
        "venue_id": "id",
        "starts_at": "time",
        "capacity": "number",
        "sold": "number",
    },
    "bookings": {
        "booking_id": "id",
        "class_id": "id",
        "member_id": "id",
        "booked_at": "time",
        "outcome": "text",
        "cancelled_at": "time",
        "is_trial": "flag",
    },
    "history": {"member_id": "id", "item_id": "id", "at": "time"},
}
KEYS = {name: next(iter(columns)) for name, columns in COLUMNS.items()}
REQUIRED = {
    "items": ("item_id",),
    "venues": ("venue_id",),
    "classes": ("class_id", "item_id", "starts_at"),
    "bookings": ("booking_id", "class_id", "booked_at", "outcome"),
    "history": ("member_id", "item_id", "at"),
}
REFERENCES = {
    "classes": {"item_id": "items", "venue_id": "venues"},
    "bookings": {"class_id": "classes"},
    "history": {"item_id": "items"},
}
OUTCOMES = ("attended", "cancelled", "no_show")


@dataclass(frozen=True)
class Studio:
    """Checked tables, made by `read_studio` or `studio_from`. Each has all its `COLUMNS`; any others are features."""

    items: pd.DataFrame
    venues: pd.DataFrame
    classes: pd.DataFrame
    bookings: pd.DataFrame
    history: pd.DataFrame
    unusable: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """For columns such as `classes.sold`, how many cells were `empty` or `nonsensical`, and so count as unknown."""

    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in COLUMNS}

    def extras(self, name: str) -> list[str]:
        return [column for column in getattr(self, name) if column not in COLUMNS[name]]

    def known_at(self, as_of: pd.Timestamp) -> "Studio":
        """Without the bookings, outcomes, sales and picks from as-of on. Every job starts here."""
        over = self.classes["starts_at"] < as_of
        bookings = self.bookings[self.bookings["booked_at"] < as_of]
        undated = bookings["cancelled_at"].isna()
        held = bookings["class_id"].isin(self.classes.loc[over, "class_id"])
        cancelled = bookings["outcome"] == "cancelled"
        later = (self.bookings[["booked_at", "cancelled_at"]] >= as_of).any(axis=None)
        if (cancelled & undated & ~held).any() and not later:
            # Tables that end before as-of prove that these have happened, though not when. To take all of them as
            # made at once understates the misses still to come, which is the safe side.
            when = bookings["cancelled_at"].mask(cancelled & undated, bookings["booked_at"])
            bookings = bookings.assign(cancelled_at=when)
        settled = (bookings["cancelled_at"] < as_of) | (held & undated)
        return replace(
            self,
            classes=self.classes.assign(sold=self.classes["sold"].where(over)),
            bookings=bookings.assign(
                outcome=bookings["outcome"].where(settled), cancelled_at=bookings["cancelled_at"].where(settled)
            ),
            history=self.history[self.history["at"] < as_of],
        )
