"""Store a tariff, and have those who are on it coached again at its new prices."""

import datetime as dt

from coach.store.database import Database
from coach.store.tariffs import save_tariff, users_on
from coach.store.users import DEBOUNCE, lock_users, touch
from coach.tracking.tariffs.form import TariffForm

# Few enough that a write holds its locks only briefly.
BATCH = 2000


def put_tariff(database: Database, name: str, form: TariffForm, now: dt.datetime) -> None:
    with database.write() as connection:
        ids = [""] if save_tariff(connection, name, form) else []
    while ids:
        with database.write() as connection:
            ids = users_on(connection, name, ids[-1], BATCH)
            touch(connection, lock_users(connection, ids).keys(), now + DEBOUNCE)
