"""What writers publish and draft, failures of their templates, and their signed-in browsers."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "template_revisions",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("path", NAME, nullable=False),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index(op.f("ix_template_revisions_path"), "template_revisions", ["path"], unique=False)
    op.create_table(
        "template_drafts",
        sa.Column("key_id", NAME, nullable=False),
        sa.Column("path", NAME, nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("base", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("key_id", "path"),
    )
    op.create_table(
        "template_failures",
        sa.Column("user_id", NAME, nullable=False),
        sa.Column("topic", NAME, nullable=False),
        sa.Column("kind", NAME, nullable=False),
        sa.Column("locale", sa.String(), nullable=False),
        sa.Column("error", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "topic", "kind"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sign_ins",
        sa.Column("digest", NAME, nullable=False),
        sa.Column("key_id", NAME, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest"),
    )
