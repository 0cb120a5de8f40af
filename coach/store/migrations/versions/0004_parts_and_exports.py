"""An observation's place among those that share its time, what a day sent out, and why a day has no total."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import CLUSTERED

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # `grain` held the part's number too.
    names = {"pk": "%(table_name)s_pkey"}  # PostgreSQL's own name for a key, which in SQLite has none
    with op.batch_alter_table("observations", table_kwargs=CLUSTERED, naming_convention=names) as table:
        table.add_column(sa.Column("part", sa.Integer(), nullable=False, server_default="0"))
        table.drop_constraint("observations_pkey")
        table.create_primary_key("observations_pkey", ["user_id", "topic", "start", "source", "grain", "part"])
    op.execute("UPDATE observations SET part = grain / 2, grain = grain % 2 WHERE grain > 1")
    op.add_column("days", sa.Column("set_aside", sa.String(), nullable=True))
    op.add_column("days", sa.Column("exported", sa.Float(), nullable=True))
    op.add_column("days", sa.Column("export_hours", sa.LargeBinary(), nullable=True))
    # A file's meals were added into the first of them and the others left blank, which would now mean unknown.
    op.execute(
        """UPDATE observations SET value = 0 WHERE part > 0 AND value IS NULL AND EXISTS (
            SELECT 1 FROM observations AS summed
            WHERE summed.user_id = observations.user_id AND summed.topic = observations.topic
                AND summed.start = observations.start AND summed.source = observations.source
                AND summed.grain = observations.grain AND summed.part = 0 AND summed.value IS NOT NULL
        )"""
    )
