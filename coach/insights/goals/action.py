"""One thing to do for a goal, drawn from this person's own days, with what it is worth."""

import datetime as dt
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np

from coach.habits.baseload import LEVEL_DAYS
from coach.habits.bedtimes import bedtimes
from coach.habits.columns import Column, Shape, round_number
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Feature, Finding, Record, Share
from coach.insights.home.always_on import ESSENTIAL_WATTS
from coach.insights.home.leak import Leak
from coach.insights.worth import Worth, worth

if TYPE_CHECKING:
    from coach.insights.situation import Situation

# An action is worth naming if it covers this share of the goal's step.
WORTHWHILE = 0.4
# Nobody is asked to add a habit on more days than this at once.
MOST_TIMES = 3
# The heaviest few hours: how many, the share of the day that makes them stand out, and the most that is asked of them.
BLOCK, HEAVY, MOST_CUT = 3, 1.35 * 3 / 24, 0.25
RECENT_DAYS = 21
# A lever is obvious once it has been said, so it rests for this many goals more than the other types.
LEVER_REST = 4
# If the latest day was this share away from the usual, it is left to an alert.
FREAK = 0.35
# In minutes. A body clock moves slowly.
MOST_EARLIER = 45


class Action(Record):
    """Which of the optional facts it has depends on its `type`."""

    type: Literal["lever", "bedtime", "always_on", "hours", "weekday", "day"]
    """A `lever` from their context, an earlier `bedtime`, the `always_on` load, their heaviest `hours`, or their
    weakest `weekday` or latest weak `day` brought to their usual."""
    amount: Amount
    """What it is worth in a week."""
    covers: float
    """What it brings in the goal's days, over their step: 1 or more is enough by itself."""
    feature: Feature | None = None
    """For a lever, or a bedtime that is a driver: the column."""
    shape: Shape | None = None
    """For a lever: `tag`, `number` or `label`."""
    value: bool | str | None = None
    """For a tag or label: the one to have more days of."""
    step: float | None = None
    """For a lever: how many more such days, or how far to move a number each day. For `always_on`: watts to shed."""
    each: Amount | None = None
    """For a lever: what one such day is worth. For a bedtime: how much earlier than usual it is."""
    lag: bool = False
    """For a lever: it pays on the day, or in the night, after."""
    leak: bool = False
    """For `always_on`: it is water that never stops, all of which is to be saved."""
    time: dt.time | None = None
    """The bedtime to aim for."""
    hours: list[int] | None = None
    """The heaviest hours."""
    share: Share | None = None
    """The part of the day's total that goes on those hours, or on the always-on load."""
    cut: Share | None = None
    """The part of that to save."""
    date: dt.date | None = None
    """The weak day, or the coming one of the weakest weekday."""
    was: Amount | None = None
    """What that day came to, or what that weekday usually does."""
    usual: Amount | None = None
    """What to bring it to."""
    worth: Worth | None = None
    """The week's amount in money, with a tariff."""


def choose_action(habits: "Situation", way: int, gap: float, days: int, before: Sequence[str]) -> Action | None:
    """One of those that are worthwhile.

    `gap` is the step at a week's scale, even if only a few `days` are left to take it in.
    """
    if not way or gap <= 0:
        return None
    found = (action for finder in _FINDERS for action in finder(habits, way, gap, days))
    chosen = _leak(habits, gap) or least_recent((action for action in found if action.covers >= WORTHWHILE), before)
    if chosen is None or habits.tariff is None:
        return chosen
    saving = worth(habits, chosen.amount, chosen.hours or (), steady=chosen.type == "always_on")
    return chosen.model_copy(update={"worth": saving})


def least_recent(actions: Iterable[Action], before: Sequence[str]) -> Action | None:
    """The first of the type that was used longest ago. `before` are the earlier goals' types, the latest first."""
    used = []
    for action in actions:
        if action.type not in before:
            return action
        used.append(action)
    return max(used, key=lambda action: before.index(action.type) - LEVER_REST * (action.type == "lever"), default=None)


def _leak(habits: "Situation", gap: float) -> Action | None:
    """While water leaks, no habit is worth asking about."""
    for found in Leak.find(habits) if habits.topic.meter == "water" else ():
        if isinstance(found, Finding) and isinstance(found.facts, Leak):
            amount = WEEK * found.facts.per_day
            return Action(type="always_on", leak=True, amount=amount, covers=amount / gap)
    return None


