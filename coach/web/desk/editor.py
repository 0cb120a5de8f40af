"""The editor. It is a plain form; its script adds the live preview and saves drafts as the writer types."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlencode

from fastapi import Form, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from coach.insights.registry import KINDS
from coach.messages import Problem, TemplateFile, reference
from coach.messages.files import MAX_SOURCE
from coach.messages.length import PUSH_LIMIT
from coach.messages.problems import TemplateFault
from coach.store import templates as store
from coach.web.desk import drafts, publishing
from coach.web.desk.differences import changes_between, changes_in
from coach.web.desk.forms import TableForm
from coach.web.desk.merging import merged
from coach.web.desk.overview import open_failures
from coach.web.desk.preview import preview, served
from coach.web.desk.site import DESK
from coach.web.desk.workspace import OpenWorkspace, Workspace
from coach.web.frame.access import closed_router

router = closed_router(DESK)

# Forms send CRLF, and PostgreSQL cannot hold NUL.
Text = Annotated[str, AfterValidator(lambda text: text.replace("\r\n", "\n").replace("\0", ""))]
Version = Annotated[int, Field(ge=0, lt=2**31)]


class Edit(BaseModel):
    """Its extra fields are those of a table's form."""

    model_config = ConfigDict(extra="allow")

    action: Literal["look", "preview", "save", "publish", "discard"]
    """`preview` saves too, and `look` does not."""
    source: Text = ""
    section: Text = ""
    base: Version
    """The revision that the text started from."""
    seen: Version = 0
    """A later one that the writer has read and chosen to replace."""
    tab: Annotated[Text, Field(max_length=32)] = ""
    stamp: str | None = None
    """That of the draft that the text started from."""
    replace: str = ""
    """That of another tab's draft, which the writer has read and chosen to replace."""
    note: Annotated[Text, Field(max_length=200)] = ""
    topic: str = ""
    """The one to preview on, if not all."""
    live: bool = False
    """The page's script sent it, and wants only the parts that change."""

    def from_tab(self) -> drafts.Tab:
        return drafts.Tab(self.tab, None if self.stamp is None else (self.stamp, self.replace))


@dataclass
class Outcome:
    saved: bool = True
    other_tab: store.Draft | None = None
    refused: list[Problem] | None = None
    """Set if a publication was."""
    status: int = 200


@router.get("/desk/edit/{path:path}")
def show(path: str, workspace: OpenWorkspace, section: str = "", published: int = 0) -> Response:
    file, draft = workspace.file(path), workspace.drafts.get(path)
    source, base = (draft.source, draft.base) if draft else (workspace.starting_text(file), workspace.base(file))
    edit = Edit(action="look", source=source, section=section, base=base, stamp=drafts.stamp(draft))
    if not file.kind:
        _fill_in(workspace, file, edit, source)
    just_published = 0 < published == workspace.version(path) and not draft
    return _editor(workspace, file, edit, Outcome(), published=just_published)


@router.post("/desk/edit/{path:path}")
def change(path: str, edit: Annotated[Edit, Form()], workspace: OpenWorkspace) -> Response:
    file = workspace.file(path)
    if edit.action == "discard":
        drafts.save(workspace, file, None, edit.base, edit.from_tab())
        return _leave(file, edit)
    if edit.section and (form := _form(workspace, file, edit)):
        _fill_in(workspace, file, edit, form.filled(edit.model_extra or {}))
    outcome = Outcome(saved=len(edit.source) <= MAX_SOURCE)
    # First, so that a refusal loses nothing.
    if outcome.saved and edit.action != "look":
        outcome.other_tab = drafts.save(workspace, file, edit.source, edit.base, edit.from_tab())
        outcome.saved = outcome.other_tab is None
        if outcome.saved:
            edit.stamp = drafts.stamp(workspace.drafts.get(path))
    if not outcome.saved:
        outcome.status, outcome.refused = 409 if outcome.other_tab else 422, [] if edit.action == "publish" else None
    elif edit.action == "publish":
        try:
            return _leave(file, edit, published=_publish(workspace, file, edit))
        except store.Conflict:
            outcome.status, outcome.refused = 409, []
        except publishing.Refused as refusal:
            outcome.status, outcome.refused = 422, refusal.problems
    elif edit.action == "save" and not edit.live:
        return _leave(file, edit)
    if edit.live or edit.action == "preview":
        return workspace.page("preview", file.locale, outcome.status, **_verdict(workspace, file, edit, outcome))
    return _editor(workspace, file, edit, outcome)


