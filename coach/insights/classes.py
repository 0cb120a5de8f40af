"""Which of the studio's classes matter to this person?"""

import datetime as dt

from coach.insights.facts import Facts, Share


class AboutClass(Facts):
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


class FreeSeat(AboutClass):
    """A class that suits this person and has a seat, on the day that is likely to be their hardest."""

    kind = "free_seat"


class BookingReminder(AboutClass):
    """A booking for tomorrow that is more likely than most to be missed."""

    kind = "booking_reminder"

    miss_chance: Share
    """The chance that it is cancelled or not shown up for. Never tell them: it would read as blame."""
