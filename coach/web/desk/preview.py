"""What readers would get from a draft, or what is wrong with it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coach.errors import CoachError
from coach.insights.registry import KINDS
from coach.messages import Problem, TemplateFile, Templates
from coach.messages.checks import check
from coach.messages.run import ONLY_WORDING
from coach.messages.syntax import headings, parse
from coach.topics import Topic
from coach.web.desk import cases
from coach.web.desk.cases import Case
from coach.web.desk.shelf import Shelf

EXAMPLES_A_WORDING = 3
# A chart takes about as long as all the rest of a preview.
MOST_CHARTS = 3
MOST_FEATURES = 3
# Processor time for seeking examples of rare wordings: several times what any bundled template needs.
SEEK_SECONDS = 1.5


class Example(NamedTuple):
    case: Case
    wording: str
    text: str
    changed: bool


class Group(NamedTuple):
    wording: str
    line: int | None
    examples: list[Example]


@dataclass
class Preview:
    problems: list[Problem]
    groups: list[Group] = field(default_factory=list)
    """Those that the draft changes come first."""
    unreached: list[str] = field(default_factory=list)
    """Wordings that no case gets."""
    real: list[Example] = field(default_factory=list)
    awkward: list[Example] = field(default_factory=list)
    charts: list[tuple[str, str]] = field(default_factory=list)
    """The address and alt text of each."""


def preview(shelf: Shelf, file: TemplateFile, source: str, around: Templates, topic: str = "") -> Preview:
    """`around` is what the draft would be published among. A topic narrows the examples, but not the checks."""
    if problems := check(file.path, source, around):
        return Preview(problems)
    trial = _Trial(file, shelf.templates, around.with_draft(file.path, source), served(shelf, file, topic))
    if file.path.endswith("/pictures.toml"):
        return Preview([], charts=list(trial.charts()))
    found, result = trial.examples(cases.simulated()), Preview([])
    lines: dict[str, int] = {}
    if file.kind:
        named = dict(headings(parse(source))) or {ONLY_WORDING: 1}
        lines = {f"{file.path.removesuffix('.j2')}#{name}": line for name, line in named.items()}
        found += trial.reaching(lines.keys() - {example.wording for example in found})
        result.unreached = [name for name in lines if all(example.wording != name for example in found)]
        result.awkward = trial.examples(cases.awkward(file.kind, trial.topics[0]))
    elif file.path.endswith("/features.toml"):
        about = cases.about_features(trial.changed("features")[:MOST_FEATURES], trial.topics[0])
        found += [example for example in trial.examples(about) if example.changed]
    real = trial.examples(cases.real(shelf.database, file.kind, file.topic))
    result.real = sorted(real, key=lambda example: not example.changed)[: cases.REAL_CASES]
    groups: dict[str, list[Example]] = {}
    for example in sorted(found, key=lambda example: not example.changed):
        groups.setdefault(example.wording, []).append(example)
    most = EXAMPLES_A_WORDING if file.kind or topic else 1
    result.groups = [Group(name, lines.get(name), own[:most]) for name, own in groups.items()]
    return Preview(list(trial.problems.values())) if trial.problems else result


def served(shelf: Shelf, file: TemplateFile, chosen: str = "") -> list[Topic]:
    """The topics that a file words, or the chosen one. Those with a template of their own are left out."""
    if file.topic:
        return [shelf.topics[file.topic]]
    every = sorted(shelf.topics.values(), key=lambda topic: topic.opt_in)
    topics = [t for t in every if not shelf.templates.copies(f"{file.locale}/{t.name}/{file.kind}.j2")] or every
    return [topic for topic in topics if topic.name == chosen] or topics


@dataclass
class _Trial:
    """A draft tried beside what is in force."""

    file: TemplateFile
    before: Templates
    after: Templates
    topics: list[Topic]
    problems: dict[int | None, Problem] = field(default_factory=dict)

    def examples(self, tried: Iterable[Case]) -> list[Example]:
        examples, names = [], {topic.name for topic in self.topics}
        for case in tried:
            if self.file.kind not in (None, case.insight.kind) or case.topic.name not in names:
                continue
            given = case.insight, case.topic, self.file.locale
            today = {old.text for old in self.before.every_wording(*given) if not isinstance(old, Problem)}
            for new in self.after.every_wording(*given):
                if not isinstance(new, Problem):
                    examples.append(Example(case, new.wording, new.text, new.text not in today))
                elif new.path == self.file.path and case.is_possible:
                    message = f"{new.message} ({case.who}, {case.topic.name}.)"
                    self.problems.setdefault(new.line, Problem(new.path, new.line, message))
        return examples

    def reaching(self, wanted: set[str]) -> Iterator[Example]:
        """A made-up example of each of these wordings, as far as one can be found."""
        deadline = time.thread_time() + SEEK_SECONDS
        for case in cases.made_up(str(self.file.kind), tuple(self.topics)) if wanted else ():
            if not wanted or time.thread_time() > deadline:
                return
            if self.after.render(case.insight, case.topic, self.file.locale).wording in wanted:
                found = [example for example in self.examples([case]) if example.wording in wanted]
                yield from found
                wanted -= {example.wording for example in found}

    def changed(self, table: str) -> list[str]:
        """The headings under which the draft changes something."""
        try:
            old = self.before.table(table, self.file.locale)
        except CoachError:
            old = {}
        return [name for name, entry in self.after.table(table, self.file.locale).items() if entry != old.get(name)]

    def charts(self) -> Iterator[tuple[str, str]]:
        """Those whose labels the draft changes, else the first few."""
        from coach.pictures import draw
        from coach.pictures.page import data_address

        changed = tuple(self.changed("pictures"))
        for kind in ([kind for kind in KINDS if kind.endswith(changed)] or list(KINDS))[:MOST_CHARTS]:
            case = cases.typical(kind, self.topics)
            picture = draw(case.insight, case.topic, self.after, self.file.locale, case.history)
            yield data_address(picture), picture.alt
