"""Which coming classes have a seat, and which of them suits a member."""

import numpy as np
import pandas as pd

from coach.studio.point_in_time import days_from
from coach.studio.tables import Studio

NAMED = ["class_id", "starts_at", "venue_id"]
# An item's soonest classes at a venue are enough to choose from, and keep the work linear in the members.
SOONEST = 12
# A class at a time of day that the member has booked before is worth waiting this many days for.
WAIT_FOR_USUAL_HOUR = 7


def bookable(studio: Studio, as_of: pd.Timestamp) -> pd.DataFrame:
    """The coming classes with a seat that nobody is waiting for, soonest first, and in how many days each `starts`."""
    classes = studio.classes.assign(starts=days_from(studio.local_now(as_of), studio.classes["starts_at"]))
    outcome = studio.bookings["outcome"]
    taken = studio.bookings.loc[outcome.isna() | (outcome == "waitlisted"), "class_id"].value_counts()
    full = taken.reindex(classes["class_id"], fill_value=0).to_numpy() >= classes["capacity"]
    return classes.loc[(classes["starts"] >= 0) & ~full, [*NAMED, "item_id", "starts"]].sort_values(["starts", *NAMED])


def best_classes(studio: Studio, seats: pd.DataFrame, suggestions: pd.DataFrame) -> pd.DataFrame:
    """For each suggestion, a class that the member has not booked: at a venue and hour of theirs if there is one."""
    wanted = suggestions[["member_id", "item_id"]].astype("str").reset_index(names="place")
    visits = studio.bookings[["member_id", "class_id", "outcome"]].merge(studio.classes[NAMED])
    visits = visits[visits["member_id"].isin(wanted["member_id"].unique())]
    seats, visits = (table.assign(hour=table["starts_at"].dt.hour) for table in (seats, visits))
    at_theirs = wanted.merge(visits[["member_id", "venue_id"]].drop_duplicates())
    at_theirs = at_theirs.merge(seats.groupby(["item_id", "venue_id"], dropna=False).head(SOONEST))
    elsewhere = wanted[~wanted["place"].isin(at_theirs["place"])].merge(seats.groupby("item_id").head(2))
    options = pd.concat([at_theirs, elsewhere], ignore_index=True)

    def among(own: pd.DataFrame, column: str) -> pd.Series:
        found = options[["member_id", column]].merge(
            own[["member_id", column]].drop_duplicates(), "left", indicator=True
        )
        return found["_merge"] == "both"

    options["wait"] = options["starts"] + np.where(among(visits, "hour"), 0, WAIT_FOR_USUAL_HOUR)
    options = options[~among(visits[visits["outcome"] != "cancelled"], "class_id")]
    return options.sort_values(["wait", "class_id"]).drop_duplicates("place").set_index("place")[NAMED]
