"""What a kind is given to make its samples from: the made-up facts that previews and checks are run on."""

import datetime as dt
import math
from dataclasses import dataclass, replace
from typing import Any

from coach.topics import RatingScale, Topic

Values = dict[str, Any]
"""Facts by name."""
A_DAYS_COST = 0.8
"""In pounds: a frugal home's, as `Sketch.day` is."""


@dataclass(frozen=True)
class Sketch:
    topic: Topic
    everyday: bool = True
    """Its column names are ordinary ones, which a kind may swap for some that suit it."""
    today: dt.date = dt.date(2026, 3, 2)
    level: float | None = None
    """The usual day, if it is not a healthy one with room to improve."""

    @property
    def day(self) -> float:
        """The usual day."""
        if self.level is not None:
            return self.level
        if self.scale:
            return (4 * self.scale.praised_from + self.scale.top) / 5
        enough = self.topic.goal.enough or 10
        return self.topic.healthy.clamp(enough + abs(enough) * (-0.2 if self.topic.better == "more" else 0.4))

    @property
    def gain(self) -> float:
        """A tenth of that day, the better way. For a rating, little enough that several stay on its scale."""
        room = (self.scale.top - self.day) / 5 if self.scale else math.inf
        return min(abs(self.day) * 0.1, room) * (self.topic.sign or 1)

    @property
    def scale(self) -> RatingScale | None:
        """For a rating, the middle one of those that it may be on."""
        scales = sorted(self.topic.healthy.scales, key=lambda scale: scale.top)
        return scales[len(scales) // 2] if scales else None

    @property
    def past_limit(self) -> float:
        """A day past a healthy limit or, if the topic has none, the usual one."""
        low, high = self.topic.healthy.low, self.topic.healthy.high
        return low - 0.2 * abs(low) if low is not None else self.day if high is None else high + 0.1 * abs(high)

    @property
    def too_little(self) -> float:
        """A day that gives concern or, if none can, the usual one."""
        below = (self.scale or self.topic.healthy).concern_below
        return self.day if below is None else below * (0.5 if self.topic.is_rating else 0.8)

    def at(self, level: float) -> "Sketch":
        return replace(self, level=level)

    @property
    def week(self) -> list[float]:
        return [self.day + self.gain * step for step in (0, 0.5, -2, 0, 0.5, 1.5, -0.5)]

    def worth(self, amount: float) -> Values | None:
        """In money, for a topic with a meter."""
        return {"money": A_DAYS_COST * amount / self.day, "currency": "GBP"} if self.topic.meter else None

    def toward(self, values: Values) -> float:
        """The gain, or its opposite where the facts are not `good`."""
        return self.gain if values["good"] else -self.gain

    def target(self, values: Values) -> float:
        """A week's target, in the facts' `mode`."""
        return 7 * self.day + 3.5 * abs(self.gain) * {"less": -1, "more": 1, "hold": 0}[values["mode"]]
