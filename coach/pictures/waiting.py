"""The chart for someone whom the coach cannot advise yet."""

from coach.insights.not_enough_data import NotEnoughData
from coach.pictures.canvas import MAIN, Canvas, Row


def not_enough_data(facts: NotEnoughData, canvas: Canvas) -> None:
    say, goal = canvas.labels, facts.days_recorded + facts.days_needed
    days = say.voice.language.counted(say.voice.times.words.count, facts.days_needed)
    canvas.heading(say("not_enough_data.title"), say("not_enough_data.caption", days=days))
    count = say("not_enough_data.count", count=say.number(facts.days_recorded), days=say.number(goal))
    canvas.rows([Row(say("chart.recorded"), count, facts.days_recorded, MAIN)], full=goal)
