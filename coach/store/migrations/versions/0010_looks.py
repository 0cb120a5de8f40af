"""Who looked at whom in the console."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "access_log",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("key_id", NAME, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
