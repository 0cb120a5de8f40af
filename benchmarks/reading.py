"""Reading files: a clean CSV beside bare pandas, and the memory that a large Apple Health export takes."""

import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

import numpy as np
import pandas as pd

from benchmarks.timing import Figure, cost, python
from coach.sources import ReadOptions, read
from coach.topics import load_topic

ROWS = 2_000_000
APPLE_BYTES = 2**30
MEMORY_LIMIT_MB = 500
_BARE = "import sys, pandas as pd; t = pd.read_csv(sys.argv[1]); pd.to_datetime(t['timestamp'], utc=True)"
# The high-water mark of this process alone: the one that `resource` reports starts at its parent's.
_PEAK = (
    "import sys; from coach.sources import read; from coach.topics import load_topic; "
    "read(sys.argv[1], load_topic('steps')).people(); "
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)
_RECORD = (
    ' <Record type="HKQuantityTypeIdentifier{kind}" sourceName="{source}" sourceVersion="11.0" '
    'device="&lt;&lt;HKDevice: 0x3001&gt;, name:{source}, manufacturer:Apple Inc., hardware:Example7,1&gt;" '
    'unit="count" creationDate="{end} +0100" startDate="{start} +0100" endDate="{end} +0100" value="{value}"/>\n'
)


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    for rows in (int(ROWS * scale / 10), int(ROWS * scale)):
        yield from _table(folder, f"{rows:,} hourly rows of many users, with offsets", _hourly(rows))
        yield from _table(folder, f"{rows:,} rows of one meter, every stamp distinct", _by_the_minute(rows))
    yield from _apple_health(folder / "export.zip", int(APPLE_BYTES * scale))


def _table(folder: Path, what: str, frame: pd.DataFrame) -> Iterator[Figure]:
    path, topic = folder / "table.csv", load_topic("energy")
    frame.to_csv(path, index=False)
    target = 2 if len(frame) >= ROWS else None  # a small file is mostly the fixed cost of loading the layouts
    ours = cost(lambda: read(path, topic, ReadOptions(timezone="Europe/London")).people(), repeat=3)
    bare = cost(lambda: pd.to_datetime(pd.read_csv(path)["timestamp"], utc=True), repeat=3)
    yield Figure(f"library: {what}", "s of CPU", ours.cpu, bare.cpu, "read_csv and to_datetime", at_most=target)
    ours = cost(lambda: python("-m", "coach", "read", path, "--topic", "energy", "--json"))
    bare = cost(lambda: python("-c", _BARE, path))
    yield Figure(f"coach read: {what}", "s of CPU", ours.cpu, bare.cpu, "a script of the same", at_most=target)


def _hourly(rows: int) -> pd.DataFrame:
    rng, hours = np.random.default_rng(0), pd.date_range("2024-01-01", periods=8784, freq="h", tz="Europe/London")
    user, hour = np.divmod(np.arange(rows), len(hours))
    return pd.DataFrame(
        {
            "user_id": np.char.add("home", user.astype(str)),
            "timestamp": np.array([stamp.isoformat() for stamp in hours])[hour],
            "value": rng.gamma(2, 0.2, rows).round(3),
            "temperature": rng.normal(10, 6, len(hours)).round(1)[hour],
        }
    )


def _by_the_minute(rows: int) -> pd.DataFrame:
    stamps = np.datetime64("2020-01-01T00:00:00") + np.arange(rows) * 60
    values = np.random.default_rng(0).gamma(2, 0.004, rows).round(6)
    return pd.DataFrame({"timestamp": np.char.add(stamps.astype(str), "Z"), "value": values})


def _apple_health(path: Path, size: int) -> Iterator[Figure]:
    """A quarter of the records are steps, from a watch and a phone that overlap."""
    rng, at, written = np.random.default_rng(0), np.datetime64("2015-01-01T00:00:00"), 0
    kinds = [("StepCount", "Watch"), ("StepCount", "iPhone"), *[("HeartRate", "Watch")] * 6]
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("apple_health_export/export.xml", "w", force_zip64=True) as xml,
    ):
        xml.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">\n')
        while written < size:
            for kind, source in kinds:
                starts = at + np.arange(1000) * 600 + rng.integers(0, 200, 1000)
                times = (np.char.replace(t.astype(str), "T", " ").tolist() for t in (starts, starts + 300))
                records = zip(*times, rng.integers(1, 150, 1000).tolist(), strict=True)
                lines = (_RECORD.format(kind=kind, source=source, start=s, end=e, value=v) for s, e, v in records)
                written += xml.write("".join(lines).encode())
            at += 600_000
        xml.write(b"</HealthData>\n")

    def bare() -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda name, attributes: None
        with zipfile.ZipFile(path) as archive, archive.open("apple_health_export/export.xml") as xml:
            parser.ParseFile(xml)

    peaks: list[bytes] = []
    ours = cost(lambda: peaks.append(subprocess.check_output([sys.executable, "-c", _PEAK, path])))
    what = f"Apple Health, {written / 2**20:,.0f} MB zipped to {path.stat().st_size / 2**20:,.0f}"
    yield Figure(f"{what}: peak memory", "MB", int(peaks[0]) / 1024, MEMORY_LIMIT_MB, "the limit", at_most=1)
    yield Figure(f"{what}: time", "s of CPU", ours.cpu, cost(bare).cpu, "expat keeping nothing")
