"""Dates and times as people and programs write them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from coach.sources.formats.columns import Column
from coach.sources.parsing.dates import day_number, day_numbers
from coach.tracking.person import Flags, Floats
from coach.tracking.zones import DAY, HOUR, MINUTE, Seconds

_SPREADSHEET_1970 = 25569  # spreadsheets count days from the end of 1899
_NEAR = 31 * DAY
_TIME = r"\d\d?(?::\d\d(?::\d\d)?|\.\d\d\.\d\d)(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]m|\d\dh\d\d"
_SPLIT = (
    rf"^(?P<date>.*?\d)(?:(?:t|,? +(?:at |- )?|_)(?P<time>{_TIME}|\d\d)(?:[.,]\d+)? ?(?P<zone>[a-z+-][a-z+\d:-]*)?)?$"
)
_OFFSET = re.compile(r"(?:z|utc|gmt)|(?:utc|gmt)?([+-])([01]?\d):?([0-5]\d)?")
_ABBREVIATIONS = dict(bst=1, cet=1, cest=2, est=-5, edt=-4, cdt=-5, mst=-7, mdt=-6, pst=-8, pdt=-7)  # noqa: C408


@dataclass(frozen=True)
class Timestamps:
    wall: Seconds
    """The clock time as written, in seconds since 1970."""
    offset: NDArray[np.int32]
    known: Flags
    zoned: Flags
    """Whether an offset was written."""
    dated: Flags
    """Whether only a date was written."""

    def __getitem__(self, rows: NDArray[Any]) -> "Timestamps":
        return Timestamps(self.wall[rows], self.offset[rows], self.known[rows], self.zoned[rows], self.dated[rows])

    def local(self) -> NDArray[np.datetime64]:
        return np.where(self.known, self.wall.astype("datetime64[s]"), np.datetime64("NaT", "s"))


def stamps(column: Column, day_first: bool | None = None, *, usually_day_first: bool | None = None) -> Timestamps:
    """Each row's date or time. Where 01/02/2024 could be either, a layout's usual order decides, or else the user."""
    if pa.types.is_timestamp(column.values.type):
        return _typed(column.values)[column.codes]
    texts = column.filled()
    return (_iso(texts) or _spelt(column.name, texts, day_first, usually_day_first))[column.codes]


def times_of_day(column: Column) -> Floats:
    """Seconds since midnight for cells such as `23:30` and `11:30 PM`, and NaN for any other."""
    texts = [text.lower() for text in column.spellings.to_pylist()]
    return np.array([_time(text) if re.fullmatch(_TIME, text) else np.nan for text in texts])[column.codes]


def offsets_in(column: Column) -> Floats:
    """Seconds for cells such as `-05:00` and `UTC+0100`, and NaN for any other."""
    return np.array([_offset(text.lower()) for text in column.spellings.to_pylist()])[column.codes]


def _stamps(wall: Floats, offset: Floats, dated: Flags) -> Timestamps:
    known = (wall > -6e10) & (wall < 2.5e11)  # years that a date can hold
    zoned = known & ~np.isnan(offset)
    whole = np.where(known, wall, 0).astype(np.int64, copy=False)
    return Timestamps(whole, np.where(zoned, offset, 0).astype(np.int32), known, zoned, dated)


def _seconds(times: pa.Array) -> Floats:
    size = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}[times.type.unit]
    return np.asarray(pc.divide(times.cast(pa.int64()), size).to_numpy(zero_copy_only=False))


def _typed(times: pa.Array) -> Timestamps:
    instants = _seconds(times)
    if times.type.tz is None:
        return _stamps(instants, np.full(len(times), np.nan), np.zeros(len(times), bool))
    wall = _seconds(pa.array(times.to_pandas().dt.tz_localize(None)))
    return _stamps(wall, wall - instants, np.zeros(len(times), bool))


def _iso(texts: pa.Array) -> Timestamps | None:
    """The quick way, for a column that is all ISO 8601."""
    with suppress(pa.ArrowInvalid):
        texts[:20].cast(pa.timestamp("us"))  # a cast that fails is slow, so a few are tried first
        dated = np.asarray(pc.equal(pc.binary_length(texts), 10).fill_null(False))
        return _stamps(_seconds(texts.cast(pa.timestamp("us"))), np.full(len(texts), np.nan), dated)
    with suppress(pa.ArrowInvalid):
        texts[:20].cast(pa.timestamp("us", "UTC"))
        instants = _seconds(texts.cast(pa.timestamp("us", "UTC")))
        wall = _seconds(pc.binary_slice(texts.view(pa.binary()), 0, 19).view(pa.string()).cast(pa.timestamp("s")))
        return _stamps(wall, wall - instants, np.zeros(len(texts), bool))
    return None


def _spelt(name: str, texts: pa.Array, day_first: bool | None, usually: bool | None) -> Timestamps:
    texts = pc.utf8_lower(pc.utf8_normalize(texts.fill_null(""), "NFKC"))
    counts = pc.match_substring_regex(texts, r"^\d{5,19}([.,]\d+)?$")
    if not pc.any(counts).as_py():
        return _written(name, texts, day_first, usually)
    counted = _counted(pc.if_else(counts, pc.replace_substring(texts, ",", "."), None).cast(pa.float64()))
    written = _written(name, pc.if_else(counts, "", texts), day_first, usually)
    # A spreadsheet converts only the dates that it understands. A stray number, such as a total, is far from the rest.
    most, rest = sorted((written, counted), key=lambda times: -times.known.sum())
    span = most.wall[most.known] if most.known.any() else most.wall
    near = rest.known & (rest.wall > span.min() - _NEAR) & (rest.wall < span.max() + _NEAR)
    return Timestamps(*(np.where(near, getattr(rest, name), mine) for name, mine in vars(most).items()))


def _written(name: str, texts: pa.Array, day_first: bool | None, usually: bool | None) -> Timestamps:
    split = pc.extract_regex(texts, _SPLIT).flatten()
    date, time, zone = (part.fill_null("").dictionary_encode() for part in split)
    days = day_numbers(name, date.dictionary.to_pylist(), day_first, usually)[date.indices]
    seconds = np.array([_time(text) for text in time.dictionary.to_pylist()])[time.indices]
    offset = np.array([_offset(text) for text in zone.dictionary.to_pylist()])[zone.indices]
    unknown_zone = np.isnan(offset) & np.asarray(pc.not_equal(split[2], "").fill_null(False))
    dated = np.asarray(pc.equal(split[1], "").fill_null(False))
    return _stamps(np.where(unknown_zone, np.nan, days * DAY + seconds), offset, dated)


def _counted(counts: pa.Array) -> Timestamps:
    """20240131, a spreadsheet's count of days, or Unix time in seconds or finer."""
    count = counts.to_numpy(zero_copy_only=False)
    typical, no_offset = np.nanmedian(count) if counts.null_count < len(counts) else 0, np.full(len(count), np.nan)
    if typical < 1e5:
        whole = np.full(len(count), not (count % 1 > 0).any())
        return _stamps(np.round((count - _SPREADSHEET_1970) * DAY / 10) * 10, no_offset, whole)
    if 19e6 < typical < 22e6:
        days = [day_number(n // 10**4, n // 100 % 100, n % 100) for n in np.where(count < 1e8, count, 0).astype(int)]
        return _stamps(np.array(days) * DAY, no_offset, np.ones(len(count), bool))
    size = 1000.0 ** max(0, (np.log10(typical) - 8) // 3)
    return _stamps(count // size, np.zeros(len(count)), np.zeros(len(count), bool))


def _time(text: str) -> float:
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0, 0][:3]
    if "m" in text:
        hour = hour % 12 + 12 * ("p" in text) if hour <= 12 else hour
    seconds = hour * HOUR + minute * MINUTE + second
    return seconds if minute < 60 and second <= 60 and seconds <= DAY else np.nan


def _offset(text: str) -> float:
    if not (match := _OFFSET.fullmatch(text)):
        return _ABBREVIATIONS.get(text, np.nan) * HOUR
    sign, hours, minutes = match.groups("0")
    return (int(hours) * HOUR + int(minutes) * MINUTE) * (-1 if sign == "-" else 1)
