"""Each file's published versions, what each changed, and the way back to any of them."""

from itertools import pairwise
from typing import Annotated
from urllib.parse import quote

from fastapi import Form, Query, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from coach.store import templates as store
from coach.web.desk import publishing
from coach.web.desk.differences import changes_between
from coach.web.desk.editor import Version
from coach.web.desk.site import DESK
from coach.web.desk.workspace import OpenWorkspace
from coach.web.frame.access import closed_router

VERSIONS_A_PAGE = 20

router = closed_router(DESK)
Posted = Annotated[Version, Form()]


@router.get("/desk/history/{path:path}")
def show(path: str, workspace: OpenWorkspace, before: Annotated[Version, Query()] = 0) -> Response:
    file = workspace.file(path)
    with workspace.database.read() as connection:
        found = store.revisions(connection, path, VERSIONS_A_PAGE + 1, before)
    versions = [(new, changes_between(old, new)) for new, old in pairwise([*found, None][: VERSIONS_A_PAGE + 1]) if new]
    return workspace.page("history", file.locale, file=file, versions=versions, more=len(found) > VERSIONS_A_PAGE)


@router.post("/desk/history/{path:path}")
def revert(path: str, to: Posted, base: Posted, workspace: OpenWorkspace) -> Response:
    """Publish an earlier version again, or with 0 go back to the original. The history only ever grows."""
    file = workspace.file(path)
    with workspace.database.read() as connection:
        earlier = store.revision(connection, path, to)
    if earlier is None and (to or path not in workspace.latest):
        raise HTTPException(404, "This file has no such version to go back to. Choose one from its history.")
    source = earlier.source if earlier else None
    note = f"Went back to version {to}" if to else "Went back to the original"
    try:
        if source != workspace.published.get(path):
            publishing.publish(workspace, file, source, base, note)
    except store.Conflict as conflict:
        # The other half of a double click has done what was asked.
        with workspace.database.read() as connection:
            if store.published(connection).get(path) != source:
                raise HTTPException(409, str(conflict)) from None
    except publishing.Refused as refusal:
        whole = " To stop using a whole language, withdraw it on Messages." if source is None else ""
        raise HTTPException(422, f"Nothing has changed. {refusal.problems[0]}{whole}") from None
    return RedirectResponse(f"/desk/history/{quote(path)}", 303)


@router.post("/desk/withdraw")
def withdraw_language(locale: Annotated[str, Form()], base: Posted, workspace: OpenWorkspace) -> Response:
    locale = workspace.locale(locale)
    try:
        publishing.withdraw_language(workspace, locale, base)
    except store.Conflict as conflict:
        with workspace.database.read() as connection:
            if any(path.startswith(f"{locale}/") for path in store.published(connection)):
                raise HTTPException(409, str(conflict)) from None
    return RedirectResponse(f"/desk?locale={locale}", 303)
