"""The tables. Export and erase cover any table, here or elsewhere in this package, that has a `user_id`."""

import datetime as dt
from typing import Any, Literal

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.store.columns import CLUSTERED, NAME, Microseconds, json_field, name_key, user_key

Status = Literal["queued", "sent", "failed", "suppressed", "cancelled"]
Reaction = Literal["opened", "helpful", "dismissed"]


class User(SQLModel, table=True):
    """Someone who is coached. A setting that is None follows `rules/delivery.toml`."""

    __tablename__ = "users"
    __table_args__ = (sa.Index("users_due", "due_at", "id"), CLUSTERED)

    id: str = name_key()
    timezone: str | None = None
    """None until it is known, and UTC meanwhile."""
    locale: str = "en"
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    week_start: int | None = None
    quiet_from: dt.time | None = None
    quiet_until: dt.time | None = None
    muted: bool = False
    muted_kinds: list[str] = json_field()
    created_at: dt.datetime
    due_at: dt.datetime
    """When the scheduler next runs them."""
    coached_on: dt.date | None = None
    """The latest of their days that the clock has brought a run to. A flight west does not go back before it."""
    wordings: dict[str, str] = json_field()
    """The wording that each kind last used, however long ago."""
    revision: int = 0
    """Rises with every change to what a run reads, so that a run can tell that its work is out of date."""
    outdated: bool = False
    """Their settings or past days have changed since the clock's last run for them."""


class UserTopic(SQLModel, table=True):
    """A topic that a user tracks, with their own settings for it."""

    __tablename__ = "user_topics"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    topic: str = name_key()
    coached: bool = True
    """If not, it only serves their other topics as context."""
    muted: bool = False
    direction: str | None = None
    enough: float | None = None
    target: float | None = None


class Observation(SQLModel, table=True):
    """A value as it was sent, in the topic's unit."""

    __tablename__ = "observations"
    __table_args__ = CLUSTERED

    # No foreign key: checking one for each row would halve the speed of an import.
    user_id: str = name_key()
    topic: str = name_key()
    start: dt.datetime = Field(primary_key=True, sa_type=Microseconds)
    source: str = name_key()
    grain: int = Field(primary_key=True)
    """0 for a time and 1 for a whole day, which may start together. 2 more for each row of a file that shares both."""
    end: dt.datetime | None = Field(sa_type=Microseconds)
    value: float | None
    final: bool
    timezone: str
    """The user's when it first came, which dates it for good. A date is kept in UTC, the same wherever they go."""
    context: dict[str, Any] | None = Field(sa_type=sa.JSON(none_as_null=True))


class Day(SQLModel, table=True):
    """One local day of one topic, made from the observations. Runs read only these."""

    __tablename__ = "days"
    __table_args__ = CLUSTERED

    user_id: str = name_key()
    date: dt.date = Field(primary_key=True)
    topic: str = name_key()
    total: float | None
    """None unless the observations make a whole day."""
    finished: bool
    """It is known to be over. So is any day before one that has coverage."""
    coverage: float
    hours: bytes | None
    """24 little-endian doubles."""
    context: dict[str, Any] | None = Field(sa_type=sa.JSON(none_as_null=True))


class Pause(SQLModel, table=True):
    """Days of illness or travel, both ends included."""

    __tablename__ = "pauses"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    start: dt.date = Field(primary_key=True)
    end: dt.date | None
    """None until further notice."""
    reason: str | None = None


class StoredGoal(SQLModel, table=True):
    """A goal, fixed once set."""

    __tablename__ = "goals"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    start: dt.date = Field(primary_key=True)
    topic: str = name_key()
    end: dt.date
    facts: dict[str, Any] = json_field()
    outcome: str | None = None
    """None while it is open."""
    review: dict[str, Any] | None = Field(None, sa_type=sa.JSON(none_as_null=True))


