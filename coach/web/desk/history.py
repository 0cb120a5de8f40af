"""Each file's published versions, what each changed, and the way back to any of them."""

from itertools import pairwise
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from coach.store import templates as store
from coach.web.desk.access import WriterRoute
from coach.web.desk.differences import differences
from coach.web.desk.editor import Version
from coach.web.desk.publishing import publish
from coach.web.desk.shelf import OpenShelf

VERSIONS_A_PAGE = 20

router = APIRouter(route_class=WriterRoute)


@router.get("/desk/history/{path:path}")
def show(path: str, shelf: OpenShelf, before: Annotated[Version, Query()] = 0) -> Response:
    file = shelf.file(path)
    with shelf.database.read() as connection:
        found = store.revisions(connection, path, VERSIONS_A_PAGE + 1, before)
    versions = [
        (new, list(differences(shelf.source(file, old), shelf.source(file, new))))
        for new, old in pairwise([*found, None][: VERSIONS_A_PAGE + 1])
    ]
    return shelf.page("history", file.locale, file=file, versions=versions, more=len(found) > VERSIONS_A_PAGE)


@router.post("/desk/history/{path:path}")
def revert(path: str, to: Annotated[Version, Form()], base: Annotated[Version, Form()], shelf: OpenShelf) -> Response:
    """Publish an earlier version again, or with 0 go back to the original. The history only ever grows."""
    file = shelf.file(path)
    with shelf.database.read() as connection:
        earlier = store.revision(connection, path, to)
    if earlier is None and (to or path not in shelf.published):
        raise HTTPException(404, "This file has no such version to go back to. Choose one from its history.")
    note = f"Went back to version {to}" if to else "Went back to the original"
    try:
        problems = publish(shelf, file, earlier.source if earlier else None, base, note)
    except store.Conflict as conflict:
        raise HTTPException(409, str(conflict)) from None
    if problems:
        raise HTTPException(422, f"That version cannot be used, so nothing has changed. {problems[0]}")
    return RedirectResponse(f"/desk/history/{quote(path)}", 303)
