"""What to suggest to each member, and why."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from coach.studio.arguments import MOST_SUGGESTIONS, Moment, check_between, moment, one_thread
from coach.studio.point_in_time import days_from
from coach.studio.recommend.signals import SIGNALS, Signals, learn_weights
from coach.studio.rules import studio_rules
from coach.studio.similarity import item_vectors, picks_of
from coach.studio.tables import Studio
from coach.tracking.person import Flags, Floats, Indices

# Members are scored this many at a time, which bounds the memory.
CHUNK = 1000
# Members come back to a kind of item when at least this share of their later picks of it are repeats.
REPEAT_SHARE = 0.15
NEW_FOR_DAYS = 30
BECAUSE = {
    "popular": "popular lately",
    "similar": "like your pick {}",
    "together": "often picked by those who picked {}",
    "again": "you have picked it before",
    "new": "new",
    "available": "available, and nothing else fits better",
}


@one_thread()
def recommend(
    studio: Studio, as_of: Moment = None, top: int = 10, *, members: Sequence[str] | None = None, explain: bool = False
) -> pd.DataFrame:
    """A row for each suggestion, each member's best first: `member_id`, `item_id`, `title`, `score`, `because`.

    `member_id` is categorical, and its categories are all the members, those with nothing to suggest included.
    `members` may name newcomers. `explain` adds a column for each signal's part, and these add up to the score.
    """
    as_of = moment(as_of)
    check_between("Top", top, 1, MOST_SUGGESTIONS)
    studio = studio.known_at(as_of)
    items, picks = studio.items, picks_of(studio, as_of)
    everyone = pd.concat([studio.history["member_id"], studio.bookings["member_id"]]).dropna()
    names = pd.Index(sorted(set(everyone)) if members is None else list(dict.fromkeys(members)), dtype="str")
    released = days_from(as_of, items["released"])
    vectors, repeatable = item_vectors(items), _repeatable(picks, released)
    if studio.classes.empty:
        offered, new = ~(released > 0), released > -NEW_FOR_DAYS
    else:
        offered = _bookable(studio, as_of)
        new = ~items["item_id"].isin(studio.classes.loc[studio.classes["starts_at"] < as_of, "item_id"]).to_numpy()
    signals = Signals(picks, vectors, repeatable, offered, new)
    weights, booked = learn_weights(picks, vectors, repeatable), _booked(studio, names)
    chunks = (slice(start, start + CHUNK) for start in range(0, max(len(names), 1), CHUNK))
    best = pd.concat([_best(signals, weights, names[chunk], booked[chunk], top) for chunk in chunks], ignore_index=True)
    titles = items["title"].fillna(items["item_id"]).to_numpy()
    reason, reasons = pd.factorize(best["signal"] * (len(items) + 1) + best["source"] + 1)
    wordings = np.array(list(_worded(reasons, titles)), dtype=object)
    answers = pd.DataFrame(
        {
            "member_id": pd.Categorical(best["member_id"], names),
            "item_id": items["item_id"].to_numpy()[best["item"]],
            "title": titles[best["item"]],
            "score": best[list(SIGNALS)].sum(axis=1),
            "because": wordings[reason],
        }
    )
    return answers.join(best[list(SIGNALS)]) if explain else answers


def workouts(studio: Studio, as_of: pd.Timestamp) -> pd.DataFrame:
    """The items that members come back to."""
    return studio.items[
        _repeatable(picks_of(studio.known_at(as_of), as_of), days_from(as_of, studio.items["released"]))
    ]


def _worded(reasons: Indices, titles: np.ndarray) -> Iterator[str]:
    wordings = list(BECAUSE.values())
    for signal, source in zip(*np.divmod(reasons, len(titles) + 1), strict=True):
        yield wordings[signal].format(titles[source - 1])


def _best(signals: Signals, weights: Floats, members: pd.Index, booked: sparse.csr_array, top: int) -> pd.DataFrame:
    """Each member's best items, with each signal's part of the score and the pick behind the largest part."""
    past = signals.picks_by(members)
    values, allowed = signals.values(past)
    allowed &= (booked[:, signals.items].toarray() == 0) | signals.repeatable
    scores = np.where(allowed, np.tensordot(weights.astype(np.float32), values, 1), -np.inf)
    top = min(top, scores.shape[1])
    ranked = np.sort(np.argpartition(-scores, top - 1, axis=1)[:, :top], axis=1)
    ranked = np.take_along_axis(ranked, np.argsort(-np.take_along_axis(scores, ranked, 1), axis=1, kind="stable"), 1)
    member, place = np.repeat(np.arange(len(members)), top), ranked.ravel()
    member, place = member[allowed[member, place]], place[allowed[member, place]]
    parts = values[:, member, place].T * weights
    source, links = signals.sources(past, member, place)
    # A signal is a reason only if it adds to the score and has something true to say.
    true = np.column_stack([~signals.new[place], links.T > 0, np.ones(len(place), bool)])
    said = np.where(true, parts, 0)
    fallback = np.where(signals.new[place], list(BECAUSE).index("new"), list(BECAUSE).index("available"))
    signal = np.where(said.max(axis=1) > 1e-6, said.argmax(axis=1), fallback)
    return pd.DataFrame(parts.round(4), columns=SIGNALS).assign(
        member_id=members[member],
        item=signals.items[place],
        signal=signal,
        source=np.select([signal == 1, signal == 2], list(source), -1),
    )


def _repeatable(picks: pd.DataFrame, released: Floats) -> Flags:
    """Items with a release date and those without are judged apart, so one studio can offer films and workouts."""
    if (rule := studio_rules().recommend.repeat) != "auto":
        return np.full(len(released), rule == "always")
    dated = ~np.isnan(released)
    kind = picks.assign(dated=dated[picks["item"]])
    repeats, later = (
        np.bincount(kind["dated"].astype(int), kind.duplicated(["member_id", same]), 2) for same in ("item", "dated")
    )
    # Before anyone has had the chance to come back, an item with no release date is taken for a workout.
    return ((repeats + np.array([0.5, 0])) / (later + 1) >= REPEAT_SHARE)[dated.astype(int)]


def _bookable(studio: Studio, as_of: pd.Timestamp) -> Flags:
    coming = studio.classes[studio.classes["starts_at"] >= as_of]
    taken = studio.bookings.loc[studio.bookings["outcome"].isna(), "class_id"].value_counts()
    full = taken.reindex(coming["class_id"], fill_value=0).to_numpy() >= coming["capacity"]
    return studio.items["item_id"].isin(coming.loc[~full, "item_id"]).to_numpy()


def _booked(studio: Studio, members: pd.Index) -> sparse.csr_array:
    """Members by items: open bookings."""
    held = studio.bookings[studio.bookings["outcome"].isna() & studio.bookings["member_id"].isin(members)]
    item_ids = studio.classes.set_index("class_id")["item_id"].reindex(held["class_id"])
    places = members.get_indexer(held["member_id"]), pd.Index(studio.items["item_id"]).get_indexer(item_ids)
    return sparse.csr_array((np.ones(len(held)), places), shape=(len(members), len(studio.items)))