def _fill_in(workspace: Workspace, file: TemplateFile, edit: Edit, source: str) -> None:
    """Take a form's text, with what another tab or another writer has meanwhile done to other phrases."""
    draft = workspace.drafts.get(file.path)
    if draft and draft.base >= edit.base and (both := merged(edit.source, source, draft.source)) is not None:
        source, edit.base, edit.stamp = both, draft.base, drafts.stamp(draft)
    if edit.base < workspace.base(file):
        with workspace.database.read() as connection:
            start = store.revision(connection, file.path, edit.base)
        if (both := merged((start and start.source) or "", source, workspace.starting_text(file))) is not None:
            source, edit.base = both, workspace.base(file)
    edit.source = source


def _publish(workspace: Workspace, file: TemplateFile, edit: Edit) -> int:
    """A second press of the button finds the text in force already, and is no failure."""
    if workspace.is_in_force(file, edit.source):
        return workspace.version(file.path)
    return publishing.publish(workspace, file, edit.source, max(edit.seen, edit.base), edit.note)


def _leave(file: TemplateFile, edit: Edit, published: int = 0) -> Response:
    query = urlencode({name: value for name, value in (("section", edit.section), ("published", published)) if value})
    address = f"/desk/edit/{quote(file.path)}{'?' if query else ''}{query}"
    return RedirectResponse(address, 204 if edit.live else 303)


def _form(workspace: Workspace, file: TemplateFile, edit: Edit) -> TableForm | None:
    """None for a message, and for a table that was saved as text that cannot be read."""
    try:
        return None if file.kind else TableForm(workspace, file, edit.source, edit.section)
    except TemplateFault:
        return None


def _editor(
    workspace: Workspace, file: TemplateFile, edit: Edit, outcome: Outcome, published: bool = False
) -> Response:
    topics = served(workspace, file)
    return workspace.page(
        "editor",
        file.locale,
        outcome.status,
        **_verdict(workspace, file, edit, outcome),
        about=KINDS[file.kind].__doc__ if file.kind else None,
        topics=topics,
        serving=workspace.serving(file),
        facts=reference.facts(file.kind, workspace.templates, topics[0], file.locale) if file.kind else [],
        filters=reference.filters(workspace.templates, topics[0], file.locale) if file.kind else [],
        failures=[failure for failure in open_failures(workspace) if failure.error.startswith(file.path)],
        published=published,
        tab=secrets.token_hex(8),
    )


def _verdict(workspace: Workspace, file: TemplateFile, edit: Edit, outcome: Outcome) -> dict[str, Any]:
    """What the page shows anew with each pause in typing."""
    form, around = _form(workspace, file, edit), publishing.surroundings(workspace, file)
    other_tab = outcome.other_tab
    return {
        "file": file,
        "edit": edit,
        "form": form,
        "outcome": outcome,
        "preview": preview(workspace, file, edit.source, around, edit.topic, form.section if form else ""),
        "other_stamp": drafts.stamp(other_tab),
        "other_change": changes_in(file.path, edit.source, other_tab.source) if other_tab else [],
        "push_limit": PUSH_LIMIT,
        **_rival(workspace, file, edit.base),
    }


def _rival(workspace: Workspace, file: TemplateFile, base: int) -> dict[str, Any]:
    """What was published after the writer began, and how it changed the text that they began with."""
    with workspace.database.read() as connection:
        newest = [last for path in workspace.lineage(file) for last in store.revisions(connection, path, 1)]
        rival = max(newest, key=lambda revision: revision.number, default=None)
        if rival is None or rival.number <= base:
            return {"rival": None}
        earlier = store.revisions(connection, rival.path, 1, before=base + 1)
    return {"rival": rival, "their_change": changes_between(earlier[0] if earlier else None, rival)}
