"""How is this week's goal going?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

import numpy as np

from coach.charts.canvas import PALE, Canvas
from coach.charts.days import BAR, day_axis, days_done, goal_line
from coach.habits.window import WEEK
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Share, Silence, Traits
from coach.insights.goals.target import SLACK, as_advised, meeting, sign_of
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.topics import Direction, Topic

Status = Literal["reached", "ahead", "on_track", "behind", "out_of_reach", "past_limit"]

# Below this chance a goal that would take a leap is out of reach, and the coach stops pointing at it.
OUT_OF_REACH = 0.15
BEHIND, AHEAD = 0.35, 0.7
# Being behind is news once a few days show it, while a change of at most this many of the topic's largest
# steps would still do.
FEWEST_DAYS, WITHIN_REACH = 2, 1.2
WEIGHTS = {"reached": 0.6, "behind": 0.4, "past_limit": 0.4}


class GoalProgress(Facts):
    """The week so far against its goal."""

    kind = "goal_progress"
    traits = Traits(urges=False, min_days=0, cool_down=(20, 20), of_the_present=True)

    mode: Direction
    """The goal's direction: `less`, `more` or `hold`."""
    target: Amount
    """The week's total to aim for."""
    so_far: Amount
    """The total of the days recorded so far."""
    days_left: int
    """The goal's days from today on."""
    per_day: Amount
    """The daily average needed from now on, kept within the healthy limits. Do not urge it when out of reach."""
    expected_per_day: Amount
    """The daily average that the person's habits suggest for the days left. It explains a big weekend to come."""
    chance: Share
    """The chance of meeting the target with no change of habit."""
    status: Status
    """Where things stand. `past_limit` means that the week so far is past a healthy limit, so deserves no praise."""
    start: dt.date
    """The first day that counts."""
    end: dt.date
    """The last day that counts: before the seventh in a short first goal, which is best told as an amount a day."""
    actuals: list[Amount | None]
    """Each day so far; none for a day that was paused or not recorded, which counts as on target."""
    average: Amount
    """The daily average of the days recorded so far."""
    too_little: bool = False
    """The week so far, its latest day or any day's eating is too low for health: do not praise it."""

    def subject(self) -> str:
        return f"{self.start}:{self.status}"

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        if habits.running is None or not habits.has(topic.goal.min_days):
            return
        goal = habits.running.goal
        first, days = goal.counted
        if (elapsed := (window.as_of - first).days) <= 0:
            return
        actuals = window.recorded(first, elapsed)
        known = [actual for actual in actuals if actual is not None]
        if not known:
            yield Silence("no day of this goal has been recorded yet")
            return
        days_left, so_far, sign = days - elapsed, sum(known), sign_of(goal.mode, topic)
        counted = so_far + (elapsed - len(known)) * goal.target / WEEK
        low, high = (total * days / WEEK for total in meeting(goal.mode, goal.target, topic, goal.limit))
        target = goal.target * days / WEEK
        rest = habits.week.total((np.arange(WEEK) < days_left).astype(float))
        chance, needed = rest.chance_between(low - counted, high - counted), (target - counted) / days_left
        per_day = topic.healthy.clamp(as_advised(min(max(needed, topic.floor), habits.ceiling), sign, topic))
        reach = WITHIN_REACH * topic.goal.max_step
        leap = abs(per_day - rest.centre / days_left) > reach * abs(rest.centre / days_left)
        status: Status
        if not topic.healthy.allow(so_far / len(known)):
            status = "past_limit"
        elif sign > 0 and not topic.negative and not topic.is_rating and so_far >= target:
            status = "reached"
        elif (chance < OUT_OF_REACH and leap) or sign * (needed - per_day) > SLACK * abs(needed):
            status = "out_of_reach"
        else:
            status = "behind" if chance < BEHIND else "ahead" if chance > AHEAD else "on_track"
        is_overdone = any(window.overdone_on(first, elapsed))
        facts = GoalProgress(
            mode=goal.mode,
            target=goal.target,
            so_far=so_far,
            days_left=days_left,
            per_day=per_day,
            expected_per_day=habits.week.days[:days_left].mean(),
            chance=chance,
            status=status,
            start=first,
            end=goal.end,
            actuals=actuals,
            average=so_far / len(known),
            too_little=is_overdone
            or goal.asks_nothing
            or any(map(topic.healthy.is_too_little, (so_far / len(known), known[-1]))),
        )
        is_news = goal.mode != "hold" and not is_overdone and min(len(known), days_left) >= FEWEST_DAYS
        if status == "behind":
            is_news &= 0 < sign * (per_day - facts.average) <= reach * abs(facts.average)
        else:
            is_news = status == "past_limit" or (is_news and not facts.too_little)
        weight = WEIGHTS.get(status, NO_NEWS) if is_news else NO_NEWS
        yield Finding(facts, weight, {"days_recorded": len(known), "days_gone": elapsed})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        sketch = sketch.at(sketch.too_little) if values["too_little"] else sketch
        gains = {"reached": 9, "ahead": 1.5, "behind": -0.5, "out_of_reach": -1.2}.get(values["status"], 0)
        average = sketch.past_limit if values["status"] == "past_limit" else sketch.day + gains * sketch.gain
        return _four_days_in(sketch.target(values), average, sketch)

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return {"start": values["start"] - dt.timedelta(days=4), "end": values["start"] + dt.timedelta(days=2)}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        slow = _four_days_in(values["target"], sketch.day - 1.6 * sketch.gain, sketch)
        return {"a slow start": slow, "far behind": slow | {"status": "behind"}}

    def is_possible(self, topic: Topic) -> bool:
        return (
            self.mode in ("hold", topic.better)
            and (self.status == "past_limit") != topic.healthy.allow(self.average)
            and self.too_little == topic.healthy.is_too_little(self.average)
            and (self.status != "reached" or (topic.sign > 0 and not topic.is_rating))
        )

    def chart(self, canvas: Canvas) -> None:
        say, done = canvas.labels, len(self.actuals)
        days, per_day = max(done, (self.end - self.start).days + 1), self.target / 7
        caption = say("goal_progress.caption", average=say.amount(self.average), goal=say.amount(per_day))
        canvas.heading(say("goal_progress.title"), caption)
        days_done(canvas, self.start, self.actuals, per_day)
        # The amount still needed is not shown when it is out of reach, nor when it would invite the person to slacken.
        is_effort = canvas.topic.sign * (self.per_day - self.average) >= 0
        if self.status in ("on_track", "behind") and is_effort and days > done:
            canvas.axes.bar(range(done, days), self.per_day, BAR, color=PALE)
            needed = say("goal_progress.needed", amount=say.amount(self.per_day))
            canvas.key(needed, PALE)
            canvas.details.append(needed)
        goal_line(canvas, per_day, days)
        day_axis(canvas, self.start, range(days))

    def warns(self) -> bool:
        return self.status == "past_limit"


def _four_days_in(target: float, average: float, sketch: Sketch) -> Values:
    per_day = sketch.topic.healthy.clamp(max((target - 4 * average) / 3, sketch.topic.floor))
    return {"target": target, "so_far": 4 * average, "average": average, "per_day": per_day, "actuals": [average] * 4}
