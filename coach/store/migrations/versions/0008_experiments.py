"""Experiments, their users, the messages that they left to chance, their erasures and their latest results."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "experiments",
        sa.Column("name", NAME, primary_key=True),
        sa.Column("start", sa.Date(), nullable=False),
        sa.Column("end", sa.Date(), nullable=True),
        sa.Column("stopped", sa.Date(), nullable=True),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "assignments",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("experiment", NAME, sa.ForeignKey("experiments.name"), primary_key=True),
        sa.Column("arm", sa.String(), nullable=False),
        sa.Column("start", sa.Date(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("assignments_by_experiment", "assignments", ["experiment", "user_id", "arm", "start"])
    op.create_table(
        "decisions",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("experiment", NAME, primary_key=True),
        sa.Column("date", sa.Date(), primary_key=True),
        sa.Column("slot", NAME, primary_key=True),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("wording", sa.String(), nullable=False),
        sa.Column("chance", sa.Float(), nullable=False),
        sa.Column("withheld", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "measurements",
        sa.Column("experiment", NAME, sa.ForeignKey("experiments.name"), primary_key=True),
        sa.Column("begun_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("results", sa.JSON(), nullable=True),
    )
    op.create_table(
        "erasures",
        sa.Column("experiment", NAME, sa.ForeignKey("experiments.name"), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("arm", NAME, primary_key=True),
        sa.Column("users", sa.Integer(), nullable=False),
    )
