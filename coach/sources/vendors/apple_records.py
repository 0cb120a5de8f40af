"""What is kept of Apple Health's stream, packed tightly: as Python objects, ten years of steps would not fit."""

import datetime as dt
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.sources.days.intervals import LONGEST_DAY
from coach.sources.formats.table import SetAside
from coach.tracking.zones import YEARS, offset_name, zone_named

BLOCK = 50_000
_RECORD = np.dtype([("start", "u4"), ("length", "i4"), ("source", "i4"), ("value", "f8"), ("line", "u4")])
_KJ_IN_KCAL = 4.184


class Records:
    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.sources: dict[tuple[str, str], int] = {}  # each with a stage of sleep, or none
        self.workouts: list[tuple[int, int, str, int]] = []
        self.exported: dt.datetime | None = None
        self.set_aside: list[SetAside] = []
        self._stamp = ""
        self._days: set[str] = set()
        self._zones: dict[str, set[str]] = defaultdict(set)  # the days on which each was noted
        self._block: dict[tuple[int, int, int, float], int] = {}  # a record that is there twice is kept once
        self._packed = bytearray()

    def take(self, element: str, fields: dict[str, str], line: int) -> None:
        try:
            if element == "Record":
                self._stamp = fields.get("startDate", "")
                if fields.get("type") == self.kind:
                    self._days.add(self._stamp[:10])
                    self._record(fields, line)
            elif element == "MetadataEntry":
                if fields.get("key") == "HKTimeZone" and len(self._zones) < 1000:
                    self._zones[fields["value"]].add(self._stamp[:10])
            elif element == "Workout":
                kind = fields["workoutActivityType"].removeprefix("HKWorkoutActivityType")
                self.workouts.append((*_times(fields), re.sub(r"(?<=.)(?=[A-Z])", " ", kind).lower(), line))
            elif element == "ExportDate":
                self.exported = _time(fields["value"])
        except (KeyError, ValueError, OverflowError):
            self.set_aside.append(SetAside(self.name, line, "its times or its value are unreadable or impossible"))

    def packed(self) -> NDArray[Any]:
        """The records, by their start."""
        self._pack()
        records = np.frombuffer(self._packed, _RECORD)
        order = np.argsort(records["start"], kind="stable")
        for name in records.dtype.names or ():  # a field at a time, to need no second copy of the whole
            records[name] = records[name][order]
        return records

    def timezone(self) -> str:
        """Every stamp has the offset of the day of export, so only the records' notes tell the real zone.

        A note may be from a trip. It counts if it is on most days, or if its zone has the export's offset.
        """
        made = self.exported
        with suppress(ValueError):
            made = made or _time(self._stamp)
        offset = made.utcoffset() if made else None
        for name, days in sorted(self._zones.items(), key=lambda noted: -len(noted[1])):
            with suppress(CoachError):
                zone = zone_named(name)
                if len(days) > max(2, len(self._days) / 2) or (made and made.astimezone(zone).utcoffset() == offset):
                    return name
        return offset_name(int(offset.total_seconds()) if offset else 0)

    def _record(self, fields: dict[str, str], line: int) -> None:
        text = fields["value"]
        is_stage = text.startswith("HKCategoryValue")
        start, end = _times(fields)
        value = end - start if is_stage else float(text) / (_KJ_IN_KCAL if fields.get("unit") == "kJ" else 1)
        if not 0 <= value < 1e9:
            raise ValueError
        # People rename their devices, and priority goes by the name.
        source = fields.get("sourceName", "") + (" (watch)" if "model:Watch" in fields.get("device", "") else "")
        number = self.sources.setdefault((source, text if is_stage else ""), len(self.sources))
        self._block[start, max(end - start, 1), number, value] = line
        if len(self._block) == BLOCK:
            self._pack()

    def _pack(self) -> None:
        self._packed += np.array([(*record, line) for record, line in self._block.items()], _RECORD).tobytes()
        self._block.clear()


def _times(fields: dict[str, str]) -> tuple[int, int]:
    start, end = int(_time(fields["startDate"]).timestamp()), int(_time(fields["endDate"]).timestamp())
    if start not in YEARS or not 0 <= end - start <= LONGEST_DAY:
        raise ValueError
    return start, end


def _time(text: str) -> dt.datetime:
    return dt.datetime.fromisoformat(text[:19] + (text[19:].strip() or "Z"))
