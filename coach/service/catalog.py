"""The templates in force, and what is asked of them beyond wording one insight."""

import hashlib
import os
import time
from dataclasses import dataclass
from functools import lru_cache

import sqlalchemy as sa

from coach.insights.insight import Insight
from coach.messages import Message, Templates
from coach.runtime.resources import folders, own_folder
from coach.store.templates import LATEST_REVISION, published
from coach.topics import Topic

# A server notices an edit to a folder of templates within this many seconds. A publication it notices at once.
FOLDER_SECONDS = 5


@dataclass(frozen=True)
class Catalog:
    name: str
    """Changes whenever any template does."""
    templates: Templates

    def stamp(self, locale: str) -> str:
        return f"{self.name} {locale}"


_latest: dict[tuple[object, str], Catalog] = {}


def catalog_version(revision: int) -> str:
    return f"{folders_digest()}.{revision}"


def current_catalog(connection: sa.Connection) -> Catalog:
    global _latest
    name = catalog_version(connection.execute(sa.select(LATEST_REVISION)).scalar_one())
    key = (connection.engine, name)
    if (catalog := _latest.get(key)) is None:
        catalog = Catalog(name, Templates(published(connection)))
        _latest = {key: catalog}
    return catalog


def folders_digest() -> str:
    return _digest(own_folder("templates"), time.monotonic() // FOLDER_SECONDS)


@lru_cache(1)
def _digest(own: str | None, period: float) -> str:
    digest = hashlib.blake2b(digest_size=5)
    for folder in folders("templates"):
        for path in sorted([*folder.glob("*/**/*.j2"), *folder.glob("*/**/*.toml")]):
            digest.update(os.fsencode(path.relative_to(folder).as_posix()) + path.read_bytes())
    return digest.hexdigest()


def reads_the_same(templates: Templates, old: Insight, new: Insight, topic: Topic, locale: str, wording: str) -> bool:
    """Whether a message made from the old facts is still true: facts may move without changing what it says."""
    if old.facts == new.facts:
        return True
    was, now = (
        {one.wording: one.text for one in templates.every_wording(insight, topic, locale) if isinstance(one, Message)}
        for insight in (old, new)
    )
    return was[wording] == now.get(wording) if wording in was else bool(was) and was == now
