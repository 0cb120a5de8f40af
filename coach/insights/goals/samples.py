"""Made-up goals that the engine could have set."""

import datetime as dt
import zlib
from typing import TYPE_CHECKING

from coach.habits.window import WEEK
from coach.insights.goals.review import GoalReview
from coach.insights.goals.target import sign_of
from coach.insights.sampling import Sketch, Values
from coach.topics import Direction, Topic

if TYPE_CHECKING:
    from coach.insights.goals.goal import Goal


def believable_goal(values: Values, sketch: Sketch) -> Values:
    values = values | {"mode": _mode(values, sketch)}
    topic, sketch = sketch.topic, sketch.at(_level(values, sketch))
    usual, gain, target = WEEK * sketch.day, WEEK * abs(sketch.gain), sketch.target(values)
    target = WEEK * topic.healthy.clamp(sketch.day) if values["limit"] else target
    recommended = topic.goal.recommended
    toward = recommended if recommended is not None and target < WEEK * recommended else None
    step, way = gain / 2, sign_of(values["mode"], sketch.topic)
    amounts = {"amount": step, "covers": 1.0, "each": step, "usual": sketch.day, "was": sketch.day - way * step}
    action = values["action"] and values["action"] | amounts | {"cut": 0.15, "worth": sketch.worth(step)}
    review = GoalReview.believable(values | {"outcome": values["last_outcome"], "too_little": False}, sketch)
    last = values["last"] and values["last"] | review | {name: values[name] for name in ("mode", "too_little")}
    plain = {"toward": toward, "own_target": None, "held_for": 0, "opens": None, "action": action, "last": last}
    plain |= {"days_past_limit": 0}
    spread = {"low": usual - gain, "high": usual + gain}
    return {"baseline": usual, "target": target, "expected": sketch.week, **spread, **plain}


def goal_variants(values: Values, sketch: Sketch) -> dict[str, Values]:
    def after(outcome: str, gains: float) -> Values:
        """Last week was so many gains a day from this week's baseline."""
        actual = WEEK * (sketch.day + gains * sketch.gain)
        return {"last_outcome": outcome, "last": values["last"] | {"actual": actual}}

    def holding(**facts: object) -> Values:
        facts = {"mode": "hold"} | facts
        return facts | believable_goal(values | facts, sketch)

    low = {"a low rating": holding(concern=True, too_little=True)} if sketch.topic.is_rating else {}
    if scale := sketch.scale:
        neutral = WEEK * (scale.concern_below + scale.praised_from) / 2
        low["a neutral rating"] = holding(too_little=True) | {"baseline": neutral, "target": neutral}
    if sketch.topic.opt_in:
        usual = {"baseline": values["baseline"], "target": values["baseline"]}
        low["days of eating too little"] = holding(limit="low") | usual | {"days_past_limit": 2}
    on_target = {"actual": values["last"]["target"]}
    late = {"opens": sketch.today} | {name: values[name] - dt.timedelta(2) for name in ("start", "end")}
    return low | {
        "after a far better week": after("met", 2),
        "after a far worse week": after("missed", -2),
        "after a short goal": {"last_outcome": "met", "last": values["last"] | on_target | {"days_recorded": 2}},
        "told late": after("missed", -0.3) | late,
        "a step on the way": after("missed", -0.3) | {"toward": values["toward"] or sketch.day + 2 * sketch.gain},
        "kept for a month": holding() | {"held_for": 4},
        "at their own target": {"mode": "hold", "target": values["baseline"], "own_target": sketch.day},
    }


def tied_goal(values: Values, sketch: Sketch) -> Values:
    mode, outcome, last = _mode(values, sketch), values["last_outcome"], values["last"]
    action, toward = None, None if mode == "hold" else values["toward"]
    if values["action"] and mode != "hold":  # a hold has no step to take
        options = _actions(values["action"], sign_of(mode, sketch.topic), sketch)
        turn = zlib.crc32(f"{outcome} {values['mode']} {values['this_week']} {values['target']}".encode())
        action = values["action"] | options[turn % len(options)]
    return {
        "mode": mode,
        "concern": values["concern"] and mode == "hold" and sketch.topic.is_rating and not values["limit"],
        "days_past_limit": values["days_past_limit"] if values["limit"] == "low" and sketch.topic.opt_in else 0,
        "lately": values["baseline"] / WEEK if sketch.topic.is_rating else None,
        "away": values["away"] and sketch.topic.screening.empty is not None,
        "per_day": values["target"] / WEEK,
        "usual_per_day": values["baseline"] / WEEK,
        "held_for": values["held_for"] if mode == "hold" else 0,
        "toward": toward,
        "own_target": toward if toward and sketch.topic.goal.recommended is None else values["own_target"],
        "action": action,
        "last_outcome": last and outcome,
        "last": last | {"outcome": outcome} if last and outcome else None,
    }


def is_possible_goal(goal: "Goal", topic: Topic) -> bool:
    healthy, usual = topic.healthy, goal.usual_per_day
    limit = None if healthy.allow(usual) else "low" if usual < healthy.clamp(usual) else "high"
    limit = limit or ("low" if goal.days_past_limit else None)
    is_low = topic.is_rating and healthy.is_concerning(usual)
    return (
        (goal.limit, goal.concern) == (limit, is_low)
        and (goal.mode == "hold" if is_low else goal.mode != "hold" or not healthy.is_concerning(usual))
        and goal.mode in ("hold", topic.better)
        and goal.too_little == healthy.is_too_little(goal.per_day)
        and (goal.last is None or goal.last.is_possible(topic))
    )


def _level(values: Values, sketch: Sketch) -> float:
    """The usual day of someone who gets such a goal."""
    enough = sketch.topic.goal.enough
    if values["limit"] or values["too_little"]:
        return sketch.past_limit if values["limit"] else sketch.too_little
    return enough if values["mode"] == "hold" and sketch.topic.sign and enough is not None else sketch.day


def _mode(values: Values, sketch: Sketch) -> Direction:
    """A goal past a limit is a hold, and none goes the worse way."""
    if values["limit"] or values["mode"] == "hold":
        return "hold"
    mode: Direction = sketch.topic.better if sketch.topic.sign else values["mode"]
    return mode


def _actions(action: Values, way: int, sketch: Sketch) -> list[Values]:
    """What sets apart each type of action that the topic can have."""
    topic = sketch.topic
    feature, value = ("laundry", way > 0) if topic.meter else ("walk", True)
    lever = {"feature": feature if sketch.everyday else action["feature"], "shape": "tag", "value": value, "step": 1}
    watts = max(5, 5 * round(200 * action["amount"] / (24 * WEEK)))
    coming, past = sketch.today + dt.timedelta(2), sketch.today - dt.timedelta(5)
    others = (
        (way > 0 and topic.unit == "hours", {"type": "bedtime", "each": 0.5, "time": dt.time(22, 45)}),
        (way < 0 and topic.by_hour, {"type": "hours", "hours": [18, 19, 20]}),
        (way < 0 and topic.meter == "electricity", {"type": "always_on", "step": watts}),
        (way < 0 and topic.meter == "water", {"type": "always_on", "leak": True}),
        (not topic.is_rating, {"type": "weekday", "date": coming}),
        (not topic.is_rating, {"type": "day", "date": past}),
    )
    return [{"type": "lever", "hours": None, **lever}] + [
        {"hours": None, "lag": False, "leak": False, **facts} for is_possible, facts in others if is_possible
    ]
