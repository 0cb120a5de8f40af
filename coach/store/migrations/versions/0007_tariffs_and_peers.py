"""Tariffs, peer groups and their weekly figures."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "tariffs",
        sa.Column("name", NAME, primary_key=True),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("form", sa.String(), nullable=False),
    )
    op.create_table(
        "peer_weeks",
        sa.Column("peer_group", NAME, primary_key=True),
        sa.Column("start", sa.Date(), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("median", sa.Float(), nullable=False),
        sa.Column("others", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column("user_topics", sa.Column("tariff", sa.String()))
    op.create_index("user_topics_tariff", "user_topics", ["tariff", "user_id"])
    op.add_column("users", sa.Column("peer_group", sa.String()))
    op.create_index("users_peer_group", "users", ["peer_group", "id"])
