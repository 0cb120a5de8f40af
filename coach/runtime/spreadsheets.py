"""Rows as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula. Text that
# only looks escaped is escaped too, so that `unescaped` always gives back what was written.
_FORMULA = re.compile(r"'*\s*[-=+@\uff0d\uff1d\uff0b\uff20]")


def csv_text(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> str:
    """It starts with a byte order mark, without which Excel misreads accents. A cell that a row lacks is empty."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return "\ufeff" + text.getvalue()


def unescaped(cell: str) -> str:
    """The text that `csv_text` was given for this cell."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return "'" + value if isinstance(value, str) and _FORMULA.match(value) else value
