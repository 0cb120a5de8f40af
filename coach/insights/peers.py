"""How did this person's last full week compare with that of others in their group?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

from coach.charts.canvas import PAST, Canvas, Row
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.insights.worth import MONTH, Worth, worth
from coach.topics import Topic
from coach.tracking.peers import FEWEST_DAYS, FEWEST_OTHERS, average_day, is_compared

# The median is rounded by up to this share, so a smaller gap has no side.
SAME = 0.05
# A week this far from the person's own usual was a trip or an illness, and says nothing of their habits.
UNTYPICAL = 0.4


class Peers(Facts):
    """A week beside the group's median."""

    kind = "peers"
    traits = Traits(min_days=FEWEST_DAYS, cool_down=(28, 56))

    start: dt.date
    """The week's Monday."""
    amount: Amount
    """This person's average day in it."""
    median: Amount
    """The group's, rounded."""
    group_size: int
    """There were at least this many others."""
    standing: Literal["ahead", "level", "behind"]
    """Someone who is `ahead` gets approval. Never tell them how much room they have."""
    worth: Worth | None = None
    """Of a month of the gap, for someone `behind` with a tariff."""

    def subject(self) -> str:
        return self.standing

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        topic, figures = habits.topic, habits.person.peers.get(habits.topic.name)
        if figures is None or not is_compared(topic):
            why = f"there is no group with {FEWEST_OTHERS} others" if is_compared(topic) else "food is never compared"
            yield Silence(why)
            return
        amount, median = average_day(habits.person, topic.name, figures.start), figures.median
        if amount is None or abs(amount - habits.usual) > UNTYPICAL * habits.size:
            yield Silence("the week that the group is compared on was not recorded, or was not a usual one")
            return
        gap = topic.sign * (amount - median) / (abs(median) or habits.size or 1)
        is_short = topic.goal.recommended is not None and topic.sign * (amount - topic.goal.recommended) < 0
        if not topic.healthy.allow(median) or (gap > -SAME and (is_short or not topic.may_praise(amount))):
            yield Silence("the comparison would praise or urge an amount that is not healthy")
        elif gap < SAME and topic.has_enough(amount):
            yield Silence("this person has enough, whatever others do")
        else:
            facts = Peers(
                start=figures.start,
                amount=amount,
                median=median,
                group_size=figures.others,
                standing="level" if abs(gap) < SAME else "ahead" if gap > 0 else "behind",
                worth=worth(habits, MONTH * (amount - median)) if gap <= -SAME else None,
            )
            yield Finding(facts, weigh(0.3, 0.7 if gap < 0 else 0.5, gap), {"gap": gap})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        lead = {"ahead": 1.5, "level": 0.1, "behind": -1.5}[values["standing"]]
        return {"median": sketch.day - lead * sketch.gain, "group_size": 40, "start": sketch.today - dt.timedelta(14)}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        far = {"standing": "behind", "median": 0.4 * sketch.day, "worth": sketch.worth(MONTH * 0.6 * sketch.day)}
        return {"far above the group": far} if sketch.topic.sign < 0 else {}

    def is_possible(self, topic: Topic) -> bool:
        is_short = topic.goal.recommended is not None and self.amount < topic.goal.recommended
        return is_compared(topic) and (self.standing == "behind" or not (is_short or self.worth))

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        canvas.heading(say("peers.title"), say("peers.caption", count=say.number(self.group_size)))
        you = Row(say("peers.you"), say.amount(self.amount), self.amount, canvas.tone(self.amount, over=self.median))
        canvas.rows([you, Row(say("peers.median"), say.amount(self.median), self.median, PAST)])
