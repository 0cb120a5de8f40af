"""Users whose arm makes no difference, because their arm of another experiment overrides it."""

import datetime as dt
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from coach.experiments.definition import Arm, Experiment
from coach.store.database import Database
from coach.store.experiments import (
    Entry,
    StoredExperiment,
    all_experiments,
    assignment_batches,
    assignments_of,
    require_experiment,
)

Overriding = dict[tuple[str, str], dt.date]
"""By experiment and arm, the first day on which it no longer overrides."""


def overriding_arms(connection: sa.Connection, stored: StoredExperiment) -> Overriding:
    """Other experiments' holdouts, and older ones' arms that set what this one varies, where their dates overlap."""
    experiment, arms, is_older = stored.experiment, Overriding(), True
    if len(experiment.arms) == 1:  # it compares only the messages that were left to chance
        return arms
    varied = set().union(*map(_settings, experiment.arms))
    for other in all_experiments(connection):
        is_older = is_older and other.name != stored.name
        over_on = min(other.over_on, stored.over_on)
        if max(other.start, stored.start) < over_on and _split(other.experiment) != _split(experiment):
            for arm in other.experiment.arms:
                if arm.holdout or (is_older and varied & _settings(arm)):
                    arms[other.name, arm.name] = over_on
    return arms


def overridden(connection: sa.Connection, entries: Sequence[Entry], arms: Overriding, until: dt.date) -> set[str]:
    """Those of the users who were in such an arm on any of their days before `until`.

    The two draws are independent, so leaving these users out of every arm keeps the comparison randomised.
    """
    if not arms:
        return set()
    starts = {one.user_id: one.start for one in entries}
    return {
        other.user_id
        for other in assignments_of(connection, starts.keys())
        if max(other.start, starts[other.user_id]) < min(arms.get((other.experiment, other.arm), dt.date.min), until)
    }


def groups_table(database: Database, name: str, today: dt.date) -> tuple[list[str], Iterator[dict[str, object]]]:
    """The columns and rows of a groups file. Where experiments overlap, it says whom to leave out of the effect."""
    with database.read() as connection:
        arms = overriding_arms(connection, require_experiment(connection, name))
    columns = ["user_id", "arm", "start", *(["overridden"] if arms else [])]

    def rows() -> Iterator[dict[str, object]]:
        for batch in assignment_batches(database, name, 5000):
            with database.read() as connection:
                left_out = overridden(connection, batch, arms, today)
            for one in batch:
                row = one._asdict() | {"overridden": one.user_id in left_out}
                yield {name: row[name] for name in columns}

    return columns, rows()


def _split(experiment: Experiment) -> tuple[object, ...]:
    """Where this is the same, everyone has the same arm in both."""
    return experiment.salt or experiment.name, experiment.arms


def _settings(arm: Arm) -> set[tuple[str, ...]]:
    single = {(name,) for name in ("policy", "news_days_a_week") if getattr(arm, name) is not None}
    return single | {(name, kind) for name in ("muted_kinds", "wordings") for kind in getattr(arm, name)}
