"""A tree's highest or lowest tenth as short rules, keeping only the parts that the days bear out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from coach.habits.tree import ALL_HOURS, ALL_WEEKDAYS, Region, Tree
from coach.habits.window import Window
from coach.history import Flags, Floats

TENTH = 0.1
# The t statistic that each part of a rule needs. The tree chose the best of many runs of hours, so that bar is high.
# Columns have passed the evidence test already. Weekdays that rest on no weekly pattern need the higher bar.
HOURS_BAR, PASSED_BAR, WEEKDAYS_BAR = 5.0, 2.4, 3.3
# A rule that covers more than this is not about an extreme.
MAX_SHARE = 0.45


@dataclass(frozen=True, slots=True)
class Extreme:
    region: Region
    days: Flags
    """Which of the tree's days match."""
    hours: list[int]
    """Which of the tree's columns of gaps match."""
    weakest: float
    """The t statistic of its weakest part."""


def extremes(tree: Tree, window: Window, side: int, is_weekly: bool) -> list[Extreme]:
    """`side` is 1 for the highest tenth and -1 for the lowest. The most extreme comes first."""
    hourly = tree.gaps.shape[1] > 1
    # Everyone's lowest hours are at night, which is no news and nothing to change.
    first, last = window.topic.waking_hours if hourly and side < 0 else (0, 23)
    judge = _Judge(tree, window, side * tree.gaps, frozenset(range(first, last + 1)), is_weekly)
    regions: list[Region] = []
    for region in judge.top_leaves():
        if pruned := judge.pruned(region):
            regions = _merged(regions, pruned)
    return [extreme for region in regions if (extreme := judge.confirmed(region))]


@dataclass(frozen=True, slots=True)
class _Judge:
    tree: Tree
    window: Window
    gaps: Floats
    """Signed so that more is more extreme."""
    eligible: frozenset[int]
    is_weekly: bool

    def top_leaves(self) -> Iterator[Region]:
        hours = self._hours(self.eligible)
        leaves = self.tree.leaves[:, hours].ravel()
        sizes = np.bincount(leaves)
        means = np.bincount(leaves, self.gaps[:, hours].ravel()) / np.maximum(sizes, 1)
        covered = 0
        for leaf in np.argsort(-means).tolist():
            if covered >= TENTH * len(leaves) or means[leaf] <= 0:
                return
            covered += sizes[leaf]
            region = self.tree.region(int(np.argmax(self.tree.leaves.ravel() == leaf)))
            yield replace(region, hours=region.hours & self.eligible)

    def pruned(self, region: Region) -> Region | None:
        """Drop the least convincing part until all that are left clear their bars."""
        while parts := self._parts(region):
            t, bar, wider = min(parts, key=lambda part: part[0] / part[1])
            if t >= bar:
                return region
            region = wider
        return None

    def confirmed(self, region: Region) -> Extreme | None:
        """A rule must be about few enough times, and must still hold in the last third of the window."""
        days, hours = self._days(region), self._hours(region.hours)
        if not (parts := self._parts(region)) or days.mean() * len(hours) > MAX_SHARE * self.gaps.shape[1]:
            return None
        lately = slice(-(len(days) // 3), None)
        inside = self.gaps[lately][days[lately]][:, hours]
        if inside.size == 0 or inside.mean() <= self.gaps[lately].mean():
            return None
        return Extreme(region, days, hours, min(part[0] for part in parts))

    def _parts(self, region: Region) -> list[tuple[float, float, Region]]:
        """For each part of a rule: its t statistic, its bar, and the rule without it."""
        days, hours = self._days(region), self._hours(region.hours)
        by_day = self.gaps[:, hours].sum(axis=1) / len(hours)
        wider = [
            (PASSED_BAR, replace(region, bounds={c: b for c, b in region.bounds.items() if c is not column}))
            for column in region.bounds
        ]
        if region.weekdays != ALL_WEEKDAYS:
            wider.append((PASSED_BAR if self.is_weekly else WEEKDAYS_BAR, replace(region, weekdays=ALL_WEEKDAYS)))
        parts = [(_t(by_day[days], by_day[self._days(rest) & ~days]), bar, rest) for bar, rest in wider]
        if region.hours != self.eligible:
            others = self.gaps[:, self._hours(self.eligible - region.hours)].mean(axis=1)
            parts.append((_t((by_day - others)[days]), HOURS_BAR, replace(region, hours=self.eligible)))
        return parts

    def _days(self, region: Region) -> Flags:
        return region.days(self.window, self.tree.days)

    def _hours(self, hours: frozenset[int]) -> list[int]:
        return sorted(hours) if self.gaps.shape[1] > 1 else [0]


def _t(inside: Floats, outside: Floats | None = None) -> float:
    """Of one sample against zero, or of two against each other: the lesser of the pooled and Welch's."""
    samples = [inside] if outside is None else [inside, outside]
    if min(map(len, samples)) < 3:
        return 0.0
    means = [sample.sum() / len(sample) for sample in samples]
    squares = [(gaps := sample - mean) @ gaps for sample, mean in zip(samples, means, strict=True)]
    sizes = [len(sample) for sample in samples]
    welch = sum(square / (size - 1) / size for square, size in zip(squares, sizes, strict=True))
    pooled = sum(squares) / (sum(sizes) - len(sizes)) * sum(1 / size for size in sizes)
    return float((means[0] - sum(means[1:])) / (max(welch, pooled) ** 0.5 + 1e-9))


def _merged(regions: list[Region], new: Region) -> list[Region]:
    """Join a rule to an earlier one that differs only in its weekdays, or only in neighbouring hours."""
    for index, old in enumerate(regions):
        touching = any({hour, (hour + 1) % 24, (hour - 1) % 24} & old.hours for hour in new.hours)
        if old.bounds == new.bounds and (old.hours == new.hours or (old.weekdays == new.weekdays and touching)):
            joined = replace(old, hours=old.hours | new.hours, weekdays=old.weekdays | new.weekdays)
            return [*regions[:index], joined, *regions[index + 1 :]]
        # Anything else that overlaps it would only repeat it in other words.
        if old.weekdays & new.weekdays and (old.hours & new.hours or ALL_HOURS in (old.hours, new.hours)):
            return regions
    return [*regions, new]
