"""Users, their observations, and what the coach found and said."""

import sqlalchemy as sa
from alembic import op

from coach.store.columns import NAME

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "days",
        sa.Column("user_id", NAME, primary_key=True),
        sa.Column("date", sa.Date(), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("total", sa.Float(), nullable=True),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("coverage", sa.Float(), nullable=False),
        sa.Column("hours", sa.LargeBinary(), nullable=True),
        sa.Column("context", sa.JSON(), nullable=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "keys",
        sa.Column("id", NAME, primary_key=True),
        sa.Column("digest", sa.String(), nullable=False, unique=True),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
    )
    op.create_table(
        "observations",
        sa.Column("user_id", NAME, primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("start", sa.BigInteger(), primary_key=True),
        sa.Column("source", NAME, primary_key=True),
        sa.Column("grain", sa.Integer(), primary_key=True),
        sa.Column("end", sa.BigInteger(), nullable=True),
        sa.Column("value", sa.Float(), nullable=True),
        sa.Column("final", sa.Boolean(), nullable=False),
        sa.Column("timezone", sa.String(), nullable=False),
        sa.Column("context", sa.JSON(), nullable=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "users",
        sa.Column("id", NAME, primary_key=True),
        sa.Column("timezone", sa.String(), nullable=True),
        sa.Column("locale", sa.String(), nullable=False),
        sa.Column("country", sa.String(), nullable=True),
        sa.Column("latitude", sa.Float(), nullable=True),
        sa.Column("longitude", sa.Float(), nullable=True),
        sa.Column("week_start", sa.Integer(), nullable=True),
        sa.Column("quiet_from", sa.Time(), nullable=True),
        sa.Column("quiet_until", sa.Time(), nullable=True),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("muted_kinds", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("coached_on", sa.Date(), nullable=True),
        sa.Column("wordings", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("outdated", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("users_due", "users", ["due_at", "id"])
    op.create_table(
        "webhooks",
        sa.Column("id", NAME, primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("old_secret", sa.String(), nullable=True),
        sa.Column("rotated_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "goals",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("start", sa.Date(), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("end", sa.Date(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("review", sa.JSON(), nullable=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "insights",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("as_of", sa.Date(), primary_key=True),
        sa.Column("rank", sa.Integer(), primary_key=True),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("weight", sa.Float(), nullable=False),
        sa.Column("features", sa.JSON(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("message", sa.String(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("recommended", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
    )
    op.create_table(
        "messages",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("id", NAME, nullable=False, unique=True),
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("slot", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("insight_id", sa.String(), nullable=False),
        sa.Column("features", sa.JSON(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("message", sa.String(), nullable=False),
        sa.Column("locale", sa.String(), nullable=False),
        sa.Column("wording", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("send_after", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=True),
        sa.UniqueConstraint("user_id", "date", "slot", name="messages_one_a_slot"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pauses",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("start", sa.Date(), primary_key=True),
        sa.Column("end", sa.Date(), nullable=True),
        sa.Column("reason", sa.String(), nullable=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "run_failures",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("date", sa.Date(), primary_key=True),
        sa.Column("error", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "user_topics",
        sa.Column("user_id", NAME, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("topic", NAME, primary_key=True),
        sa.Column("coached", sa.Boolean(), nullable=False),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("direction", sa.String(), nullable=True),
        sa.Column("enough", sa.Float(), nullable=True),
        sa.Column("target", sa.Float(), nullable=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "deliveries",
        sa.Column("seq", sa.BigInteger(), sa.ForeignKey("messages.seq", ondelete="CASCADE"), primary_key=True),
        sa.Column("webhook_id", NAME, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", NAME, nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("next_attempt_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("even_if_stale", sa.Boolean(), nullable=False),
        sa.Column("last_error", sa.String(), nullable=True),
    )
    op.create_index("deliveries_due", "deliveries", ["webhook_id", "status", "next_attempt_at", "seq"])
    op.create_index(op.f("ix_deliveries_user_id"), "deliveries", ["user_id"])
    op.create_table(
        "feedback",
        sa.Column("message_id", NAME, sa.ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", NAME, nullable=False),
        sa.Column("reaction", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_feedback_user_id"), "feedback", ["user_id"])
