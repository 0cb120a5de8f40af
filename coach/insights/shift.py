"""Has this person's level changed, and stayed changed?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import BAD, GOOD, INK, MAIN, PAST, SOFT, Canvas
from coach.charts.days import BAR
from coach.habits.changepoint import Changepoint
from coach.habits.degree_days import degree_days
from coach.habits.fit import Habits
from coach.habits.hours import source_of
from coach.habits.overdone import OVERDONE_DAYS
from coach.habits.screening import Reason
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Feature, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.insights.worth import MONTH, Worth, worth
from coach.topics import Topic
from coach.tracking.person import Floats

# Counting the doubtful days since a shift may move its average by this share. With more, no one figure is true.
AGREES = 0.045
# A rise that comes with this many more degrees of heating raises the question, even where no amount can be put on it.
TURNED_COLD = 2.0
HEATING_FUELS = ("electricity", "gas")
# A leak that is less than this share of the change leaves the question of what is new open.
LEAST_LEAK = 0.1
# The days before a shift that its chart shows.
SHOWN_BEFORE = 21


class Shift(Facts):
    """A lasting change of level. It says what has happened, and is no forecast."""

    kind = "shift"
    traits = Traits(urges=False, cool_down=(14, 35), min_days=14)

    since: dt.date
    """Its first day."""
    before: Amount
    """The average recorded day of the weeks before it."""
    after: Amount
    """The average recorded day since."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """The new level is past a healthy limit: never praise it, nor urge more of the same."""
    maybe_away: bool
    """The new level is so low that nobody may be there. Ask: do not praise."""
    spikes: int
    """If it is made of separate high days, how many. 0 for a step."""
    hours: list[int]
    """The consecutive hours (0 to 23) in which most of it arose. Empty for daily data or an all-day change."""
    feature: Feature | None
    """The temperature column, if it clearly accounts for some of the change."""
    weather: Amount | None
    """How much of the change, for a day, goes with that column."""
    colder: bool
    """The days since have been colder than those before. Without `weather`, only ask whether it is the heating."""
    leak: Amount | None = None
    """How much of the change, for a day, goes with a water leak. Say so, and do not ask what is new."""
    worth: Worth | None = None
    """Of a month of the change, with a tariff."""

    def features(self) -> list[str]:
        return [self.feature] if self.feature else []

    def subject(self) -> str:
        # Its first day may move by one as days are added, and that is no news.
        return "rise" if self.after > self.before else "fall"

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        window, topic, shift = habits.window, habits.topic, habits.changepoint
        if shift is None:
            yield Silence("the last few weeks show no clear and lasting change of level")
            return
        first = int(window.days[shift.after.start])
        before, after = float(window.totals[shift.before].mean()), float(window.totals[shift.after].mean())
        doubtful = [
            window.readings[day]
            for day, reason in window.set_aside.items()
            if day >= first and reason in (Reason.PARTIAL, Reason.ABSENCE) and np.isfinite(window.readings[day])
        ]
        if abs(np.append(window.totals[shift.after], doubtful).mean() - after) > AGREES * abs(after):
            yield Silence("the level seems to have changed, but too many of the days since are set aside")
            return
        is_overdone = window.overdone[first:].sum() >= OVERDONE_DAYS or window.overdone[-WEEK:].any()
        if topic.healthy.allow(after) and after < before and is_overdone:
            yield Silence("the change rests on days that were past a healthy limit")
            return
        feature, weather, colder = (_heating if topic.meter else _weather)(habits, shift, after - before)
        leak = _leak(habits, shift, after - before)
        maybe_away = after < (topic.screening.empty or 0) * before and not topic.negative and not leak
        hours = _hours(habits, shift)
        facts = Shift(
            since=window.date(first),
            before=before,
            after=after,
            good=topic.is_healthy_gain(after, over=before) and not maybe_away,
            past_limit=not topic.healthy.allow(after),
            maybe_away=maybe_away,
            spikes=shift.spikes,
            hours=hours,
            feature=feature,
            weather=weather,
            colder=colder,
            leak=leak,
            worth=worth(habits, MONTH * (after - before), hours),
        )
        evidence = {"days_before": len(window.days[shift.before]), "days_since": len(window.days[shift.after])}
        # What the weather explains is no surprise.
        yield Finding(
            facts, weigh(0.7, 0.95, (after - before - (weather or 0)) / habits.size), evidence | {"t": shift.t}
        )

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        change = -0.7 * sketch.day if values["maybe_away"] else 2 * sketch.toward(values)
        change = sketch.past_limit - sketch.day if values["past_limit"] else change
        weather, worth = change / 3 if values["feature"] else None, values["worth"] and sketch.worth(MONTH * change)
        return {"after": sketch.day + change, "spikes": 0, "weather": weather, "leak": None, "worth": worth}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        day, step, low = sketch.day, 2 * abs(sketch.gain), sketch.too_little
        found: dict[str, Values] = {
            "mostly the weather": {"after": day + step, "feature": "temperature", "weather": 0.9 * step},
            "high days": {"after": day + step, "spikes": 4},
            "up, and still low": {"before": 0.7 * low, "after": low},
        }
        if sketch.topic.meter == "water":
            found["a leak"] = {"after": 2 * day, "leak": 0.9 * day}
            found["a mended leak"] = {"after": day / 2, "leak": -0.45 * day}
        plain: Values = {"before": day, "feature": None, "weather": None, "worth": None, "colder": False}
        told = {name: plain | facts for name, facts in found.items()}
        return {
            name: facts | {"good": sketch.topic.is_healthy_gain(facts["after"], over=facts["before"])}
            for name, facts in told.items()
        }

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        good = values["good"] and not values["maybe_away"] and not values["past_limit"]
        unpriced = {} if sketch.topic.meter else {"worth": None}
        dry = {} if sketch.topic.meter == "water" else {"leak": None}
        colder = values["colder"] and bool(values["feature"] or (sketch.topic.meter in HEATING_FUELS and not good))
        return {"since": values["since"] - dt.timedelta(days=16), "good": good, "colder": colder} | unpriced | dry

    def is_possible(self, topic: Topic) -> bool:
        return (
            self.past_limit != topic.healthy.allow(self.after)
            and self.good == (topic.is_healthy_gain(self.after, over=self.before) and not self.maybe_away)
            and self.maybe_away == (self.after < (topic.screening.empty or 0) * self.before and not topic.negative)
            and (not self.colder or self.feature is not None or self.after > self.before)
        )

    def chart(self, canvas: Canvas) -> None:
        say, axes, days = canvas.labels, canvas.axes, max((canvas.today - self.since).days, 0) + 1
        before, after = say.roughly(self.before, self.after), say.roughly(self.after, self.before)
        since = say.date(self.since)
        canvas.heading(say("shift.title"), say("shift.caption", since=since, before=before, after=after))
        totals, _ = canvas.days_before(self.since + dt.timedelta(days), SHOWN_BEFORE + days)
        is_worse = self.past_limit or canvas.topic.sign * (self.after - self.before) < 0
        colour = GOOD if self.good else BAD if is_worse else MAIN
        axes.bar(range(-SHOWN_BEFORE, days), totals, BAR, color=[PAST] * SHOWN_BEFORE + [colour] * days)
        axes.plot([-SHOWN_BEFORE - 0.5, -0.5], [self.before] * 2, color=SOFT, linewidth=1.6)
        axes.plot([-0.5, days - 0.5], [self.after] * 2, color=INK, linewidth=1.6)
        axes.set_xticks([0], [since])
        axes.set_xlim(-SHOWN_BEFORE - 0.6, days - 0.4)
        canvas.amount_axis()
        canvas.key(say("shift.before", amount=before), SOFT, "━")
        canvas.key(say("shift.after", amount=after), INK, "━")


def _heating(habits: Habits, shift: Changepoint, change: float) -> tuple[str | None, float | None, bool]:
    """As `_weather`, for a meter. Degree days are its one expected cause, so they are tested by themselves."""
    window = habits.window
    if (weather := degree_days(window, habits.columns)) is None:
        return None, None, False

    def rise(by_position: Floats) -> Floats:
        return by_position[window.days[shift.after]].mean(axis=0) - by_position[window.days[shift.before]].mean(axis=0)

    amounts = window.totals - habits.linear.weekday_effects[window.weekdays[window.days]]
    heating, cooling = rise(weather.degrees).tolist()
    if (share := float(rise(weather.felt().loads(window.days, amounts)).sum()) / change) > 0:
        return weather.feature, min(share, 1) * change, heating > cooling
    return None, None, habits.topic.meter in HEATING_FUELS and change > 0 and heating >= TURNED_COLD


def _weather(habits: Habits, shift: Changepoint, change: float) -> tuple[str | None, float | None, bool]:
    """A linked temperature, its part of the change, and whether it fell."""
    for link, slope in zip(habits.links, habits.linear.slopes.tolist(), strict=True):
        column = link.column
        if column.shape == "number" and column.rule.is_temperature:
            degrees = habits.window.context[column.name][habits.window.days]
            was, now = (side[np.isfinite(side)] for side in (degrees[shift.before], degrees[shift.after]))
            if len(was) and len(now) and (share := slope * float(now.mean() - was.mean()) / change) > 0:
                return column.name, min(share, 1) * change, bool(now.mean() < was.mean())
    return None, None, False


def _leak(habits: Situation, shift: Changepoint, change: float) -> float | None:
    amounts = habits.window.leaked[habits.window.days]
    share = float(amounts[shift.after].mean() - amounts[shift.before].mean()) / change
    return min(share, 1) * change if share >= LEAST_LEAK else None


def _hours(habits: Habits, shift: Changepoint) -> list[int]:
    hours = habits.window.hours
    if hours is None or not habits.topic.by_hour:
        return []
    was, now = (side[np.isfinite(side[:, 0])] for side in (hours[shift.before], hours[shift.after]))
    return source_of(now.mean(axis=0) - was.mean(axis=0)) if min(len(was), len(now)) >= 3 else []
