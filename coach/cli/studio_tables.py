"""The studio's answers as tables for people."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from coach.cli.output import printable
from coach.studio import Attendance, Backtest, Demand, attendance, demand, recommend, simulated_cinema, simulated_gym
from coach.studio.recommend.signals import SIGNALS
from coach.studio.simulation import AS_OF

Layout = Mapping[str, tuple[str, Callable[[Any], str]]]
BAR_WIDTH = 24


def _why(reasons: list[dict[str, Any]]) -> str:
    return ", ".join(f"{reason['feature'].replace('_', ' ')} {100 * reason['effect']:+.1f}" for reason in reasons)


_SHARE, _WHOLE = "{:.0%}".format, "{:,.0f}".format
_CLASS: Layout = {
    "starts_at": ("Starts", "{:%a %d %b %H:%M}".format),
    "venue_id": ("Venue", str),
    "item_id": ("Item", str),
}
_REASONS: Layout = {"reasons": ("Why (points)", _why)}


def show_attendance(found: Attendance) -> None:
    layout: Layout = {
        "capacity": ("Seats", _WHOLE),
        "booked": ("Booked", _WHOLE),
        "cancel_rate": ("Cancel", _SHARE),
        "no_show_rate": ("No-show", _SHARE),
        "free_seats": ("Free", _WHOLE),
        "booking_limit": ("Limit", _WHOLE),
        "refill_limit": ("Refill", _WHOLE),
    }
    if not _table(found.classes, {**_CLASS, **layout, **_REASONS}):
        return
    print("\nFree: booked seats that will stay empty. Limit: bookings to take, counting those open now.")
    print("Refill: the limit if each cancelled place is booked again.")
    errors = ", ".join(f"{name} {100 * error:.1f}" for name, error in found.errors.items())
    if not found.learned_from:
        print("No past class has bookings with outcomes yet, so nothing is overbooked.")
    else:
        print(f"Method: {found.method}, from {found.learned_from:,} past classes.")
    if errors:
        print(f"Error of the share missed on held-out weeks, in points: {errors}.")


def show_demand(found: Demand, pairs: bool) -> None:
    sold = {"typical_sold": ("Typical sales", _WHOLE)}
    if pairs:
        layout = {"classes": ("Classes", _WHOLE), "expected_above": ("Expected above", "{:.1f}".format)}
        _table(found.pairs, {**_CLASS, **layout, **sold})
    elif _table(
        found.classes,
        {**_CLASS, "chance": ("Chance", _SHARE), "above": ("Above", lambda yes: "yes" * yes), **sold, **_REASONS},
    ):
        print(f"\nModel: {found.model}. A class is called above from a chance of {found.cut:.0%}.")


def show_suggestions(found: pd.DataFrame) -> None:
    parts = {name: (name.capitalize(), "{:+.2f}".format) for name in SIGNALS}
    layout: Layout = {"member_id": ("Member", str), "title": ("Item", str), "score": ("Score", "{:.2f}".format)}
    nothing = "There is nothing to suggest: no member has a pick or booking before as-of, or no class can be booked."
    _table(found, {**layout, **parts, "because": ("Because", str)}, nothing)


def show_backtest(found: Backtest) -> None:
    weeks = found.weeks
    gained, missed = (
        round(BAR_WIDTH * weeks[name] / max(weeks["missed"].max(), 1)) for name in ("seats_gained", "missed")
    )
    bars = ["#" * int(part) + "." * int(whole - part) for part, whole in zip(gained, missed, strict=True)]
    layout: Layout = {
        "week": ("Week from", str),
        "classes": ("Classes", _WHOLE),
        "overcrowded": ("Overcrowded", _WHOLE),
        "missed": ("Empty", _WHOLE),
        "seats_gained": ("Gained", _WHOLE),
        "bar": ("# gained, . still empty", str),
    }
    _table(weeks.assign(bar=bars), layout)
    print(f"\n{found.summary()}")


def show_demo() -> None:
    """A few answers for a simulated gym and cinema chain, beside what is really true of them."""
    gym = simulated_gym(weeks=10)
    print("A simulated gym. Really: Friday evenings are missed more, and so are early bookings.\n")
    limits = attendance(gym, AS_OF, 5, method="heuristic")
    show_attendance(replace(limits, classes=limits.classes.tail(6)))
    print("\nSuggestions. Really: m0 likes calm classes, m1 cardio and m2 strength.\n")
    show_suggestions(recommend(gym, AS_OF, 2, members=["m0", "m1", "m2", "newcomer"]))
    print("\nA simulated cinema chain: where to advertise, by screenings that will sell over 150.\n")
    sales = demand(simulated_cinema(weeks=5, venues=4), AS_OF, threshold=150)
    show_demand(replace(sales, pairs=sales.pairs.head(4)), pairs=True)


def _table(
    rows: pd.DataFrame, layout: Layout, nothing: str = "No class starts in those days. See --as-of and --days."
) -> bool:
    """Print the layout's columns that have anything in them. Rich would take a minute over 100,000 rows."""
    if rows.empty:
        print(nothing)
        return False
    columns = []
    for name, (heading, write) in layout.items():
        if name in rows and rows[name].notna().any():
            known = zip(rows[name].tolist(), rows[name].notna(), strict=True)
            cells = [heading, *(printable(write(cell)) if is_known else "" for cell, is_known in known)]
            width, pad = max(map(len, cells)), str.rjust if rows[name].dtype.kind in "iuf" else str.ljust
            columns.append([pad(cell, width) for cell in cells])
    print("\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True)))
    return True
