"""Why was the latest day different from the day before?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import MAIN, PAST, SOFT, Canvas, Row
from coach.habits.fit import Habits
from coach.habits.linear import typical_size
from coach.habits.screening import Reason
from coach.insights.clause import CALENDAR, Clause, clauses
from coach.insights.driver import side
from coach.insights.facts import NO_NEWS, Amount, Facts, Feature, Finding, Record, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.topics import Topic

# What is left unexplained is unusual at this many times its typical size, if it is also a tenth of the usual day.
UNUSUAL, NOTICEABLE = 2.5, 0.1
# A part under this share of the usual day is left among the unexplained.
SMALLEST_PART = 0.01
# More rows than this no longer read at a glance.
MOST_PARTS = 4
# The weight that a change can reach when the weekday explains it, and when a column does.
MOST_WEEKDAY, MOST_WEIGHT = 0.35, 0.65


class Part(Record):
    """One feature's share of a change."""

    feature: Feature
    """`weekday` or a context column."""
    amount: Amount
    """How much of the change goes with it. It may run against the change."""


class Difference(Part):
    """A part, with how its feature differed between the two days."""

    moved: float | None = None
    """How far the column rose or fell. For a tag or label, 1 is from without to with. None for `weekday`."""
    is_number: bool = False
    """The column is a number, and not a tag or label."""
    value: str | None = None
    """For a label, which one."""
    lag: int = 0
    """1 if the column differed on the days before these two."""


