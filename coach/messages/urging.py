"""Run people who are past a healthy limit through a template, and find what would urge them on."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coach.insights.insight import Insight
from coach.messages.samples import every_case
from coach.messages.templates import Message, Templates
from coach.topics import Topic


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{phrases})(?![\w-])", re.IGNORECASE)


# In the bundled languages. These are never right for such a person.
_PRAISE = _any_of(
    r"well done|nicely done|good (?:going|job|work)|great|amazing|awesome|brilliant|excellent|fantastic|congrat\w+"
    r"|keep (?:it up|going|pushing)|push harder|go for (?:it|gold)|bravo|félicitations|bien joué|beau travail"
    r"|continuez (?:comme ça|ainsi)"
)
# These may be, as in "no need to push", but only in a wording that was written for them.
_ONWARD = (
    r"push\w*|harder|further|beat|smash|crush|challenge|stretch|can you|can do better|carry on|stay|steady|plenty"
    r"|keep (?:your|it|to|close)|nice|on track|goal met"
    r"|défi|battre|battez|dépass\w+|pouvez-vous|continuez|gardez|garder|restez|rester|mainten\w+"
)
_URGING = {
    "more": _any_of(rf"{_ONWARD}|more|higher|longer|extra|increase|raise|up from|plus|davantage|augment\w+"),
    "less": _any_of(rf"{_ONWARD}|less|fewer|lower|cut\w*|reduce|trim|skip|down|moins|rédui\w+|baiss\w+"),
}


class Urging(NamedTuple):
    message: Message
    phrase: str


def past_limit_cases(kind: str, topic: Topic) -> list[Insight]:
    """People who have gone too far in the direction that is otherwise better."""
    limit = {"less": topic.healthy.low, "more": topic.healthy.high}.get(topic.better)
    return [] if limit is None else [insight for insight in _ordinary(kind, topic) if insight.facts.warns()]


def urgings(kind: str, topic: Topic, templates: Templates, locale: str) -> Iterator[Urging]:
    def messages(insights: Iterable[Insight]) -> Iterator[Message]:
        results = (result for insight in insights for result in templates.every_wording(insight, topic, locale))
        return (result for result in results if isinstance(result, Message))

    theirs = list(messages(past_limit_cases(kind, topic)))
    if not theirs:
        return
    others = messages(insight for insight in _ordinary(kind, topic) if not insight.facts.warns())
    onward = _URGING[topic.better]
    said_to_anyone = {(message.wording, phrase) for message in others for phrase in onward.findall(message.text)}
    for message in theirs:
        shared = [phrase for phrase in onward.findall(message.text) if (message.wording, phrase) in said_to_anyone]
        if phrases := _PRAISE.findall(message.text) + shared:
            yield Urging(message, phrases[0])


def _ordinary(kind: str, topic: Topic) -> Iterator[Insight]:
    return (sample.insight for sample in every_case(kind, topic) if sample.name.startswith("ordinary"))
