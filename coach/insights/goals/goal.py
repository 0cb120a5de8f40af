"""What should this person aim for in the coming week?"""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from coach.charts.canvas import PALE, PAST, Canvas
from coach.charts.days import BAR, day_axis, describe_days, goal_line
from coach.habits.forecast import quiet_level
from coach.habits.window import WEEK
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Share, Silence, Traits
from coach.insights.goals.action import Action, choose_action
from coach.insights.goals.review import GoalReview
from coach.insights.goals.samples import believable_goal, goal_variants, is_possible_goal, tied_goal
from coach.insights.goals.target import Outcome, aim, as_advised, meeting, sign_of
from coach.insights.sampling import Sketch, Values
from coach.topics import Direction, Topic

if TYPE_CHECKING:
    from coach.insights.situation import Situation

# A hold that is being kept is worth a message once in this many weeks.
HOLD_WEEKS = 4
# A hold stays where it was, and is no news, while its level and its weeks stay within this share of it.
SAME_HOLD = 0.06
# A goal that has not been told by this many days after its start is not told at all.
TELL_WITHIN = 4


class Goal(Facts):
    """A target for the 7 days from today."""

    kind = "goal"
    traits = Traits(urges=False, rank="weekly", min_days=0)

    mode: Direction
    """`less` or `more` than the baseline, or `hold`: keep it where it is."""
    baseline: Amount
    """The week's total if habits do not change. For a short goal, at the pace of its own days."""
    target: Amount
    """The week's total to aim for."""
    chance: Share
    """The chance of meeting the target with no change of habit."""
    low: Amount
    """Four weeks in five end between `low` and `high`."""
    high: Amount
    """The top of that range."""
    start: dt.date
    """The first day."""
    end: dt.date
    """The last day that counts. Someone who joins mid-week has a short first goal, best told as an amount a day."""
    days: int
    """The days from `start` to `end`: 7, except in a short first goal."""
    per_day: Amount
    """The target as a daily average."""
    usual_per_day: Amount
    """The baseline as a daily average."""
    expected: list[Amount]
    """The forecast for each of the 7 days."""
    limit: Literal["low", "high"] | None = None
    """Set when the baseline or last week is past that healthy limit: the goal leads back, and deserves no praise."""
    days_past_limit: int = 0
    """With `limit`, if only some days were past it: how many of the last seven. They may have been partly logged."""
    too_little: bool = False
    """The target is too low to praise: never call it enough."""
    concern: bool = False
    """A rating has stayed low. The goal is a hold that asks for nothing: point to help."""
    lately: Amount | None = None
    """For a rating, the average of the last seven."""
    away: bool = False
    """The home has looked empty for days, or has cut its use. The amounts are for when people are back, so say "if"."""
    action: Action | None = None
    """One thing to do, from this person's own data."""
    toward: Amount | None = None
    """The daily amount that this goal is a step toward: their own target, or what health advice asks for."""
    own_target: Amount | None = None
    """The daily target that was set for this person, if any."""
    held_for: int = 0
    """For a hold: the weeks in a row that they have already kept it."""
    this_week: bool = True
    """It runs to the end of the person's week. If not, say "the next 7 days"."""
    opens: dt.date | None = None
    """The first day that counts, if the goal was told after its start. It is then best told as an amount a day."""
    last_outcome: Literal["met", "improved", "missed"] | None = None
    """How the goal before it ended. A template that does not tell this leaves it to a message of its own."""
    last: GoalReview | None = None
    """That goal's review."""
    temperatures: list[float] | None = None
    """What the forecast took each day's temperature to be."""

    @property
    def counted(self) -> tuple[dt.date, int]:
        """The first of the days that count, and their number."""
        first = self.opens or self.start
        return first, (self.end - first).days + 1

    @property
    def is_news(self) -> bool:
        return self.held_for % HOLD_WEEKS == 0

    @property
    def asks_nothing(self) -> bool:
        """So there is nothing to praise in meeting it."""
        return self.mode == "hold" and self.too_little

    def features(self) -> list[str]:
        return [self.action.feature] if self.action and self.action.feature else []

    def subject(self) -> str:
        return str(self.start) if self.own_target is None else f"{self.start}:{self.own_target:g}"

    def hours_named(self) -> list[int]:
        return (self.action and self.action.hours) or []

    def essential(self) -> str | None:
        # Told as any other hold, a low rating would be called enough.
        return "concern" if self.concern else "too_little" if self.asks_nothing else None

    def warns(self) -> bool:
        return self.limit is not None or self.concern

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding | Silence]:
        running, first = habits.running, habits.window.as_of
        if running is None and not habits.has(habits.topic.goal.min_days):
            yield Silence("there is not enough recent data")
            return
        goal = running.goal if running else set_goal(habits)
        told_on = running.told_on if running else None
        if told_on == habits.today or (told_on is None and goal.is_news and (first - goal.start).days <= TELL_WITHIN):
            goal = goal.model_copy(update=_last(habits, goal))
            if first > goal.start:  # nobody is judged on days before they were told, or advised for them
                goal = with_action(habits, goal.model_copy(update={"opens": first}))
        elif goal.start != first:
            return
        evidence = {"policy": habits.topic.goal.policy, "days": len(habits.window.days)}
        yield Finding(goal, 1.0 if goal.is_news else NO_NEWS, dict(evidence))

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return believable_goal(values, sketch)

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        return goal_variants(values, sketch)

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return tied_goal(values, sketch)

    def is_possible(self, topic: Topic) -> bool:
        return is_possible_goal(self, topic)

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        goal, usual = say.amount(self.per_day, self.usual_per_day), say.roughly(self.usual_per_day, self.per_day)
        caption = say("goal.caption", goal=goal, usual=usual)
        if not say.voice.topic.daily and self.counted[1] == WEEK:  # as the message tells it
            caption = say(
                "goal.week_caption",
                week=say.amount(self.target),
                goal=goal,
                usual=say.roughly(self.baseline, self.target),
            )
        if self.asks_nothing:
            canvas.heading(say("goal.no_target_title"), say("goal.no_target_caption", usual=usual))
        else:
            canvas.heading(say("goal.title"), caption)
        past, _ = canvas.days_before(self.start, 7)
        if np.isfinite(past).any():
            canvas.axes.bar(np.arange(-7, 0), past, BAR, color=PAST)
            canvas.key(say("goal.past"), PAST)
        canvas.axes.bar(range(len(self.expected)), self.expected, BAR, color=PALE)
        canvas.key(say("goal.forecast"), PALE)
        if not self.asks_nothing:
            goal_line(canvas, self.per_day, self.days)
        day_axis(canvas, self.start, range(-7 if np.isfinite(past).any() else 0, len(self.expected)))
        describe_days(canvas, self.start, self.expected)


