"""One person's habits on one topic. Each model is fitted once, when an insight first asks for it."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from coach.habits.changepoint import Changepoint, changepoint
from coach.habits.columns import Column, encode
from coach.habits.covariance import Kernels, kernels_for
from coach.habits.effects import Effects
from coach.habits.forecast import Week, day_shapes, forecast_week, over_hours
from coach.habits.linear import LinearModel, prior_terms, slope_terms, step_terms
from coach.habits.selection import BUDGET, DAILY_BUDGET, FULL_BUDGET_DAYS, ForwardSelection, Link
from coach.habits.tree import MIN_LEAF_DAYS, Tree
from coach.habits.window import WEEK, Window
from coach.tracking.person import Floats

# The data must favour a weekly pattern by these log odds (about 3 to 1) before an insight names a day for it.
WEEKLY_ODDS = 1.0


class Habits:
    def __init__(self, window: Window, week_before: Callable[[], Window] | None = None) -> None:
        """With `week_before`, the person is tested every day, and a link must also have passed on that window."""
        self.window, self.topic, self._week_before = window, window.topic, week_before

    @cached_property
    def kernels(self) -> Kernels:
        return kernels_for(self.window)

    @cached_property
    def columns(self) -> list[Column]:
        return encode(self.window)

    @property
    def tested_daily(self) -> bool:
        return self._week_before is not None

    @cached_property
    def usual(self) -> float:
        """The average day."""
        return float(self.window.totals.mean())

    @cached_property
    def size(self) -> float:
        """What a difference is small or large against: the average day, whatever its sign."""
        return float(np.abs(self.window.totals).mean())

    @cached_property
    def is_past_limit(self) -> bool:
        """The person is already further the "better" way than is healthy, so no pattern may point on."""
        level = float(self.linear.levels[-1])
        return self.topic.sign * (level - self.topic.healthy.clamp(level)) > 0

    @cached_property
    def selection(self) -> ForwardSelection:
        return ForwardSelection(self.window, self.kernels, self.columns)

    @property
    def links(self) -> list[Link]:
        """The columns that pass the evidence test, in the order of the linear model's slopes."""
        return self._explained[0]

    @property
    def why_no_links(self) -> str:
        if not self.columns:
            return "no context column varies enough to be tested"
        return f"no context column passes the evidence test ({len(self.selection.columns)} tried)"

    @property
    def linear(self) -> LinearModel:
        """Explains the past, from every link."""
        return self._explained[1]

    @property
    def is_weekly(self) -> bool:
        return self.linear.weekly > WEEKLY_ODDS

    @cached_property
    def margins(self) -> Floats:
        """Half the width of each slope's 95% interval."""
        return _margins(self.linear, self.window)

    @cached_property
    def changepoint(self) -> Changepoint | None:
        found = changepoint(self.window, self.linear.weekday_effects)
        is_over = found and found.side > 0 and self._mended and not self._mended.changepoint
        return None if is_over else found

    @cached_property
    def _mended(self) -> "Habits | None":
        """A leak that has stopped says nothing of the days to come."""
        window = self.window.without_mended_leak()
        return Habits(window) if window else None

    @cached_property
    def week(self) -> Week:
        """The forecast, from the calendar and what else is known ahead."""
        return self._mended.week if self._mended else forecast_week(self.window, self._forecaster, self.shapes)

    @property
    def context_ahead(self) -> Floats:
        """What context that is known ahead adds to each of the coming days."""
        model = self._forecaster
        return model.slopes @ np.reshape([term.values[self.window.today :] for term in model.terms], (-1, WEEK))

    @cached_property
    def _forecaster(self) -> LinearModel:
        ahead = [column for column in self.columns if np.isfinite(column.values[self.window.today :]).any()]
        terms = prior_terms([column for column in ahead if 0 in self.window.lags[column.name]])
        # Degrees of heating or cooling stand in for a temperature's own slope.
        heated = {term.column.name for term in terms if term.column and term.column.shape == "number"}
        if names := {column.name for column in ahead} - heated:
            terms += slope_terms([link.column for link in self.links if link.column.name in names])
        terms += step_terms(self.window)
        return LinearModel(self.window, self.kernels, terms) if terms else self.calendar_model

    @cached_property
    def calendar_model(self) -> LinearModel:
        """The linear model with no context."""
        return LinearModel(self.window, self.kernels)

    @cached_property
    def shapes(self) -> Floats | None:
        return day_shapes(self.window)

    @cached_property
    def day_tree(self) -> Tree:
        return self._tree(np.arange(len(self.window.days)), (self.window.totals - self.linear.levels)[:, None])

    @cached_property
    def hour_tree(self) -> Tree | None:
        hours = self.window.hours
        if hours is None or not self.topic.by_hour:
            return None
        rows = np.flatnonzero(np.isfinite(hours[:, 0]))
        if len(rows) < MIN_LEAF_DAYS:
            return None
        shape = hours[rows].mean(axis=0)
        drift = over_hours(shape[None], self.linear.levels[rows]) - shape
        return self._tree(rows, hours[rows] - drift - shape.mean())

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.linear, self.day_tree, self.window.weekdays[self.window.days])

    def _tree(self, rows: np.ndarray, gaps: Floats) -> Tree:
        columns = [link.column for link in self.links]
        return Tree(self.window, self.window.days[rows], gaps, self.linear.weekday_effects, columns)

    @cached_property
    def _explained(self) -> tuple[list[Link], LinearModel]:
        links = self._passing
        while links:
            linear = LinearModel(self.window, self.kernels, slope_terms([link.column for link in links]))
            # Ranks can agree where amounts do not, and then there is no size to report.
            clear = linear.slopes * np.sign([link.t for link in links]) > _margins(linear, self.window)
            if clear.all():
                return links, linear
            links = [link for link, keep in zip(links, clear, strict=True) if keep]
        return [], self.calendar_model

    @cached_property
    def _passing(self) -> list[Link]:
        if len(self.window.days) < self.topic.min_days or not self.columns:
            return []
        budget = DAILY_BUDGET if self.tested_daily else BUDGET * min(len(self.window.days) / FULL_BUDGET_DAYS, 1)
        links = self.selection.links(budget)
        if not links or self._week_before is None:
            return links
        before = self._week_before()
        if len(before.days) < self.topic.min_days:
            return []
        earlier = ForwardSelection(before, kernels_for(before), encode(before))
        passed = {link.claim for link in earlier.links(DAILY_BUDGET)}
        return [link for link in links if link.claim in passed]


def fit_side_by_side(people: Sequence[Habits]) -> None:
    """Fit the models that nearly every kind will ask for, a step at a time for all of these people.

    At this size a step takes longer to fetch into the processor's cache than to run.
    """
    _each(people, "columns", "kernels", "_passing", "_explained")
    _each(people, "_forecaster", "shapes", "week", "changepoint", "hour_tree")
    _each([habits for habits in people if habits.links], "day_tree", "effects")


def _each(people: Sequence[Habits], *steps: str) -> None:
    for step in steps:
        for habits in people:
            getattr(habits, step)


def _margins(linear: LinearModel, window: Window) -> Floats:
    return linear.slope_errors * stdtrit(len(window.days) - 1 - len(linear.terms), 0.975)
