"""The settings that an import gives its users: a tariff, and a peer group from a column."""

import datetime as dt
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import sqlalchemy as sa

from coach.library.tariffs import tariff_for
from coach.sources.days.totals import Days
from coach.store.peers import set_peer_groups
from coach.store.tariffs import digest_of, give_tariff, save_tariff
from coach.store.users import touch
from coach.topics import Topic
from coach.tracking.tariffs.form import TariffForm


class NamedTariff(NamedTuple):
    name: str
    form: TariffForm

    @classmethod
    def read(cls, path: Path, topic: Topic) -> "NamedTariff":
        """Named for its prices too, so that another file of the same name leaves other users' prices alone."""
        form, words = tariff_for(topic, path).form, re.findall(r"[A-Za-z0-9]+", path.stem[:80])
        return cls("-".join([*words, digest_of(form)[:8]]), form)


def peer_groups(days: Days, column: str) -> dict[str, str]:
    """Each user's latest label, if they have one."""
    if (labels := days.context.get(column)) is None:
        return {}
    latest = dict(zip(days.user[known := pd.notna(labels)].tolist(), labels[known].tolist(), strict=True))
    return {days.users[user]: label if isinstance(label, str) else f"{label:.15g}" for user, label in latest.items()}


def enrol(
    connection: sa.Connection,
    user_ids: Collection[str],
    topic: Topic,
    tariff: NamedTariff | None,
    groups: Mapping[str, str],
    now: dt.datetime,
) -> None:
    """The users must be locked. Only those for whom something changes are coached again."""
    changed = set_peer_groups(connection, {id: groups[id] for id in user_ids if id in groups})
    if tariff:
        save_tariff(connection, *tariff)
        changed |= give_tariff(connection, user_ids, topic.name, tariff.name)
    touch(connection, changed, now)