@dataclass(frozen=True, slots=True)
class PastGoal:
    """A goal that was set, and what has become of it."""

    goal: Goal
    outcome: Outcome | None = None
    review: GoalReview | None = None
    told_on: dt.date | None = dt.date.min
    """None while its user has yet to hear of it."""
    wants_review: bool = True


def set_goal(habits: "Situation") -> Goal:
    topic, start, days = habits.topic, habits.window.as_of, habits.days_left_in_week
    # A short goal is judged on its own days, so it is set on them, at a week's scale.
    total = habits.week.total((np.arange(WEEK) < days) * WEEK / days)
    earlier = habits.past[::-1]
    judged = [(old.outcome, old.goal.target) for old in earlier if old.outcome and old.outcome != "unknown"]
    mode, target, toward, limit, days_past_limit = aim(habits, total, judged, per_day=days < WEEK)
    concern = habits.is_rated_low and not limit
    # A hold that warns is news every week, and is no habit to be kept.
    is_hold = mode == "hold" and not limit and not concern
    sign, same = sign_of(mode, topic), earlier[0] if earlier and is_hold and not earlier[0].goal.concern else None
    is_kept = (
        same is not None
        and (same.goal.mode, same.goal.own_target) == (mode, topic.goal.target)
        and _is_near(target, same.goal.target)
        and _was_kept(same)
    )
    if same and is_kept:
        target = same.goal.target
    goal = Goal(
        mode=mode,
        baseline=total.centre,
        target=target,
        chance=total.chance_between(*meeting(mode, target, topic, limit)),
        low=max(total.quantile(0.1), topic.floor),
        high=total.quantile(0.9),
        start=start,
        end=start + dt.timedelta(days=days - 1),
        days=days,
        per_day=as_advised(target / WEEK, sign, topic),
        usual_per_day=total.centre / WEEK,
        expected=habits.week.days.tolist(),
        limit=limit,
        days_past_limit=days_past_limit,
        too_little=concern or topic.healthy.is_too_little(target / WEEK),
        concern=concern,
        lately=habits.rated_lately,
        away=quiet_level(habits.window) is not None,
        toward=toward,
        own_target=topic.goal.target,
        held_for=same.goal.held_for + 1 if same and is_kept else 0,
        this_week=(habits.today.weekday() + days - habits.week_start) % WEEK == 0,
        temperatures=habits.temperatures.days if topic.meter and habits.temperatures else None,
    )
    return with_action(habits, goal)


def with_action(habits: "Situation", goal: Goal) -> Goal:
    """The goal with one thing to do, for the days that count."""
    sign = 0 if goal.warns() else sign_of(goal.mode, habits.topic)
    before = [old.goal.action.type for old in reversed(habits.past) if old.goal.action]
    action = choose_action(habits, sign, sign * (goal.target - goal.baseline), goal.counted[1], before)
    return goal.model_copy(update={"action": action})


def _is_near(amount: float, target: float) -> bool:
    return abs(amount - target) <= SAME_HOLD * abs(target)


def _was_kept(old: PastGoal) -> bool:
    actual = old.review.actual if old.review else None
    return old.outcome != "missed" or (actual is not None and _is_near(actual, old.goal.target))


def _last(habits: "Situation", goal: Goal) -> dict[str, object]:
    before = habits.past[-1] if habits.past else None
    is_last_week = before and before.wants_review and (goal.start - before.goal.end).days <= WEEK
    review = before.review if before and is_last_week and before.outcome != "unknown" else None
    return {"last": review, "last_outcome": review and review.outcome}
