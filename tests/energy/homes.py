"""Simulated homes and their tariffs."""

import tomllib
from dataclasses import replace
from decimal import Decimal

import numpy as np

from coach.tracking.tariffs.form import TariffForm
from coach.tracking.tariffs.tariff import Tariff
from tests.simulation import DAYS, person

FLAT = 'currency = "GBP"\nprice = 0.25\nstanding_charge = 0.60\n'
PEAKED = FLAT + "[[periods]]\nfrom = 16:00:00\nuntil = 19:00:00\nweekdays = [0, 1, 2, 3, 4]\nprice = 0.40\n"


def tariff(text):
    return Tariff(TariffForm.model_validate(tomllib.loads(text, parse_float=Decimal)))


def household(rng, days=DAYS):
    """200 W all the time, with breakfast and a busy evening."""
    hours = 0.2 + rng.exponential(0.03, (days, 24))
    hours[:, [7, 17, 18, 19, 20]] += rng.gamma(8, 0.1, (days, 5))
    return hours


def home(hours, prices=None, topic="energy", exports=None, **options):
    someone = person(topic, hours, **options)
    if exports is not None:
        history = replace(someone.histories[topic], exports=exports, export_totals=exports.sum(axis=1))
        someone = replace(someone, histories={topic: history})
    return replace(someone, tariffs={topic: tariff(prices)} if prices else {})


def with_panels(hours, sunshine):
    """What is drawn and what is sent, for a sunshine from 0 to 1 each day."""
    net = hours - np.outer(sunshine, 2.5 * np.maximum(np.cos((np.arange(24) - 12.5) / 4), 0))
    return np.maximum(net, 0), np.maximum(-net, 0)
