"""How much of this home's use falls in its tariff's dear hours, and what would moving some of it save?"""

from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import BAD, GOOD, PAST, Canvas, Row
from coach.habits.window import WEEK
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Share, Silence, Traits, weigh
from coach.insights.home.marks import average_day, hour_bars
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.insights.worth import MONTH, Currency, Money, marginal_prices
from coach.tracking.person import Flags, Floats
from coach.tracking.tariffs.charges import as_money

RECENT_DAYS = 28
# Hours are dear from this share above the usual price of the others.
DEAR = 0.15
# Washing and dishes can wait, and cooking and lights cannot: this share of what is over the always-on load can move.
MOVABLE = 0.25
# And no more than a machine's load or two a day, in kWh a week, however much heating there is in those hours.
MOST_MOVED = 14.0
# In kWh a week: about one wash. Moving less is true to say, and not worth a message.
LEAST_MOVED = 1.0
# A home avoids the dear hours if they run at under this share of its average hour.
AVOIDS = 0.8
# A saving under this share of what the home's use costs is not worth a change of routine.
LEAST_SAVING = 0.01


class Peak(Facts):
    """Use in the hours that cost most."""

    kind = "peak"
    traits = Traits(meters=("electricity",), min_days=WEEK, cool_down=(21, 56))

    hours: list[int]
    """The dear hours (0 to 23)."""
    weekdays: list[int]
    """The days on which they are dear, where Monday is 0. Empty if that is every day."""
    amount: Amount
    """An average recent week's use in them."""
    share: Share
    """That as a part of all use."""
    avoids: bool
    """The home already keeps clear of them, so urge nothing."""
    moved: Amount
    """How much of it could move to other hours in a week."""
    saving: Money
    """What moving that saves in a month."""
    currency: Currency
    """Such as GBP. Write the saving as `saving | money(currency)`."""

    def subject(self) -> str:
        return "avoids" if self.avoids else ""

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        if (tariff := habits.tariff) is None:
            yield Silence("there is no tariff")
            return
        window = habits.window
        prices = np.roll(marginal_prices(habits, window.as_of, WEEK), window.as_of.weekday(), axis=0)
        dear, ordinary = _dear_hours(prices)
        if not dear.any():
            yield Silence("no hours of the coming week cost clearly more than the others")
            return
        if (week := _average_week(habits)) is None or week.sum() <= 0:
            yield Silence("not every day of the week has lately been recorded by the hour")
            return
        avoids = bool(week[dear].mean() < AVOIDS * week.mean())
        flexible = np.maximum(week[dear] - (habits.baseload.rate if habits.baseload else 0), 0)
        moved = 0.0 if avoids else min(MOVABLE * float(flexible.sum()), MOST_MOVED)
        saved = moved * (np.average(prices[dear], weights=flexible + 1e-12) - ordinary)
        of_cost = saved / max(np.abs(week * prices).sum(), 1e-12)
        if not avoids and of_cost < LEAST_SAVING:
            yield Silence("moving what can be moved would save next to nothing")
            return
        facts = Peak(
            hours=np.flatnonzero(dear.any(axis=0)).tolist(),
            weekdays=[] if dear.any(axis=1).all() else np.flatnonzero(dear.any(axis=1)).tolist(),
            amount=week[dear].sum(),
            share=week[dear].sum() / week.sum(),
            avoids=avoids,
            moved=moved,
            saving=as_money(tariff, float(saved * MONTH / WEEK)),
            currency=tariff.currency,
        )
        weight = 0.3 if avoids else NO_NEWS if moved < LEAST_MOVED else weigh(0.4, 0.75, 5 * of_cost)
        yield Finding(facts, weight, {"dear_price": float(prices[dear].mean()), "other_price": ordinary})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        story = (4, 0.05, 0, 0) if values["avoids"] else (22, 0.26, 4.5, 2.93)
        return dict(zip(("amount", "share", "moved", "saving"), story, strict=True))

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return {"hours": [16, 17, 18], "weekdays": [0, 1, 2, 3, 4] if values["weekdays"] else []}

    def chart(self, canvas: Canvas) -> None:
        say, colour = canvas.labels, GOOD if self.avoids else BAD
        canvas.heading(
            say("peak.title"), say("peak.caption", amount=say.roughly(self.amount), hours=say.hours(self.hours))
        )
        if (day := average_day(canvas, RECENT_DAYS)) is None:
            canvas.rows([Row(say("peak.dear"), say.percent(self.share), self.share, colour)], full=1)
        else:
            dear = day * np.isin(np.arange(24), self.hours)
            hour_bars(canvas, (day, PAST, say("peak.other")), (dear, colour, say("peak.dear")))


def _dear_hours(prices: Floats) -> tuple[Flags, float]:
    """Weekdays by hours, as the same hours on each day that has any; and the usual price of the other hours."""
    profile = prices.mean(axis=0)
    hours = profile > (profile.max() + profile.mean()) / 2 + 1e-9
    if not hours.any():
        return np.zeros(prices.shape, bool), 0.0
    # The median, since washing moves to an ordinary hour more readily than to the cheapest of the night.
    others = np.median(prices[:, ~hours], axis=1)
    days = prices[:, hours].mean(axis=1) > others + DEAR * np.abs(others)
    return np.outer(days, hours), float(others[days].mean()) if days.any() else 0.0


def _average_week(habits: Situation) -> Floats | None:
    """Weekdays by hours, Monday first."""
    window = habits.window
    if window.hours is None:
        return None
    rows = (window.days >= window.today - RECENT_DAYS) & np.isfinite(window.hours[:, 0])
    members = window.weekdays[window.days[rows]] == np.arange(WEEK)[:, None]
    return members @ window.hours[rows] / members.sum(axis=1)[:, None] if members.any(axis=1).all() else None
