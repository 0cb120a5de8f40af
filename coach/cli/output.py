"""What commands print: JSON Lines on stdout, progress on stderr."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic_core import to_json
from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def console() -> Console:
    """For people. Markup is off, so that users' own text stays text."""
    return Console(markup=False, highlight=False, emoji=False)


def print_json_lines(records: Iterable[Mapping[str, Any]]) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.writelines(to_json(record, inf_nan_mode="null") + b"\n" for record in records)
    sys.stdout.buffer.flush()


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Show a bar while the items are used, if a person is watching."""
    if sys.stderr.isatty():
        items = track(items, description, total, console=Console(stderr=True), transient=True)
    yield from items
