"""What is wrong with a template, in words for its writer."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from coach.errors import CoachError


@dataclass(frozen=True, slots=True)
class Problem:
    path: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.message}" if self.line else f"{self.path}: {self.message}"


class TemplateFault(CoachError):
    """A file that cannot be used, or cannot word some facts."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def problem(self, path: str) -> Problem:
        return Problem(path, self.line, str(self))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and name the likeliest one or else all of them."""
    names = sorted(known)
    hint = f"Choose from: {', '.join(names[:50])}." if names else "Remove it."
    if close := get_close_matches(name[:64].lower(), names, n=1):
        hint = f'Did you mean "{close[0]}"?'
    return f'There is no {what} "{name[:64]}". {hint}'
