"""Which tab saved a draft, and what lay beneath a revision."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("template_drafts", sa.Column("tab", sa.String(), nullable=True))
    op.add_column("template_revisions", sa.Column("beneath", sa.String(), nullable=True))
