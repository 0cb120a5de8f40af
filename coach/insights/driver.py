"""Which context goes with this person's better and worse days?"""

from collections.abc import Iterator
from typing import Literal

from coach.charts.canvas import BAD, GOOD, INK, MAIN, PAST, SOFT, Canvas
from coach.habits.columns import Column, Shape, round_number
from coach.habits.fit import Habits
from coach.insights.facts import Amount, Facts, Feature, Finding, Share, Silence, Traits
from coach.insights.sampling import Sketch, Values

# "You walk less after a long sleep" is true and may be looked up, but is not worth sending.
UNSAFE_WEIGHT = 0.1


class AboutColumn(Facts):
    feature: Feature
    """The column."""
    shape: Shape
    """`tag` (yes or no), `number`, or `label` (one value of a category)."""
    value: str | None
    """For a label, which one."""

    def features(self) -> list[str]:
        return [self.feature]

    def subject(self) -> str:
        return self.feature if self.value is None else f"{self.feature}={self.value}"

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
    traits = Traits(needs_direction=False)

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

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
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
                effect=slope,
                low=slope - margin,
                high=slope + margin,
                step=step,
                step_effect=slope * step,
                importance=importance,
                good=better > 0 and topic.healthy.allow(_at_best(habits, column, slope)),
                action=("more" if better > 0 else "less") if 0 < gain == max(gains) else None,
            )
            worth = 1 if column.may_urge(better) else UNSAFE_WEIGHT
            yield Finding(facts, worth * (0.5 + 0.2 * importance), link.evidence)

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        step, gain = values["step"] if values["shape"] == "number" else 1, sketch.toward(values)
        low, high = sorted((0.6 * gain / step, 1.4 * gain / step))
        return {"step": step, "step_effect": gain, "effect": gain / step, "low": low, "high": high}

    def chart(self, canvas: Canvas) -> None:
        say, axes = canvas.labels, canvas.axes
        if self.shape == "number":
            when = say.features.shifted(self.feature, self.step)
        else:
            when = say.features.on_days(self.feature, self.value)
        habit = say.voice.say("usually", say.voice.difference(self.step_effect))
        canvas.heading(say("driver.title"), say("driver.caption", when=when, habit=habit))
        effect, (low, high) = self.step_effect, sorted((self.low * self.step, self.high * self.step))
        colour = GOOD if self.good else BAD if canvas.topic.sign else MAIN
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


def _at_best(habits: Habits, column: Column, slope: float) -> float:
    """The average day, were the column always at the better end of this person's range."""
    return habits.usual + slope * (column.end(habits.topic.sign * slope) - column.mean)


def _gain(habits: Habits, column: Column, slope: float) -> float:
    """What a day stands to gain from acting on the column, or zero if the coach must not suggest that."""
    topic, best = habits.topic, _at_best(habits, column, slope)
    safe = column.rule.role == "lever" and column.may_urge(topic.sign * slope) and topic.healthy.allow(best)
    return topic.sign * (best - habits.usual) if safe and not topic.has_enough(habits.usual) else 0.0
