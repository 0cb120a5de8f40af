"""A chart for each insight, with its alt text, and a page of them."""

from coach.charts.drawing import Picture, draw
from coach.charts.page import report

__all__ = ["Picture", "draw", "report"]
