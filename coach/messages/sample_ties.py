"""What a fact's type does not say: which facts go together, so that previews make sense and checks are fair."""

import datetime as dt
from typing import Any

from coach.topics import Topic


def usual_day(topic: Topic) -> float:
    """A healthy day with room to improve."""
    enough = topic.goal.enough or 10
    return topic.healthy.clamp(enough + abs(enough) * (-0.2 if topic.better == "more" else 0.4))


def believable(kind: str, values: dict[str, Any], topic: Topic) -> dict[str, Any]:
    """Amounts that tell a story. A kind with none here keeps a usual day for each of its amounts."""
    day = usual_day(topic)
    gain = abs(day) * 0.1 * (topic.sign or 1)
    way = 1 if values.get("good", True) else -1
    week = [day + gain * step for step in (0, 0.5, -2, 0, 0.5, 1.5, -0.5)]
    target = 7 * day + 3.5 * abs(gain) * {"less": -1, "more": 1}.get(values.get("mode", ""), 0)
    match kind:
        case "goal":
            low, high = 7 * (day - abs(gain)), 7 * (day + abs(gain))
            return {"baseline": 7 * day, "target": target, "low": low, "high": high, "expected": week}
        case "goal_progress":
            actuals = values["actuals"][:4]
            return {"target": target, "so_far": 4 * day, "per_day": (target - 4 * day) / 3, "actuals": actuals}
        case "goal_review":
            actual = 7 * day + gain * {"met": 5, "improved": 2.5}.get(values["outcome"], -2)
            return {"target": target, "baseline": 7 * day, "actual": actual, "days_recorded": 7}
        case "outlook":
            return {"hardest_expected": week[2], "easiest_expected": week[5], "expected": week}
        case "anomaly":
            return {"actual": day + 2.5 * gain * way, "low": day - 2 * abs(gain), "high": day + 2 * abs(gain)}
        case "driver":
            step = values["step"] if values["shape"] == "number" else 1
            effect = gain * way / step
            low, high = sorted((0.6 * effect, 1.4 * effect))
            return {"step": step, "step_effect": gain * way, "effect": effect, "low": low, "high": high}
        case "free_seat" | "booking_reminder":
            ahead = {name: values[name] + dt.timedelta(days=2) for name in ("date", "starts_at")}
            return ahead | ({"booked": 14, "capacity": 20, "venue": "Riverside"} if values["venue"] == "Yoga" else {})
        case "what_if":
            return {"effect": gain * way}
        case "worst_condition" | "best_condition":
            hours = 24 if values["per"] == "hour" else 1
            return {"usual": day / hours, "expected": (day + gain * (2 if kind == "best_condition" else -2)) / hours}
        case "change":
            parts = [part | {"amount": gain * way} for part in values["parts"][:1]]
            return {"after": day + 1.5 * gain * way, "parts": parts, "unexplained": gain * way * (1.5 - len(parts))}
    return {}


def tied(kind: str, values: dict[str, Any], everyday: bool) -> dict[str, Any]:
    """The facts that the engine never gives apart, however awkward the sample."""
    ties: dict[str, Any] = {}
    if kind in ("driver", "what_if"):
        shape = values["shape"]
        ties["value"] = (values["value"] or "Yoga") if shape == "label" else None
        if everyday:
            ties["feature"] = {"tag": "walk", "label": "activity"}.get(shape, values["feature"])
        if kind == "what_if":
            ties |= {"was": values["was"] * 2} if shape == "number" else {"was": 0, "instead": 1}
    elif kind == "goal_review":
        ties["start"] = values["start"] - dt.timedelta(days=7)
        ties["actual"] = None if values["outcome"] == "unknown" else values["actual"] or values["target"]
    elif kind == "goal_progress":
        ties |= {"start": values["start"] - dt.timedelta(days=4), "end": values["start"] + dt.timedelta(days=2)}
    elif kind == "goal":
        ties |= {"per_day": values["target"] / 7, "usual_per_day": values["baseline"] / 7}
    elif kind == "change":
        ties["change"] = values["after"] - values["before"]
    elif kind == "trigger":
        ties |= {"days_with": values["days_with"] + 2, "days_without": 20 * values["days_without"] + 1}
        ties["feature"] = "activity" if everyday else values["feature"]
    return ties
