"""A simulated pilot, whose true effect is known. `python -m coach.demo.pilot FOLDER` writes one as a file."""

import datetime as dt
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from coach.demo.people import SAMPLE_AS_OF
from coach.demo.sample import as_table
from coach.experiments.definition import CONTROL, Experiment, pilot
from coach.experiments.effect import Effect, Trial, effects
from coach.experiments.outcomes import LOOK_BACK, follow
from coach.topics import load_topic
from coach.tracking.person import History, Person

HOMES, DAYS, TRUE_EFFECT = 2000, 56, -0.02
START = SAMPLE_AS_OF - dt.timedelta(days=DAYS)


def simulated_homes(rng: np.random.Generator, homes: int, first: dt.date, days: int) -> list[History]:
    """Homes differ in size and in how they heat, drift at their own pace, and miss a day in thirty."""
    temperature = (8 + 4 * np.cos(np.arange(days) / 30) + rng.normal(0, 2.5, days)).round(1)
    heating = 1 + rng.exponential(0.02, (homes, 1)) * np.maximum(15.5 - temperature, 0)
    drift = np.cumsum(rng.normal(0, 1, (homes, days)), axis=1) * rng.lognormal(-4.3, 0.5, (homes, 1))
    totals = rng.lognormal(2.1, 0.6, (homes, 1)) * heating * np.exp(drift) * rng.lognormal(0, 0.2, (homes, days))
    totals[rng.random(totals.shape) < 1 / 30] = np.nan
    return [History(first, own, context={"temperature": temperature}) for own in totals]


def simulated_pilot(seed: int = 0, homes: int = HOMES) -> Effect:
    name, topic = "simulated-pilot", load_topic("energy")
    histories, arms = _homes_and_arms(name, seed, homes)
    users = follow(histories, [START] * homes, SAMPLE_AS_OF, topic)
    [found] = effects(Trial(name, topic, users, np.array(arms, dtype=object), days_left=0))
    return found


def write_homes(folder: Path, homes: int = 1200) -> None:
    """`homes.csv`, in which those whom an experiment named `pilot` would coach use less for the last DAYS."""
    histories, _ = _homes_and_arms("pilot", 0, homes)
    tables = (as_table(Person(f"home-{n}", {"energy": own}), "energy") for n, own in enumerate(histories))
    pd.concat(tables).dropna().round(2).to_csv(folder / "homes.csv", index=False)


def _homes_and_arms(name: str, seed: int, homes: int) -> tuple[list[History], list[str]]:
    """Half the homes hear nothing. The others use TRUE_EFFECT less, by decree: no message is simulated."""
    experiment = Experiment.model_validate(pilot(name, 0.5))
    histories = simulated_homes(np.random.default_rng(seed), homes, START - dt.timedelta(LOOK_BACK), LOOK_BACK + DAYS)
    arms = [arm.name for n in range(homes) if (arm := experiment.arm_of(f"home-{n}"))]
    for history, arm in zip(histories, arms, strict=True):
        history.totals[LOOK_BACK:] *= 1 + TRUE_EFFECT * (arm != CONTROL)
    return histories, arms


if __name__ == "__main__":
    write_homes(Path(sys.argv[1]))
