"""Find a studio's own columns that give the answer away, such as a second status column or the takings."""

import numpy as np
import pandas as pd

from coach.studio.extra_columns import extras_of
from coach.tracking.person import Floats, Indices

# Nothing known ahead explains this share of an outcome's variance by itself. A prepaid deposit explains a quarter.
GIVES_AWAY = 0.85
# A column that looks different before a class and after it need only say something of the outcome.
SAYS_SOMETHING = 0.02
FEWEST_ROWS, FEWEST_OF_A_VALUE, BINS = 30, 5, 50


def leaking(rows: pd.DataFrame, outcomes: pd.DataFrame, baseline: Indices) -> list[str]:
    """The further columns to leave out. `outcomes` are NaN where unknown, and `baseline` groups like rows.

    Rows have `starts` and `seen`, as those of a replay do.
    """
    coming, past = (rows["starts"] >= 0).to_numpy(), outcomes.notna().any(axis=1).to_numpy()
    numbers, labels = extras_of(rows)
    found = []
    for name in sorted([*numbers, *labels]):
        cells = rows[name]
        if coming.any() and cells[coming].isna().all() and cells.notna().any():
            found.append(name)
        elif past.sum() >= FEWEST_ROWS and name.startswith(("bookings.", "classes.")):
            group = _groups(cells[past])
            gives_away = _explained(outcomes[past], group, baseline[past]) >= GIVES_AWAY
            if gives_away or (
                _filled_in_later(cells[coming], cells[past], rows["seen"][past])
                and _explained(outcomes[past], group, group * 0) >= SAYS_SOMETHING
            ):
                found.append(name)
    return found


def _filled_in_later(coming: pd.Series, past: pd.Series, week: pd.Series) -> bool:
    """Whether all coming rows hold one value, such as 0 or `Booked`, as no past week's rows did."""
    if len(coming) < FEWEST_OF_A_VALUE or coming.nunique(dropna=False) > 1:
        return False
    same = past.isin(coming[:1])
    by_luck = same.mean() ** len(coming) > 0.01
    return not by_luck and not same.groupby(week).filter(lambda own: len(own) >= len(coming) / 2 and own.all()).any()


def _groups(cells: pd.Series) -> Indices:
    """Numbers by quantile and labels by value, with rare values together and blanks apart."""
    if cells.dtype.kind == "f" and cells.nunique() > BINS:
        cells = np.floor(cells.rank(method="min", pct=True) * min(BINS, len(cells) // FEWEST_OF_A_VALUE / 2))
    codes = pd.factorize(cells)[0] + 2
    return np.where((np.bincount(codes)[codes] < FEWEST_OF_A_VALUE) & cells.notna(), 0, codes)


def _explained(outcomes: pd.DataFrame, group: Indices, baseline: Indices) -> float:
    """The largest share of any outcome's variance within the baseline's groups that these groups do not leave."""
    shares = [0.0]
    for _, outcome in outcomes.items():
        known = outcome.notna().to_numpy()
        values = outcome.to_numpy()[known]
        if len(values) - outcome.value_counts().max() >= FEWEST_OF_A_VALUE:
            shares.append(1 - (_variance(values, group[known]) + 1e-9) / (_variance(values, baseline[known]) + 1e-9))
    return max(shares)


def _variance(values: Floats, group: Indices) -> float:
    """Pooled within the groups."""
    count = np.bincount(group)
    residuals = values - (np.bincount(group, values) / np.maximum(count, 1))[group]
    return float(residuals @ residuals / max(len(values) - int(np.count_nonzero(count)), 1))
