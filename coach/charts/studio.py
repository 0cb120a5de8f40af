"""The charts for a studio's classes: how full one is."""

from coach.charts.canvas import GOOD, MAIN, Canvas, Row
from coach.insights.classes import AboutClass
from coach.messages.amounts import clock


def seats(facts: AboutClass, canvas: Canvas) -> None:
    say, booked = canvas.labels, facts.booked
    when = {
        "day": say.voice.times.day(facts.date, canvas.today, on=True),
        "time": clock(say.voice.language, facts.starts_at.time()),
    }
    canvas.heading(
        say(f"class.{facts.kind}"), say("class.caption", title=say.voice.features.quoted(facts.title), **when)
    )
    rows = [Row(say("class.booked"), say.number(booked), booked, MAIN)]
    if facts.capacity is not None:
        free = max(facts.capacity - booked, 0)
        rows.append(Row(say("class.free"), say.number(free), booked + free, GOOD, start=booked))
    canvas.rows(rows)
