"""A chart for each insight, with its alt text, and a page of them."""

from coach.pictures.drawing import Picture, draw
from coach.pictures.page import report

__all__ = ["Picture", "draw", "report"]
