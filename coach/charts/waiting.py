"""The chart for someone whom the coach cannot advise yet."""

from coach.charts.canvas import MAIN, Canvas, Row
from coach.insights.not_enough_data import NotEnoughData


def not_enough_data(facts: NotEnoughData, canvas: Canvas) -> None:
    say, stopped = canvas.labels, facts.reason == "stopped_tracking"
    days = say.voice.language.counted(say.voice.times.words.count, facts.days_needed)
    title = say("not_enough_data.stopped" if stopped else "not_enough_data.title")
    canvas.heading(title, say("not_enough_data.caption", days=days))
    # After a stop only new days help, however many old ones there are.
    done = 0 if stopped else facts.days_recorded
    count = say("not_enough_data.count", count=say.number(done), days=say.number(done + facts.days_needed))
    canvas.rows([Row(say("chart.recorded"), count, done, MAIN)], full=done + facts.days_needed)
