"""Results for a page, which cannot wait while a large experiment is measured."""

import datetime as dt
import threading

import sqlalchemy as sa

from coach.experiments.proximal import MessageEffect
from coach.service.experiments.results import Results, measure
from coach.store.database import Database, insert
from coach.store.experiments import MEASUREMENTS, all_experiments, assignments_after

# This many users are measured in a fraction of a second. For more, results are kept, and renewed in the background.
WHILE_WAITING = 500
FRESH_FOR = dt.timedelta(hours=1)


def latest_results(database: Database, name: str, now: dt.datetime) -> Results | None:
    """None until a large experiment's first measurement is done."""
    with database.read() as connection:
        is_small = len(assignments_after(connection, name, "", WHILE_WAITING + 1)) <= WHILE_WAITING
        kept = connection.execute(MEASUREMENTS.select().filter_by(experiment=name)).first()
    if is_small:
        return measure(database, name, now.date())
    if (kept is None or kept.begun_at <= now - FRESH_FOR) and _claim(database, name, now):
        threading.Thread(target=_renew, args=(database, name, now), name="measuring", daemon=True).start()
    return Results.model_validate(kept.results) if kept and kept.results else None


def latest_message_effects(database: Database, now: dt.datetime) -> list[MessageEffect]:
    """From the newest experiment that withholds messages and has anything to show."""
    with database.read() as connection:
        names = [one.name for one in all_experiments(connection) if any(arm.withhold for arm in one.experiment.arms)]
    results = (latest_results(database, name, now) for name in reversed(names))
    return next((one.messages for one in results if one and one.messages), [])


def _claim(database: Database, name: str, now: dt.datetime) -> bool:
    with database.write() as connection:
        claim = insert(connection, MEASUREMENTS).values(experiment=name, begun_at=now)
        stale = MEASUREMENTS.c.begun_at <= now - FRESH_FOR
        claim = claim.on_conflict_do_update(index_elements=["experiment"], set_={"begun_at": now}, where=stale)
        return connection.scalar(claim.returning(sa.literal(1))) is not None


def _renew(database: Database, name: str, now: dt.datetime) -> None:
    results = measure(database, name, now.date()).model_dump(mode="json")
    with database.write() as connection:
        connection.execute(MEASUREMENTS.update().filter_by(experiment=name, begun_at=now).values(results=results))
