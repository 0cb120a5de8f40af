"""What a day sent out, why a day has no total, and parts that hold their own amounts."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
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
