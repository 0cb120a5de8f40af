"""Drafts, and the one way by which anything is put in force: checked first, and never over an unseen change."""

from coach.messages import Problem, TemplateFile, Templates
from coach.messages.checks import check, lacking
from coach.messages.files import MAX_SOURCE, nearest_locales
from coach.store import templates as store
from coach.web.desk.preview import preview
from coach.web.desk.shelf import Shelf


def keep_draft(shelf: Shelf, file: TemplateFile, source: str, base: int) -> bool:
    """Whether the text is safe. One that differs in nothing from the file in force is no draft."""
    if len(source) > MAX_SOURCE:
        return False
    with shelf.database.write() as connection:
        if is_in_force(shelf, file, source):
            store.discard_draft(connection, shelf.writer.key_id, file.path)
            shelf.drafts.pop(file.path, None)
        else:
            draft = store.Draft(key_id=shelf.writer.key_id, path=file.path, source=source, base=base, at=shelf.now)
            store.save_draft(connection, draft)
            shelf.drafts[file.path] = draft
    return True


def is_in_force(shelf: Shelf, file: TemplateFile, source: str) -> bool:
    copies = shelf.templates.copies(file.path)
    return bool(copies) and copies[0].source().strip() == source.strip()


def companions(shelf: Shelf, file: TemplateFile) -> dict[str, str]:
    """A new language is published whole, so each of its drafts is tried and published with the others."""
    if nearest_locales(file.locale, shelf.templates.locales):
        return {}
    own = {path: draft.source for path, draft in shelf.drafts.items() if path.startswith(f"{file.locale}/")}
    return {path: source for path, source in own.items() if path != file.path}


def surroundings(shelf: Shelf, file: TemplateFile) -> Templates:
    others = companions(shelf, file)
    return Templates(shelf.published | others) if others else shelf.templates


def publish(shelf: Shelf, file: TemplateFile, source: str | None, base: int, note: str) -> list[Problem]:
    """What stopped it, if anything. A source of None withdraws the published copy. Raises `store.Conflict`."""
    others, around = companions(shelf, file), surroundings(shelf, file)
    wanted = shelf.published | others | {file.path: source}
    after = Templates({path: text for path, text in wanted.items() if text is not None})
    if source is not None:
        problems = preview(shelf, file, source, around).problems
    else:
        problems = [found for copy in after.copies(file.path)[:1] for found in check(file.path, copy.source(), after)]
    problems += [found for path, text in others.items() for found in check(path, text, after)]
    # A gap that the language already has must not stop a writer from correcting something else.
    gaps = lacking(file.locale, shelf.templates) if nearest_locales(file.locale, shelf.templates.locales) else []
    problems += [gap for gap in lacking(file.locale, after) if gap.path not in {old.path for old in gaps}]
    if problems:
        return problems
    changes = [(path, text, shelf.drafts[path].base) for path, text in others.items()]
    with shelf.database.write() as connection:
        for path, text, seen in (*changes, (file.path, source, base)):
            store.publish(connection, path, text, base=seen, author=shelf.writer.name, note=note, now=shelf.now)
            if path in shelf.drafts and shelf.drafts[path].source == text:
                store.discard_draft(connection, shelf.writer.key_id, path)
    return []
