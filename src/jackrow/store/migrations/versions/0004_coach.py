"""Stored reviews, and each player's scores, questions and solved puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(["code", "game"], ["games.code", "games.number"], ondelete="CASCADE"),
    )
    op.create_table(
        "scores",
        *_of_a_players_game(),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("summary", sa.Text),
    )
    op.create_table(
        "questions",
        *_of_a_players_game(),
        sa.Column("ply", sa.Integer, primary_key=True),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("missed_on", sa.Text),
    )
    op.create_table(
        "solved_puzzles",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("puzzle", sa.Text, primary_key=True),
    )


def _of_a_players_game() -> list[sa.schema.SchemaItem]:
    key = {"player": sa.Text, "code": sa.Text, "game": sa.Integer}
    return [
        *(sa.Column(name, kind, primary_key=True) for name, kind in key.items()),
        sa.ForeignKeyConstraint(list(key), [f"player_games.{name}" for name in key], ondelete="CASCADE"),
    ]
