"""The four things that speak for suggesting an item, and how much each should count.

A score is their weighted sum: the log-odds that the member picks this item next, against a typical one.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from coach.studio.similarity import fade
from coach.tracking.person import Flags, Floats, Indices

SIGNALS = ("popular", "similar", "together", "again")
# The weights before there is anything to learn from, and how firmly they are held, in members.
PRIOR_WEIGHTS, PENALTY = np.array([1.0, 4.0, 0.7, 1.0]), 1.0
LEARN_FROM_DAYS, LEARN_FROM_MEMBERS = 14, 2000
# Popularity is as recent as the counts allow: its half-life is the time that the latest thousand picks took.
POPULAR_PICKS, POPULAR_HALF_LIFE = 1000, (2, 45)
# Of a large catalogue only the most picked and the new are scored, which keeps the work linear in the members.
SHORTLIST, SHORTLIST_HALF_LIFE, MOST_NEW = 1000, 30, 200
# One pick says little: a member's profile counts as picks / (picks + this).
PROFILE_PRIOR = 3.0
# That nobody has picked two items together is weak evidence, so each pair starts with this much of an even share.
EVEN_SHARE = 0.5


class Signals:
    def __init__(
        self, picks: pd.DataFrame, vectors: sparse.csr_array, repeatable: Flags, offered: Flags, new: Flags
    ) -> None:
        age, item, size = -picks["at"].to_numpy(), picks["item"].to_numpy(), len(offered)
        member, self.members = pd.factorize(picks["member_id"])
        # The last row is empty, and stands for anyone with no pick.
        self.picks = sparse.csr_array((fade(age), (member, item)), shape=(len(self.members) + 1, size), dtype="f4")
        half_life = np.clip(np.sort(age)[:POPULAR_PICKS].max(initial=0), *POPULAR_HALF_LIFE)
        lately, longer = (np.bincount(item, np.exp2(-age / days), size) for days in (half_life, SHORTLIST_HALF_LIFE))
        new = new & offered & (np.bincount(item, minlength=size) == 0)
        known = np.flatnonzero(offered & ~new)
        known = known[np.argsort(-(longer + 10 * lately)[known], kind="stable")[:SHORTLIST]]
        self.items: Indices = np.concatenate([known, np.flatnonzero(new)[-MOST_NEW:]])
        self.new, self.repeatable = new[self.items], repeatable[self.items]

        # A new item has had no chance to be picked, so it starts as an average one.
        counts = np.where(self.new, lately[known].sum() / max(len(known), 1), lately[self.items]) + 0.5
        self.popular = np.log(counts) - np.log(counts) @ counts / max(counts.sum(), 1e-9)
        self.vectors, self.item_vectors = vectors.astype("f4"), vectors[self.items].T.tocsr().astype("f4")
        # Someone who picks everything links everything, so each member has the same total say.
        scaled = sparse.diags_array(1 / np.sqrt(np.maximum(self.picks.sum(axis=1), 1e-9))) @ self.picks
        scaled = (scaled @ sparse.diags_array(1 / np.sqrt((scaled * scaled).sum(axis=0) + 3))).astype("f4")
        together = (scaled.T @ scaled[:, self.items]).tocoo()
        together.data[together.row == self.items[together.col]] = 0
        self.together = together.tocsr()
        expected = np.sqrt(longer[self.items] + 0.01)
        self.expected = (expected / max(expected.sum(), 1e-9)).astype("f4")

    def picks_by(self, members: pd.Index) -> sparse.csr_array:
        """Members by items: the faded count of picks."""
        return self.picks[self.members.get_indexer(members)]

    def values(self, past: sparse.csr_array) -> tuple[Floats, Flags]:
        """Signals by members by shortlisted items, and which of those items each member may be offered."""
        values = np.empty((len(SIGNALS), past.shape[0], len(self.items)), "f4")
        total, own = past.sum(axis=1)[:, None], past[:, self.items].toarray()
        trust = total / (total + PROFILE_PRIOR)
        together = (past @ self.together).toarray()
        share = together / np.maximum(together.sum(axis=1, keepdims=True), 1e-9)
        values[0] = self.popular
        values[1] = (past @ self.vectors @ self.item_vectors).toarray() / (total + PROFILE_PRIOR)
        lift = np.log((share + EVEN_SHARE / max(len(self.items), 1)) / self.expected)
        values[2] = lift * trust * (share.any(axis=1, keepdims=True) & ~self.new)
        values[3] = np.log1p(own) * self.repeatable
        return values, (own == 0) | self.repeatable

    def sources(self, past: sparse.csr_array, member: Indices, place: Indices) -> tuple[Indices, Floats]:
        """For each suggestion, the member's other pick that adds most to `similar` and to `together`, and how much."""
        theirs = past[member].tocoo()
        used, pick = np.unique(theirs.col, return_inverse=True)
        sources, links = np.zeros((2, len(member)), np.intp), np.zeros((2, len(member)), "f4")
        for signal, table in enumerate((self.vectors[used] @ self.item_vectors, self.together[used])):
            link = (
                theirs.data * table.toarray()[pick, place[theirs.row]] * (theirs.col != self.items[place[theirs.row]])
            )
            np.maximum.at(links[signal], theirs.row, link)
            strongest = link == links[signal, theirs.row]
            sources[signal, theirs.row[strongest]] = theirs.col[strongest]
        return sources, links


def learn_weights(picks: pd.DataFrame, vectors: sparse.csr_array, repeatable: Flags) -> Floats:
    """The weights that would best have foretold the latest weeks' picks from the picks before them."""
    cut = picks["at"].max() - LEARN_FROM_DAYS
    before, after = picks[picks["at"] < cut], picks[picks["at"] >= cut]
    members = pd.Index(
        after.loc[after["member_id"].isin(before["member_id"]), "member_id"].unique()[:LEARN_FROM_MEMBERS]
    )
    if members.empty:
        return PRIOR_WEIGHTS
    known = np.bincount(before["item"], minlength=len(repeatable)) > 0
    signals = Signals(before.assign(at=before["at"] - cut), vectors, repeatable, known, ~known)
    values, allowed = signals.values(signals.picks_by(members))
    member, place = members.get_indexer(after["member_id"]), pd.Index(signals.items).get_indexer(after["item"])
    picked = np.zeros(allowed.shape, "f4")
    np.add.at(picked, (member[(member >= 0) & (place >= 0)], place[(member >= 0) & (place >= 0)]), 1)
    picked *= allowed
    picked /= np.maximum(picked.sum(axis=1, keepdims=True), 1)
    barred, says = np.where(allowed, 0, -50).astype("f4"), picked.sum(axis=1, keepdims=True)

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_chance = log_softmax(np.tensordot(weights.astype("f4"), values, 1) + barred, axis=1)
        slope, moved = np.tensordot(values, says * np.exp(log_chance) - picked, 2), weights - PRIOR_WEIGHTS
        return PENALTY * moved @ moved / 2 - (picked * log_chance).sum(dtype=float), slope + PENALTY * moved

    return minimize(loss, PRIOR_WEIGHTS, jac=True, bounds=[(0.05, 20)] * len(SIGNALS), tol=1e-5).x
