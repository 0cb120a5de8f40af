"""How much of each day's use goes with cold or hot weather."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coach.habits.columns import Column
from coach.habits.window import Window
from coach.tracking.person import Floats

# Each day is regressed less this much of the day before (Cochrane-Orcutt), so that a drift cannot pass for weather.
AUTOCORRELATION = 0.6
# A slope this many standard errors above zero is measured well enough to put an amount on.
CLEAR = 2.5
# Degrees on fewer days than this cannot give a slope.
FEWEST_DAYS = 5


@dataclass(frozen=True, slots=True)
class DegreeDays:
    """A temperature as degrees of heating and of cooling."""

    feature: str
    degrees: Floats
    """Each position of the window by the two. A day of unknown temperature is like those nearest to it."""

    def felt(self) -> "DegreeDays":
        """Each day averaged with the one before, since a building is slow to cool and to warm."""
        before = np.concatenate([self.degrees[:1], self.degrees[:-1]])
        return DegreeDays(self.feature, (self.degrees + before) / 2)

    def loads(self, positions: np.ndarray, amounts: Floats) -> Floats:
        """Each position of the window by heating and cooling: their part in amounts that were seen at some of them."""
        degrees, slopes = self.degrees[positions], np.zeros(2)
        used = np.flatnonzero(np.count_nonzero(degrees, axis=0) >= FEWEST_DAYS)
        table = np.column_stack([degrees[:, used], amounts])
        table = table[1:] - AUTOCORRELATION * table[:-1]
        table -= table.mean(axis=0)
        moments = table.T @ table
        inverse = np.linalg.inv(moments[:-1, :-1] + 1e-9 * np.eye(len(used)))
        fitted = inverse @ moments[:-1, -1]
        noise = max(moments[-1, -1] - fitted @ moments[:-1, -1], 0) / max(len(table) - 1 - len(used), 1)
        slopes[used] = np.where(fitted > CLEAR * np.sqrt(noise * np.abs(inverse.diagonal())), fitted, 0)
        return self.degrees * slopes


def degree_days(window: Window, columns: Sequence[Column]) -> DegreeDays | None:
    """From the first of the columns that is a temperature."""
    for column in columns:
        if column.shape == "number" and column.rule.is_temperature:
            below, above = column.rule.heating_below, column.rule.cooling_above
            # The column itself may be lagged, or may have forgotten its early days.
            values = window.context.get(column.name, column.values)
            known = np.flatnonzero(np.isfinite(values))
            values = np.interp(np.arange(len(values)), known, values[known])
            heating = (-np.inf if below is None else below) - values
            cooling = values - (np.inf if above is None else above)
            return DegreeDays(column.name, np.maximum(np.column_stack([heating, cooling]), 0))
    return None
