"""Write simulated people as the plain files in `data/`: `python -m coach.demo.sample FOLDER`."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from coach.demo.people import simulated_people
from coach.tracking.person import Person


def as_table(person: Person, topic: str) -> pd.DataFrame:
    """A row for each day, or each hour, in UTC."""
    history = person.histories[topic]
    values, per_day = (history.totals, 1) if history.hours is None else (history.hours.ravel(), 24)
    stamps = pd.date_range(history.start, periods=len(values), freq="D" if per_day == 1 else "h")
    context = {name: np.repeat(column, per_day) for name, column in history.context.items()}
    written = stamps.strftime("%Y-%m-%d" if per_day == 1 else "%Y-%m-%dT%H:%M")
    return pd.DataFrame({"user_id": person.id, "timestamp": written, topic: values, **context})


def write_sample(folder: Path) -> None:
    """A file for each topic, of the first person who tracks it."""
    for person in reversed(simulated_people()):
        for topic in person.histories:
            as_table(person, topic).to_csv(folder / f"{topic}.csv", index=False, float_format="%g")


if __name__ == "__main__":
    write_sample(Path(sys.argv[1]))
