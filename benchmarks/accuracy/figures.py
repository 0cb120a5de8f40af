"""The rows of the accuracy table, and how scores become them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from statistics import fmean
from typing import NamedTuple


class Figure(Enum):
    FALSE_INSIGHT = "Any insight names a random column"
    DRIVER_RECALL = "A planted driver is found"
    DRIVER_COVERAGE = "Its 95% interval holds the planted effect"
    DRIVER_WIDTH = "That interval's width, over the effect"
    LAG_RECALL = "A driver that acts a day later is found"
    ROW_ERROR = "Forecast error ratio: an hour, or a day of daily data (RMSE)"
    DAY_ERROR = "Forecast error ratio: a day (MAE)"
    WEEK_ERROR = "Forecast error ratio: a week (MAE)"
    GOAL_MET = "Goals met"
    GOAL_CHANCE = "Their stated chance"
    GOAL_COVERAGE = "Their 80% range holds the week"
    NEWCOMER_GOAL = "Newcomers given a goal"
    NEWCOMER_MET = "Newcomers' goals met"
    NEWCOMER_CHANCE = "Newcomers' stated chance"
    NEWCOMER_COVERAGE = "Newcomers' 80% range holds the week"
    ABSENCE_IGNORED = "A goal ignores an absence"
    OUTLOOK = "Given an outlook"
    OUTLOOK_HOLDS = "Its hardest day is then worse than its easiest"
    CONDITION = "Given a worst condition that the week can test"
    CONDITION_HOLDS = "Its times are then worse than the rest"
    ALERT = "Alerts on untouched days"
    SPIKE_RECALL = "Alerts on spikes"
    DROP_RECALL = "Alerts on drops"
    SHIFT_RECALL = "A planted shift is found"
    FALSE_SHIFT = "A shift is told on shuffled days"
    ALWAYS_ON = "Told their always-on load"
    LEFT_ON_RECALL = "A load left on is found"
    FALSE_LEFT_ON = "A change of that load is told on shuffled days"
    FALSE_DRIVERS_A_YEAR = "Coached daily: random columns named, a person and year"
    DRIVER_IN_TIME = "Coached daily: a planted driver is named by day 120"


class Score(NamedTuple):
    """One case's part in a figure, which is the sum of the amounts over the sum of the bases."""

    figure: Figure
    amount: float
    base: float = 1.0


class Result(NamedTuple):
    value: float
    cases: int


def pool(scores: Iterable[Score]) -> dict[Figure, Result]:
    """A figure that no case could test is left out."""
    by_figure = defaultdict[Figure, list[Score]](list)
    for score in scores:
        by_figure[score.figure].append(score)
    results = {}
    for figure, own in by_figure.items():
        if base := sum(score.base for score in own):
            ratio = sum(float(score.amount) for score in own) / base
            results[figure] = Result(ratio**0.5 if figure is Figure.ROW_ERROR else ratio, len(own))
    return results


def table(by_seed: Sequence[Mapping[Figure, Result]]) -> str:
    lines = ["| figure | mean | lowest and highest seed | cases a seed |", "|---|---|---|---|"]
    for figure in Figure:
        if results := [seed[figure] for seed in by_seed if figure in seed]:
            values, cases = zip(*results, strict=True)
            spread = f"{min(values):.3f} to {max(values):.3f}"
            lines.append(f"| {figure.value} | {fmean(values):.3f} | {spread} | {sum(cases) / len(by_seed):.0f} |")
    return "\n".join(lines)
