"""Has this person been too low for their health for a long time?"""

from collections.abc import Iterator

from coach.charts.canvas import BAD, PAST, Canvas, Row
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.topics import Topic

# A bad week is everybody's. Three weeks, mostly recorded and mostly too low, are worth a word.
SPAN, FEWEST_DAYS, MOSTLY = 21, 14, 2 / 3


class Care(Facts):
    """A long run of days that are too low for health: one gentle pointer to care."""

    kind = "care"
    traits = Traits(urges=False, cool_down=(120, 120), waits_after_warning=False)

    average: Amount
    """The average of the recorded days of the last three weeks."""
    days: int
    """How many were recorded."""
    days_below: int
    """How many of those were too low."""
    below: Amount
    """What is too low."""

    def warns(self) -> bool:
        return True

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding | Silence]:
        if (below := habits.topic.healthy.concern_for(habits.usual)) is None:
            return
        window = habits.window
        totals = window.totals[window.days >= window.today - SPAN]
        low = int((totals < below).sum())
        is_rating, running = habits.topic.is_rating, habits.running
        is_over = is_rating and not habits.is_rated_low
        if len(totals) >= FEWEST_DAYS and low >= MOSTLY * len(totals) and totals.mean() < below and not is_over:
            # A low rating's goal points to care too, and once in a day is enough.
            is_said = is_rating and (running is None or running.told_on in (None, habits.today))
            facts = cls(average=totals.mean(), days=len(totals), days_below=low, below=below)
            yield Finding(facts, NO_NEWS if is_said else 0.92)
        else:
            yield Silence("there is no long run of days that are too low")

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        below = (sketch.scale or sketch.topic.healthy).concern_below or sketch.day
        return {"average": below - abs(sketch.gain), "below": below, "days": 20, "days_below": 17}

    def is_possible(self, topic: Topic) -> bool:
        return topic.healthy.concern_for(self.below) is not None

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        count = {"count": say.number(self.days_below), "days": say.number(self.days), "below": say.amount(self.below)}
        canvas.heading(say("care.title"), say("care.caption", **count))
        rows = (("care.average", self.average, BAD), ("care.below", self.below, PAST))
        canvas.rows([Row(say(name), say.amount(amount), amount, colour) for name, amount, colour in rows])
