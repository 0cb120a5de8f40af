"""What commands print: JSON Lines on stdout, progress on stderr."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic_core import to_json
from rich.console import Console
from rich.progress import Progress

Item = TypeVar("Item")
_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"


def console() -> Console:
    """For people. Markup is off, so that users' own text stays text."""
    return Console(markup=False, highlight=False, emoji=False)


def json_line(record: Mapping[str, Any]) -> bytes:
    return to_json(record, inf_nan_mode="null") + b"\n"


def print_json_lines(records: Iterable[Mapping[str, Any]]) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.writelines(map(json_line, records))
    sys.stdout.buffer.flush()


def printable(line: str) -> str:
    """A file's own text cannot steer the terminal, or fail in its encoding."""
    if not line.isprintable():
        line = "".join(c if c.isprintable() or c in _SPACES else repr(c)[1:-1] for c in line)
    encoding = sys.stdout.encoding or "utf-8"
    return line.encode(encoding, "backslashreplace").decode(encoding)


def note(*lines: str | None) -> None:
    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Show a bar while the items are used, if a person is watching."""
    if sys.stderr.isatty():
        # Rich would otherwise send what is printed meanwhile to the bar's own stream.
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            tracked = progress.track(items, total, description=description)
            if not sys.stdout.isatty():
                yield from tracked
                return
            items = list(tracked)  # lines printed under a live bar would be drawn over
    yield from items
