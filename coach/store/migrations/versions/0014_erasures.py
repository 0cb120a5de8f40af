"""How many users each arm of an experiment has lost to erasure."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("experiment", NAME, sa.ForeignKey("experiments.name"), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("arm", NAME, primary_key=True),
        sa.Column("users", sa.Integer(), nullable=False),
    )
