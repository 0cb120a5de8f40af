"""Insights in, words out: sandboxed templates, and the tables of words that their filters use."""

from coach.messages.files import TemplateFile
from coach.messages.problems import Problem
from coach.messages.templates import Message, Templates

__all__ = ["Message", "Problem", "TemplateFile", "Templates"]
