"""Push subscriptions and their outbox, the invitation to a server, and time that stops in an outage."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("table_time", "wall_time", "resumed_at", "grace_until"):
        op.add_column("status", sa.Column(name, sa.Double))
    op.add_column("status", sa.Column("push_key", sa.Text))
    op.add_column("status", sa.Column("invitation", sa.Text))
    op.add_column("players", sa.Column("invitation", sa.Text))
    op.create_table(
        "subscriptions",
        sa.Column("device", sa.Text, sa.ForeignKey("devices.key_hash", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("endpoint", "p256dh", "auth", "language")),
    )
    op.create_table(
        "outbox",
        sa.Column("code", sa.Text, sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("alert", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("queued_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_index("outbox_due", "outbox", ["due_at"])
