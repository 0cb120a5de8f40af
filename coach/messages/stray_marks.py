"""Find marks that were meant for the coach but would be sent as text."""

import re
from collections.abc import Iterator

from jinja2 import Environment

from coach.messages.problems import TemplateFault
from coach.messages.syntax import marked


def stray_marks(source: str) -> Iterator[TemplateFault]:
    """For a source that parses."""
    starts_a_line = True
    for first_line, token, piece in Environment().lex(marked(source)):
        for offset, text in enumerate(piece.split("\n") if token == "data" else ()):
            if message := _stray(text, starts_a_line or offset > 0):
                yield TemplateFault(message, first_line + offset)
        starts_a_line = False


def _stray(text: str, starts_a_line: bool) -> str | None:
    if "==" in text or (starts_a_line and text.lstrip().startswith("=")):
        name = "-".join(re.findall(r"\w+", text.partition("=")[2]))[:40] or "name"
        return f'This would be sent as text. To start a wording, write "== {name}" on a line of its own.'
    if fact := re.search(r"\{\s*([^{}]{1,64}?)\s*\}", text):
        return f"{fact[0]} would be sent as it stands. A fact needs two braces on each side: {{{{ {fact[1]} }}}}."
    if brace := re.search(r"[%#}]?\}|\{", text):
        return f"The {brace[0]} here would be sent as text. Remove it, or add the braces that it pairs with."
    return None
