"""XML of any size, read as a stream of elements, with no entities and a bound on what is held at once."""

from collections.abc import Callable
from itertools import chain
from xml.parsers import expat

from coach.errors import CoachError
from coach.sources.formats.files import File

DEPTH_LIMIT = 64
# XML forbids these, but iOS 16 copies them from an app's name or a note.
_WITHOUT_CONTROLS = bytes(32 if 0 < byte < 32 and byte not in b"\t\n\r" else byte for byte in range(256))
_SILENT_CHUNKS = 4  # megabytes without a new element: a single tag or text that long is no export's


def parse(
    file: File,
    root: str,
    start: Callable[[str, dict[str, str], int], None],
    end: Callable[[str, str], None] | None = None,
) -> None:
    """Call `start` with each element's name, attributes and line, and `end` with its name and text."""
    parser, depth, seen = expat.ParserCreate(), 0, False
    texts: list[str] = []

    def opened(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, seen
        depth, seen = depth + 1, True
        if depth > DEPTH_LIMIT:
            raise CoachError(f"{file.name} is nested over {DEPTH_LIMIT} deep, which no export is. Export it again.")
        start(name, attributes, parser.CurrentLineNumber)

    def closed(name: str) -> None:
        nonlocal depth
        depth -= 1
        if end:
            end(name, "".join(texts).strip())
            texts.clear()

    def refuse_entities(*_: object) -> None:
        raise CoachError(f"{file.name} declares XML entities, which no export does. Export it again.")

    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.EntityDeclHandler = refuse_entities
    if end:
        parser.buffer_text, parser.CharacterDataHandler = True, texts.append
    chunks = file.chunks()
    head, silent = next(chunks, b""), 0
    if 0 <= (since := head.find(b"<!DOCTYPE")) < (until := head.find(f"<{root}".encode())):
        # Some versions of iOS write a DTD that is not well formed, and nothing in it is needed.
        if b"<!ENTITY" in head[since:until]:
            refuse_entities()
        head = head[:since] + b"\n" * head.count(b"\n", since, until) + head[until:]
    try:
        for chunk in chain([head.lstrip()], chunks):
            parser.Parse(chunk.translate(_WITHOUT_CONTROLS))
            silent, seen = 0 if seen else silent + 1, False
            if silent > _SILENT_CHUNKS:
                raise CoachError(f"{file.name} has a tag or text of several MB, which no export does. Export it again.")
        parser.Parse(b"", True)
    except CoachError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise CoachError(f"{file.name} is not valid XML ({error}). Export it again.") from None
