"""Ordinary and awkward facts for any kind of insight, made from its fact type."""

import datetime as dt
import itertools
import random
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from coach.insights.clause import Clause
from coach.insights.facts import Amount, Facts, Feature, Share
from coach.insights.insight import Insight, Setting
from coach.insights.registry import KINDS
from coach.insights.sampling import Sketch, Values
from coach.insights.worth import Currency
from coach.topics import Topic

TODAY = Sketch.today
MAX_CASES = 72
"""Combinations of a kind's yes-or-no facts and choices. Past this many, a seeded selection stands for them."""


class Sample(NamedTuple):
    name: str
    insight: Insight


class Style(NamedTuple):
    """What sort of values a sample has."""

    name: str
    amount: float | None = None
    """Every amount; None for ones that suit the topic."""
    days: int = 3
    label: str = "Yoga"
    feature: str = "temperature"
    empty: bool = False


ORDINARY = Style("ordinary")
BARE = Style("nothing optional", empty=True)
AWKWARD = (
    Style("zero", amount=0, days=0),
    Style("one", amount=1, days=1),
    Style("tiny", amount=0.0004, days=1),
    Style("negative", amount=-320.5),
    Style("huge", amount=98_765_432_100.5, days=366),
    Style("long label", label="A very long label that goes on " * 20, feature="a_very_long_column_name_" * 20),
    Style("markup in a label", label="<script>{{ 7*7 }}</script>\n&", feature="<b>{{ 7*7 }}</b>"),
    BARE,
)


def samples(kind: str, topic: Topic) -> list[Sample]:
    """One ordinary insight, then the awkward ones: zero, one, negative, huge, long labels and so on."""
    return [_sample(kind, topic, style, {}) for style in (ORDINARY, *AWKWARD)]


@lru_cache(256)
def every_case(kind: str, topic: Topic) -> list[Sample]:
    """Samples that reach a template's branches: each combination of choices, ordinary and awkward."""
    cases = _combinations(kind)
    cases = random.Random(0).sample(cases, min(len(cases), MAX_CASES))
    styles = AWKWARD if len(cases) <= len(AWKWARD) else None
    return [*samples(kind, topic), *_variants(kind, topic)] + [
        _sample(kind, topic, style, case)
        for index, case in enumerate(cases)
        for style in (ORDINARY, *(styles or [AWKWARD[index % len(AWKWARD)]]))
    ]


@lru_cache(512)
def possible_cases(kind: str, topic: Topic) -> list[Sample]:
    """Ordinary samples that the finder could give for this topic, the plainest first."""
    traits = KINDS[kind].traits
    if (traits.meters and topic.meter not in traits.meters) or (
        traits.urges and traits.needs_direction and not topic.sign
    ):
        return []
    own = topic.for_ratings(scale.top) if (scale := Sketch(topic).scale) else topic
    combined = (_sample(kind, topic, style, case) for style in (ORDINARY, BARE) for case in _combinations(kind))
    found: dict[str, Sample] = {}
    for sample in (_sample(kind, topic, ORDINARY, {}), *_variants(kind, topic), *combined):
        facts = sample.insight.facts
        is_groundless = (getattr(facts, "worth", None) and not topic.meter) or (
            getattr(facts, "good", None) and not topic.sign
        )
        if not is_groundless and facts.is_possible(own):
            found.setdefault(facts.model_dump_json(), sample)
    return list(found.values())


@cache
def field_types(record: type[BaseModel]) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hints[name] for name in record.model_fields}


def choices_of(hint: Any) -> list[Any]:
    """Every value of a type that has only a few, else none."""
    if get_origin(hint) in (Union, UnionType):
        parts = [choices_of(part) for part in get_args(hint)]
        return [value for part in parts for value in part] if all(parts) else []
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [False, True] if hint is bool else [None] if hint is NoneType else []


def _combinations(kind: str) -> list[Values]:
    choices = {name: options for name, hint in field_types(KINDS[kind]).items() if (options := choices_of(hint))}
    del choices["bought"]  # only an exporting topic has it, and one sample shows its words
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


def _sample(kind: str, topic: Topic, style: Style, case: Values) -> Sample:
    record, sketch = KINDS[kind], Sketch(topic, style.feature == ORDINARY.feature)
    values = _values(record, topic, style) | case
    if style.amount is None:
        values |= record.believable(values, sketch)
    name = ", ".join([style.name, *(f"{name} = {str(value).lower()}" for name, value in case.items())])
    return _tied(name, record, values, sketch)


def _variants(kind: str, topic: Topic) -> list[Sample]:
    record, sketch = KINDS[kind], Sketch(topic)
    plain = _values(record, topic, ORDINARY)
    values = plain | record.believable(plain, sketch)
    solar = {"a solar home": {"bought": True}} if topic.exports else {}
    variants = (record.variants(values, sketch) | solar).items()
    return [_tied(f"{ORDINARY.name}, {name}", record, values | changes, sketch) for name, changes in variants]


def _tied(name: str, record: type[Facts], values: Values, sketch: Sketch) -> Sample:
    facts = record.model_validate(values | record.tied(values, sketch))
    return Sample(name, Insight(f"sample: {name}", sketch.topic.name, TODAY, facts, setting=Setting(sketch.day)))


@lru_cache(64)
def _values(record: type[BaseModel], topic: Topic, style: Style) -> dict[str, Any]:
    return {
        name: record.model_fields[name].default is not False and _value(name, hint, topic, style)
        for name, hint in field_types(record).items()
    }


def _value(name: str, hint: Any, topic: Topic, style: Style) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Amount:
        return Sketch(topic).day if style.amount is None else style.amount
    if hint == Share:
        return 0.42 if style.amount is None else float(style.amount >= 1)
    if hint == Currency:
        return "GBP"
    if hint == Feature:
        return style.feature
    if hint == list[Clause]:
        return [
            Clause(feature="weekday", values=[1, 2, 3]),
            *([Clause(feature="hour", values=[18, 19, 20])] if topic.by_hour else []),
            Clause(feature=style.feature, high=5 if style.amount is None else style.amount),
        ][: 1 if style.empty else 3]
    if origin in (Union, UnionType):
        optional = NoneType in parts and (style.empty or get_origin(parts[0]) is Literal)
        return None if optional else _value(name, str if str in parts else parts[0], topic, style)
    if hint is Clause:
        return Clause(feature=style.feature, high=5)
    if origin in (list, tuple):
        if parts[0] is int:
            return [] if style.empty or not topic.by_hour else [18, 19, 20]
        items = [_value(name, parts[0], topic, style) for _ in range(0 if style.empty else 2 if name == "parts" else 7)]
        return [None] if style.empty and NoneType in get_args(parts[0]) else items
    if origin is Literal:
        return next(
            (usual for usual in (topic.better, "on_track", "hour" if topic.by_hour else "day") if usual in parts),
            parts[0],
        )
    if origin is Annotated:
        return _value(name, parts[0], topic, style)
    if issubclass(hint, BaseModel):
        return _values(hint, topic, style)
    offset = {"date": -1, "start": 0, "end": 6, "easiest": 5}.get(name, 2)
    return {
        bool: name not in ("past_limit", "maybe_away"),
        int: 7 if name == "days" else style.days,
        float: 5.0 if style.amount is None else style.amount,
        str: style.label,
        dt.date: TODAY + dt.timedelta(offset),
        dt.time: dt.time(18, 30),
        dt.datetime: dt.datetime.combine(TODAY + dt.timedelta(offset), dt.time(18, 30)),
    }[hint]
