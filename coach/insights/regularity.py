"""How regular are this person's bedtimes?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

import numpy as np

from coach.charts.canvas import INK, MAIN, PALE, Canvas
from coach.habits.bedtimes import bedtimes
from coach.habits.fit import Habits
from coach.insights.facts import Facts, Feature, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.topics import Topic
from coach.tracking.person import Floats

# The nights that count, and the fewest of them that must have a bedtime.
RECENT_NIGHTS, FEWEST_NIGHTS = 28, 7
# Standard deviations of bedtimes, in hours: up to the first is steady, and from the second is worth working on.
STEADY, SCATTERED = 0.4, 0.75
# Weekends are later when they are by this many hours, and by this many standard errors.
LATER, CLEAR = 0.75, 3.0
# Nights are dated on waking, so these are Friday's and Saturday's.
WEEKEND = 5
WEIGHTS = {"weekend": 0.62, "scattered": 0.58, "steady": 0.35}

Pattern = Literal["weekend", "scattered", "steady"]


class Regularity(Facts):
    """How far bedtimes have varied over the last four weeks."""

    kind = "regularity"
    traits = Traits(urges=False, cool_down=(21, 42), min_days=FEWEST_NIGHTS)

    feature: Feature
    """The column of bedtimes."""
    pattern: Pattern
    """Bedtimes are later at the `weekend`, `scattered` all week, or `steady`."""
    spread: float
    """Their standard deviation, in hours."""
    weekend_shift: float
    """How many hours later they are on Friday and Saturday nights. 0 if no such night was recorded."""
    bedtime: float
    """The time to aim for, in hours from 0 to 24: the usual one on other nights, to a quarter of an hour."""
    early: float
    """An early bedtime for this person: one night in ten is earlier."""
    late: float
    """A late one: one night in ten is later."""
    offsets: list[float]
    """For the last recorded nights, up to 14 and oldest first: hours after `bedtime`."""

    def features(self) -> list[str]:
        return [self.feature]

    def subject(self) -> str:
        return self.pattern

    @staticmethod
    def find(habits: Habits) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        if topic.counted_on != "end" or (found := bedtimes(window)) is None:
            yield Silence("the record has no bedtimes")
            return
        recent = np.isfinite(found[1]) & (window.days >= window.today - RECENT_NIGHTS)
        times, is_weekend = found[1][recent], window.weekdays[window.days[recent]] >= WEEKEND
        if len(times) < FEWEST_NIGHTS or is_weekend.all():
            yield Silence(f"fewer than {FEWEST_NIGHTS} recent nights have a bedtime")
            return
        spread, (shift, is_later) = float(times.std(ddof=1)), _weekend_shift(times[is_weekend], times[~is_weekend])
        early, late = np.quantile(times, [0.1, 0.9]).tolist()
        # One odd night raises a standard deviation, but does not make a person irregular.
        is_scattered = spread >= SCATTERED and late - early >= 2 * SCATTERED
        pattern: Pattern = "weekend" if is_later else "scattered" if is_scattered else "steady"
        # Someone who sleeps too little is not told that their routine is right.
        if pattern == "steady" and (spread > STEADY or not topic.may_praise(habits.usual)):
            yield Silence("bedtimes vary too little to work on")
            return
        bedtime = _quarter(float(np.median(times[~is_weekend])))
        facts = Regularity(
            feature=found[0],
            pattern=pattern,
            spread=spread,
            weekend_shift=shift,
            bedtime=bedtime % 24,
            early=_quarter(early) % 24,
            late=_quarter(late) % 24,
            offsets=(times[-14:] - bedtime).tolist(),
        )
        yield Finding(facts, WEIGHTS[pattern], {"nights": len(times)})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        spread = 0.3 if values["pattern"] == "steady" else 1.0
        offsets = [spread * offset for offset in (0, -0.5, 0.3, -1, 0.2, 1.5, 1.2)]
        times = {"bedtime": 23.0, "early": 23 - spread, "late": (23 + 1.5 * spread) % 24}
        return times | {"spread": spread, "weekend_shift": 1.5 * spread, "offsets": offsets, "feature": "bedtime"}

    def is_possible(self, topic: Topic) -> bool:
        return topic.counted_on == "end"

    def chart(self, canvas: Canvas) -> None:
        say, axes = canvas.labels, canvas.axes

        def clock(hours: float) -> str:
            return say.time(dt.time(*divmod(round(hours * 60) % 1440, 60)))

        canvas.heading(
            say("regularity.title"), say("regularity.caption", early=clock(self.early), late=clock(self.late))
        )
        offsets = np.clip(self.offsets, -12, 12)
        reach = int(np.abs(offsets).max(initial=0)) + 1
        ticks = range(-reach, reach + 1, 1 + reach // 4)
        axes.axhspan(-0.5, 0.5, color=PALE)
        axes.axhline(0, color=INK, linewidth=1.6)
        axes.plot(offsets, "o", color=MAIN, markersize=7)
        axes.set_yticks(ticks, [clock(self.bedtime + tick) for tick in ticks])
        axes.set(xticks=[], ylim=(-reach, reach))
        axes.grid(axis="y")
        canvas.key(say("regularity.nights"), MAIN, "●")
        canvas.key(aim := say("regularity.aim", time=clock(self.bedtime)), INK, "━")
        canvas.key(say("regularity.band"), PALE)
        canvas.details.append(aim)


def _weekend_shift(weekend: Floats, others: Floats) -> tuple[float, bool]:
    """How much later weekends are, and whether that is clear."""
    if not len(weekend):
        return 0.0, False
    shift = float(weekend.mean() - others.mean())
    pooled = (len(weekend) * weekend.var() + len(others) * others.var()) / (len(weekend) + len(others) - 2)
    error = float(pooled * (1 / len(weekend) + 1 / len(others))) ** 0.5
    return shift, len(weekend) >= 2 and shift >= max(LATER, CLEAR * error)


def _quarter(hours: float) -> float:
    return round(4 * hours) / 4
