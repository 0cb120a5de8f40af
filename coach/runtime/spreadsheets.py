"""Rows as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula.
_FORMULA_STARTS = tuple("=+-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}\uff20")


def csv_text(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> str:
    """It starts with a byte order mark, without which Excel misreads accents. A cell that a row lacks is empty."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return "\ufeff" + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return "'" + value if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value
