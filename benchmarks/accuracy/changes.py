"""Does the coach notice an odd day or a lasting change, and keep quiet without one?"""

from collections.abc import Iterator

from numpy.random import Generator

from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.figures import Figure, Score
from benchmarks.accuracy.planting import last_days, raised, scaled, shuffled
from coach.insights.anomaly import Anomaly
from coach.insights.home.always_on import AlwaysOn
from coach.insights.shift import Shift

SPIKE_DEVIATIONS, DROP_SHARE = 4, 0.2
SHIFT_DEVIATIONS, SHIFT_AGES, DATED_WITHIN = 2, range(10, 22), 3
LEFT_ON_WATTS, LEFT_ON_DAYS, FOUND_WATTS = 100, 10, (60, 160)


def anomalies(case: Case) -> Iterator[Score]:
    yesterday = last_days(case.past, 1)
    spike = case.advise(raised(case.past, yesterday * SPIKE_DEVIATIONS * case.deviation)).first(Anomaly)
    drop = case.advise(scaled(case.past, yesterday, DROP_SHARE)).first(Anomaly)
    yield Score(Figure.ALERT, case.untouched.first(Anomaly) is not None)
    yield Score(Figure.SPIKE_RECALL, spike is not None and spike.actual > spike.expected)
    yield Score(Figure.DROP_RECALL, drop is not None and abs(drop.actual) < abs(drop.expected))


def shifts(case: Case, rng: Generator) -> Iterator[Score]:
    age = int(rng.choice(SHIFT_AGES))
    shift = case.advise(raised(case.past, last_days(case.past, age) * SHIFT_DEVIATIONS * case.deviation)).first(Shift)
    is_dated = shift is not None and abs((case.week.start - shift.since).days - age) <= DATED_WITHIN
    yield Score(Figure.SHIFT_RECALL, is_dated)
    yield Score(Figure.FALSE_SHIFT, case.advise(shuffled(case.past, rng)).first(Shift) is not None)


def always_on(case: Case, rng: Generator) -> Iterator[Score]:
    if case.topic.meter != "electricity" or case.past.hours is None:
        return
    kwh = last_days(case.past, LEFT_ON_DAYS) * 24 * LEFT_ON_WATTS / 1000
    rise = _change(case.advise(raised(case.past, kwh, evenly=True)).first(AlwaysOn))
    yield Score(Figure.ALWAYS_ON, case.untouched.first(AlwaysOn) is not None)
    yield Score(Figure.LEFT_ON_RECALL, FOUND_WATTS[0] <= rise <= FOUND_WATTS[1])
    yield Score(Figure.FALSE_LEFT_ON, _change(case.advise(shuffled(case.past, rng)).first(AlwaysOn)) != 0)


def _change(load: AlwaysOn | None) -> float:
    return 0 if load is None or load.before is None else load.watts - load.before
