"""Find where a tag was left open. Jinja names the line on which it gave up, which may be the file's last."""

import re
from typing import NamedTuple

from coach.messages.problems import TemplateFault

_CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}"}
_COMMENT = re.compile(r"\{#.*?(?:#\}|\Z)", re.DOTALL)
_BLOCK = re.compile(r"\{%[-+]?\s*(if|elif|else|endif|for|endfor)\b")


class _Tag(NamedTuple):
    name: str
    line: int
    indent: int
    """That of its line."""


def unclosed(source: str) -> TemplateFault | None:
    """For a source that does not parse."""
    source = _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found[0].endswith("#}") else "{#", source)
    return _unclosed_braces(source) or _unclosed_block(source)


def _unclosed_braces(source: str) -> TemplateFault | None:
    for tag in re.finditer(r"(\{[{%#])(.*?)(?=\{[{%#]|\Z)", source, re.DOTALL):
        if (closer := _CLOSERS[tag[1]]) not in tag[2]:
            line = source.count("\n", 0, tag.start()) + 1
            return TemplateFault(f"A brace is missing: the {tag[1]} here is never closed. End it with {closer}.", line)
    return None


def _unclosed_block(source: str) -> TemplateFault | None:
    """Any open block could be the one that lacks its end, so the first that the indentation shows is blamed."""
    opened: list[_Tag] = []
    suspects: list[_Tag] = []
    for line, text in enumerate(source.split("\n"), 1):
        indent = len(text) - len(text.lstrip())
        for name in _BLOCK.findall(text):
            if name in ("if", "for"):
                opened.append(_Tag(name, line, indent))
            elif opened:
                inner = opened[-1]
                if inner.indent > indent or (name in ("endif", "endfor") and name != f"end{inner.name}"):
                    suspects.append(inner)
                if name.startswith("end"):
                    opened.pop()
    if not opened:
        return None
    name, line, _ = suspects[0] if suspects else opened[-1]
    return TemplateFault(f"The {{% {name} %}} here is never closed. Add {{% end{name} %}} where it should end.", line)
