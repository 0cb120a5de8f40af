"""The editor. It is a plain form; its script adds the live preview and saves drafts as the writer types."""

from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator, BaseModel, Field

from coach.insights.registry import KINDS
from coach.messages import TemplateFile, reference
from coach.store import templates as store
from coach.web.desk import publishing
from coach.web.desk.access import WriterRoute
from coach.web.desk.differences import differences
from coach.web.desk.overview import open_failures
from coach.web.desk.preview import preview, served
from coach.web.desk.shelf import OpenShelf, Shelf

router = APIRouter(route_class=WriterRoute)

# Forms send CRLF, and PostgreSQL cannot hold NUL.
Text = Annotated[str, AfterValidator(lambda text: text.replace("\r\n", "\n").replace("\0", ""))]
Version = Annotated[int, Field(ge=0, lt=2**31)]


class Edit(BaseModel):
    action: Literal["preview", "save", "publish", "discard"]
    source: Text = ""
    base: Version
    """The revision that the text started from."""
    seen: Version = 0
    """A later one that the writer has read and chosen to replace."""
    note: Annotated[Text, Field(max_length=200)] = ""
    topic: str = ""
    """The one to preview on, if not all."""


@router.get("/desk/edit/{path:path}")
def show(path: str, shelf: OpenShelf, published: bool = False) -> Response:
    file, draft = shelf.file(path), shelf.drafts.get(path)
    source, base = (draft.source, draft.base) if draft else (shelf.serving(file).source(), shelf.version(path))
    edit = Edit(action="save", source=source, base=base)
    return _editor(shelf, file, edit, published=published and path in shelf.latest and not draft)


@router.post("/desk/edit/{path:path}")
def change(path: str, edit: Annotated[Edit, Form()], shelf: OpenShelf) -> Response:
    file, here = shelf.file(path), f"/desk/edit/{quote(path)}"
    if edit.action == "discard":
        with shelf.database.write() as connection:
            store.discard_draft(connection, shelf.writer.key_id, path)
        return RedirectResponse(here, 303)
    # First, so that a refusal loses nothing.
    kept = publishing.keep_draft(shelf, file, edit.source, edit.base)
    if edit.action == "preview":
        return shelf.page("preview", file.locale, **_verdict(shelf, file, edit), kept=kept)
    if edit.action == "save" or publishing.is_in_force(shelf, file, edit.source):
        return RedirectResponse(here, 303) if kept else _editor(shelf, file, edit, 422, kept=False)
    try:
        refused = publishing.publish(shelf, file, edit.source, edit.seen or edit.base, edit.note)
    except store.Conflict:
        return _editor(shelf, file, edit, 409, refused=[])
    if refused:
        return _editor(shelf, file, edit, 422, refused=refused, kept=kept)
    return RedirectResponse(f"{here}?published=1", 303)


def _editor(shelf: Shelf, file: TemplateFile, edit: Edit, status: int = 200, **more: Any) -> Response:
    topics = served(shelf, file)
    values = {
        "about": KINDS[file.kind].__doc__ if file.kind else None,
        "topics": topics,
        "serving": shelf.serving(file),
        "facts": reference.facts(file.kind, shelf.templates, topics[0], file.locale) if file.kind else [],
        "filters": reference.filters(shelf.templates, topics[0], file.locale) if file.kind else [],
        "failures": [failure for failure in open_failures(shelf) if failure.error.startswith(file.path)],
        "refused": None,
        "published": False,
        "kept": True,
    }
    return shelf.page("editor", file.locale, status, **_verdict(shelf, file, edit), **values | more)


def _verdict(shelf: Shelf, file: TemplateFile, edit: Edit) -> dict[str, Any]:
    """What the page shows anew with each pause in typing."""
    with shelf.database.read() as connection:
        newest = store.revisions(connection, file.path, limit=1)
        rival = newest[0] if newest and newest[0].number != edit.base else None
        started_from = store.revision(connection, file.path, edit.base) if rival else None
    return {
        "file": file,
        "edit": edit,
        "preview": preview(shelf, file, edit.source, publishing.surroundings(shelf, file), edit.topic),
        "rival": rival,
        "their_change": differences(shelf.source(file, started_from), shelf.source(file, rival)) if rival else [],
    }
