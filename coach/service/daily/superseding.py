"""A message's `insight_id` keeps naming what the message said, whatever a correction brings in its place."""

import hashlib
from collections.abc import Collection, Sequence

from coach.coaching.past import UNTRUE, PastMessage
from coach.store.insights import InsightRow

CORRECTS = "it corrects the insight of a message that was already made"


def supersede(
    rows: Sequence[InsightRow], untrue: Sequence[PastMessage], told: Collection[str]
) -> dict[str, InsightRow]:
    """Give the ids of the insights to keep, with the columns that change. A new row with such an id gets another.

    `told` are the ids of those that a true message tells, as the one that replaces a goal's does.
    """
    kept = {
        one.insight_id: {"recommended": one.status == "sent", "reason": UNTRUE}
        for one in untrue
        if one.insight_id not in told
    }
    for row in rows if kept else ():
        if row["id"] in kept:
            id = hashlib.blake2b(row["id"].encode(), digest_size=12).hexdigest()
            row.update(id=id, recommended=False, reason=CORRECTS)
    return kept
