"""What some days cost. Sums are made in whole numbers, so a bill is right to the smallest coin."""

import datetime as dt
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from operator import mul

import numpy as np

from coach.tracking.person import Floats
from coach.tracking.tariffs.form import PRICE_PLACES, Rates
from coach.tracking.tariffs.tariff import Tariff

# Finer than any meter. An hour's price is an average over its minutes, or over those of two hours.
AMOUNT_STEPS, PRICE_STEPS = 10**7, 120 * 10**PRICE_PLACES


def charge(tariff: Tariff, first: dt.date, hours: Floats, prices: Floats, exports: Floats) -> Decimal:
    """The unrounded cost of days by 24 hours of use, less each day's exports. Blocks count from `first`."""
    steps = map(mul, _integers(hours * AMOUNT_STEPS), _integers(prices * PRICE_STEPS))
    return Decimal(sum(steps)) / (AMOUNT_STEPS * PRICE_STEPS) + daily_charges(tariff, first, hours.sum(axis=1), exports)


def daily_charges(tariff: Tariff, first: dt.date, totals: Floats, exports: Floats) -> Decimal:
    """The part of a charge that the hour has no bearing on: standing charges, blocks and exports."""
    cost = used = Decimal(0)
    for start, end in pairwise(_cuts(tariff, first, len(totals))):
        date = first + dt.timedelta(days=start)
        rates = tariff.rates_on(date)
        before = used if start and date != tariff.billing_period(date)[0] else Decimal(0)
        used = before + _total(totals[start:end])
        cost += (end - start) * rates.standing_charge - rates.export_price * _total(exports[start:end])
        cost += _for_blocks(rates, used) - _for_blocks(rates, before)
    return cost


def as_money(tariff: Tariff, cost: Decimal | float) -> float:
    """Rounded to the currency's smallest coin, halves away from zero."""
    coins = Decimal(cost).scaleb(tariff.decimals).to_integral_value(ROUND_HALF_UP)
    return int(coins) / 10**tariff.decimals


def block_surcharge(rates: Rates, used: float) -> float:
    """What one more unit costs beyond the hour's price, after so much use in a billing period."""
    return next((float(block.price - rates.price) for block in reversed(rates.blocks) if used > block.above), 0.0)


def _for_blocks(rates: Rates, used: Decimal) -> Decimal:
    prices = pairwise([rates.price, *(block.price for block in rates.blocks)])
    steps = zip(rates.blocks, prices, strict=True)
    return sum(((used - block.above) * (new - old) for block, (old, new) in steps if used > block.above), Decimal(0))


def _cuts(tariff: Tariff, first: dt.date, days: int) -> list[int]:
    """The days on which the rates change or a billing period starts, with both ends."""
    cuts, date = {0, days, *((change.start - first).days for change in tariff.form.changes)}, first
    while ((date := tariff.billing_period(date)[1]) - first).days < days:
        cuts.add((date - first).days)
    return sorted(cut for cut in cuts if 0 <= cut <= days)


def _integers(values: Floats) -> list[int]:
    return np.rint(values.clip(-(2.0**62), 2.0**62)).astype(np.int64).ravel().tolist()


def _total(amounts: Floats) -> Decimal:
    return Decimal(round(sum(amounts.tolist()) * AMOUNT_STEPS)) / AMOUNT_STEPS
