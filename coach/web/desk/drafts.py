"""Save a writer's text as they type, but never over a draft that their tab has not seen."""

import hashlib
from typing import NamedTuple

from coach.messages import TemplateFile
from coach.store import templates as store
from coach.web.desk.workspace import Workspace


class Tab(NamedTuple):
    id: str
    seen: tuple[str, ...] | None
    """The stamps of the drafts that it has shown. None for a script, which has no page to be out of date."""

    def may_replace(self, draft: store.Draft | None) -> bool:
        # A tab may replace its own work even if the answer to its last save was lost.
        return draft is None or self.seen is None or draft.tab == self.id or stamp(draft) in self.seen


def stamp(draft: store.Draft | None) -> str:
    return hashlib.sha256(draft.source.encode()).hexdigest()[:16] if draft else "none"


def save(workspace: Workspace, file: TemplateFile, source: str | None, base: int, tab: Tab) -> store.Draft | None:
    """Gives another tab's draft if that is in the way. None, or the text in force, discards the draft."""
    key_id = workspace.writer.key_id
    if source is not None and workspace.is_in_force(file, source):
        source = None
    with workspace.database.write() as connection:
        held = store.locked_draft(connection, key_id, file.path)
        if held and held.source != source and not tab.may_replace(held):
            return held
        if source is None:
            store.discard_draft(connection, key_id, file.path)
            workspace.drafts.pop(file.path, None)
        else:
            draft = store.Draft(key_id=key_id, path=file.path, source=source, base=base, at=workspace.now, tab=tab.id)
            store.save_draft(connection, draft)
            workspace.drafts[file.path] = draft
    return None
