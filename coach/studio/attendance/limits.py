"""Who will miss each coming class, and so how many bookings it can take."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.studio.arguments import MOST_DAYS, Moment, check_between, moment, one_thread
from coach.studio.attendance.features import FINAL_RATES, MISSES, OpenBookings, open_bookings
from coach.studio.attendance.models import METHODS, MODELS, MethodName
from coach.studio.attendance.overbooking import Bound, Misses
from coach.studio.attendance.validation import CHANCES, choose, drifted
from coach.studio.point_in_time import shrunk
from coach.studio.reasons import main_reasons
from coach.studio.rules import studio_rules
from coach.studio.tables import Studio
from coach.tracking.person import Floats


@dataclass(frozen=True)
class Attendance:
    classes: pd.DataFrame
    """Each coming class: `booked`, `cancel_rate`, `no_show_rate`, `free_seats`, `booking_limit`, `refill_limit`."""
    bookings: pd.DataFrame
    """Each open booking of those classes, with its `miss_chance` and `no_show_chance`."""
    method: MethodName
    errors: dict[MethodName, float]
    """For each method tried, how far its share of misses was out on the held-out classes (root mean square)."""
    learned_from: int
    """Past classes with bookings and outcomes."""


@one_thread()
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
    method, errors, held_out = choose(table, past, method)
    models = [(MODELS[name](table, past), share) for name, share in METHODS[method].items()]

    classes, bookings = table.classes[table.classes["starts"] >= 0], table.bookings[~past]
    undrifted = np.sum([share * model.chances(~past) for model, share in models], axis=0)
    chances = drifted(undrifted, bookings, held_out)
    held_out[CHANCES] = drifted(held_out[CHANCES].to_numpy(), held_out, held_out)
    missed = Misses.of(bookings, chances.sum(axis=1), classes.index)
    no_show = Misses.of(bookings, chances[:, 1], classes.index).expected
    predicted = np.column_stack([missed.expected - no_show, no_show]).clip(0) / np.maximum(missed.booked, 1)[:, None]
    rates = np.where(missed.booked[:, None] > 0, predicted, classes[FINAL_RATES])
    risks, caps, capacity = rules.each("risk", classes), rules.each("cap", classes), classes["capacity"].to_numpy()
    late = _late_chances(table, classes, rates)
    bound = _bound(table, held_out, MISSES)
    limit = bound.limit(missed, late.sum(axis=1), capacity, risks, caps)
    # Where every cancelled place is taken again, only no-shows leave a seat empty.
    nobody, staying_away = Misses(*np.zeros((5, len(classes)))), late[:, 1] / np.maximum(1 - late[:, 0], 1e-9)
    refill = _bound(table, held_out, ["no_show"]).limit(nobody, staying_away, capacity, risks, caps)
    answers = classes[["class_id", "item_id", "venue_id", "starts_at", "capacity", "booked"]].assign(
        capacity=pd.array(capacity // 1, "Int64"),
        cancel_rate=rates[:, 0],
        no_show_rate=rates[:, 1],
        free_seats=bound.free_seats(missed, risks),
        booking_limit=pd.array(limit, "Int64"),
        refill_limit=pd.array(np.minimum(refill, limit), "Int64"),
        risk=risks,
    )
    # A method that sees only classes gives all their bookings one chance. Their members' records share it out.
    record = table.features.loc[~past, ["member_cancels", "member_no_shows"]] * ("boosted" not in METHODS[method])
    record -= record.groupby(bookings["row"]).transform("mean")
    cancel, no_show = (chances + record.to_numpy()).clip(0, 1).T
    each = bookings[["booking_id", "class_id", "member_id"]].assign(
        miss_chance=np.minimum(cancel + no_show, 1), no_show_chance=no_show
    )
    if explain:
        shares = [share * model.parts(~past) for model, share in models if len(bookings)]
        drift = pd.DataFrame({"recent_drift": (chances - undrifted).sum(axis=1)}, bookings.index)
        parts = pd.concat([*shares, drift, record]).groupby(level=0).sum()
        by_class = parts.groupby(bookings["row"].to_numpy()).mean().reindex(classes.index, fill_value=0)
        each["reasons"] = main_reasons(parts.to_numpy(), list(parts))
        answers["reasons"] = main_reasons(by_class.to_numpy(), list(parts))
    learned_from = table.bookings["row"][past].nunique()
    return Attendance(answers.reset_index(drop=True), each.reset_index(drop=True), method, errors, learned_from)


def _bound(table: OpenBookings, held_out: pd.DataFrame, kinds: list[str]) -> Bound:
    actual = held_out[kinds].sum(axis=1).groupby(held_out["row"]).sum()
    chance = held_out[[f"{kind}_chance" for kind in kinds]].to_numpy().sum(axis=1)
    return Bound(Misses.of(held_out, chance, actual.index), actual.to_numpy(), table.bookings["cancelled"].count())


def _late_chances(table: OpenBookings, classes: pd.DataFrame, rates: Floats) -> Floats:
    """The two chances of a booking made from now on. It has less time in which to be cancelled than those before it."""
    settled = table.settled.sort_values("lead")
    count = np.searchsorted(settled["lead"], classes["starts"], side="right")
    running = np.vstack([np.zeros(2), settled[MISSES].cumsum()])
    usual = settled[MISSES].mean().fillna(0).to_numpy()
    # Where nobody has booked so late, half the usual misses are assumed.
    late = shrunk(running[count], count[:, None], usual / 2, 20)
    return np.minimum(rates, classes[FINAL_RATES].to_numpy() * np.minimum(late / np.maximum(usual, 1e-9), 1))
