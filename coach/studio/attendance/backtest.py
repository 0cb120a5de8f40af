"""What overbooking would have done in a studio's own past weeks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from coach.errors import CoachError
from coach.studio.arguments import Moment, check_between, moment
from coach.studio.attendance.limits import MethodName, attendance
from coach.studio.point_in_time import DAY
from coach.studio.rules import studio_rules
from coach.studio.tables import Studio

MOST_WEEKS = 104
Progress = Callable[[list[pd.Timestamp]], Iterable[pd.Timestamp]]


@dataclass(frozen=True)
class Backtest:
    classes: pd.DataFrame
    """Each class as it was predicted at the start of its `week`, and what became of its open bookings."""

    @property
    def weeks(self) -> pd.DataFrame:
        """For each week: its classes, their seats, and how many were `overbooked` and `overcrowded`."""
        columns = ["classes", "booked", "missed", "seats_gained", "overbooked", "overcrowded", "people_over"]
        return self.classes.assign(classes=1).groupby("week", as_index=False)[columns].sum()

    @property
    def risk(self) -> float:
        return float(self.classes["risk"].mean())

    def summary(self) -> str:
        total = self.weeks.drop(columns="week").sum()
        return (
            f"In {total['classes']:,} classes, {total['missed']:,} booked seats stayed empty. Overbooking would have "
            f"filled {total['seats_gained']:,} of them, and overcrowded {total['overcrowded']:,} "
            f"({total['overcrowded'] / total['classes']:.1%} of all classes, at a risk of {self.risk:.1%}) "
            f"out of {total['overbooked']:,} overbooked."
        )


def backtest(
    studio: Studio,
    as_of: Moment = None,
    weeks: int = 8,
    *,
    risk: float | None = None,
    method: MethodName | None = None,
    progress: Progress = iter,
) -> Backtest:
    """Predict each of the last weeks from what was known before it, and give each free seat to someone who comes."""
    check_between("Weeks", weeks, 1, MOST_WEEKS)
    studio = studio.known_at(moment(as_of))
    held = studio.bookings.loc[studio.bookings["outcome"].isin(["attended", "no_show"]), "class_id"]
    starts = studio.classes.loc[studio.classes["class_id"].isin(held), "starts_at"]
    if starts.empty:
        raise CoachError("No class before as-of has bookings with outcomes. Add past bookings, or give a later as-of.")
    end, outcomes = starts.max().normalize() + DAY, studio.bookings.set_index("booking_id")["outcome"]
    cuts = [cut for back in range(weeks, 0, -1) if (cut := end - 7 * back * DAY) > starts.min()]
    results = []
    for cut in progress(cuts):
        predicted = attendance(studio, cut, 7, risk=risk, method=method)
        ended = predicted.bookings["booking_id"].map(outcomes)
        missed = (ended != "attended").astype(float).where(ended.notna())
        by_class = missed.groupby(predicted.bookings["class_id"]).sum(skipna=False).dropna().astype(int)
        results.append(
            predicted.classes.assign(week=cut.date()).join(by_class.rename("missed"), "class_id", how="inner")
        )
    if not any(len(result) for result in results):
        raise CoachError("No class after the first week had bookings when its week began. Add more weeks of bookings.")
    classes = pd.concat(results, ignore_index=True)
    room = (studio_rules().overbooking.each("cap", classes) - 1) * classes["capacity"].astype(float) + 1e-9
    offered = classes["free_seats"].clip(upper=room // 1).astype(int)
    over = (offered - classes["missed"]).clip(lower=0)
    # An overcrowded class counts as no gain at all.
    return Backtest(
        classes.assign(
            overbooked=offered > 0, seats_gained=offered.where(over == 0, 0), overcrowded=over > 0, people_over=over
        )
    )
