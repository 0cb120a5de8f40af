"""Apple Health's export.xml, streamed: only the topic's records and the workouts are kept."""

import datetime as dt
import re
from array import array
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import nan

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.exports import Export
from coach.sources.files import File
from coach.sources.layouts import Layout, Value
from coach.sources.table import SetAside, table_of_frame
from coach.sources.xml_stream import parse
from coach.sources.zones import DAY, Zones, offset_name, zone_named
from coach.topics import Topic

_RECORDS = {
    "steps": ("HKQuantityTypeIdentifierStepCount", "steps"),
    "sleep": ("HKCategoryTypeIdentifierSleepAnalysis", "seconds"),
    "calories": ("HKQuantityTypeIdentifierDietaryEnergyConsumed", "kcal"),
}
_KJ_IN_KCAL = 4.184


class _Records:
    """What is kept of the stream, in arrays: as Python objects, ten years of steps would not fit."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.starts, self.ends, self.lines, self.origins = (array("q") for _ in range(4))
        self.values = array("d")
        self.sources: dict[str, int] = {}
        self.workouts: list[tuple[int, int, str, int]] = []
        self.zones: Counter[str] = Counter()
        self.exported: dt.datetime | None = None
        self.set_aside: list[SetAside] = []

    def take(self, element: str, fields: dict[str, str], line: int) -> None:
        try:
            if element == "Record":
                if fields.get("type") == self.kind:
                    self._record(fields, line)
            elif element == "MetadataEntry":
                if fields.get("key") == "HKTimeZone" and len(self.zones) < 1000:
                    self.zones[fields["value"]] += 1
            elif element == "Workout":
                kind = fields["workoutActivityType"].removeprefix("HKWorkoutActivityType")
                self.workouts.append((*_times(fields), re.sub(r"(?<=.)(?=[A-Z])", " ", kind).lower(), line))
            elif element == "ExportDate":
                self.exported = _time(fields["value"])
        except (KeyError, ValueError, OverflowError):
            self.set_aside.append(SetAside(self.name, line, "its time or value cannot be read"))

    def _record(self, fields: dict[str, str], line: int) -> None:
        (start, end), text = _times(fields), fields["value"]
        if not text.startswith("HKCategoryValue"):
            value = float(text) / (_KJ_IN_KCAL if fields.get("unit") == "kJ" else 1)
        elif "Asleep" in text:
            value = end - start
        else:  # in bed, or awake
            return
        self.starts.append(start)
        self.ends.append(max(end, start + 1))
        self.values.append(value)
        self.lines.append(line)
        # People rename their devices, and priority goes by the name.
        source = fields.get("sourceName", "") + (" (watch)" if "model:Watch" in fields.get("device", "") else "")
        self.origins.append(self.sources.setdefault(source, len(self.sources)))

    def timezone(self) -> str:
        """Every stamp has the offset of the day of export, so only the records' notes tell the real zone."""
        for name, _ in self.zones.most_common():
            with suppress(CoachError):
                zone_named(name)
                return name
        offset = self.exported.utcoffset() if self.exported else None
        return offset_name(int(offset.total_seconds()) if offset else 0)


def apple_health(file: File, topic: Topic) -> Export:
    if topic.name not in _RECORDS:
        raise CoachError(
            f"{file.name} is an export of Apple Health, which holds {', '.join(_RECORDS)}. Change --topic."
        )
    kind, unit = _RECORDS[topic.name]
    records = _Records(file.name, kind)
    parse(file, "HealthData", records.take)
    if not records.values:
        raise CoachError(f"{file.name} holds no record of {topic.name}. Check --topic.")
    start, end = (np.frombuffer(times, np.int64).view("datetime64[s]") for times in (records.starts, records.ends))
    source = pd.Categorical.from_codes(np.frombuffer(records.origins, np.int64), list(records.sources))
    frame = pd.DataFrame({"start": start, "end": end, "value": np.frombuffer(records.values), "source": source})
    frame["line"] = np.frombuffer(records.lines, np.int64)
    if records.workouts:
        frame = pd.concat([frame, _workouts(records, topic)], ignore_index=True)
    lines = frame.pop("line").to_numpy()
    layout = Layout(
        title="Apple Health",
        time=("start",),
        end=("end",),
        timezone="UTC",
        source=("source",),
        values={topic.name: Value(column=("value",), unit=unit)},
        # Each food of a meal is a record with the meal's time.
        repeats="add" if topic.name == "calories" else "last",
        other_columns="context",
    )
    table = replace(table_of_frame(file.name, frame), lines=lines, set_aside=records.set_aside)
    return Export(table, layout, records.timezone(), int(records.exported.timestamp()) if records.exported else None)


def _workouts(records: _Records, topic: Topic) -> pd.DataFrame:
    """A row without a value for each workout, and one for each day, since a day without a workout had none."""
    done = pd.DataFrame(records.workouts, columns=["start", "end", "workout_type", "line"]).assign(workout=True)
    zones = Zones([records.timezone()], np.zeros(len(records.ends), np.intp))
    days = np.unique(zones.clock(np.frombuffer(records.ends, np.int64).clip(0, 2**32)) // DAY)
    days = days[days >= done["start"].min() // DAY]
    zones = zones[np.arange(len(days))]
    rest = pd.DataFrame({"start": zones.midnight(days), "end": zones.midnight(days + 1), "workout": False, "line": 1})
    if topic.counted_on == "end":  # a night follows the workouts of the day before it
        done[["start", "end"]] += DAY
    rows = pd.concat([done, rest], ignore_index=True).assign(value=nan)
    return rows.astype({"start": "datetime64[s]", "end": "datetime64[s]", "workout": "boolean"})


def _times(fields: dict[str, str]) -> tuple[int, int]:
    return int(_time(fields["startDate"]).timestamp()), int(_time(fields["endDate"]).timestamp())


def _time(text: str) -> dt.datetime:
    return dt.datetime.fromisoformat(text[:19] + (text[19:].strip() or "Z"))