class Change(Facts):
    """The change from the day before to the latest complete day, and what accounts for it."""

    kind = "change"
    traits = Traits(urges=False, point="day", cool_down=(7, 7), min_days=10)

    date: dt.date
    """The latest complete day: yesterday, unless the record is a day or two late."""
    before: Amount
    """The total of the day before it."""
    after: Amount
    """Its own total."""
    change: Amount
    """`after` minus `before`."""
    parts: list[Difference]
    """What accounts for it, the largest first. May be empty."""
    unexplained: Amount
    """The rest of the change."""
    unusual: bool
    """The unexplained part is more than this person's days usually differ by."""
    boundary: Clause | None
    """The tree's rule that it met and the day before did not, if any."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """It was past a healthy limit: never praise it, nor urge more of the same."""

    def features(self) -> list[str]:
        named = [part.feature for part in self.parts] + ([self.boundary.feature] if self.boundary else [])
        return [feature for feature in dict.fromkeys(named) if feature not in CALENDAR]

    def subject(self) -> str:
        return str(self.date)

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window, topic, day = habits.window, habits.topic, habits.window.latest
        if (doubt := window.doubt(2, but=Reason.DAY_AWAY)) or day is None:
            yield Silence(doubt or "")
            return
        if doubt := window.overdone_doubt(day):
            yield Silence(doubt)
            return
        # A day that may have been spent away is learned from, so columns can account for it. It is not sent.
        maybe_away = bool(window.doubt(2))
        before, after = window.readings[day - 1 : day + 1].tolist()
        added = (
            habits.effects.by_day if habits.links else habits.linear.weekday_effects[window.weekdays[window.days], None]
        )
        row = window.row(day)
        parts = _parts(habits, day, (added[row] - added[row - 1]).tolist())
        if maybe_away and all(part.feature in CALENDAR for part in parts):
            yield Silence(window.doubt(2) or "")
            return
        if before == after and not parts:
            yield Silence("nothing changed between the last two days")
            return
        unexplained = after - before - sum(part.amount for part in parts)
        typical = typical_size(np.diff(window.totals - added.sum(axis=1))[: row - 1 if row > 3 else None])
        facts = Change(
            date=window.date(day),
            before=before,
            after=after,
            change=after - before,
            parts=parts,
            unexplained=unexplained,
            unusual=abs(unexplained) > max(UNUSUAL * typical, NOTICEABLE * habits.size),
            boundary=_boundary(habits, row, parts),
            good=topic.is_healthy_gain(after, over=before) and not maybe_away,
            past_limit=not topic.healthy.allow(after),
        )
        # A change is worth telling as far as it can be explained.
        explained = max(abs(facts.change) - abs(unexplained), 0)
        link = next((link for link in habits.links if parts and link.column.name == parts[0].feature), None)
        weight = weigh(0.1, MOST_WEIGHT if link else MOST_WEEKDAY, explained / habits.size)
        if link and link.column.rule.obvious:
            weight = NO_NEWS  # the driver has said it once
        yield Finding(facts, NO_NEWS if maybe_away else weight, {"typical_unexplained": typical})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        gain = sketch.toward(values)
        gain = (sketch.past_limit - sketch.day) / 1.5 if values["past_limit"] else gain
        parts = [part | {"amount": gain, "is_number": True, "value": None, "lag": 0} for part in values["parts"][:1]]
        return {"after": sketch.day + 1.5 * gain, "parts": parts, "unexplained": gain * (1.5 - len(parts))}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return {"change": values["after"] - values["before"]}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        parts: dict[str, Values] = {
            "the weekly rhythm": {"feature": "weekday"},
            "a label that stopped": {"feature": "activity", "moved": -1, "value": "Yoga"},
        }
        return {name: {"parts": [{"amount": sketch.gain} | part]} for name, part in parts.items()}

    def is_possible(self, topic: Topic) -> bool:
        is_good = topic.is_healthy_gain(self.after, over=self.before)
        return self.good == is_good and self.past_limit != topic.healthy.allow(self.after)

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        before, after = say.weekday(self.date.weekday() - 1), say.weekday(self.date.weekday())
        caption = say("change.caption" if self.parts else "change.no_parts", change=say.difference(self.change))
        canvas.heading(say("change.title"), caption)
        steps = [(_name(part, canvas), part.amount) for part in self.parts[:MOST_PARTS]]
        if rest := self.parts[MOST_PARTS:]:
            steps.append((say("change.others"), sum(part.amount for part in rest)))
        rows, level = [Row(before, say.amount(self.before), self.before, PAST)], self.before
        for name, amount in steps:
            colour = MAIN if self.past_limit else canvas.tone(level + amount, over=level)
            rows.append(Row(name, say.difference(amount), level + amount, colour, start=level))
            level += amount
        rows.append(Row(say("change.unexplained"), say.difference(self.unexplained), self.after, SOFT, start=level))
        rows.append(Row(after, say.amount(self.after), self.after, MAIN))
        canvas.rows(rows)


def _parts(habits: Habits, day: int, amounts: list[float]) -> list[Difference]:
    """From the change in what the weekday added, and then each link. A column's labels make one part."""
    sign, by_feature = habits.topic.sign, dict[str, list[Difference]]()
    if habits.is_weekly:
        by_feature["weekday"] = [Difference(feature="weekday", amount=amounts[0])]
    for link, slope, amount in zip(habits.links, habits.linear.slopes.tolist(), amounts[1:], strict=True):
        column = link.column
        moved = float(column.values[day] - column.values[day - 1])
        # A feature that stayed the same, or is unknown on either day, accounts for nothing. And crediting a better
        # day to something that must not be urged would urge it.
        if abs(moved) > 0 and (sign * amount <= 0 or column.may_urge(sign * slope)):
            about = {"is_number": column.shape == "number", "value": column.label, "lag": column.lag}
            part = Difference.model_validate({"feature": column.name, "amount": amount, "moved": moved, **about})
            by_feature.setdefault(column.name, []).append(part)
    parts = [
        alike[0] if len(alike) == 1 else Difference(feature=feature, amount=sum(part.amount for part in alike))
        for feature, alike in by_feature.items()
    ]
    return sorted((p for p in parts if abs(p.amount) > SMALLEST_PART * habits.size), key=lambda p: -abs(p.amount))


def _boundary(habits: Habits, row: int, parts: list[Difference]) -> Clause | None:
    if not parts or (region := habits.day_tree.boundary(*habits.day_tree.leaves[row - 1 : row + 1, 0])) is None:
        return None
    # Rounding a threshold may have moved it past one of the two days.
    crossed = region.days(habits.window, habits.window.days[row - 1 : row + 1]).tolist() == [False, True]
    named = {part.feature for part in parts}
    return next((clause for clause in clauses(region) if crossed and clause.feature in named), None)


def _name(part: Difference, canvas: Canvas) -> str:
    """Which way the feature went: beside more steps, a bare "rain" would say the opposite of "on dry days"."""
    say = canvas.labels
    if part.moved is None:
        return say.features.name(part.feature)
    name = side(canvas, part.feature, part.moved, part.value, part.is_number)
    return say("change.lagged", name=name) if part.lag else name
