"""`rules/delivery.toml` as a validated object."""

import datetime as dt
from typing import Annotated

from pydantic import AfterValidator, Field

from coach.runtime.resources import load_rules
from coach.topics import Rule

# How far back a run reads a user's messages: long enough for any cool-down, short enough to follow changing tastes.
MEMORY_DAYS = 120

Days = Annotated[int, Field(ge=0, le=MEMORY_DAYS)]
Worth = Annotated[float, Field(ge=0, le=1)]


def _on_their_clock(time: dt.time) -> dt.time:
    if time.tzinfo:
        raise ValueError("is on the user's own clock, so leave out the offset")
    return time


ClockTime = Annotated[dt.time, AfterValidator(_on_their_clock)]


class QuietHours(Rule):
    """Nothing is sent from `start` until `end`. Equal times mean no quiet hours."""

    start: ClockTime
    end: ClockTime


class CoolDown(Rule):
    kind: Days
    same: Days


class Reward(Rule):
    helpful: Worth
    opened: Worth
    ignored: Worth
    dismissed: Worth

    def of(self, reaction: str | None) -> float:
        return getattr(self, reaction or "ignored")


class DeliveryRules(Rule):
    morning: dt.time
    week_start: int = Field(ge=0, le=6)
    messages_a_day: int = Field(ge=0)
    keep_insights_days: int = Field(ge=1, le=36_500)
    min_weight: Worth
    quiet_hours: QuietHours
    cool_down_days: dict[str, CoolDown]
    reward: Reward

    def cool_down(self, kind: str) -> CoolDown:
        return self.cool_down_days.get(kind) or self.cool_down_days["default"]


def delivery_rules() -> DeliveryRules:
    return load_rules("delivery", DeliveryRules)
