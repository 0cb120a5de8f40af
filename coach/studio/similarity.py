"""How alike items are, and how much a member's past picks say for one."""

import numpy as np
import pandas as pd
from scipy import sparse

from coach.studio.point_in_time import AsOfJoin, days_from
from coach.studio.tables import Studio
from coach.tracking.person import LABEL_SEPARATOR, Floats, Indices

# A pick counts 1.0 when new, 0.56 after a year and 0.33 after three.
FADED_WEIGHT, FADE_DAYS = 0.3, 365
# A booking is compared with this many of the member's latest picks, which keeps the work linear in the bookings.
AFFINITY_PICKS = 30


def fade(age_days: Floats) -> Floats:
    return FADED_WEIGHT + (1 - FADED_WEIGHT) * np.exp(-age_days / FADE_DAYS)


def listed(lists: pd.Series) -> sparse.csr_array:
    """Rows by entries, from cells such as `a|b`."""
    entries = lists.reset_index(drop=True).dropna().str.split(LABEL_SEPARATOR, regex=False).explode()
    entries = entries.astype("str").str.strip().str.casefold()
    pairs = entries[entries != ""].reset_index().drop_duplicates()
    column, names = pd.factorize(pairs.iloc[:, 1], sort=True)
    return sparse.csr_array((np.ones(len(pairs)), (pairs.iloc[:, 0], column)), shape=(len(lists), len(names)))


def item_vectors(items: pd.DataFrame) -> sparse.csr_array:
    """Unit vectors of tags and people, so that a product of two is their cosine. An item with neither is all zero."""
    vectors = sparse.hstack([listed(items["tags"]), listed(items["people"])], format="csr")
    return sparse.diags_array(1 / np.sqrt(np.maximum(vectors.sum(axis=1), 1))) @ vectors


def picks_of(studio: Studio, as_of: pd.Timestamp) -> pd.DataFrame:
    """The history and the classes attended: `member_id`, `item` (its row among the items) and `at` (in days)."""
    attended = studio.bookings.loc[studio.bookings["outcome"] == "attended", ["member_id", "class_id"]]
    visits = attended.merge(studio.classes[["class_id", "item_id", "starts_at"]]).rename(columns={"starts_at": "at"})
    picks = pd.concat([table[["member_id", "item_id", "at"]] for table in (studio.history, visits)]).dropna()
    # A visit may be in both tables.
    picks = picks.sort_values(["at", "member_id", "item_id"]).assign(day=lambda table: table["at"].dt.normalize())
    picks = picks.drop_duplicates(["member_id", "item_id", "day"], ignore_index=True)
    item = pd.Index(studio.items["item_id"]).get_indexer(picks["item_id"])
    return picks[["member_id"]].assign(item=item, at=days_from(as_of, picks["at"]))


def affinity(studio: Studio, as_of: pd.Timestamp, members: pd.Series, items: pd.Series, seen: Floats) -> Floats:
    """The faded average cosine between each item and what its member had picked by then. NaN before a first pick."""
    picks = picks_of(studio, as_of)
    codes: Indices = pd.factorize(pd.concat([picks["member_id"], members]))[0]
    at, picked = picks["at"].to_numpy(), picks["item"].to_numpy()
    row, pick = AsOfJoin(codes[: len(picks)], at, codes[len(picks) :], seen).latest(AFFINITY_PICKS)
    size, wanted = len(studio.items), pd.Index(studio.items["item_id"]).get_indexer(items)
    pair, pairs = pd.factorize(wanted[row] * size + picked[pick])
    vectors, (one, other) = item_vectors(studio.items), np.divmod(pairs, max(size, 1))
    cosine = np.where(one == other, 1, (vectors[one] * vectors[other]).sum(axis=1))[pair]
    weight = fade(seen[row] - at[pick])
    total = np.bincount(row, weight, len(seen))
    return np.bincount(row, weight * cosine, len(seen)) / np.where(total > 0, total, np.nan)
