"""NEM12, Australia's meter data file: a `200` record names a channel, and each `300` below it holds one day."""

import csv
import re
from dataclasses import replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.files import File
from coach.sources.formats.table import SetAside, table_of_frame
from coach.sources.formats.text import as_utf8
from coach.sources.tables.layouts import Export, Layout, Value
from coach.tracking.person import Floats

NEM = re.compile(rb"""(?:.*\n)?\W*(?:100"?([,;\t])[ "]*NEM1[23]|200"?([,;\t]).*[\r\n]+"?300\b)""", re.IGNORECASE)
_MARKET_TIME = "+10:00"  # all year, in every state of the national market
_KWH = {"wh": 0.001, "kwh": 1, "mwh": 1000}
_SLOTS = 48  # intervals are 5, 15 or 30 minutes, and differ between channels
_LAYOUT = Layout(
    title="NEM12",
    time=("start",),
    end=("end",),
    timezone=_MARKET_TIME,
    sensor=("NMI",),
    export_rows={"flow": "B"},
    values={"energy": (Value(column=("E channels",), unit="kWh"),)},
)


def nem12(file: File) -> Export:
    days, lines, set_aside = _days(file)
    if not any(channel.startswith("E") for _, channel, _ in days):
        raise CoachError(
            f"{file.name} has no interval readings of electricity used, which NEM12 keeps in channels such as E1. "
            "Ask your retailer for the detailed NEM12 file."
        )
    sums: dict[tuple[str, str, np.datetime64], tuple[Floats, int]] = {}
    for (meter, channel, date), values in days.items():  # general use and a controlled load add up
        before, line = sums.get((meter, channel[0], date), (0, lines[meter, channel, date]))
        sums[meter, channel[0], date] = before + values.reshape(_SLOTS, -1).sum(axis=1), line
    frame = pd.DataFrame(list(sums), columns=["NMI", "flow", "start"]).loc[np.arange(len(sums)).repeat(_SLOTS)]
    step = np.timedelta64(24 * 60 // _SLOTS, "m")
    frame["start"] += np.tile(np.arange(_SLOTS), len(sums)) * step
    frame["end"], frame["E channels"] = frame["start"] + step, np.concatenate([day for day, _ in sums.values()])
    numbers = np.repeat([line for _, line in sums.values()], _SLOTS)
    return Export(replace(table_of_frame(file.name, frame), lines=numbers, set_aside=set_aside), _LAYOUT, _MARKET_TIME)


_Key = tuple[str, str, np.datetime64]


def _days(file: File) -> tuple[dict[_Key, Floats], dict[_Key, int], list[SetAside]]:
    """By meter, channel and date. A day that is sent again replaces the first, and quality N means no reading."""
    content = as_utf8(file)
    mark = next(filter(None, match.groups())).decode() if (match := NEM.match(content)) else ","
    days, lines, set_aside = dict[_Key, Floats](), dict[_Key, int](), []
    meter, channel, size, count, values = "", "", 1.0, 0, np.zeros(0)
    for line, text in enumerate(content.decode(errors="replace").splitlines(), 1):
        try:
            match [cell.strip() for cell in next(csv.reader([text], delimiter=mark, skipinitialspace=True), [])]:
                case ["200", *cells]:
                    count = 0
                    if cells[3][:1].upper() in ("E", "B") and 30 % int(cells[7]) == 0:
                        meter, channel, size = cells[0], cells[3].upper(), _KWH[cells[6].lower()]
                        count = 24 * 60 // int(cells[7])
                case ["300", date, *cells] if count:
                    key = meter, channel, np.datetime64(f"{date[:4]}-{date[4:6]}-{date[6:8]}", "s")
                    values = days[key] = np.full(count, np.nan)
                    lines[key] = line
                    if not "".join(cells[count : count + 1]).startswith("N"):
                        values[:] = [float(cell.replace(",", ".") or "nan") * size for cell in cells[:count]]
                case ["400", first, last, quality, *_] if count and quality.startswith("N"):
                    values[int(first) - 1 : int(last)] = np.nan
        except (ValueError, LookupError, ZeroDivisionError, csv.Error):
            set_aside.append(SetAside(file.name, line, "it is not a whole NEM12 record"))
    return days, lines, set_aside
