"""Topic rules, read once for a process rather than for each request."""

from functools import lru_cache

from coach.runtime.resources import own_folder
from coach.sources.rules import SourceRules, source_rules
from coach.topics import Direction, Topic, load_topic, topic_names


def all_topics() -> dict[str, Topic]:
    return _read(own_folder("rules"))


def reading_rules() -> SourceRules:
    return _source_rules(own_folder("rules"))


def topic_named(name: str) -> Topic:
    return all_topics().get(name) or load_topic(name)


def own_topic(topic: Topic, direction: Direction | None, enough: float | None, target: float | None) -> Topic:
    """Most users change nothing, and can share one object."""
    if direction is None and enough is None and target is None and not topic.opt_in:
        return topic
    return topic.for_user(direction, enough, target)


@lru_cache(8)
def _source_rules(folder: str | None) -> SourceRules:
    return source_rules()


@lru_cache(8)
def _read(folder: str | None) -> dict[str, Topic]:
    return {name: load_topic(name) for name in topic_names()}
