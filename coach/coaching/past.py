"""What a user has already been told."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from coach.insights.insight import Insight

# Without a webhook a message stays queued, and the backend fetches it.
REACHED = ("queued", "sent")
NEVER_QUEUED = "the user is muted"
UNTRUE = "a change to the data made it untrue"
WARNING = "a warning about a healthy limit"
# With the goal's start after it, the subject of a message whose goal was taken back.
WITHDRAWN = "withdrawn "


class PastMessage(NamedTuple):
    """What choosing needs to know of a message."""

    date: dt.date
    topic: str
    kind: str
    subject: str
    features: Sequence[str]
    insight_id: str = ""
    slot: str = ""
    status: str = "queued"
    reason: str = ""
    wording: str = ""
    tip: str = ""
    reaction: str | None = None

    @classmethod
    def of(cls, insight: Insight) -> "PastMessage":
        return cls(insight.as_of, insight.topic, insight.kind, insight.facts.subject(), insight.features, insight.id)

    @property
    def reached(self) -> bool:
        """Whether they may have seen it: a backend that polls may have shown one that a mute then stopped."""
        return self.status in REACHED or (self.status == "suppressed" and self.reason != NEVER_QUEUED)

    @property
    def is_retracted(self) -> bool:
        """It became untrue before anyone had taken it."""
        return self.status == "cancelled" and self.reason == UNTRUE
