"""How one user's coaching differs on one day, for all the experiments that they are in."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coach.experiments.definition import Arm, Experiment
from coach.topics import Topic

WITHHELD = "withheld at random, for an experiment"


class Membership(NamedTuple):
    experiment: Experiment
    arm: Arm
    is_new: bool = False
    """They enter today, so it is not stored yet."""


class Toss(NamedTuple):
    experiments: list[str]
    chance: float
    withheld: bool


@dataclass(frozen=True, slots=True)
class Treatment:
    """Where two arms set the same thing, the older experiment's stands. Holdouts and mutes add up."""

    memberships: Sequence[Membership] = ()

    @property
    def holdout(self) -> bool:
        return any(one.arm.holdout for one in self.memberships)

    @property
    def news_days_a_week(self) -> int | None:
        return next((n for one in self.memberships if (n := one.arm.news_days_a_week) is not None), None)

    def mutes(self, kind: str) -> bool:
        return any(kind in one.arm.muted_kinds for one in self.memberships)

    def wordings(self, kind: str) -> Sequence[str]:
        """The only ones to use, or none to use any."""
        return next((names for one in self.memberships if (names := one.arm.wordings.get(kind))), ())

    def topic(self, topic: Topic) -> Topic:
        policy = next((one.arm.policy for one in self.memberships if one.arm.policy), None)
        return topic.model_copy(update={"goal": topic.goal.model_copy(update={"policy": policy})}) if policy else topic

    def toss(self, user_id: str, date: dt.date, slot: str) -> Toss | None:
        """Each experiment that withholds has its own coin, and all record the joint chance and the joint result."""
        if not (tossing := [one for one in self.memberships if one.arm.withhold]):
            return None
        return Toss(
            [one.experiment.name for one in tossing],
            round(1 - math.prod(1 - one.arm.withhold for one in tossing), 12),
            any(one.experiment.withholds(one.arm, user_id, date, slot) for one in tossing),
        )


AS_USUAL = Treatment()
