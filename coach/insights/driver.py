"""Which context goes with this person's better and worse days?"""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from coach.charts.canvas import BAD, GOOD, INK, MAIN, PAST, SOFT, Canvas
from coach.habits.columns import Column, Shape, round_number
from coach.habits.fit import Habits
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Feature, Finding, Share, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.topics import Topic

# "You walk less after a long sleep" is true and may be looked up, but is not worth sending.
UNSAFE_WEIGHT = 0.1
# A link that moves a day by less than this share, for a standard deviation of its column, weighs less in proportion.
NOTICEABLE = 0.04
# By whether a link is obvious, and whether the person can act on it.
WEIGHTS = {(False, True): 0.7, (False, False): 0.5, (True, True): 0.45, (True, False): 0.25}


class AboutColumn(Facts):
    feature: Feature
    """The column."""
    shape: Shape
    """`tag` (yes or no), `number`, or `label` (one value of a category)."""
    value: str | None
    """For a label, which one."""
    lag: Literal[0, 1] = 0
    """1 if the effect shows on the day after the column's, which for sleep is the night that follows it."""

    def features(self) -> list[str]:
        return [self.feature]

    def subject(self) -> str:
        return self.feature if self.value is None else f"{self.feature}={self.value}"

    def caption(self, canvas: Canvas, moved: float, effect: float) -> str:
        """What goes with the column moving so far."""
        say = canvas.labels
        when = side(canvas, self.feature, moved, self.value, self.shape == "number")
        habit = say.voice.say("usually", say.voice.difference(effect))
        key = "driver.caption" if not self.lag else "driver.next_night" if say.voice.topic.nights else "driver.next_day"
        return say(key, when=when, habit=habit)

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        shape, feature = values["shape"], values["feature"]
        return {
            "value": (values["value"] or "Yoga") if shape == "label" else None,
            "feature": {"tag": "walk", "label": "activity"}.get(shape, feature) if sketch.everyday else feature,
        }


