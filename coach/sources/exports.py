"""Open what a user gave, and recognise it: a table, and the layout by which to read it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pandas as pd

from coach.errors import CoachError
from coach.sources.files import File, files_at
from coach.sources.layouts import Layout, known_layouts, listed, plain_layout, value_columns
from coach.sources.options import ReadOptions
from coach.sources.rules import SourceRules, unit_in
from coach.sources.table import Table, fits, joined, json_in, opening, table_in, table_of_frame, table_of_records
from coach.topics import Topic

Source: TypeAlias = str | Path | Sequence[str | Path] | pd.DataFrame


class Export(NamedTuple):
    table: Table
    layout: Layout
    timezone: str | None = None
    """Where the export says that its owner lives."""
    until: int | None = None
    """The instant up to which it holds everything."""


def open_export(source: Source, topic: Topic, options: ReadOptions, rules: SourceRules) -> Export:
    layouts = known_layouts()

    def recognised(table: Table) -> Export:
        if not len(table):
            fault = "".join(f" Line {row.line} is not used: {row.reason}." for row in table.set_aside[:1])
            raise CoachError(
                f"{table.name} has no rows of data.{fault} Give a table with a header and a row for each time."
            )
        layout = next((layout for layout in layouts if layout.is_of(table)), None)
        layout = layout or plain_layout(table, topic, options, rules)
        time = table.find(*layout.time)
        zone = getattr(time and time.values.type, "tz", None)  # pandas and Parquet know their zone by name
        return Export(table, layout, zone if zone and "/" in zone and not zone.startswith("dateutil") else layout.home)

    def alike(export: Export, first: Export) -> Export:
        """The export with its value's column called as the first's is: a meter writes one file for each phase."""
        own, wanted = (value_columns(e.table, e.layout, topic, options, rules)[0].name for e in (export, first))
        units = rules.units_for(topic)
        if export.layout != first.layout or unit_in(own, units) != unit_in(wanted, units):
            names = listed([first.table.name, export.table.name])
            raise CoachError(f"{names} are laid out differently. Give one of them at a time.")
        columns = {wanted if name == own else name: column for name, column in export.table.columns.items()}
        return export._replace(table=replace(export.table, columns=columns))

    def is_header(row: list[str]) -> bool:
        named = any(fits(cell, name) for cell in row for name in rules.names.time)
        return named or any(layout.has_header(row) for layout in layouts)

    def opened(file: File) -> Export:
        head = file.head()
        if opening(head).startswith(b"<"):
            return _from_xml(file, head, topic, options.timezone)
        if opening(head) == b'{"' and b'"buckets"' in head.replace(b"\0", b""):
            from coach.sources.activitywatch import activitywatch

            items = json_in(file)
            return (
                activitywatch(file.name, items[0])
                if "buckets" in items[0]
                else recognised(table_of_records(file.name, items))
            )
        return recognised(table_in(file, is_header))

    if isinstance(source, pd.DataFrame):
        return recognised(table_of_frame("The table", source))
    wanted = [name for layout in layouts if topic.name in layout.values for name in layout.files]
    paths = [source] if isinstance(source, str | Path) else source
    exports: list[Export] = []
    for file in (file for path in paths for file in files_at(Path(path), wanted)):
        exports.append(alike(opened(file), exports[0]) if exports else opened(file))
    if not exports:
        raise CoachError("No file was given. Give the path of one.")
    until = max((export.until for export in exports if export.until), default=None)
    return exports[0]._replace(table=joined([export.table for export in exports]), until=until)


def _from_xml(file: File, head: bytes, topic: Topic, timezone: str | None) -> Export:
    from coach.sources.apple_health import apple_health
    from coach.sources.green_button import green_button

    return apple_health(file, topic, timezone) if b"HealthData" in head.replace(b"\0", b"") else green_button(file)
