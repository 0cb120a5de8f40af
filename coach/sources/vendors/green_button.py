"""Green Button XML (ESPI): an Atom feed of reading types and blocks of interval readings."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.files import File
from coach.sources.formats.table import table_of_frame
from coach.sources.formats.xml_stream import parse
from coach.sources.tables.layouts import Export, Layout, Value
from coach.tracking.zones import HOUR, offset_name, zone_with

# ESPI's codes for commodity, uom, accumulationBehaviour and flowDirection. 0 leaves a thing unsaid.
_TOPICS = {"7": "gas", "9": "water"}
_UNITS = {"72": "Wh", "42": "m3", "169": "therms", "128": "gallons", "119": "cubic feet"}
_PER_INTERVAL = ("4", "0")
_FLOWS = {"1": "delivered", "0": "delivered", "4": "net", "19": "received"}
_NO_DST = "FFFFFFFF"
_SEASONS = np.array(["2024-01-15", "2024-07-15"], "datetime64[s]").astype(np.int64)
_LAYOUT = Layout(
    title="Green Button XML",
    time=("start",),
    end=("end",),
    timezone="UTC",
    sensor=("usage_point",),
    export_rows={"flow": "received"},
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


def green_button(file: File, topic: str) -> Export:
    entries, rows = _entries(file), []
    blocks = [(entry, kind) for entry, kind in _with_types(entries) if _flow(kind)]
    # A feed without the topic is read for what it has, so that the refusal can name that.
    held = [_measure(kind) for _, kind in blocks]
    topic, unit = min(held, key=lambda measure: measure[0] != topic, default=(topic, ""))
    for entry, kind in blocks:
        if _measure(kind) == (topic, unit):
            point = entry.address.partition("UsagePoint/")[2].partition("/")[0]
            rows += [
                (*reading, kind.get("powerOfTenMultiplier", "0"), point, _flow(kind)) for reading in entry.readings
            ]
    if not any(row[-1] != "received" for row in rows):
        raise CoachError(
            f"{file.name} is XML, but neither an Apple Health export nor Green Button readings of what was used. "
            "Give one of those, or a table such as a CSV file."
        )
    texts = pd.DataFrame(rows, columns=["start", "duration", "value", "line", "power", "usage_point", "flow"])
    is_net = texts["flow"] == "net"
    texts = texts[~is_net if (texts["flow"] == "delivered").any() else is_net]
    start, duration, value, power = (
        pd.to_numeric(texts[name], errors="coerce").where(lambda n: n.abs() < 1e11)
        for name in ("start", "duration", "value", "power")
    )
    frame = pd.DataFrame({"start": pd.to_datetime(start, unit="s"), "end": pd.to_datetime(start + duration, unit="s")})
    frame = frame.assign(
        value=value * 10.0 ** power.clip(-12, 12), usage_point=texts["usage_point"], flow=texts["flow"]
    )
    table = table_of_frame(file.name, frame)
    layout = _LAYOUT.model_copy(update={"values": {topic: (Value(column=("value",), unit=unit),)}})
    return Export(replace(table, lines=np.asarray(texts["line"])[table.lines - 1]), layout, _zone(entries))


def _flow(kind: dict[str, str]) -> str | None:
    is_use = kind.get("uom") in _UNITS and kind.get("accumulationBehaviour", "0") in _PER_INTERVAL
    return _FLOWS.get(kind.get("flowDirection", "0")) if is_use else None


def _measure(kind: dict[str, str]) -> tuple[str, str]:
    """The topic and the unit."""
    unit = _UNITS[kind["uom"]]
    return _TOPICS.get(kind.get("commodity", ""), "energy" if unit == "Wh" else "gas or water"), unit


def _with_types(entries: list[_Entry]) -> Iterator[tuple[_Entry, dict[str, str]]]:
    """A block lies under its meter reading's address, and that links to its type. Without links, the last type holds.

    Some utilities give two types one address. They then pair off with the meter readings in order or, where only
    one links there, the type that is use serves.
    """

    def best(kinds: list[dict[str, str]]) -> dict[str, str]:
        return min(kinds, key=lambda kind: [*_FLOWS.values(), None].index(_flow(kind)), default={})

    types: dict[str, list[dict[str, str]]] = defaultdict(list)
    for entry in (entry for entry in entries if entry.is_reading_type):
        types[entry.address].append(entry.fields)
    readers: dict[str, list[_Entry]] = defaultdict(list)
    for entry in entries:
        for link in {link.rstrip("/") for link in entry.links.get("related", [])} & types.keys():
            readers[link].append(entry)
    own: dict[int, dict[str, str]] = {}
    for address, linking in readers.items():
        kinds = types[address] if len(types[address]) == len(linking) else [best(types[address])] * len(linking)
        own |= zip(map(id, linking), kinds, strict=True)
    linked = {entry.address: own[id(entry)] for entry in reversed(entries) if id(entry) in own}
    kind, unused = best(next(iter(types.values()), [])), []
    for entry in entries:
        if id(entry) in own:
            linked[entry.address] = own[id(entry)]
        unused += [entry.fields] * entry.is_reading_type
        if entry.readings:
            kind, unused = linked.get(entry.address.partition("/IntervalBlock")[0], best(unused) or kind), []
            yield entry, kind


def _zone(entries: list[_Entry]) -> str | None:
    """From `LocalTimeParameters`. A feed whose offset is 0 has local clock times written as UTC."""
    said = next((entry.fields for entry in entries if "tzOffset" in entry.fields), {})
    with suppress(KeyError, ValueError):
        winter, shift = int(said["tzOffset"]), int(said.get("dstOffset", 0)) * (said.get("dstStartRule") != _NO_DST)
        if 0 < abs(winter) <= 14 * HOUR and 0 <= shift <= HOUR:
            return zone_with(_SEASONS, np.array([winter, winter + shift])) or offset_name(winter)
    return None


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
