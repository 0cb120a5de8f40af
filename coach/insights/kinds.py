"""Every kind of insight, by name."""

from coach.insights.anomaly import Anomaly
from coach.insights.change import Change
from coach.insights.classes import BookingReminder, FreeSeat
from coach.insights.conditions import BestCondition, WorstCondition
from coach.insights.driver import Driver
from coach.insights.facts import Facts
from coach.insights.goal import Goal
from coach.insights.goal_progress import GoalProgress
from coach.insights.goal_review import GoalReview
from coach.insights.not_enough_data import NotEnoughData
from coach.insights.outlook import Outlook
from coach.insights.trigger import Trigger
from coach.insights.what_if import WhatIf

KINDS: dict[str, type[Facts]] = {
    facts.kind: facts
    for facts in (
        Goal,
        GoalProgress,
        GoalReview,
        Outlook,
        Anomaly,
        Trigger,
        Driver,
        WhatIf,
        WorstCondition,
        BestCondition,
        Change,
        NotEnoughData,
        FreeSeat,
        BookingReminder,
    )
}
