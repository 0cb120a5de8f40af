"""A message records the days that it rests on."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("messages", sa.Column("basis", sa.String(), nullable=False, server_default=""))
