"""What backups and retention need to know: deleted tables, outages, and the invitation as a hash."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table("deleted_tables", sa.Column("code", sa.Text, primary_key=True))
    op.create_table(
        "outages",
        sa.Column("ended_at", sa.Double, primary_key=True),
        sa.Column("seconds", sa.Double, nullable=False),
    )
    op.add_column("status", sa.Column("invitation_hash", sa.Text))
    connection = op.get_bind()
    key = connection.execute(sa.text("SELECT invitation FROM status")).scalar()
    values = {"key": key, "hash": key and hashlib.sha256(key.encode()).hexdigest()}
    connection.execute(sa.text("UPDATE status SET invitation_hash = :hash"), values)
    connection.execute(
        sa.text("UPDATE players SET invitation = CASE WHEN invitation = :key THEN :hash END"), values
    )
