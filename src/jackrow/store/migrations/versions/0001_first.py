"""Tables, their games, and the log of moves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
    pending = sa.text("due_at IS NOT NULL")
    op.create_index("tables_due", "tables", ["due_at"], sqlite_where=pending, postgresql_where=pending)
    op.create_table(
        "games",
        sa.Column("code", sa.Text, sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("deal", sa.Text, nullable=False),
    )
    op.create_table(
        "moves",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("ply", sa.Integer, primary_key=True),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("mover", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["code", "game"], ["games.code", "games.number"], ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    status = op.create_table(
        "status",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("table_count", sa.Integer, nullable=False),
        sa.Column("probe", sa.Text, nullable=False),
    )
    op.bulk_insert(status, [{"id": 1, "table_count": 0, "probe": ""}])
