"""Goals get a rowid on SQLite. Without one, each row of over 1,000 bytes takes a page of its own."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table("goals", recreate="always", table_kwargs={"sqlite_with_rowid": True}):
            pass
