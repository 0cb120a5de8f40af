"""Why was yesterday different from the day before?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import MAIN, PAST, SOFT, Canvas, Row
from coach.habits.fit import Habits
from coach.habits.linear import typical_size
from coach.insights.clause import CALENDAR, Clause, clauses
from coach.insights.facts import Amount, Facts, Feature, Finding, Record, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values

# What is left unexplained is unusual at this many times its typical size, if it is also a tenth of the usual day.
UNUSUAL, NOTICEABLE = 2.5, 0.1
# A part under this share of the usual day is left among the unexplained.
SMALLEST_PART = 0.01
# More rows than this no longer read at a glance.
MOST_PARTS = 4


class Part(Record):
    """One feature's share of a change."""

    feature: Feature
    """`weekday` or a context column."""
    amount: Amount
    """How much of the change goes with it. It may run against the change."""


class Change(Facts):
    """The change from two days ago to yesterday, and what accounts for it."""

    kind = "change"
    traits = Traits(urges=False, point="day", cool_down=(5, 7))

    date: dt.date
    """Yesterday."""
    before: Amount
    """The total two days ago."""
    after: Amount
    """Yesterday's total."""
    change: Amount
    """`after` minus `before`."""
    parts: list[Part]
    """What accounts for it, the largest first. May be empty."""
    unexplained: Amount
    """The rest of the change."""
    unusual: bool
    """The unexplained part is more than this person's days usually differ by."""
    boundary: Clause | None
    """The tree's rule that yesterday met and the day before did not, if any."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """Yesterday was past a healthy limit: never praise it, nor urge more of the same."""

    def features(self) -> list[str]:
        named = [part.feature for part in self.parts] + ([self.boundary.feature] if self.boundary else [])
        return [feature for feature in dict.fromkeys(named) if feature not in CALENDAR]

    def subject(self) -> str:
        return str(self.date)

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        if not window.has_last(2):
            yield Silence("the last two days were not both fully recorded")
            return
        before, after = window.observed[-2:].tolist()
        names = ["weekday", *(link.column.name for link in habits.links)]
        added = (
            habits.effects.by_day if habits.links else habits.linear.weekday_effects[window.weekdays[window.days], None]
        )
        # A feature that stayed the same, or is unknown on either day, accounts for nothing.
        moved = [
            habits.is_weekly,
            *(abs(np.diff(link.column.values[window.days[-2:]])[0]) > 0 for link in habits.links),
        ]
        shifts = (added[-1] - added[-2]) * moved
        for index, (link, slope) in enumerate(zip(habits.links, habits.linear.slopes, strict=True), 1):
            # Crediting a better day to something that must not be urged would urge it.
            if topic.sign * shifts[index] > 0 and not link.column.may_urge(topic.sign * slope):
                shifts[index] = 0
        amounts = dict.fromkeys(names, 0.0)
        for name, amount in zip(names, shifts, strict=True):
            amounts[name] += amount
        parts = [
            Part(feature=name, amount=amount)
            for name, amount in sorted(amounts.items(), key=lambda part: -abs(part[1]))
            if abs(amount) > SMALLEST_PART * habits.size
        ]
        if before == after and not parts:
            yield Silence("nothing changed between the last two days")
            return
        unexplained = after - before - sum(part.amount for part in parts)
        typical = typical_size(np.diff(window.totals - added.sum(axis=1))[:-1])
        facts = Change(
            date=window.date(window.today - 1),
            before=before,
            after=after,
            change=after - before,
            parts=parts,
            unexplained=unexplained,
            unusual=abs(unexplained) > max(UNUSUAL * typical, NOTICEABLE * habits.size),
            boundary=_boundary(habits, parts),
            good=topic.is_healthy_gain(after, over=before),
            past_limit=not topic.healthy.allow(after),
        )
        # A change is worth telling as far as it can be explained.
        explained = max(abs(facts.change) - abs(unexplained), 0)
        weight = weigh(0.1, 0.65 if facts.features() else 0.45, explained / habits.size)
        yield Finding(facts, weight, {"typical_unexplained": typical})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        gain = sketch.toward(values)
        parts = [part | {"amount": gain} for part in values["parts"][:1]]
        return {"after": sketch.day + 1.5 * gain, "parts": parts, "unexplained": gain * (1.5 - len(parts))}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return {"change": values["after"] - values["before"]}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        before, after = say.weekday(self.date.weekday() - 1), say.weekday(self.date.weekday())
        caption = say("change.caption" if self.parts else "change.no_parts", change=say.difference(self.change))
        canvas.heading(say("change.title"), caption)
        steps = [(say.features.name(part.feature), part.amount) for part in self.parts[:MOST_PARTS]]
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


def _boundary(habits: Habits, parts: list[Part]) -> Clause | None:
    if not parts or (region := habits.day_tree.boundary(*habits.day_tree.leaves[-2:, 0])) is None:
        return None
    # Rounding a threshold may have moved it past one of the two days.
    crossed = region.days(habits.window, habits.window.days[-2:]).tolist() == [False, True]
    named = {part.feature for part in parts}
    return next((clause for clause in clauses(region) if crossed and clause.feature in named), None)
