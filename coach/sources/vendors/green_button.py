"""Green Button XML (ESPI): an Atom feed of reading types and blocks of interval readings."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.files import File
from coach.sources.formats.table import table_of_frame
from coach.sources.formats.xml_stream import parse
from coach.sources.tables.layouts import Export, Layout, Value

_WATT_HOURS, _DELIVERED, _PER_INTERVAL = "72", "1", "4"  # ESPI's codes for uom, flowDirection and accumulationBehaviour
_LAYOUT = Layout(
    title="Green Button XML",
    time=("start",),
    end=("end",),
    timezone="UTC",
    sensor=("usage_point",),
    values={"energy": Value(column=("value",), unit="Wh")},
)


@dataclass
class _Entry:
    links: dict[str, list[str]] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    readings: list[tuple[str, str, str, int]] = field(default_factory=list)
    is_reading_type: bool = False

    @property
    def address(self) -> str:
        return self.links.get("self", self.links.get("up", [""]))[0].rstrip("/")


def green_button(file: File) -> Export:
    entries = _entries(file)
    kinds = {entry.address: entry.fields for entry in entries if entry.is_reading_type}
    # A block lies under its meter reading's address, and the meter reading links to its type.
    linked = {
        e.address: kinds[to]
        for e in entries
        for link in e.links.get("related", [])
        if (to := link.rstrip("/")) in kinds
    }
    rows, kind = [], next(iter(kinds.values()), {})
    for entry in entries:
        kind = entry.fields if entry.is_reading_type else linked.get(entry.address.partition("/IntervalBlock")[0], kind)
        is_use = kind.get("uom") == _WATT_HOURS and kind.get("flowDirection", _DELIVERED) == _DELIVERED
        if is_use and kind.get("accumulationBehaviour", _PER_INTERVAL) == _PER_INTERVAL:
            point = entry.address.partition("UsagePoint/")[2].partition("/")[0]
            rows += [(*reading, kind.get("powerOfTenMultiplier", "0"), point) for reading in entry.readings]
    if not rows:
        raise CoachError(
            f"{file.name} is XML, but neither an Apple Health export nor Green Button readings of electricity used. "
            "Give one of those, or a table such as a CSV file."
        )
    texts = pd.DataFrame(rows, columns=["start", "duration", "value", "line", "power", "usage_point"])
    start, duration, value, power = (
        pd.to_numeric(texts[name], errors="coerce").where(lambda n: n.abs() < 1e11)
        for name in ("start", "duration", "value", "power")
    )
    frame = pd.DataFrame({"start": pd.to_datetime(start, unit="s"), "end": pd.to_datetime(start + duration, unit="s")})
    frame = frame.assign(value=value * 10.0 ** power.clip(-12, 12), usage_point=texts["usage_point"])
    table = table_of_frame(file.name, frame)
    return Export(replace(table, lines=np.asarray(texts["line"])[table.lines - 1]), _LAYOUT)


def _entries(file: File) -> list[_Entry]:
    entries, line = [_Entry()], 0

    def start(name: str, attributes: dict[str, str], at: int) -> None:
        nonlocal line
        match name.rpartition(":")[2]:
            case "entry" if entries[-1] != _Entry():
                entries.append(_Entry())
            case "link":
                entries[-1].links.setdefault(attributes.get("rel", ""), []).append(attributes.get("href", ""))
            case "ReadingType":
                entries[-1].is_reading_type = True
            case "IntervalReading":  # the block's own interval has a start and a duration too
                line = at
                entries[-1].fields.clear()

    def end(name: str, text: str) -> None:
        entry, name = entries[-1], name.rpartition(":")[2]
        if name == "IntervalReading":
            since, duration, value = (entry.fields.get(part, "") for part in ("start", "duration", "value"))
            entry.readings.append((since, duration, value, line))
        elif text:
            entry.fields[name] = text

    parse(file, "feed", start, end)
    return entries
