"""A message's title and tip, and how often a user wants news."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("messages", sa.Column("title", sa.String(), nullable=False, server_default=""))
    op.add_column("messages", sa.Column("tip", sa.String(), nullable=False, server_default=""))
    op.add_column("users", sa.Column("news_days_a_week", sa.Integer()))
