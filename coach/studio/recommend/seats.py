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
    members, items = suggestions["member_id"].cat, pd.Index(studio.items["item_id"])
    # Tables of numbers merge much faster than tables of ids.
    classes = pd.DataFrame({"hour": studio.classes["starts_at"].dt.hour}).assign(
        row=np.arange(len(studio.classes)),
        venue=pd.factorize(studio.classes["venue_id"])[0],
        item=items.get_indexer(studio.classes["item_id"]),
    )
    visits = classes.iloc[pd.Index(studio.classes["class_id"]).get_indexer(studio.bookings["class_id"])]
    visits = visits.assign(
        member=members.categories.get_indexer(studio.bookings["member_id"]),
        kept=(studio.bookings["outcome"] != "cancelled").to_numpy(),
    )
    free = classes.loc[seats.index].assign(starts=seats["starts"], turn=np.arange(len(seats)))
    wanted = pd.DataFrame({"member": members.codes, "item": items.get_indexer(suggestions["item_id"])})
    wanted = wanted.astype(int).reset_index(names="place")
    at_theirs = wanted.merge(visits[["member", "venue"]].drop_duplicates())
    at_theirs = at_theirs.merge(free.groupby(["item", "venue"]).head(SOONEST))
    elsewhere = wanted[~wanted["place"].isin(at_theirs["place"])].merge(free.groupby("item").head(2))
    options = pd.concat([at_theirs, elsewhere], ignore_index=True)

    def among(own: pd.DataFrame, column: str) -> pd.Series:
        width = max(len(classes), 24)
        return (options["member"] * width + options[column]).isin(own["member"] * width + own[column])

    options["wait"] = options["starts"] + np.where(among(visits, "hour"), 0, WAIT_FOR_USUAL_HOUR)
    options = options[~among(visits[visits["kept"]], "row")]
    best = options.sort_values(["wait", "turn"]).drop_duplicates("place")
    return studio.classes[NAMED].iloc[best["row"]].set_axis(best["place"])
