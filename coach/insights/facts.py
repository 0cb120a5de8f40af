"""A kind of insight is one class: its facts, traits, finder, samples and chart."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import not_
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.charts.canvas import Canvas
from coach.charts.days import recent_days
from coach.insights.sampling import Sketch, Values
from coach.topics import Meter, Topic

if TYPE_CHECKING:
    from coach.insights.situation import Situation

Amount = Annotated[float, "in the topic's unit"]
Share = Annotated[float, "from 0 to 1"]
Feature = Annotated[str, "a context column, `hour` or `weekday`"]
Evidence = dict[str, float | int | str]

NO_NEWS = 0.05
"""The weight of what may be looked up, but is not worth a message."""


class Record(BaseModel):
    """Each field's docstring is what the writers' desk shows for it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


@dataclass(frozen=True)
class Traits:
    """How the engine and the chooser treat a kind."""

    urges: bool = True
    """It says which way is better, and so is silent for someone past a healthy limit. If not, it only describes."""
    needs_direction: bool = True
    """If it urges, it is silent too where neither more nor less is better."""
    meters: tuple[Meter, ...] = ()
    """If any are given, it is only for topics with such a meter."""
    min_days: int | None = None
    """The recent complete days that its finder needs: by default the topic's `min_days`."""
    point: Literal["day", "week"] | None = None
    """Kinds about the latest day make the same point. So do those about the week's pattern that name no column."""
    rank: Literal["weekly", "first", "merit"] = "merit"
    """`weekly` is fixed once made, true all week, and outside the day's allowance. `first` goes before any on merit."""
    cool_down: tuple[int, int] | None = None
    """Days before it is sent again on a topic, with any news and with the same. `rules/delivery.toml` may differ."""
    of_the_present: bool = False
    """It says how things stand today, so one more day can make it untrue. Other kinds name their days."""
    about_tracking: bool = False
    """It is about the record itself: someone who has gone quiet may get it, and one does for all their topics."""
    waits_after_warning: bool = True
    """If it warns, it waits while another warning on the topic is recent."""


class Facts(Record):
    """All that an insight's words and picture are made from. A subclass that sets `kind` is a kind."""

    kind: ClassVar[str]
    traits: ClassVar[Traits] = Traits()

    bought: bool = Field(default=False, exclude_if=not_)
    """The home exports, so amounts are what it buys and not what it uses. Records leave this out unless it is true."""

    @classmethod
    def find(cls, habits: "Situation") -> "Iterable[Finding | Silence]":
        """What this person's record supports, or why it supports nothing."""
        return ()

    @classmethod
    def believable(cls, values: Values, sketch: Sketch) -> Values:
        """Amounts that tell a story, for an ordinary sample. Any that is left out is a usual day."""
        return {}

    @classmethod
    def variants(cls, values: Values, sketch: Sketch) -> dict[str, Values]:
        """By name, changes to the ordinary sample for cases that differ by an amount and not by a choice."""
        return {}

    @classmethod
    def tied(cls, values: Values, sketch: Sketch) -> Values:
        """The facts that the finder never gives apart, however awkward the sample."""
        return {}

    def is_possible(self, topic: Topic) -> bool:
        """Whether the finder could give this sample for the topic. Writers are shown only those that it could."""
        return True

    def chart(self, canvas: Canvas) -> None:
        recent_days(canvas)

    def hours_named(self) -> list[int]:
        """The hours of the day that it is about, which a tip must suit."""
        return getattr(self, "hours", None) or []

    def warns(self) -> bool:
        """Whether it is a warning about a healthy limit, which no experiment withholds."""
        return bool(getattr(self, "past_limit", False))

    def essential(self) -> str | None:
        """A fact without which these cannot safely be worded. A template that never names it is passed over."""
        return None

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
