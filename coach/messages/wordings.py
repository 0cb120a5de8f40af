"""The wordings that a template has, where each is, and which compete for the same readers."""

from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import nodes

from coach.messages.problems import TemplateFault
from coach.messages.run import ONLY_WORDING
from coach.messages.syntax import heading, parse


class Wording(NamedTuple):
    id: str
    """What messages made from it carry, such as `en/goal#aim`."""
    line: int
    case: int
    """The coach chooses among the wordings of one case. This is the line of its first."""


def wordings(path: str, source: str) -> list[Wording]:
    """In the order of the file. Empty if it cannot be read."""
    try:
        cases = list(_cases(parse(source))) or [[(ONLY_WORDING, 1)]]
    except TemplateFault:
        return []
    stem = path.removesuffix(".j2")
    found = (Wording(f"{stem}#{name}", line, case[0][1]) for case in cases for name, line in case)
    return sorted(found, key=lambda wording: wording.line)


def _cases(tree: nodes.Template) -> Iterator[list[tuple[str, int]]]:
    for block in (tree, *tree.find_all((nodes.If, nodes.For))):
        for _, body in block.iter_fields(only=("body", "else_")):
            if case := [(name, node.lineno) for node in body if (name := heading(node))]:
                yield case
