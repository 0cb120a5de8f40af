"""A file of text as UTF-8, whatever it was saved in."""

import codecs
from collections.abc import Iterator
from io import BytesIO

import chardet

from coach.sources.formats.files import TABLE_LIMIT, File

# Left to choose among all code pages, a detector takes a few Western accents for Baltic or Thai.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAMPLE = _CHUNK = 2**22


def utf8_chunks(file: File, limit: int = TABLE_LIMIT) -> Iterator[bytes]:
    found = chardet.detect(file.head(_SAMPLE + 1), max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    chunks = file.chunks(limit, _CHUNK)
    if found in (None, "ascii", "utf-8"):
        return chunks
    return map(str.encode, codecs.iterdecode(chunks, str(found), "replace"))


def as_utf8(file: File, limit: int = TABLE_LIMIT) -> bytes:
    whole = BytesIO()
    whole.writelines(utf8_chunks(file, limit))
    return whole.getvalue()
