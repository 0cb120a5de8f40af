"""How might the latest day have gone with one thing different?"""

import datetime as dt
import math
from collections.abc import Iterator

from coach.charts.canvas import MAIN, PALE, Canvas, Row
from coach.habits.columns import Column
from coach.habits.screening import Reason
from coach.insights.driver import AboutColumn, side
from coach.insights.facts import NO_NEWS, Amount, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.topics import Topic

# A smaller difference, as a share of the usual day, is not worth a thought.
NOTICEABLE = 0.02
# A number moves by at most this many of its standard deviations, so that the change is one a person could make.
REACH = 1.5


class WhatIf(AboutColumn):
    """The latest complete day with one column changed, within the range that this person has shown."""

    kind = "what_if"
    traits = Traits(point="day", cool_down=(10, 10))

    date: dt.date
    """That day: yesterday, unless the record is a day or two late."""
    was: float
    """What the column was. For a tag or label, 1 is with and 0 is without."""
    instead: float
    """What it might have been."""
    effect: Amount
    """The difference that goes with that change."""
    actual: Amount
    """That day's total."""
    good: bool
    """The change would have gone with a better day. If not, what the person did was the better choice."""
    lever: bool
    """The column is the person's to change, and the better way is safe to suggest. Advise nothing otherwise."""

    def subject(self) -> str:
        return f"{self.date} {super().subject()}"

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        if not habits.links:
            yield Silence(habits.why_no_links)
        elif (day := habits.window.latest) is None or habits.window.doubt(but=Reason.DAY_AWAY):
            yield Silence(habits.window.doubt() or "")
        else:
            for link, slope in zip(habits.links, habits.linear.slopes, strict=True):
                if facts := _suppose(habits, day, link.column, habits.topic.sign * slope):
                    least, most = (0.45, 0.7) if facts.lever else (0.1, 0.4)
                    # The driver has said it once, and once is enough. Nobody wants advice on a day spent away.
                    is_idle = link.column.rule.obvious or habits.window.doubt()
                    weight = NO_NEWS if is_idle else weigh(least, most, facts.effect / habits.size)
                    yield Finding(facts, weight, link.evidence)
                else:
                    yield Silence("no other value that this person has shown makes a clear and healthy difference")

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return {"effect": sketch.toward(values)}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        # More of these is the better way, so a change for the worse is to less.
        was, instead = (0, 1) if values["good"] else (1, 0)
        if sketch.everyday and values["lever"] and values["shape"] == "number":  # the temperature is no lever
            return {"feature": "active_minutes", "value": None, "was": 10 + 20 * was, "instead": 10 + 20 * instead}
        moved = {"was": values["was"] * 2} if values["shape"] == "number" else {"was": was, "instead": instead}
        return AboutColumn.tied(values, sketch) | moved

    def is_possible(self, topic: Topic) -> bool:
        role = topic.column(self.feature).role
        return role == "lever" if self.lever else role != "outcome"

    def chart(self, canvas: Canvas) -> None:
        say, imagined = canvas.labels, self.actual + self.effect
        # As in the message, the caption tells of the better side, unless that is the lack of a label.
        moved = self.instead - self.was
        way = (1 if moved > 0 else -1) if self.value is not None else 1 if self.good else -1
        title = say("what_if.title_of", day=say.weekday(self.date.weekday()))
        canvas.heading(title, self.caption(canvas, way * moved, way * self.effect))
        instead = side(canvas, self.feature, moved, self.value, self.shape == "number")
        canvas.rows(
            [
                Row(say("what_if.was"), say.amount(self.actual, imagined), self.actual, MAIN),
                Row(instead, say.roughly(imagined, self.actual), imagined, PALE),
            ]
        )


def _suppose(habits: Situation, day: int, column: Column, better: float) -> WhatIf | None:
    """A day with the column moved toward its better end or, if it was about there already, the other."""
    window, topic = habits.window, habits.topic
    was, actual = float(column.values[day]), float(window.readings[day])
    # Either way round, the message would show which way pays.
    if math.isnan(was) or not column.may_urge(better):
        return None
    for direction in (better, -better):
        reach = REACH * column.spread if column.shape == "number" else 1
        instead = min(max(column.end(direction), was - reach), was + reach)
        instead = min(max(column.rounded(instead), column.seen[0]), column.seen[-1])
        if math.copysign(1, direction) * (instead - was) < column.spread / 2:
            continue
        effect = max(habits.effects.of_changing(window.row(day), column, instead), topic.floor - actual)
        effect = min(effect, habits.ceiling - actual)
        good = direction == better
        if topic.sign * (effect if good else -effect) < NOTICEABLE * habits.size:
            continue
        if not (topic.healthy.allow(actual + effect) if good else topic.is_healthy_gain(actual, actual + effect)):
            return None
        return WhatIf(
            date=window.date(day),
            feature=column.name,
            shape=column.shape,
            value=column.label,
            lag=1 if column.lag else 0,
            was=was,
            instead=instead,
            effect=effect,
            actual=actual,
            good=good,
            lever=column.rule.role == "lever" and not (good and topic.has_enough(actual)) and not window.doubt(),
        )
    return None
