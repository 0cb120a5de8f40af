"""Which kinds of pattern may be looked for, and the function that looks for each."""

from collections.abc import Callable, Iterator

from coach.habits.fit import Habits
from coach.insights import anomaly, change, conditions, driver, outlook, trigger, what_if
from coach.insights.facts import Finding, Silence

Finder = Callable[[Habits], Iterator[Finding | Silence]]

FINDERS: dict[str, Finder] = {
    "outlook": outlook.find,
    "anomaly": anomaly.find,
    "trigger": trigger.find,
    "driver": driver.find,
    "what_if": what_if.find,
    "worst_condition": conditions.find_worst,
    "best_condition": conditions.find_best,
    "change": change.find,
}
# These say what happened. The others say which way is better, or how to get there.
_DESCRIBING = {"anomaly", "change"}


def find(kind: str, habits: Habits) -> Iterator[Finding | Silence]:
    if kind not in _DESCRIBING and habits.is_past_limit:
        yield Silence("this person is past a healthy limit, and a pattern could lead them further")
    elif kind not in _DESCRIBING and kind != "driver" and habits.topic.sign == 0:
        yield Silence("neither more nor less is better for this person")
    else:
        yield from FINDERS[kind](habits)
