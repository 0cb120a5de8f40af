"""Which of the studio's classes matter to this person?"""

import datetime as dt

from coach.charts.canvas import GOOD, MAIN, Canvas, Row
from coach.insights.facts import Facts, Share, Traits
from coach.insights.sampling import Sketch, Values


class AboutClass(Facts):
    """These come from the studio's results, and have no finder."""

    traits = Traits(urges=False)

    class_id: str
    """The studio's id for the class, for a link to it."""
    title: str
    """What the workout is called."""
    venue: str | None
    """Where it is held, if the studio says."""
    date: dt.date
    """Its day."""
    starts_at: dt.datetime
    """When it starts, on the studio's clock."""
    booked: int
    """Open bookings, when last counted."""
    capacity: int | None
    """Its seats, if they are known."""

    def subject(self) -> str:
        return self.class_id

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        ahead = {name: values[name] + dt.timedelta(days=2) for name in ("date", "starts_at")}
        return ahead | ({"booked": 14, "capacity": 20, "venue": "Riverside"} if values["venue"] == "Yoga" else {})

    def chart(self, canvas: Canvas) -> None:
        say, booked = canvas.labels, self.booked
        when = {
            "day": say.voice.times.day(self.date, canvas.today, on=True),
            "time": say.time(self.starts_at.time()),
        }
        canvas.heading(
            say(f"class.{self.kind}"), say("class.caption", title=say.voice.features.quoted(self.title), **when)
        )
        rows = [Row(say("class.booked"), say.number(booked), booked, MAIN)]
        if self.capacity is not None:
            free = max(self.capacity - booked, 0)
            rows.append(Row(say("class.free"), say.number(free), booked + free, GOOD, start=booked))
        canvas.rows(rows)


class FreeSeat(AboutClass):
    """A class that suits this person and has a seat, on the day that is likely to be their hardest."""

    kind = "free_seat"


class BookingReminder(AboutClass):
    """A booking for tomorrow that is more likely than most to be missed."""

    kind = "booking_reminder"
    traits = Traits(urges=False, cool_down=(3, 28))

    miss_chance: Share
    """The chance that it is cancelled or not shown up for. Never tell them: it would read as blame."""
