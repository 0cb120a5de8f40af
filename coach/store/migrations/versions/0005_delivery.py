"""The archive of insights, more on each message and its fate, a failing webhook's state, and larger goals."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME
from coach.store.database import owe_vacuum

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("messages", sa.Column("title", sa.String(), nullable=False, server_default=""))
    op.add_column("messages", sa.Column("tip", sa.String(), nullable=False, server_default=""))
    op.add_column("users", sa.Column("news_days_a_week", sa.Integer()))
    op.add_column("messages", sa.Column("basis", sa.String(), nullable=False, server_default=""))
    # Without a rowid, SQLite gives each row of over 1,000 bytes a page of its own.
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table("goals", recreate="always", table_kwargs={"sqlite_with_rowid": True}):
            pass
    op.alter_column("insights", "edition", new_column_name="catalog")
    op.create_table(
        "insight_archive",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("week", sa.Date(), primary_key=True),
        sa.Column("insights", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "message_tombstones",
        sa.Column("digest", NAME, primary_key=True),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    op.add_column("messages", sa.Column("closed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE messages SET closed = true WHERE id IN (SELECT message_id FROM feedback)")
    op.add_column("feedback", sa.Column("opened_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE feedback SET opened_at = at WHERE reaction <> 'dismissed'")
    op.add_column("webhooks", sa.Column("held_until", sa.DateTime(timezone=True)))
    op.add_column("webhooks", sa.Column("failed_on", sa.Date()))
    op.add_column("webhooks", sa.Column("failing_days", sa.Integer(), nullable=False, server_default="0"))
    owe_vacuum(op.get_bind())  # the last release left traces of erased users
