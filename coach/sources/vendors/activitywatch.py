"""ActivityWatch's buckets: screen time is the time at a window while not away from the keyboard."""

from typing import Any

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.table import table_of_frame
from coach.sources.tables.layouts import Export, Layout, Value
from coach.tracking.person import Floats
from coach.tracking.zones import HOUR

# The export does not say when it was made. A last day whose events reach 8 in the evening is taken to be over.
_EVENING = 4 * HOUR
_LAYOUT = Layout(
    title="ActivityWatch",
    time=("start",),
    end=("end",),
    timezone="UTC",
    repeats="add",
    values={"screen_time": (Value(column=("value",), unit="seconds"),)},
)


def activitywatch(name: str, export: dict[str, Any]) -> Export:
    try:
        hosts: dict[str, dict[str, list[Any]]] = {}
        for bucket in export["buckets"].values():
            hosts.setdefault(bucket.get("hostname"), {}).setdefault(bucket.get("type"), []).extend(bucket["events"])
        spans = [
            _in_use(kinds["currentwindow"], kinds.get("afkstatus"))
            for kinds in hosts.values()
            if kinds.get("currentwindow")
        ]
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise CoachError(
            f"{name} is not a whole ActivityWatch export ({error!r:.80}). Export all buckets again."
        ) from None
    # Two computers at once are one stretch at a screen.
    start, end = _shared([np.concatenate([np.zeros((0, 2)), *spans])]).T
    if not len(start):
        raise CoachError(f"{name} holds no time at a window. Export all buckets, with the window watcher's among them.")
    times = {"start": np.floor(start).astype("datetime64[s]"), "end": np.ceil(end).astype("datetime64[s]")}
    # Rounded outward, neighbours would overlap and lose a share of their time.
    times["end"][:-1] = np.minimum(times["end"][:-1], times["start"][1:])
    times["end"] = np.maximum(times["end"], times["start"] + 1)
    frame = pd.DataFrame(times | {"value": end - start})
    return Export(table_of_frame(name, frame), _LAYOUT, until=int(end[-1]) + _EVENING)


def _in_use(windows: list[Any], presence: list[Any] | None) -> Floats:
    present = [event for event in presence or () if event["data"]["status"] == "not-afk"]
    # A phone has no watcher of presence.
    return _shared([_spans(windows), _spans(present)] if presence else [_spans(windows)])


def _spans(events: list[Any]) -> Floats:
    times = pd.to_datetime([event["timestamp"] for event in events], utc=True, format="ISO8601")
    start = times.as_unit("us").asi8 / 1e6
    spans = np.column_stack([start, start + np.array([event["duration"] for event in events], dtype=float)])
    return spans[(spans[:, 0] > 0) & (spans[:, 1] > spans[:, 0]) & (spans[:, 1] < 2**32)]


def _shared(groups: list[Floats]) -> Floats:
    """The stretches that lie within a span of every group."""
    edges = np.unique(np.concatenate(groups))
    inside = np.ones(len(edges), bool)
    for spans in groups:
        begun, ended = (np.searchsorted(np.sort(side), edges, side="right") for side in spans.T)
        inside &= begun > ended
    return edges[np.flatnonzero(np.diff(inside, prepend=False))].reshape(-1, 2)
