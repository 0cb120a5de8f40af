"""One person's advice in words, for a one-off reading of their file."""

import datetime as dt
from dataclasses import dataclass, field, replace

from coach.coaching.bandit import Population
from coach.coaching.choice import Recipient, choose
from coach.coaching.engine import Advice, advise_person
from coach.coaching.rules import DeliveryRules, delivery_rules
from coach.insights.insight import Insight
from coach.messages import Templates
from coach.topics import Topic
from coach.tracking.person import Person

# A goal and two more points: a longer list does not get read.
MOST_MESSAGES = 3


@dataclass(frozen=True)
class Adviser:
    topic: Topic
    templates: Templates
    as_of: dt.date | None = None
    locale: str = "en"
    everything: bool = False
    most: int = MOST_MESSAGES
    rules: DeliveryRules = field(default_factory=delivery_rules)

    def __call__(self, person: Person) -> Advice:
        (advice,) = advise_person(person, [self.topic], self.as_of)
        worded, wordings, tips = [], list[str](), list[str]()
        for insight in advice.insights if self.everything else self._chosen(advice):
            message = self.templates.render(insight, self.topic, self.locale, wordings, tips)
            wordings.append(message.wording)
            tips.append(message.tip)
            worded.append(replace(insight, message=message.text))
        advice.insights = worded
        return advice

    def _chosen(self, advice: Advice) -> list[Insight]:
        """As for someone who has heard nothing yet."""
        rules = self.rules.model_copy(update={"messages_a_day": self.most, "news_days_a_week": 7})
        choices = choose(advice.insights, Recipient(advice.as_of), rules, Population.of([], rules.reward.ignored))
        return [choice.insight for choice in choices if choice.slot][: self.most]
