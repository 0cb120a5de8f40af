"""Which of the coming days will be hardest, and which easiest?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import BAD, GOOD, PALE, Canvas
from coach.charts.days import BAR, day_axis, describe_days
from coach.habits.fit import Habits
from coach.habits.forecast import quiet_level
from coach.habits.hours import peak
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values

# The chance, by the model, that the hardest day will really turn out worse than the easiest.
LIKELY = 0.67
# The log odds (about 4 to 1) for a weekly pattern. Nearly any has a hardest day, so this is all that holds chance back.
WEEKLY_ODDS = 1.3
# With no weekly pattern, what is known ahead, such as the weather, must set them this many standard deviations apart.
APART = 0.25
# A smaller difference between them, as a share of the usual day, is not worth planning for.
NOTICEABLE = 0.05


class Outlook(Facts):
    """The coming week's hardest and easiest days."""

    kind = "outlook"
    traits = Traits(point="week", cool_down=(14, 14))

    hardest: dt.date
    """The day that is likely to go worst."""
    easiest: dt.date
    """The day that is likely to go best."""
    hours: list[int]
    """The consecutive hours (0 to 23) that go worst on the hardest day. Empty for daily data or an even day."""
    hardest_expected: Amount
    """The forecast for the hardest day."""
    easiest_expected: Amount
    """The forecast for the easiest day."""
    expected: list[Amount]
    """The forecast for each of the 7 days from today."""

    def subject(self) -> str:
        return str(self.hardest)

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window, topic, week = habits.window, habits.topic, habits.week
        hardest, easiest = int((topic.sign * week.days).argmin()), int((topic.sign * week.days).argmax())
        contrast = np.zeros(WEEK)
        contrast[[hardest, easiest]] = -topic.sign, topic.sign
        gap = week.total(contrast)
        chance = gap.chance_between(0, np.inf)
        if quiet_level(window) is not None:
            yield Silence("the home looks empty, so the coming days may not follow its habits")
        elif hardest == easiest or chance < LIKELY or gap.centre < NOTICEABLE * habits.size:
            yield Silence("the coming days look too much alike")
        elif habits.linear.weekly < WEEKLY_ODDS and contrast @ habits.context_ahead < APART * gap.scale:
            yield Silence("the differences between this person's weekdays could be chance")
        elif not topic.healthy.allow(week.days[easiest]):
            yield Silence("the easiest day is expected to be past a healthy limit")
        else:
            facts = Outlook(
                hardest=window.date(window.today + hardest),
                easiest=window.date(window.today + easiest),
                hours=peak(week.hours[hardest], -topic.sign, topic) if week.hours is not None and topic.by_hour else [],
                hardest_expected=week.days[hardest],
                easiest_expected=week.days[easiest],
                expected=week.days.tolist(),
            )
            yield Finding(facts, weigh(0.3, 0.5, gap.centre / habits.size), {"chance_that_it_holds": chance})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return {"hardest_expected": sketch.week[2], "easiest_expected": sketch.week[5], "expected": sketch.week}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        return {"an even week": {"hardest_expected": sketch.day, "easiest_expected": sketch.day + sketch.gain / 10}}

    def chart(self, canvas: Canvas) -> None:
        say, hard, easy = canvas.labels, self.hardest_expected, self.easiest_expected
        amounts = {"hard": say.roughly(hard, easy), "easy": say.roughly(easy, hard)}
        hardest, easiest = say.weekday(self.hardest.weekday()), say.weekday(self.easiest.weekday())
        canvas.heading(say("outlook.title"), say("outlook.caption", hardest=hardest, easiest=easiest, **amounts))
        first = canvas.today + canvas.topic.lead
        colours = {(self.hardest - first).days: BAD, (self.easiest - first).days: GOOD}
        days = range(len(self.expected))
        canvas.axes.bar(days, self.expected, BAR, color=[colours.get(day, PALE) for day in days])
        for day, amount in enumerate(self.expected):
            canvas.note(say.figure(amount, rough=True), day, amount, below=amount < 0)
        canvas.key(say("outlook.hardest"), BAD)
        canvas.key(say("outlook.easiest"), GOOD)
        day_axis(canvas, first, days)
        describe_days(canvas, first, self.expected)