class Driver(AboutColumn):
    """A context column that goes with the day's total."""

    kind = "driver"
    traits = Traits(needs_direction=False, cool_down=(4, 84))

    effect: Amount
    """The difference in a day's total: with the tag or label against without, or for one unit of a number."""
    low: Amount
    """The bottom of the effect's 95% interval."""
    high: Amount
    """The top of that interval."""
    step: float
    """A round, everyday difference in a number, such as 5 (degrees) or 30 (minutes). 1 for a tag or label."""
    step_effect: Amount
    """The difference in a day's total when the column is higher by `step`."""
    importance: Share
    """Its share of all that the models attribute."""
    good: bool
    """More of the column goes with better days."""
    action: Literal["more", "less"] | None
    """Set on the one most effective thing that the person can do: more or less of this. Advise nothing otherwise."""
    obvious: bool = False
    """Anyone would expect the link, so tell its size and make a plan of it."""
    lately: int | None = None
    """For a tag or label, on how many of the last 7 days it was there."""

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        if not habits.links:
            yield Silence(habits.why_no_links)
            return
        topic, slopes = habits.topic, habits.linear.slopes.tolist()
        gains = [_gain(habits, link.column, slope) for link, slope in zip(habits.links, slopes, strict=True)]
        for link, slope, margin, importance, gain in zip(
            habits.links, slopes, habits.margins, habits.effects.importances, gains, strict=True
        ):
            column, better = link.column, topic.sign * slope
            # "You sleep longer after wine" would be advice however it was worded.
            if better > 0 and not column.may_urge(1):
                yield Silence("a link points toward something that the coach must not suggest")
                continue
            step = max(round_number(column.spread), column.grain) if column.shape == "number" else 1
            facts = Driver(
                feature=column.name,
                shape=column.shape,
                value=column.label,
                lag=1 if column.lag else 0,
                effect=slope,
                low=slope - margin,
                high=slope + margin,
                step=step,
                step_effect=slope * step,
                importance=importance,
                good=better > 0 and topic.healthy.allow(_at_best(habits, column, slope)),
                action=("more" if better > 0 else "less") if 0 < gain == max(gains) else None,
                obvious=column.rule.obvious,
                lately=_lately(habits, column),
            )
            worth = 1 if column.may_urge(better) else UNSAFE_WEIGHT
            worth *= min(abs(slope) * column.spread / (NOTICEABLE * habits.size), 1)
            yield Finding(facts, worth * (WEIGHTS[facts.obvious, gain > 0] + 0.15 * importance), link.evidence)

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        step, gain = values["step"] if values["shape"] == "number" else 1, sketch.toward(values)
        low, high = sorted((0.6 * gain / step, 1.4 * gain / step))
        return {"step": step, "step_effect": gain, "effect": gain / step, "low": low, "high": high, "lately": 2}

    def is_possible(self, topic: Topic) -> bool:
        rule = topic.column(self.feature)
        if self.action is None:
            return rule.role != "outcome"
        return rule.role == "lever" and rule.suggest in ("any", self.action) and self.good == (self.action == "more")

    def chart(self, canvas: Canvas) -> None:
        say, axes = canvas.labels, canvas.axes
        # As in the message, a number to cut down on is shown going down.
        way = -1 if self.shape == "number" and self.action == "less" else 1
        effect, (low, high) = way * self.step_effect, sorted((way * self.low * self.step, way * self.high * self.step))
        canvas.heading(say("driver.title"), self.caption(canvas, way * self.step, effect))
        colour = GOOD if self.good or way < 0 else BAD if canvas.topic.sign * effect < 0 else MAIN
        left, right = min(0, low, effect), max(0, high, effect)
        room = 0.2 * (right - left) or 1
        canvas.height = 78
        axes.set(xlim=(left - room, right + room), ylim=(-1, 1), xticks=[], yticks=[])
        axes.axhline(0, color=PAST, linewidth=1, zorder=1)
        axes.plot([0, 0], [-0.2, 0.2], color=INK, linewidth=1.4)
        axes.plot([low, high], [0, 0], color=colour, alpha=0.3, linewidth=14, solid_capstyle="butt")
        axes.plot([effect], [0], "o", color=colour, markersize=12)
        canvas.note(say.difference(effect), effect, 0.2, weight="bold")
        canvas.note(say("driver.none"), 0, -0.2, SOFT, below=True)
        interval = say("driver.interval", low=say.difference(low), high=say.difference(high))
        canvas.key(say("driver.estimate"), colour, "●")
        canvas.key(interval, colour + "4d")
        canvas.details.append(interval)


def side(canvas: Canvas, feature: str, moved: float, label: str | None, is_number: bool) -> str:
    """The days on which a column is higher or lower by so much, in words."""
    say = canvas.labels
    if is_number:
        return say.features.shifted(feature, moved)
    if label is not None and moved < 0:
        return say("what_if.without", label=say.features.quoted(label))
    return say.features.on_days(feature, label or moved > 0)


def _lately(habits: Habits, column: Column) -> int | None:
    last_week = column.values[habits.window.today - WEEK : habits.window.today]
    # With days unknown, a count would be too low.
    is_known = len(habits.window.days) - habits.window.row(habits.window.today - WEEK) == WEEK
    return int(last_week.sum()) if column.shape != "number" and is_known and np.isfinite(last_week).all() else None


def _at_best(habits: Habits, column: Column, slope: float) -> float:
    """The average day, were the column always at the better end of this person's range."""
    return habits.usual + slope * (column.end(habits.topic.sign * slope) - column.mean)


def _gain(habits: Situation, column: Column, slope: float) -> float:
    """What a day stands to gain from acting on the column, or zero if the coach must not suggest that."""
    topic, best = habits.topic, _at_best(habits, column, slope)
    safe = column.rule.role == "lever" and column.may_urge(topic.sign * slope) and topic.healthy.allow(best)
    is_urged = not topic.has_enough(habits.usual) and not habits.is_rated_low
    return topic.sign * (best - habits.usual) if safe and is_urged else 0.0
