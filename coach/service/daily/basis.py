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


def is_corrected(message: StoredMessage, history: History | None) -> bool:
    """Whether any total that it was made from has changed."""
    return not message.basis or basis(history, _last_known(message)) != message.basis


def outlives_new_days(message: StoredMessage, history: History | None, last: dt.date | None) -> bool:
    """Whether later days have come, up to `last`, and have left the message as true as it was."""
    if traits_of(message.kind).of_the_present or last is None or is_corrected(message, history):
        return False
    return _last_known(message) < last


def _last_known(message: StoredMessage) -> dt.date:
    return dt.date.fromisoformat(message.basis.split()[0])
