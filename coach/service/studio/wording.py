"""Stored results in the reader's language and today's templates, with no new refresh."""

from collections.abc import Iterable

import sqlalchemy as sa

from coach.messages.studio import StudioWords
from coach.service.catalog import current_catalog
from coach.store.studio import Record


def studio_words(connection: sa.Connection, locale: str) -> StudioWords:
    return StudioWords(locale, current_catalog(connection).templates)


def worded(job: str, records: Iterable[Record], words: StudioWords) -> list[Record]:
    def suggestion(item: Record) -> Record:
        return item | {"because": words.because(item["reason"], item.get("reason_title"))} if "reason" in item else item

    match job:
        case "attendance" | "demand":
            return [row | {"why": words.why("sales" if job == "demand" else "misses", row)} for row in records]
        case "timetable":
            return [row | {"why": words.advice(row)} for row in records]
        case "recommend" | "newcomer":
            return [row | {"items": list(map(suggestion, row["items"]))} for row in records]
    return list(records)
