"""A studio's rows, and the results worked out from them."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "studio_members",
        sa.Column("member_id", NAME, nullable=False),
        sa.PrimaryKeyConstraint("member_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "studio_state",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("results_revision", sa.Integer(), nullable=False),
        sa.Column("as_of", sa.String(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "studio_results",
        sa.Column("job", NAME, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("member_id", NAME, nullable=True),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["studio_members.member_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job", "place"),
    )
    op.create_index(op.f("ix_studio_results_member_id"), "studio_results", ["member_id"], unique=False)
    op.create_table(
        "studio_rows",
        sa.Column("table_name", NAME, nullable=False),
        sa.Column("id", NAME, nullable=False),
        sa.Column("member_id", NAME, nullable=True),
        sa.Column("class_id", NAME, nullable=True),
        sa.Column("cells", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["studio_members.member_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_name", "id"),
    )
    op.create_index(op.f("ix_studio_rows_member_id"), "studio_rows", ["member_id"], unique=False)
