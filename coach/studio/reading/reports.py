"""A booking system's report, which has a row for each booking and words of its own, as classes and bookings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, listed, squeezed
from coach.sources.parsing.timestamps import stamps, times_of_day
from coach.studio.reading.cells import local_times, refuse, texts
from coach.studio.rules import booking_words
from coach.studio.tables import OUTCOMES

REPORT = "report"
WHERE_TO_MAP = "in bookings.toml, in your rules folder (--rules)"
NEEDED = {"item_id": "the class", "starts_at": "the date", "outcome": "the status"}
OF_A_CLASS = ("item_id", "venue_id", "starts_at", "capacity", "instructor")
# Studios call a cancellation late within 8 to 24 hours. The earliest understates the misses to come, which is safe.
LATE_NOTICE = pd.Timedelta(hours=24)


def split_report(report: Table, day_first: bool | None) -> dict[str, Table]:
    """Ids are made from what the rows say, so a later report gives the same class or booking the same one."""
    report = _renamed(report, day_first)
    report = report.keep((statuses(report) != "ignored").to_numpy())
    columns, as_written = report.columns, pd.Series(index=range(len(report)), dtype="str")
    starts = local_times(columns["starts_at"], day_first, as_written)
    refuse(report, starts.isna(), "starts_at", "cannot be used. Write a date such as 2024-01-31")
    rows = pd.DataFrame({name: texts(columns[name], "id") for name in ("venue_id", "item_id") if name in columns})
    when = pd.Series(np.datetime_as_string(starts.to_numpy(), "m"), dtype="str")
    class_id = when.str.cat(rows, " ", na_rep="")
    # One member may book a class again after cancelling, or bring guests.
    who = class_id + " " + (texts(columns["member_id"], "id").fillna("") if "member_id" in columns else "")
    order = local_times(columns["booked_at"], day_first, as_written) if "booked_at" in columns else starts
    turn = who[order.sort_values(kind="stable").index].groupby(who).cumcount().sort_index() + 1
    ids = {"class_id": class_id, "booking_id": who + " " + turn.astype("str")}
    made = {name: Column.from_series(name, cells) for name, cells in ids.items()}
    classes = {"class_id": made["class_id"]} | {name: columns[name] for name in OF_A_CLASS if name in columns}
    bookings = made | {name: column for name, column in columns.items() if name not in OF_A_CLASS}
    return {
        "classes": replace(report, columns=classes).keep(~class_id.duplicated().to_numpy()),
        "bookings": replace(report, columns=bookings),
    }


def statuses(table: Table) -> pd.Series:
    """What each row's status means."""
    meanings = {squeezed(word): meaning for word, meaning in booking_words().statuses.items()}
    said = texts(table.find("outcome") or table.columns["outcome"])
    meant = said.map({word: meanings.get(squeezed(word)) for word in said.dropna().unique()}).astype("str")
    unknown = said.notna() & meant.isna()
    if len(words := list(said[unknown].unique())):
        others = f", nor are {listed(words[1:], 5)}" if words[1:] else ""
        fix = f"Map it to {', '.join(OUTCOMES)}, open or ignored under [statuses] {WHERE_TO_MAP}"
        refuse(table, unknown, "outcome", f"is unknown{others}. {fix}")
    return meant


def with_cancellation_times(bookings: pd.DataFrame, classes: pd.DataFrame, reported: bool) -> pd.DataFrame:
    """A late cancellation is dated by its class. A report's other undated ones are taken as made at once."""
    late, when = bookings["outcome"] == "late_cancelled", bookings["cancelled_at"]
    if late.any():
        starts = classes.set_index("class_id")["starts_at"].reindex(bookings["class_id"]).set_axis(bookings.index)
        held = starts <= starts[bookings["outcome"].isin(["attended", "no_show"])].max()
        when = when.fillna((starts - LATE_NOTICE).where(late & held))
    outcome = bookings["outcome"].mask(late, "cancelled")
    # A date with no time may come before the hour at which the booking was made.
    when = when.mask((when < bookings["booked_at"]) | (when.isna() & reported), bookings["booked_at"])
    return bookings.assign(outcome=outcome, cancelled_at=when.where(outcome == "cancelled").astype("datetime64[s]"))


def with_time_of_day(table: Table, name: str, day_first: bool | None) -> Table:
    """The table with a column of dates, such as `starts_at`, and the times of day beside it made one."""
    time = name.replace("_at", "_time")
    date, clock = table.find(name), table.find(time, *booking_words().headings_of(time))
    if clock is None or not clock.matches(r"\d").any():
        return table
    days = stamps(date, day_first).local() if date else np.array([], "datetime64[s]")
    if (days > days.astype("datetime64[D]")).any():
        return table
    # A span gives its start, but not "7:00 - 7:45 PM", whose start could be in either half of the day.
    spans = clock.without(r"\s*[-–]\s*\d\d?:\d\d$"), clock.without(r"\s*[-–].*")
    seconds = np.where(clock.matches(r"(?i)m\.?\s*[-–]"), times_of_day(spans[1]), times_of_day(spans[0]))
    if date and not np.isnan(seconds).all():
        refuse(table, np.isnan(seconds) & ~date.blank, clock.name, "is no time of day. Write one such as 18:30")
        whole = Column.from_series(date.name, pd.Series(days) + pd.to_timedelta(seconds, "s"))
    else:
        refuse(table, ~stamps(clock, day_first).known & ~clock.blank, clock.name, "cannot be read. Write it as 18:30")
        whole = clock
    others = {label: column for label, column in table.columns.items() if column is not date and column is not clock}
    return replace(table, columns=others | {name: whole})


def _renamed(report: Table, day_first: bool | None) -> Table:
    """With the studio's names for its columns. Each keeps its own heading, for messages."""
    words = booking_words()
    known = {squeezed(heading) for heading in words.headings}
    found = {name: report.find(*words.headings_of(name)) for name in sorted(set(words.headings.values()) - {"ignored"})}
    columns = {name: column for name, column in found.items() if column}
    others = {label: column for label, column in report.columns.items() if squeezed(label) not in known}
    renamed = replace(report, columns=others | columns)
    for name in ("starts_at", "booked_at", "cancelled_at"):
        renamed = with_time_of_day(renamed, name, day_first)
    for name, meaning in NEEDED.items():
        if name not in renamed.columns:
            raise CoachError(
                f"{report.name} has no heading known to hold {meaning}, among {listed(report.names)}. "
                f'Map one to "{name}" under [headings] {WHERE_TO_MAP}.'
            )
    return renamed
