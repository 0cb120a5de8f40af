"""`rules/studio.toml` as validated objects."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from pydantic import Field

from coach.runtime.resources import load_rules
from coach.topics import Rule
from coach.tracking.person import Floats

Risk = Annotated[float, Field(gt=0, le=0.5)]
Cap = Annotated[float, Field(ge=1, le=5)]


class Override(Rule):
    venue: str | None = None
    item: str | None = None
    risk: Risk | None = None
    cap: Cap | None = None


class Overbooking(Rule):
    risk: Risk
    cap: Cap
    exceptions: tuple[Override, ...] = ()

    def each(self, setting: Literal["risk", "cap"], classes: pd.DataFrame) -> Floats:
        """One setting for each class."""
        values = np.full(len(classes), getattr(self, setting))
        for rule in reversed(self.exceptions):
            if (value := getattr(rule, setting)) is not None:
                at_venue = (classes["venue_id"] == rule.venue) | (rule.venue is None)
                values[at_venue & ((classes["item_id"] == rule.item) | (rule.item is None))] = value
        return values


class Recommending(Rule):
    repeat: Literal["auto", "always", "never"]


class Refresh(Rule):
    days: int = Field(ge=1, le=366)
    threshold: float = Field(ge=0)
    top: int = Field(ge=1, le=100)


class Coaching(Rule):
    topics: tuple[str, ...]
    remind_above: float = Field(gt=0, le=1)


class StudioRules(Rule):
    timezone: ZoneInfo
    overbooking: Overbooking
    recommend: Recommending
    refresh: Refresh
    coaching: Coaching


def studio_rules() -> StudioRules:
    return load_rules("studio", StudioRules)
