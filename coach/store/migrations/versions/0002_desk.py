"""What writers publish and draft, failures of their templates, and their signed-in browsers."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "template_revisions",
        sa.Column("number", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("path", NAME, nullable=False),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index(op.f("ix_template_revisions_path"), "template_revisions", ["path"])
    op.create_table(
        "template_drafts",
        sa.Column("key_id", NAME, sa.ForeignKey("keys.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("path", NAME, primary_key=True),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("base", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "template_failures",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("kind", NAME, primary_key=True),
        sa.Column("locale", sa.String(), nullable=False),
        sa.Column("error", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sign_ins",
        sa.Column("digest", NAME, primary_key=True),
        sa.Column("key_id", NAME, sa.ForeignKey("keys.id", ondelete="CASCADE"), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
