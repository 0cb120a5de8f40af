"""What readers would get from a draft, or what is wrong with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from coach.desk import cases
from coach.desk.cases import Case
from coach.desk.shelf import Shelf
from coach.errors import CoachError
from coach.insights.kinds import KINDS
from coach.messages import Problem, TemplateFile, Templates
from coach.messages.checks import check, wordings
from coach.messages.samples import every_case, samples
from coach.topics import Topic

EXAMPLES_A_WORDING = 3
# Each takes longer than all the rest of a preview.
MOST_CHARTS = 3


class Example(NamedTuple):
    case: Case
    wording: str
    text: str
    changed: bool


@dataclass
class Preview:
    problems: list[Problem]
    groups: list[tuple[str, list[Example]]] = field(default_factory=list)
    """Examples under the name of their wording, those that the draft changes first."""
    unreached: list[str] = field(default_factory=list)
    """Wordings that no case gets."""
    real: list[Example] = field(default_factory=list)
    awkward: list[Example] = field(default_factory=list)
    charts: list[tuple[str, str]] = field(default_factory=list)
    """The address and alt text of each."""


def preview(shelf: Shelf, file: TemplateFile, source: str, around: Templates) -> Preview:
    """`around` is what the draft would be published among."""
    if problems := check(file.path, source, around):
        return Preview(problems)
    drafted = around.with_draft(file.path, source)
    if file.path.endswith("/pictures.toml"):
        return Preview([], charts=list(_charts(shelf.templates, drafted, file.locale)))
    topics = served(shelf, file)
    made_up = [
        Case(f"Sample: {sample.name}", sample.insight, topic)
        for topic in topics
        for sample in (every_case(file.kind, topic) if file.kind else [])
        if sample.name.startswith("ordinary")
    ]
    awkward = [
        Case(sample.name.capitalize(), sample.insight, topics[0])
        for sample in (samples(file.kind, topics[0])[1:] if file.kind else [])
    ]
    trial = _Trial(file, shelf.templates, drafted, topics)
    found = trial.examples(cases.simulated())
    # Samples stand in only for wordings that no simulated person gets.
    reached = {example.wording for example in found}
    found += _first_of_each(e for e in trial.examples(made_up) if e.wording not in reached)
    real = trial.examples(cases.real(shelf.database, file.kind, file.topic))
    if trial.problems:
        return Preview(list(trial.problems.values()))
    order = wordings(file.path, source) if file.kind else []
    groups = _grouped(found, order)
    return Preview(
        [],
        groups,
        [name for name in order if name not in dict(groups)],
        sorted(real, key=lambda example: not example.changed)[: cases.REAL_CASES],
        trial.examples(awkward),
    )


def served(shelf: Shelf, file: TemplateFile) -> list[Topic]:
    """The topics that a file words, which leaves out those with a template of their own, unless all have."""
    if file.topic:
        return [shelf.topics[file.topic]]
    topics = sorted(shelf.topics.values(), key=lambda topic: topic.opt_in)
    return [t for t in topics if not shelf.templates.copies(f"{file.locale}/{t.name}/{file.kind}.j2")] or topics


class _Trial:
    def __init__(self, file: TemplateFile, before: Templates, after: Templates, topics: list[Topic]) -> None:
        self._file, self._before, self._after = file, before, after
        self._topics = {topic.name for topic in topics}
        self.problems: dict[int | None, Problem] = {}

    def examples(self, tried: Iterable[Case]) -> list[Example]:
        examples = []
        for case in tried:
            if self._file.kind not in (None, case.insight.kind) or case.topic.name not in self._topics:
                continue
            given = case.insight, case.topic, self._file.locale
            today = {old.text for old in self._before.every_wording(*given) if not isinstance(old, Problem)}
            for new in self._after.every_wording(*given):
                if not isinstance(new, Problem):
                    examples.append(Example(case, new.wording, new.text, new.text not in today))
                elif new.path == self._file.path:
                    message = f"{new.message} ({case.who}, {case.topic.name}.)"
                    self.problems.setdefault(new.line, Problem(new.path, new.line, message))
        return examples


def _first_of_each(examples: Iterable[Example]) -> list[Example]:
    chosen: dict[tuple[str, bool], Example] = {}
    for example in examples:
        chosen.setdefault((example.wording, example.changed), example)
    return list(chosen.values())


def _grouped(examples: list[Example], order: list[str]) -> list[tuple[str, list[Example]]]:
    place = {name: index for index, name in enumerate(order)}
    examples = sorted(examples, key=lambda e: (place.get(e.wording, 0), e.wording, not e.changed))
    most = EXAMPLES_A_WORDING if order else 1
    groups = [(name, list(own)[:most]) for name, own in groupby(examples, lambda example: example.wording)]
    return sorted(groups, key=lambda group: not group[1][0].changed)


def _charts(before: Templates, after: Templates, locale: str) -> Iterator[tuple[str, str]]:
    """Those whose labels the draft changes, else the first few."""
    from coach.pictures import draw
    from coach.pictures.page import data_address

    try:
        old = before.table("pictures", locale)
    except CoachError:
        old = {}
    changed = tuple(
        heading for heading, labels in after.table("pictures", locale).items() if labels != old.get(heading)
    )
    shown = {case.insight.kind: case for case in reversed(cases.simulated())}
    kinds = [kind for kind in KINDS if kind in shown]
    for kind in ([kind for kind in kinds if kind.endswith(changed)] or kinds)[:MOST_CHARTS]:
        picture = draw(shown[kind].insight, shown[kind].topic, after, locale, shown[kind].history)
        yield data_address(picture), picture.alt
