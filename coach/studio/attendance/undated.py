"""The cancellations still to come, where the files do not say when many were made.

Such cancellations are replayed as made at once, so the models never see one happen. But the coming classes show
how many have been made so far, and the past ones how many are made in the end. The difference is still to come.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from coach.studio.point_in_time import shrunk
from coach.tracking.person import Flags, Floats

# Up to this share of cancellations may really be made at the moment of booking, or on its date.
MADE_AT_ONCE = 0.15
# Those who book early cancel more, and coming classes hold mostly those. So like is compared with like.
LEAD_BANDS = 5
# How many bookings the studio's rate counts for, against a band's own.
BAND_PRIOR = 30


def cancelled_in_the_end(bookings: pd.DataFrame) -> Floats:
    """For each replayed booking, the share of those like it that get cancelled. Zero where the models can tell."""
    past, is_cancelled = bookings["cancelled"].notna().to_numpy(), (bookings["cancelled"] == 1).to_numpy()
    booked_at, cancelled_at = (bookings[time].fillna(-np.inf).to_numpy() for time in ("booked_at", "cancelled_at"))
    if (is_cancelled & (cancelled_at == booked_at)).sum() <= MADE_AT_ONCE * is_cancelled.sum():
        return np.zeros(len(bookings))
    lead = bookings["lead"].fillna(0).to_numpy()
    band = np.searchsorted(np.quantile(lead[past], np.arange(1, LEAD_BANDS) / LEAD_BANDS), lead)
    cancelled, booked = (np.bincount(band, rows, LEAD_BANDS).astype(float) for rows in (is_cancelled, past))
    return shrunk(cancelled, booked, cancelled.sum() / booked.sum(), BAND_PRIOR)[band]


def undated_chances(
    bookings: pd.DataFrame, classes: pd.DataFrame, start: int, predict: Callable[[Flags], Floats]
) -> Floats:
    """For each open booking from day `start` on, its chance of a cancellation that `predict` does not foresee."""
    chances, ahead = np.zeros(len(bookings)), (bookings["starts"] >= start).to_numpy()
    if (in_the_end := bookings["cancelled_in_the_end"].to_numpy()[ahead]).any():
        foreseen = predict(ahead)[:, 0]
        to_come = max(classes.loc[classes["starts"] >= start, "cancellations_due"].sum() - foreseen.sum(), 0)
        # They are shared out by how much of each wait is left, but not steeply: many cancel at the last moment.
        left = (bookings["starts"] / bookings["lead"]).clip(0, 1).fillna(1).to_numpy()[ahead]
        weights = in_the_end * np.sqrt(left)
        chances[ahead] = np.minimum(weights * to_come / max(weights @ (1 - foreseen), 1e-9), in_the_end)
    return chances


def after_undated(chances: Floats, undated: Floats) -> Floats:
    """The chances of a cancellation and of a no-show, given those that hold if no undated one comes."""
    return chances * (1 - undated)[:, None] + np.outer(undated, [1, 0])
