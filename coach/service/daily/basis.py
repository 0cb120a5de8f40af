"""The days that a message rests on, which tell a correction from a meter that is merely catching up."""

import datetime as dt
import hashlib

import numpy as np

from coach.insights.registry import traits_of
from coach.store.messages import StoredMessage
from coach.tracking.person import History


def basis(history: History | None, last: dt.date | None) -> str:
    """The latest complete day, and a digest of the totals up to it."""
    if history is None or last is None:
        return ""
    totals = history.totals[: max(history.index(last) + 1, 0)]
    return f"{last} {hashlib.blake2b(totals[np.isfinite(totals)].tobytes(), digest_size=6).hexdigest()}"


def outlives_new_days(message: StoredMessage, history: History | None, last: dt.date | None) -> bool:
    """Whether later days have come, up to `last`, and have left the message as true as it was."""
    if traits_of(message.kind).of_the_present or not message.basis or last is None:
        return False
    known = dt.date.fromisoformat(message.basis.split()[0])
    return known < last and basis(history, known) == message.basis
