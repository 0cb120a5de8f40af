"""One person's advice in words, for a one-off reading of their file."""

import datetime as dt
from dataclasses import dataclass, replace

from coach.coaching.engine import Advice, advise_person
from coach.insights.insight import Insight
from coach.messages import Templates
from coach.topics import Topic
from coach.tracking.person import Person

# A goal and two more points: a longer list does not get read.
MOST_MESSAGES = 3
# Anything lighter is true, but not worth a message.
LEAST_WEIGHT = 0.2
_ABOUT_YESTERDAY = {"anomaly", "change", "what_if"}
_ABOUT_THE_WEEK = {"outlook", "trigger", "worst_condition", "best_condition"}


@dataclass(frozen=True)
class Adviser:
    topic: Topic
    templates: Templates
    as_of: dt.date | None = None
    locale: str = "en"
    everything: bool = False
    most: int = MOST_MESSAGES

    def __call__(self, person: Person) -> Advice:
        (advice,) = advise_person(person, [self.topic], self.as_of)
        worded, wordings = [], dict[str, str]()
        for insight in advice.insights if self.everything else worth_sending(advice.insights)[: self.most]:
            message = self.templates.render(insight, self.topic, self.locale, avoid=wordings.get(insight.kind))
            wordings[insight.kind] = message.wording
            worded.append(replace(insight, message=message.text))
        advice.insights = worded
        return advice


def worth_sending(insights: list[Insight]) -> list[Insight]:
    """Heaviest first, those that are worth a message, no two of which make the same point."""
    chosen: list[Insight] = []
    covered: set[object] = set()
    for insight in insights:
        points: set[object] = {(insight.kind,), *insight.features}
        if insight.kind in _ABOUT_YESTERDAY:
            points.add(("yesterday",))
        elif insight.kind in _ABOUT_THE_WEEK and not insight.features:
            points.add(("week",))
        if insight.weight >= LEAST_WEIGHT and not points & covered:
            chosen.append(insight)
            covered |= points
    return chosen
