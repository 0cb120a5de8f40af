"""An observation's place among those that share its time, which `grain` used to hold too."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import CLUSTERED

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    names = {"pk": "%(table_name)s_pkey"}  # PostgreSQL's own name for a key, which in SQLite has none
    with op.batch_alter_table("observations", table_kwargs=CLUSTERED, naming_convention=names) as table:
        table.add_column(sa.Column("part", sa.Integer(), nullable=False, server_default="0"))
        table.drop_constraint("observations_pkey")
        table.create_primary_key("observations_pkey", ["user_id", "topic", "start", "source", "grain", "part"])
    op.execute("UPDATE observations SET part = grain / 2, grain = grain % 2 WHERE grain > 1")
