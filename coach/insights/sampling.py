"""What a kind is given to make its samples from: the made-up facts that previews and checks are run on."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from coach.topics import Topic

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

    @property
    def day(self) -> float:
        """A healthy day with room to improve."""
        enough = self.topic.goal.enough or 10
        return self.topic.healthy.clamp(enough + abs(enough) * (-0.2 if self.topic.better == "more" else 0.4))

    @property
    def gain(self) -> float:
        """A tenth of that day, the better way."""
        return abs(self.day) * 0.1 * (self.topic.sign or 1)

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
