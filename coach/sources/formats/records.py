"""JSON, JSON Lines and Parquet, as DataFrames."""

import json
import re
from typing import Any

import pandas as pd
import pyarrow as pa

from coach.errors import CoachError
from coach.sources.formats.delimited import COLUMN_LIMIT
from coach.sources.formats.files import GB, File
from coach.sources.formats.text import as_utf8

JSON_LIMIT = GB // 2  # as Python objects it takes several times its size
CELL_LIMIT = 200_000_000  # for formats in which an empty or repeated cell takes no room
_NOT_SPACE = re.compile(r"\S")


def json_in(file: File) -> list[Any]:
    """The items of a JSON array, or the lines of JSON Lines."""
    content = as_utf8(file, JSON_LIMIT)
    decode, items, at = json.JSONDecoder().raw_decode, [], 0
    try:
        text = content.decode()
        while opening := _NOT_SPACE.search(text, at):
            item, at = decode(text, opening.start())
            items.extend(item if isinstance(item, list) else [item])
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise CoachError(f"{file.name} is not valid JSON ({cause}). Correct it, or export it again.") from None
    return items


def frame_of_records(name: str, records: list[Any]) -> pd.DataFrame:
    if len(records) == 1 and isinstance(records[0], dict):  # such as {"observations": [...]}
        lists = [item for item in records[0].values() if item and isinstance(item, list) and isinstance(item[0], dict)]
        records = lists[0] if len(lists) == 1 else records
    if not all(isinstance(record, dict) for record in records):
        raise CoachError(f"{name} holds no list of records. Give one JSON object for each row.")
    rows = [row.pop("context") | row if isinstance(row.get("context"), dict) else row for row in records]
    check_cells(name, len(rows), len(set().union(*rows)))
    return pd.DataFrame(rows, dtype=object)


def frame_of_parquet(file: File) -> pd.DataFrame:
    from pyarrow.parquet import ParquetFile

    try:
        parquet = ParquetFile(pa.BufferReader(file.content()))
        check_cells(file.name, parquet.metadata.num_rows, parquet.metadata.num_columns)
        return parquet.read().to_pandas()
    except CoachError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise CoachError(f"{file.name} is not valid Parquet ({error}). Export it again.") from None


def check_cells(name: str, rows: int, columns: int) -> None:
    if columns > COLUMN_LIMIT or rows * columns > CELL_LIMIT:
        raise CoachError(f"{name} is over the limit of {COLUMN_LIMIT:,} columns or {CELL_LIMIT:,} cells. Split it.")
