"""The cancellations still to come, where the files do not say when any was made.

Such cancellations are replayed as made at once, so the models never see one happen. But the coming classes show
how many have been made so far, and the past ones how many are made in the end. The difference is still to come.
"""

import numpy as np
import pandas as pd

from coach.studio.point_in_time import shrunk
from coach.tracking.person import Floats

# Those who book early cancel more, and coming classes hold mostly those. So like is compared with like.
LEAD_BANDS = 5
# How many bookings the studio's rate counts for, against a band's own.
BAND_PRIOR = 30


def undated_chances(bookings: pd.DataFrame) -> Floats:
    """For each replayed booking that is still open, its chance of such a cancellation. Zero for the others."""
    is_cancelled = (bookings["outcome"] == "cancelled").to_numpy()
    booked_at, cancelled_at = (bookings[time].fillna(-np.inf).to_numpy() for time in ("booked_at", "cancelled_at"))
    undated = is_cancelled & (cancelled_at == booked_at)
    coming, past = (bookings["starts"] >= 0).to_numpy(), bookings["cancelled"].notna().to_numpy()
    chances = np.zeros(len(bookings))
    # Where the files do give times, the few that equal the booking's are real.
    if (coming & is_cancelled & ~undated).sum() > (coming & undated).sum() or not (past & undated).any():
        return chances
    lead = bookings["lead"].fillna(0).to_numpy()
    band = np.searchsorted(np.quantile(lead[past], np.arange(1, LEAD_BANDS) / LEAD_BANDS), lead)
    cancelled, booked = (np.bincount(band, rows, LEAD_BANDS).astype(float) for rows in (past & undated, past))
    in_the_end = shrunk(cancelled, booked, cancelled.sum() / booked.sum(), BAND_PRIOR)[band]
    to_come = max(in_the_end[coming].sum() - undated[coming].sum(), 0)
    # They are shared out by how much of each booking's wait is left, but not steeply: many cancel at the last moment.
    left = np.sqrt((bookings["starts"] / bookings["lead"]).clip(0, 1).fillna(1).to_numpy())
    weights = in_the_end * left * (coming & ~is_cancelled)
    return np.minimum(weights * to_come / max(weights.sum(), 1e-9), in_the_end)


def after_undated(chances: Floats, undated: Floats) -> Floats:
    """The chances of a cancellation and of a no-show, given those that hold if no undated one comes."""
    return chances * (1 - undated)[:, None] + np.outer(undated, [1, 0])
