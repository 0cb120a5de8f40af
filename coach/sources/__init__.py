"""Files and outside services as tidy observations, and those as each user's local days."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coach.sources.options import ReadOptions

if TYPE_CHECKING:
    from coach.sources.reading import Reading, read

__all__ = ["ReadOptions", "Reading", "read"]


def __getattr__(name: str) -> Any:
    # The command line needs ReadOptions to print its help, and pandas only to read.
    if name in __all__:
        return getattr(import_module("coach.sources.reading"), name)
    raise AttributeError(name)
