"""What every kind of insight has in common: typed facts, their evidence, and silence with a reason."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict

Amount = Annotated[float, "in the topic's unit"]
Share = Annotated[float, "from 0 to 1"]
Feature = Annotated[str, "a context column, `hour` or `weekday`"]
Evidence = dict[str, float | int | str]


class Record(BaseModel):
    """Each field's docstring is what the writers' desk shows for it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class Facts(Record):
    """All that an insight's words and picture are made from."""

    kind: ClassVar[str]

    def features(self) -> list[str]:
        """The context columns that these facts name."""
        return []

    def subject(self) -> str:
        """What the insight is about. Two of a kind with the same subject are the same news."""
        return ",".join(self.features())


@dataclass(frozen=True, slots=True)
class Finding:
    """Facts that have the evidence."""

    facts: Facts
    weight: float
    """How much it matters to this person, from 0 to 1, comparable across kinds and topics."""
    evidence: Evidence = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Silence:
    """Why a kind has nothing to say."""

    reason: str


def weigh(least: float, most: float, share: float) -> float:
    """A kind's weight, rising from `least` to `most` as a difference grows to half of the person's usual day."""
    return least + (most - least) * min(2 * abs(share), 1.0)