def _bedtime(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    """Earlier by what the goal asks, or by more for someone who is seen to keep only part of an early night."""
    found = bedtimes(habits.window) if way > 0 and habits.topic.unit == "hours" else None
    if found and len(recent := found[1][np.isfinite(found[1])][-RECENT_DAYS:]) >= habits.topic.goal.min_days:
        linked = {column.name: -slope for column, slope in _slopes(habits) if not column.lag}
        feature, kept = found[0] if found[0] in linked else None, min(linked.get(found[0], 1.0), 1.0)
        if kept > 0:
            minutes = min(5 * math.ceil(12 * gap / WEEK / kept - 1e-9), MOST_EARLIER)
            time = dt.time(*divmod((5 * round(12 * float(np.median(recent))) - minutes) % (24 * 60), 60))
            amount = WEEK * kept * minutes / 60
            yield Action(
                type="bedtime", amount=amount, covers=amount / gap, each=minutes / 60, time=time, feature=feature
            )


def _slopes(habits: "Situation") -> list[tuple[Column, float]]:
    if not habits.has(habits.topic.min_days) or not habits.links:
        return []
    return [(link.column, slope) for link, slope in zip(habits.links, habits.linear.slopes.tolist(), strict=True)]


def _levers(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    actions, today = [], habits.window.today
    bedtime = bedtimes(habits.window) if habits.topic.unit == "hours" else None  # it is an action of its own
    for column, slope in _slopes(habits):
        side = math.copysign(1, way * slope)
        if column.rule.role != "lever" or not column.may_urge(side) or (column.label and side < 0):
            continue
        if bedtime and column.name == bedtime[0]:
            continue
        if column.shape == "number":
            step = side * max(round_number(column.spread / 2), column.grain)
            times = WEEK if column.seen[0] <= column.mean + step <= column.seen[-1] else 0
            each, value = abs(slope * step), None
            covers = times * each / gap
        else:
            room = int((column.values[today - WEEK : today] == (side < 0)).sum())
            each, value = abs(slope), column.label or side > 0
            step = times = min(math.ceil(gap * days / WEEK / each), MOST_TIMES, room, days - column.lag)
            covers = times * each / (gap * days / WEEK)
        if times and habits.topic.healthy.allow(habits.usual + way * each):
            lever = {"feature": column.name, "shape": column.shape, "value": value, "step": step, "each": each}
            size = {"amount": times * each, "covers": covers, "lag": bool(column.lag)}
            actions.append(Action.model_validate({"type": "lever", **lever, **size}))
    yield from sorted(actions, key=lambda action: -min(action.covers, 1))


def _hours(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    window = habits.window
    if (
        way > 0
        or window.hours is None
        or not habits.topic.by_hour
        or np.isnan(recent := window.hours[-RECENT_DAYS:]).all()
    ):
        return
    shape = np.nanmean(recent, axis=0)
    blocks = np.convolve(np.append(shape, shape[: BLOCK - 1]), np.ones(BLOCK), "valid")
    first, heaviest = int(blocks.argmax()), float(blocks.max())
    if shape.min() >= 0 and heaviest > HEAVY * shape.sum():
        cut = min(math.ceil(20 * gap / (WEEK * heaviest)) / 20, MOST_CUT)
        amount, hours = WEEK * heaviest * cut, [(first + hour) % 24 for hour in range(BLOCK)]
        yield Action(
            type="hours", amount=amount, covers=amount / gap, hours=hours, share=heaviest / shape.sum(), cut=cut
        )


def _always_on(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    load, window = habits.baseload, habits.window
    if way > 0 or load is None or window.hours is None or not load.holds:
        return
    spare = min(1000 * load.rate * MOST_CUT, 1000 * load.rate - ESSENTIAL_WATTS)
    if spare > 0 and (bought := np.nanmean(load.bought(recent := window.hours[-LEVEL_DAYS:]))) > 0:
        hours = 24 * WEEK * (bought / load.rate if window.exports else 1)
        watts = 5 * min(math.ceil(200 * gap / hours), math.floor(spare / 5))
        amount, share = watts * hours / 1000, bought / np.nanmean(recent)
        yield Action(type="always_on", amount=amount, covers=amount / gap, step=watts, share=share)


def _weekday(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    if habits.topic.combine == "sum" and habits.has(habits.topic.min_days) and habits.is_weekly:
        window, effects = habits.window, habits.week.weekday_effects
        weakest = int((way * effects).argmin())
        usual, lack = float(habits.week.days.mean()), abs(float(effects[weakest]))
        if weakest < days:
            date, was = window.date(window.today + weakest), usual - way * lack
            covers = lack / (gap * days / WEEK)
            yield Action(type="weekday", amount=lack, covers=covers, date=date, was=was, usual=usual)


def _day(habits: "Situation", way: int, gap: float, days: int) -> Iterator[Action]:
    window = habits.window
    first = window.as_of - dt.timedelta(days=WEEK - 1)  # a week ago would have today's name
    if habits.topic.combine == "mean":  # nobody can be told not to have a low day
        return
    leaks = window.leaked[1 - WEEK :].tolist()  # what a leak took is nobody's habit
    totals = [None if leak else total for total, leak in zip(window.recorded(first, WEEK - 1), leaks, strict=True)]
    if totals[-1] is not None and abs(totals[-1] - habits.usual) > FREAK * habits.size:
        totals.pop()
    if week := [(way * total, day) for day, total in enumerate(totals) if total is not None]:
        (weakest, day), usual = min(week), float(habits.week.days.mean())
        lack, date = way * usual - weakest, first + dt.timedelta(days=day)
        if habits.topic.healthy.allow(usual):
            covers = lack / (gap * days / WEEK)
            yield Action(type="day", amount=lack, covers=covers, date=date, was=way * weakest, usual=usual)


_FINDERS = (_bedtime, _levers, _hours, _always_on, _weekday, _day)
