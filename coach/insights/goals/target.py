"""How far from the forecast a week's target lies, and which totals meet it."""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from coach.habits.columns import round_number
from coach.habits.fit import Habits
from coach.habits.forecast import Predictive
from coach.habits.overdone import OVERDONE_DAYS
from coach.habits.window import WEEK
from coach.topics import Direction, Topic

if TYPE_CHECKING:
    from coach.insights.situation import Situation

Outcome = Literal["met", "improved", "missed", "unknown"]
Limit = Literal["low", "high"]

# The adaptive policy's chance of success with no change of habit, after none, one, two and more goals met in a row.
CHANCES = (0.44, 0.40, 0.36, 1 / 3)
CHANCE_AFTER_A_MISS = 0.48
# For a steady person the least step is what binds, so it too grows by this share with each goal met in a row.
TIGHTER = 0.25
# Someone who has named their own target moves toward it by this many least steps a week.
RAMP = 1.5
# The progressive policy asks this much more than last week's improvement.
A_LITTLE_MORE = 0.01
# With no direction, holding means staying within this share of the target.
HOLD_BAND = 0.1
# For this long after days of eating too little, no cut starts from a forecast that they have pulled down.
RECOVERY_DAYS = 28
# This many low ratings in a row are a poor week, however well it began.
POOR_RUN = 3
# A target is a multiple of the round number nearest to this share of it: 145 and 150 kWh, 6,800 and 7,000 steps.
GRAIN = 0.025
# Messages write this many significant digits.
DIGITS = 3
# Sums of floats stray this far, as a share, from the round number that they stand for.
SLACK = 1e-9


class Aim(NamedTuple):
    mode: Direction
    target: float
    """For a week."""
    toward: float | None = None
    limit: Limit | None = None
    days_past_limit: int = 0


def aim(habits: "Situation", total: Predictive, judged: Sequence[tuple[Outcome, float]], per_day: bool) -> Aim:
    """`judged` are earlier goals' outcomes and targets, the latest first. `per_day` rounds the daily amount."""
    topic, rule, usual = habits.topic, habits.topic.goal, total.centre / WEEK
    # A forecast is slow to believe one week, but nobody is urged on straight after a week past a limit.
    week = [total for total in habits.window.observed[-WEEK:].tolist() if not math.isnan(total)]
    for level in (usual, sum(week) / len(week) if len(week) > WEEK // 2 else usual):
        if (limit := topic.healthy.clamp(level)) != level:
            return Aim("hold", WEEK * limit, limit="low" if level < limit else "high")
    if topic.opt_in and (recovery := _recovery(habits, usual)):
        return recovery
    if (lately := habits.rated_lately) is not None:
        # One low week may be too little to speak of a doctor, but it is no time for a challenge.
        for level in (lately, float(habits.window.totals[-POOR_RUN:].max())):
            if habits.is_rated_low or topic.healthy.is_concerning(level):
                return Aim("hold", WEEK * as_advised(level, 0, topic))
    if topic.is_rating and (since := _level_since_shift(habits)) is not None:
        # The forecast leans back toward the old level, and a goal must not ask for less than they now average.
        usual = max(usual, since, key=lambda level: topic.sign * level)
    end = rule.enough if rule.target is None else rule.target
    way = topic.sign or (0 if rule.target is None else 1 if rule.target > usual else -1)
    if topic.healthy.is_concerning(usual):  # whichever direction was asked for
        way = 1
    least = max(rule.min_step * abs(usual), rule.min_amount)
    if way and end is not None:
        # Less than a step short of enough is enough: the goal is then not to slip further.
        nearly = as_advised(end - way * max(rule.min_step * abs(end), rule.min_amount), way, topic)
        for level in (end, nearly) if rule.target is None else (end,):
            if way * (usual - level) >= 0:
                return Aim("hold", WEEK * level)

    step = _step(habits, total, judged) / WEEK
    if rule.target is not None:
        step = max(step, least, min(RAMP * least, rule.max_step * abs(usual)))
    days = 1 if per_day or rule.round_per == "day" else WEEK
    if rule.round_to:
        grain = rule.round_to
    elif rule.policy == "adaptive":
        grain = round_number(max(GRAIN * days * abs(usual), days * step / 5, SLACK)) / days
    else:
        grain = last_digit(days * (abs(usual) + step)) / days
    target = grain * round((usual + way * step) / grain)
    if rule.policy == "adaptive" and way and way * (target - usual) < least:
        target += way * grain
    if way and end is not None and way * (target - end) > 0:
        target = end
    target = topic.healthy.clamp(min(max(target, topic.floor), habits.ceiling))
    if way * (target - usual) <= 0:
        return Aim("hold", round(WEEK * target, 9))
    toward = rule.recommended if rule.target is None else rule.target
    toward = toward if toward is not None and way * (toward - target) > SLACK else None
    return Aim("more" if way > 0 else "less", round(WEEK * target, 9), toward)


def meeting(mode: Direction, target: float, topic: Topic, limit: Limit | None = None) -> tuple[float, float]:
    """The weekly totals that meet a target. None is past a healthy limit, and any other meets a way back to one."""
    sign, band = sign_of(mode, topic), HOLD_BAND * abs(target)
    least, most = WEEK * topic.healthy.clamp(-math.inf), WEEK * topic.healthy.clamp(math.inf)
    if limit:
        least = max(least, WEEK * (topic.healthy.concern_below or -math.inf))
        # A goal to have enough may lie well inside the limit, and is met from halfway there.
        least = (least + target) / 2 if limit == "low" else least
        return least - SLACK * abs(target), most + SLACK * abs(target)
    # A target at a limit would leave nothing between them, so it gets the band on its healthy side.
    low = target - band if sign == 0 or (sign > 0 and target >= most) else target if sign > 0 else least
    high = target + band if sign == 0 or (sign < 0 and target <= least) else target if sign < 0 else most
    return max(low, least) - SLACK * abs(target), min(high, most) + SLACK * abs(target)


def sign_of(mode: Direction, topic: Topic) -> int:
    return {"more": 1, "less": -1, "hold": topic.sign}[mode]


def as_advised(amount: float, sign: int, topic: Topic) -> float:
    """A daily amount as a message will write it, rounded the demanding way so that following it is enough."""
    grain = topic.goal.round_to or last_digit(amount)
    steps = round(amount / grain, 6)
    return round(grain * (math.ceil(steps) if sign > 0 else math.floor(steps) if sign < 0 else round(steps)), 12)


def last_digit(amount: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(amount) or 1)) + 1 - DIGITS)


