"""Read a tariff's TOML, and name the line of any fault."""

import re
import tomllib
from collections.abc import Sequence
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from coach.errors import CoachError
from coach.tracking.tariffs.form import Block, Period, Series, TariffForm
from coach.tracking.tariffs.tariff import Tariff

MAX_BYTES = 2_000_000

_KEYS = {
    field.alias or name for form in (TariffForm, Period, Block, Series) for name, field in form.model_fields.items()
}
_HEADING = re.compile(r"\s*\[\[?\s*([a-z_.]+)\s*\]\]?\s*(#.*)?$", re.IGNORECASE)
# The parser takes quadratic time over a key with thousands of dots.
_DEEP_KEY = re.compile(r"""(?:^|[{,])[ \t\[]*(?:[\w"' -]+\.){20}""", re.MULTILINE)


def load_tariff(path: Path | str) -> Tariff:
    """Read a tariff file."""
    with Path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise CoachError(f"The tariff {path} is over {MAX_BYTES // 10**6} MB. Leave out its oldest prices.")
    source = content.decode("utf-8-sig", "replace")
    if deep := _DEEP_KEY.search(source):
        line = source.count("\n", 0, deep.start()) + 1
        raise CoachError(f"The tariff {path}, line {line}: this key has too many dots. Remove it.")
    try:
        return Tariff(TariffForm.model_validate(tomllib.loads(source, parse_float=Decimal)))
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is what to correct.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise CoachError(f"The tariff {path}, line {_line(fault['loc'], source)}: {_explained(fault)}") from None
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(source.splitlines())
        raise CoachError(
            f"The tariff {path}, line {line}: this is not valid TOML ({reason}). "
            'Write lines such as currency = "GBP", price = 0.25 and from = 16:00:00.'
        ) from None


def _explained(fault: ErrorDetails) -> str:
    key = next(part for part in reversed(fault["loc"]) if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        if key in _KEYS:
            return f"{key} does not belong under this heading. Move it above the first [[heading]], or remove it."
        close = get_close_matches(key.lower(), _KEYS, n=1)
        return f"there is no key {key!r}. " + (f"Did you mean {close[0]}?" if close else "Remove it.")
    if fault["type"] == "missing":
        return f"{key} is missing. Add it."
    if fault["type"] == "tuple_type":
        return f"{key} must be a list. Write its heading as [[{key}]], or its values in [brackets]."
    reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{key} needs correcting: {reason}."


def _line(location: Sequence[str | int], source: str) -> int:
    """Where a key is written, or else the nearest table or list that holds it."""
    table: tuple[str | int, ...] = ()
    entries: dict[tuple[str | int, ...], int] = {}
    lines: dict[tuple[str | int, ...], int] = {}
    for number, line in enumerate(source.split("\n"), 1):
        if heading := _HEADING.match(line):
            *parents, name = heading[1].split(".")
            table = ()
            for parent in parents:
                table = (*table, parent, entries.get((*table, parent), 0))
            lines.setdefault(table := (*table, name), number)
            if "[[" in line:
                entries[table] = entries.get(table, -1) + 1
                lines[table := (*table, entries[table])] = number
        elif "=" in line:
            lines.setdefault((*table, line.partition("=")[0].strip(" \t\"'")), number)
    places = (tuple(location[:size]) for size in range(len(location), 0, -1))
    return next((lines[place] for place in places if place in lines), 1)
