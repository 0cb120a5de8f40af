"""Who will miss each coming class, and so how many bookings it can take."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.history import Flags, Floats
from coach.studio.asking import MOST_DAYS, Moment, check_between, moment
from coach.studio.methods import METHODS, SLOT_RATES, MethodName
from coach.studio.open_bookings import MISSES, OpenBookings, open_bookings
from coach.studio.overbooking import Bound, Misses
from coach.studio.reasons import main_reasons
from coach.studio.replay import shrunk
from coach.studio.rules import studio_rules
from coach.studio.tables import Studio

# The later half of the history, up to half a year, is held out in parts, each predicted from what came before it.
HELD_OUT_DAYS, FOLDS = 182, 3
# With less than this to learn from before the held-out weeks, a studio gets the heuristic.
FEWEST_CLASSES, FEWEST_BOOKINGS = 30, 300


@dataclass(frozen=True)
class Attendance:
    classes: pd.DataFrame
    """Each coming class: `booked`, `cancel_rate`, `no_show_rate`, `free_seats`, `booking_limit`, `refill_limit`."""
    bookings: pd.DataFrame
    """Each open booking of those classes, with its `miss_chance` and `no_show_chance`."""
    method: MethodName
    errors: dict[MethodName, float]
    """For each method tried, how far its share of misses was out on the average held-out class."""
    learned_from: int
    """Past classes with bookings and outcomes."""


def attendance(
    studio: Studio,
    as_of: Moment = None,
    days: int = 7,
    *,
    risk: float | None = None,
    method: MethodName | None = None,
    explain: bool = False,
) -> Attendance:
    """Predict the classes that start within `days`. `risk` replaces the rules' general one, not their exceptions."""
    as_of, rules = moment(as_of), studio_rules().overbooking
    check_between("Days", days, 1, MOST_DAYS)
    if risk is not None:
        check_between("The risk", risk, 0.0001, 0.5)
        rules = rules.model_copy(update={"risk": risk})
    if method is not None and method not in METHODS:
        raise CoachError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    table = open_bookings(studio.known_at(as_of), as_of, days)
    past = (table.bookings["starts"] < 0).to_numpy()
    method, errors, held_out = _choose(table, past, method)
    model = METHODS[method](table, past)

    classes, bookings = table.classes[table.classes["starts"] >= 0], table.bookings[~past]
    chances = model.chances(~past)
    missed = Misses.of(bookings, chances.sum(axis=1), classes.index)
    no_show = Misses.of(bookings, chances[:, 1], classes.index).expected
    predicted = np.column_stack([missed.expected - no_show, no_show]).clip(0) / np.maximum(missed.booked, 1)[:, None]
    rates = np.where(missed.booked[:, None] > 0, predicted, classes[SLOT_RATES])
    risks, caps, capacity = rules.each("risk", classes), rules.each("cap", classes), classes["capacity"].to_numpy()
    late = _late_chances(table, classes, rates)
    bound = _bound(table, held_out, MISSES)
    limit = bound.limit(missed, late.sum(axis=1), capacity, risks, caps)
    # Where every cancelled place is taken again, only no-shows leave a seat empty.
    nobody = Misses(*np.zeros((5, len(classes))))
    refill = _bound(table, held_out, ["no_show"]).limit(nobody, late[:, 1], capacity, risks, caps)
    answers = classes[["class_id", "item_id", "venue_id", "starts_at", "capacity", "booked"]].assign(
        capacity=pd.array(capacity // 1, "Int64"),
        cancel_rate=rates[:, 0],
        no_show_rate=rates[:, 1],
        free_seats=bound.free_seats(missed, risks),
        booking_limit=pd.array(limit, "Int64"),
        refill_limit=pd.array(np.minimum(refill, limit), "Int64"),
        risk=risks,
    )
    each = bookings[["booking_id", "class_id", "member_id"]].assign(
        miss_chance=chances.sum(axis=1), no_show_chance=chances[:, 1]
    )
    if explain:
        parts = model.parts(~past).fillna(0) if len(bookings) else pd.DataFrame()
        by_class = parts.groupby(bookings["row"].to_numpy()).mean().reindex(classes.index, fill_value=0)
        each["reasons"] = main_reasons(parts.to_numpy(), list(parts))
        answers["reasons"] = main_reasons(by_class.to_numpy(), list(parts))
    learned_from = table.bookings["row"][past].nunique()
    return Attendance(answers.reset_index(drop=True), each.reset_index(drop=True), method, errors, learned_from)


def _choose(
    table: OpenBookings, past: Flags, asked: MethodName | None
) -> tuple[MethodName, dict[MethodName, float], pd.DataFrame]:
    """The method to use, each method's held-out error, and the held-out bookings with that method's chances."""
    starts, seen, row = (table.bookings[column].to_numpy() for column in ("starts", "seen", "row"))
    views = np.unique(seen[past])
    views = views[(len(views) + 1) // 2 :]
    parts = [part for part in np.array_split(views[views >= -HELD_OUT_DAYS], FOLDS) if len(part)]
    folds = [(starts < part[0], past & np.isin(seen, part)) for part in parts]
    learnable = [
        (train, test)
        for train, test in folds
        if train.sum() >= FEWEST_BOOKINGS and len(np.unique(row[train])) >= FEWEST_CLASSES
    ]
    if asked not in (None, "heuristic") and not learnable:
        raise CoachError(
            f"The {asked} method needs {FEWEST_CLASSES} past classes and {FEWEST_BOOKINGS} bookings before the weeks "
            "that it is checked on. Leave the method out, or choose heuristic."
        )
    names: list[MethodName] = [asked] if asked else list(METHODS) if learnable else ["heuristic"]
    folds = learnable or folds
    if not folds:
        return "heuristic", {}, table.bookings[:0].assign(cancelled_chance=0.0, no_show_chance=0.0)
    tested = table.bookings[np.any([test for _, test in folds], axis=0)]
    chances = {name: np.vstack([METHODS[name](table, train).chances(test) for train, test in folds]) for name in names}
    actual = tested[MISSES].sum(axis=1)
    errors = {
        name: float((actual - chance.sum(axis=1)).groupby(tested["row"]).sum().abs().sum() / len(tested))
        for name, chance in chances.items()
    }
    best = min(errors, key=errors.__getitem__)
    return best, errors, tested.assign(cancelled_chance=chances[best][:, 0], no_show_chance=chances[best][:, 1])


def _bound(table: OpenBookings, held_out: pd.DataFrame, kinds: list[str]) -> Bound:
    actual = held_out[kinds].sum(axis=1).groupby(held_out["row"]).sum()
    chance = held_out[[f"{kind}_chance" for kind in kinds]].to_numpy().sum(axis=1)
    return Bound(Misses.of(held_out, chance, actual.index), actual.to_numpy(), table.bookings["cancelled"].count())


def _late_chances(table: OpenBookings, classes: pd.DataFrame, rates: Floats) -> Floats:
    """The two chances of a booking made from now on. It has less time in which to be cancelled than those before it."""
    settled = table.settled.sort_values("lead")
    count = np.searchsorted(settled["lead"], classes["starts"], side="right")
    running = np.vstack([np.zeros(2), settled[MISSES].cumsum()])
    usual = table.bookings[MISSES].mean().fillna(0).to_numpy()
    # Where nobody has booked so late, half the usual misses are assumed.
    late = shrunk(running[count], count[:, None], usual / 2, 20)
    return np.minimum(rates, classes[SLOT_RATES].to_numpy()) * np.minimum(late / np.maximum(usual, 1e-9), 1)