def _recovery(habits: "Situation", usual: float) -> Aim | None:
    """After days of eating too little. The forecast has learned from some of them, so the other days give the level."""
    topic, rule, window = habits.topic, habits.topic.goal, habits.window
    overdone = window.overdone[window.days]
    healthy = window.totals[~overdone][-WEEK:]
    level = max(usual, float(healthy.mean()) if len(healthy) else usual)
    if habits.days_overdone:
        enough = as_advised(topic.healthy.clamp(max(level, 0)), 1, topic)  # a balance is not to stay in deficit
        return Aim("hold", WEEK * enough, limit="low", days_past_limit=habits.days_overdone)
    is_recent = overdone[window.days >= window.today - RECOVERY_DAYS].sum() >= OVERDONE_DAYS
    if is_recent and topic.sign <= 0 and level - usual > max(rule.min_step * abs(usual), rule.min_amount):
        return Aim("hold", WEEK * as_advised(level, 1, topic))
    return None


def _level_since_shift(habits: Habits) -> float | None:
    shift = habits.changepoint if len(habits.window.days) >= habits.topic.min_days else None
    return float(habits.window.totals[shift.after].mean()) if shift else None


def _step(habits: Habits, total: Predictive, judged: Sequence[tuple[Outcome, float]]) -> float:
    """It is sized on the baseline's magnitude, so 5% less than -20 is -21."""
    rule, sign, size = habits.topic.goal, habits.topic.sign, abs(total.centre)
    if rule.policy == "flat":
        return rule.flat_step * size
    if rule.policy == "progressive":
        actual, predicted = habits.calendar_model.last_week() or (0.0, 0.0)
        step = (max(sign * (actual - predicted), 0) / (abs(predicted) or 1) + A_LITTLE_MORE) * size
        return min(max(step, rule.min_step * size), rule.max_step * size)
    streak = len(list(takewhile(lambda old: old[0] == "met", judged)))
    missed = bool(judged) and judged[0][0] == "missed"
    chance = CHANCE_AFTER_A_MISS if missed else CHANCES[min(streak, len(CHANCES) - 1)]
    step = total.quantile(1 - chance) - total.centre
    if streak:
        # Ask no less than was just achieved, as far as the tightest chance allows.
        step = max(step, min(sign * (judged[0][1] - total.centre), total.quantile(1 - CHANCES[-1]) - total.centre))
    least = rule.min_step * size * (1 + TIGHTER * min(streak, len(CHANCES) - 1))
    return max(min(max(step, least), rule.max_step * size), WEEK * rule.min_amount)
