"""Public holidays, from the `holidays` package."""

import datetime as dt
from functools import lru_cache

import numpy as np

from coach.errors import CoachError
from coach.tracking.person import Flags


def check_country(code: str) -> str:
    """A country such as `fr`, or a part of one such as `gb-sct`, in its normal form."""
    code = code.strip().upper().replace("_", "-")
    _holidays_in(code, 2024)
    return code


@lru_cache(maxsize=4096)
def holiday_flags(country: str, start: dt.date, days: int) -> Flags:
    """Whether each of `days` days from `start` is a public holiday. The array is shared, so it is read-only."""
    flags = np.zeros(days, dtype=bool)
    for year in range(start.year, (start + dt.timedelta(days)).year + 1):
        flags[[i for date in _holidays_in(country.upper(), year) if 0 <= (i := (date - start).days) < days]] = True
    flags.flags.writeable = False
    return flags


@lru_cache(maxsize=4096)
def _holidays_in(code: str, year: int) -> tuple[dt.date, ...]:
    import holidays  # a tenth of a second that users with no country need not spend

    country, _, part = code.partition("-")
    try:
        if len(country) == 2:  # longer codes may be those of stock markets
            return tuple(holidays.country_holidays(country, subdiv=part or None, years=year))
    except NotImplementedError:
        pass
    raise CoachError(f"No public holidays are known for {code!r}. Give an ISO 3166 code such as FR, US or GB-SCT.")
