"""The pages that only show: what is in force, feature names, how wordings fare, and the export."""

import datetime as dt
import io
import zipfile
from collections import defaultdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from coach.insights.registry import KINDS
from coach.messages.checks import lacking, wordings
from coach.messages.files import nearest_locales
from coach.messages.language import line_of, read_table
from coach.store.wordings import Failure, Tally, failures, tallies
from coach.web.desk import cases
from coach.web.desk.access import WriterRoute
from coach.web.desk.shelf import OpenShelf, Shelf

FAILURES_SHOWN_FOR = dt.timedelta(days=14)

router = APIRouter(route_class=WriterRoute)


@router.get("/desk")
def messages(shelf: OpenShelf, locale: str = "en") -> Response:
    locale, templates = shelf.locale(locale), shelf.templates
    kinds = []
    for kind, facts in KINDS.items():
        case = cases.typical(kind, list(shelf.topics.values()))
        kinds.append(
            {
                "name": kind,
                "about": facts.__doc__,
                "example": templates.render(case.insight, case.topic, locale),
                "general": templates.in_force(kind, None, locale),
                "by_topic": {name: templates.in_force(kind, name, locale) for name in shelf.topics},
            }
        )
    tables = {name: shelf.serving(shelf.file(f"{locale}/{name}")) for name in shelf.tables}
    return shelf.page(
        "messages",
        locale,
        kinds=kinds,
        tables=tables,
        failures=open_failures(shelf),
        lacking=lacking(locale, templates),
        is_new=not nearest_locales(locale, templates.locales),
    )


@router.get("/desk/features")
def features(shelf: OpenShelf, locale: str = "en") -> Response:
    locale = shelf.locale(locale)
    edited = shelf.serving(shelf.file(f"{locale}/features.toml"))
    names = [*nearest_locales(locale, shelf.templates.locales), edited.locale]
    copies = [copy for name in names for copy in shelf.templates.copies(f"{name}/features.toml")]
    words = shelf.templates.voice(next(iter(shelf.topics.values())), locale).features
    rows: dict[str, dict[str, Any]] = {}
    for copy in reversed(copies):
        for column, entry in read_table(copy).items():
            # A published copy repeats most of the bundled one, and is only credited with what it changes.
            if isinstance(entry, dict) and (column not in rows or rows[column]["entry"] != entry):
                rows[column] = {"entry": entry, "file": copy, "name": words.name(column)}
    source = edited.source()
    return shelf.page("features", locale, rows=rows, lines={column: line_of([column], source) for column in rows})


@router.get("/desk/results")
def results(shelf: OpenShelf, locale: str = "en", days: Annotated[int, Query(ge=1, le=3660)] = 30) -> Response:
    locale = shelf.locale(locale)
    with shelf.database.read() as connection:
        counted = tallies(connection, shelf.now - dt.timedelta(days), shelf.now)
    own = [file for file in shelf.templates.files() if file.locale == locale and file.kind in KINDS]
    current = [wording for file in own for wording in wordings(file.path, file.source())]
    files: dict[str, list[tuple[str, Tally, bool]]] = defaultdict(list)
    for wording in dict.fromkeys([*current, *(name for name in counted if name.startswith(f"{locale}/"))]):
        stem, _, name = wording.partition("#")
        files[f"{stem}.j2"].append((name, counted.get(wording, Tally()), wording in current))
    busiest = sorted(files.items(), key=lambda entry: -sum(tally.sent for _, tally, _ in entry[1]))
    return shelf.page("results", locale, files=busiest, days=days)


@router.get("/desk/export.zip")
def export(shelf: OpenShelf) -> Response:
    """Unpacked, it is a folder for `COACH_TEMPLATES` and `coach templates check`."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, source in sorted(shelf.published.items()):
            archive.writestr(f"templates/{path}", source)
    headers = {"Content-Disposition": 'attachment; filename="templates.zip"'}
    return Response(content.getvalue(), headers=headers, media_type="application/zip")


def open_failures(shelf: Shelf) -> list[Failure]:
    with shelf.database.read() as connection:
        return failures(connection, shelf.now - FAILURES_SHOWN_FOR)
