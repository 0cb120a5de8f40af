"""Public holidays, from the `holidays` package."""

import datetime as dt
import re
from functools import lru_cache

import numpy as np

from coach.errors import CoachError
from coach.tracking.person import Flags

# The package's GB has only what Scotland shares with the rest, which leaves out Easter Monday and late August.
_LARGEST_PART = {"GB": "ENG", "UK": "ENG"}
# The package lists only the parts of France that have holidays of their own.
_AS_THE_COUNTRY = re.compile(r"FR-(ARA|BFC|BRE|CVL|GES|HDF|IDF|NAQ|NOR|OCC|PAC|PDL|20R|2[AB]|(?!57|6[78])\d\d[CDM]?)")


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
        # Longer codes may be those of stock markets.
        parts = holidays.country_holidays(country if len(country) == 2 else "?").subdivisions
    except NotImplementedError:
        raise CoachError(
            f"No public holidays are known for {code!r}. Give an ISO 3166 code such as FR, US or GB-SCT."
        ) from None
    part = "" if not parts or _AS_THE_COUNTRY.fullmatch(code) else part or _LARGEST_PART.get(country, "")
    try:
        return tuple(holidays.country_holidays(country, subdiv=part or None, years=year))
    except NotImplementedError:
        known = ", ".join(f"{country}-{name}" for name in parts if len(name) <= 3)
        raise CoachError(f"No public holidays are known for {code!r}. Give {country}, or one of {known}.") from None
