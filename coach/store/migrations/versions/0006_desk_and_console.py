"""Which tab saved a draft, what lay beneath a revision, and the console's access log."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("template_drafts", sa.Column("tab", sa.String(), nullable=True))
    op.add_column("template_revisions", sa.Column("beneath", sa.String(), nullable=True))
    op.create_table(
        "access_log",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("key_id", NAME, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
