"""Bring a database's tables up to date. Each change is a file in `versions/`, named after its revision."""

from pathlib import Path

import sqlalchemy as sa

from coach.errors import CoachError

FOLDER = Path(__file__).parent
VERSION_TABLE = "coach_version"


def is_current(connection: sa.Connection) -> bool:
    """Answered without Alembic, which is slow to import and seldom needed."""
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return False
    stored = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    known = sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))
    if stored is not None and stored not in known:
        raise CoachError("The database was made by a later release of Coach. Upgrade Coach to open it.")
    return stored == known[-1]


def upgrade(connection: sa.Connection) -> None:
    """Migrate within the caller's transaction, so that a crash leaves the tables as they were."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
