"""When, and in which conditions, does this person do worst and best?"""

import math
from bisect import bisect
from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np

from coach.charts.canvas import BAD, GOOD, INK, PAST, Canvas, Row
from coach.habits.extremes import extremes, hour_columns
from coach.habits.fit import Habits
from coach.habits.tree import DAY_STARTS, Region
from coach.insights.clause import CALENDAR, Clause, clauses
from coach.insights.conditions import heat_map
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.topics import Topic

# A rule must set its times apart by this share of the usual amount. Hours differ far more than days do.
NOTICEABLE = {"day": 0.05, "hour": 0.15}
# The hours at which morning, midday, evening and night begin.
PARTS_OF_DAY = (5, 10, 16, 23)


class Condition(Facts):
    traits = Traits(point="week", cool_down=(10, 56), min_days=5)
    worst: ClassVar[bool]

    when: list[Clause]
    """The rule, all of whose parts must hold."""
    expected: Amount
    """The average when the rule holds, for one hour or day."""
    usual: Amount
    """The average at all times, for one hour or day."""
    per: Literal["hour", "day"]
    """Whether `expected` and `usual` are for an hour or for a day."""

    def features(self) -> list[str]:
        return [clause.feature for clause in self.when if clause.feature not in CALENDAR]

    def subject(self) -> str:
        # Bounds shift a little from day to day, and that is no news: only the part of the day counts.
        hours = sorted(self.hours_named(), key=lambda hour: (hour - DAY_STARTS) % 24)
        parts = [bisect(PARTS_OF_DAY, hours[len(hours) // 2]) % len(PARTS_OF_DAY)] if hours else []
        return ",".join([*(clause.feature for clause in self.when), *map(str, parts)])

    def hours_named(self) -> list[int]:
        named = heat_map.allowed(self.when, "hour", 24)
        return named if len(named) < 24 else []

    @classmethod
    def find(cls, habits: Habits) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        side = -topic.sign if cls.worst else topic.sign
        yield Silence("no set of hours, weekdays or conditions stands out from the rest")
        if habits.hour_tree is None and not habits.links and not habits.is_weekly:
            return
        tree = habits.hour_tree or habits.day_tree
        rows = window.days.searchsorted(tree.days)
        amounts = window.totals[:, None] if habits.hour_tree is None or window.hours is None else window.hours[rows]
        usual, size = float(amounts.mean()), habits.size / amounts.shape[1]
        per: Literal["hour", "day"] = "hour" if amounts.shape[1] > 1 else "day"
        least = NOTICEABLE[per] * size
        for rank, extreme in enumerate(extremes(tree, window, side, habits.linear.weekly)):
            inside = amounts[extreme.days]
            expected = float(inside[:, hour_columns(extreme.region.hours, amounts)].mean())
            day = float(inside.sum() / len(inside))
            if side * (expected - usual) < least or not (when := clauses(extreme.region)):
                continue
            if not (topic.healthy.allow if cls.worst else topic.may_praise)(day) or not _is_safe(
                extreme.region, not cls.worst
            ):
                continue
            least = max(least, abs(expected - usual) / 2)  # a pale runner-up would only dilute this rule
            facts = cls(when=when, expected=expected, usual=usual, per=per)
            weight = weigh(0.25, 0.52 if cls.worst else 0.35, (expected - usual) / size) / (1 + rank)
            if side < 0 and not cls.worst and facts.hours_named():
                weight = NO_NEWS  # the hours of least use are those spent out
            elif any(column.rule.obvious and column.rule.role != "lever" for column in extreme.region.bounds):
                weight = NO_NEWS  # such as a solar home's dull days
            yield Finding(facts, weight, {"days_matching": len(inside), "days": len(amounts), "z": extreme.weakest})

    @classmethod
    def believable(cls, values: Values, sketch: Sketch) -> Values:
        hours, gap = 24 if values["per"] == "hour" else 1, sketch.gain * (-2 if cls.worst else 2)
        return {"usual": sketch.day / hours, "expected": (sketch.day + gap) / hours}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        return {"a small gap": {"expected": values["usual"] + (values["expected"] - values["usual"]) / 10}}

    def is_possible(self, topic: Topic) -> bool:
        return self.per == "day" or topic.by_hour

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        worst, rule = self.worst, say.features.rule(self.when)
        expected, usual = say.roughly(self.expected, self.usual), say.roughly(self.usual, self.expected)
        per = say("condition.per_hour") if self.per == "hour" else say.voice.topic.per
        title = say("condition.worst" if worst else "condition.best")
        cells = heat_map.cells_of(self.when)
        averages = heat_map.averages_of(canvas, self.when)
        if self.per == "hour" and not cells.all() and np.isfinite(averages).any():
            canvas.heading(title, say("condition.map_caption", rule=rule, expected=expected, usual=usual, each=per))
            heat_map.draw(canvas, averages, cells, BAD if worst else INK)
            if self.features():
                canvas.key(say("condition.those_days"), INK, "")
                canvas.details.append(say("condition.those_days"))
        else:
            canvas.heading(title, say("condition.caption", rule=rule))
            canvas.rows(
                [
                    Row(say("condition.then"), f"{expected} {per}", self.expected, BAD if worst else GOOD),
                    Row(say("condition.usual"), f"{usual} {per}", self.usual, PAST),
                ]
            )


class WorstCondition(Condition):
    """The conditions of this person's worst tenth."""

    kind = "worst_condition"
    worst = True


class BestCondition(Condition):
    """The conditions of this person's best tenth."""

    kind = "best_condition"
    worst = False


def _is_safe(region: Region, is_best: bool) -> bool:
    """A best rule urges its own side of each bound, and a worst rule the other."""
    return all(
        column.may_urge(1 if math.isfinite(low) == is_best else -1) for column, (low, _) in region.bounds.items()
    )
