"""The coach's words as one writer finds them now: what is in force, who published it, and their own drafts."""

import datetime as dt
from typing import Annotated, Any

from babel import Locale, UnknownLocaleError
from fastapi import Depends, Request, Response
from starlette.exceptions import HTTPException

from coach.insights.registry import KINDS
from coach.messages import TemplateFile, Templates
from coach.messages.files import DEFAULT_LOCALE, is_template_path, nearest_locales
from coach.store import templates as store
from coach.store.database import Database
from coach.store.topics import all_topics
from coach.web.desk.access import Writer
from coach.web.desk.pages import page


class Shelf:
    def __init__(self, request: Request) -> None:
        self.database: Database = request.app.state.database
        self.now: dt.datetime = request.app.state.clock()
        self.writer: Writer = request.state.writer
        with self.database.read() as connection:
            self.latest = store.latest(connection)
            self.drafts = store.drafts(connection, self.writer.key_id)
        self.published = {path: last.source for path, last in self.latest.items() if last.source is not None}
        self.templates = Templates(self.published)
        self.topics = all_topics()
        self.tables = [
            file.path.partition("/")[2]
            for file in self.templates.files()
            if file.locale == DEFAULT_LOCALE and file.kind is None
        ]

    def page(self, name: str, locale: str, status: int = 200, /, **values: Any) -> Response:
        locales = sorted({*self.templates.locales, *(path.partition("/")[0] for path in self.drafts), locale})
        return page(name, status, shelf=self, locale=locale, locales=locales, **values)

    def locale(self, name: str) -> str:
        """One spelling for each language, so that `pt-br` and `pt_BR` cannot both get files."""
        if name in self.templates.locales:
            return name
        try:
            code = str(Locale.parse(name.strip().replace("-", "_")))
        except (ValueError, UnknownLocaleError):
            code = ""
        if not is_template_path(f"{code}/words.toml"):
            raise HTTPException(404, "There is no language with that code. Use one such as de, es or pt_BR.")
        return code

    def file(self, path: str) -> TemplateFile:
        """A file that exists or could be made. It stands for its path: `source` gives its text."""
        file = TemplateFile(path, "published", "")
        if not (
            is_template_path(path)
            and self.locale(file.locale) == file.locale
            and (file.kind in KINDS or path.partition("/")[2] in self.tables)
            and file.topic in (None, *self.topics)
        ):
            raise HTTPException(404, "There is no such template. Choose one from the desk's first page.")
        return file

    def serving(self, file: TemplateFile, templates: Templates | None = None) -> TemplateFile:
        """The file itself if it exists, else the one that readers get in its place."""
        templates = templates or self.templates
        if file.kind:
            return templates.in_force(file.kind, file.topic, file.locale)
        locales = [*nearest_locales(file.locale, templates.locales), DEFAULT_LOCALE]
        return next(copy for name in locales for copy in templates.copies(f"{name}/{file.path.partition('/')[2]}"))

    def source(self, file: TemplateFile, revision: store.Revision | None) -> str:
        """The text that a revision put in force. With none, or one that withdrew, that of the file under it."""
        if revision is not None and revision.source is not None:
            return revision.source
        others = {path: source for path, source in self.published.items() if path != file.path}
        return self.serving(file, Templates(others)).source()

    def version(self, path: str) -> int:
        return self.latest[path].number if path in self.latest else 0


OpenShelf = Annotated[Shelf, Depends(Shelf)]
