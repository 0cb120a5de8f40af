"""An insight: one finding, for one user, topic and day."""

import datetime as dt
import hashlib
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from coach.insights.facts import Evidence, Facts

Season = Literal["cold", "warm"]


class Setting(NamedTuple):
    """What a tip must suit besides the facts. It is not stored."""

    usual: float | None = None
    season: Season | None = None


@dataclass(frozen=True, slots=True)
class Insight:
    user_id: str
    topic: str
    as_of: dt.date
    facts: Facts
    weight: float = 0.0
    """How much it matters to this person, from 0 to 1, comparable across kinds and topics."""
    evidence: Evidence = field(default_factory=dict)
    message: str = ""
    """Empty until the insight has been worded."""
    setting: Setting = field(default=Setting(), compare=False)

    @property
    def kind(self) -> str:
        return self.facts.kind

    @property
    def features(self) -> list[str]:
        return self.facts.features()

    @property
    def id(self) -> str:
        """The same for the same news on the same day, however often and wherever it is worked out."""
        key = repr((self.user_id, self.topic, self.as_of.isoformat(), self.kind, self.facts.subject()))
        return hashlib.blake2b(key.encode(), digest_size=12).hexdigest()

    def worded(self, message: str) -> "Insight":
        return Insight(
            self.user_id, self.topic, self.as_of, self.facts, self.weight, self.evidence, message, self.setting
        )

    def to_dict(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        return {
            "id": self.id,
            "user_id": self.user_id,
            "topic": self.topic,
            "as_of": self.as_of.isoformat(),
            "kind": self.kind,
            "features": self.features,
            "facts": self.facts.model_dump(mode="json"),
            "message": self.message,
        }