class StoredInsight(SQLModel, table=True):
    """An insight's facts, with the words that were last made from them."""

    __tablename__ = "insights"

    user_id: str = user_key()
    as_of: dt.date = Field(primary_key=True)
    rank: int = Field(primary_key=True)
    """0 for the day's best."""
    id: str
    topic: str
    kind: str
    weight: float
    features: list[str] = json_field()
    facts: dict[str, Any] = json_field()
    evidence: dict[str, Any] = json_field()
    message: str
    edition: str
    """The locale and templates that `message` was worded with."""
    recommended: bool
    reason: str
    """Why it was sent, or why not."""


class StoredMessage(SQLModel, table=True):
    """Something that the coach chose to say."""

    __tablename__ = "messages"
    __table_args__ = (
        sa.UniqueConstraint("user_id", "date", "slot", name="messages_one_a_slot"),
        {"sqlite_autoincrement": True},
    )

    seq: int | None = Field(None, primary_key=True, sa_type=sa.BigInteger().with_variant(sa.Integer(), "sqlite"))
    """Rises in the order of commits, so a backend that polls by it misses nothing."""
    id: str = Field(unique=True, sa_type=NAME)
    user_id: str = Field(sa_type=NAME, foreign_key="users.id", ondelete="CASCADE")
    date: dt.date
    slot: str
    """The place in the day's allowance that it takes, even once cancelled: a backend that polls may have shown it."""
    topic: str
    kind: str
    subject: str
    insight_id: str
    features: list[str] = json_field()
    facts: dict[str, Any] = json_field()
    message: str
    locale: str
    wording: str
    reason: str
    """Why it was chosen, suppressed or cancelled."""
    status: str
    created_at: dt.datetime
    send_after: dt.datetime
    """The end of the user's quiet hours."""
    expires_at: dt.datetime
    """From here on it is stale, and must not be sent."""
    sent_at: dt.datetime | None = None


class Feedback(SQLModel, table=True):
    __tablename__ = "feedback"
    __table_args__ = CLUSTERED

    message_id: str = Field(primary_key=True, sa_type=NAME, foreign_key="messages.id", ondelete="CASCADE")
    user_id: str = Field(index=True, sa_type=NAME)
    reaction: str
    at: dt.datetime


class RunFailure(SQLModel, table=True):
    """A day on which a user could not be coached. A later run that succeeds removes it."""

    __tablename__ = "run_failures"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    date: dt.date = Field(primary_key=True)
    error: str
    at: dt.datetime


class Key(SQLModel, table=True):
    __tablename__ = "keys"

    id: str = name_key()
    digest: str = Field(unique=True)
    scope: str
    name: str = ""
    created_at: dt.datetime
    revoked_at: dt.datetime | None = None


class Webhook(SQLModel, table=True):
    __tablename__ = "webhooks"

    id: str = name_key()
    name: str
    url: str
    secret: str
    old_secret: str | None = None
    rotated_at: dt.datetime | None = None
    enabled: bool
    seen: int = Field(sa_type=sa.BigInteger)
    """The `seq` of the last message that was considered for it."""
    created_at: dt.datetime


class Delivery(SQLModel, table=True):
    """One message on its way to one webhook."""

    __tablename__ = "deliveries"
    __table_args__ = (sa.Index("deliveries_due", "webhook_id", "status", "next_attempt_at", "seq"),)

    seq: int = Field(primary_key=True, sa_type=sa.BigInteger, foreign_key="messages.seq", ondelete="CASCADE")
    webhook_id: str = Field(primary_key=True, sa_type=NAME, foreign_key="webhooks.id", ondelete="CASCADE")
    user_id: str = Field(index=True, sa_type=NAME)
    status: str
    """pending, or failed for a dead letter. One that is made or withdrawn is deleted."""
    attempts: int
    next_attempt_at: dt.datetime
    """While an attempt is under way, when it will count as lost."""
    even_if_stale: bool
    last_error: str | None = None
