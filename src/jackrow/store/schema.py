"""The database's tables as they are today. A change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.schema import SchemaItem

metadata = MetaData()
VERSION_TABLE = "jackrow_version"

tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("due_at", Double),
    Column("changed_at", Double, nullable=False),
    Column("to_move", Text),  # The player whose turn it is.
    # Only tables with something pending are in it, so a start costs the same however many are stored.
    Index(
        "tables_due",
        "due_at",
        sqlite_where=text("due_at IS NOT NULL"),
        postgresql_where=text("due_at IS NOT NULL"),
    ),
)

games = Table(
    "games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("deal", Text, nullable=False),
    Column("result", Text),
    ForeignKeyConstraint(["code"], ["tables.code"], ondelete="CASCADE"),
)

moves = Table(
    "moves",
    metadata,
    Column("code", Text, primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("ply", Integer, primary_key=True),
    Column("move", Text, nullable=False),
    Column("request", Text, nullable=False),
    Column("mover", Text, nullable=False),
    ForeignKeyConstraint(["code", "game"], ["games.code", "games.number"], ondelete="CASCADE"),
    sqlite_with_rowid=False,
)

# One row: the count of tables, which would otherwise take a scan, and a place to prove that writes work.
status = Table(
    "status",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("table_count", Integer, nullable=False),
    Column("probe", Text, nullable=False),
    Column("sign_outs", Integer, nullable=False, server_default="0"),
    # See table_time.py.
    *(Column(name, Double) for name in ("table_time", "wall_time", "resumed_at", "grace_until")),
    Column("push_key", Text),  # Signs push messages. Browsers' subscriptions are tied to it.
    Column("invitation", Text),  # The secret in the link to a server that is kept for those invited.
    Column("invitation_hash", Text),
)

# Tables that were deleted on purpose, so that the backups which still hold them can go.
deleted_tables = Table("deleted_tables", metadata, Column("code", Text, primary_key=True))

# When no server ran, by the system clock. That time doesn't count towards deleting an idle table.
outages = Table(
    "outages",
    metadata,
    Column("ended_at", Double, primary_key=True),
    Column("seconds", Double, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("invitation", Text),  # The hash of the one that they last followed.
    Column("named_at", Double, nullable=False, server_default="0"),
    Column("home", Text),  # Only of a guest: the one table that they have been to.
    Column("owner_link_at", Double),  # When the server's owner last made a link that signs in as them.
    Index("players_home", "home"),
)

# Every secret that leads to a player: a device's `key`, a `link` that adds a device once, and `recovery`.
devices = Table(
    "devices",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("used_at", Double, nullable=False),
    Column("expires_at", Double),
    Column("only_at", Text),  # The one table at which a key is good, if it was handed out as its token.
    Column("origin", Text),  # The `id` of the device that asked for it, or of the recovery link that made it.
    ForeignKeyConstraint(["player"], ["players.id"], ondelete="CASCADE"),
    Index("devices_player", "player"),
    Index("devices_only_at", "only_at"),
)

# Every secret that was ever handed out. A request that comes again must not make a spent one good again.
issued = Table(
    "issued",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("code", Text),  # The table that it was for.
    sqlite_with_rowid=False,
)

player_games = Table(
    "player_games",
    metadata,
    Column("player", Text, primary_key=True),
    Column("code", Text, primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("seat", Integer),
    Column("shelf", Text, nullable=False),
    Column("at", Double, nullable=False),
    ForeignKeyConstraint(["player"], ["players.id"], ondelete="CASCADE"),
    ForeignKeyConstraint(["code"], ["tables.code"], ondelete="CASCADE"),
    Index("player_games_listed", "player", "shelf", "at", "code", "game"),
    Index("player_games_code", "code"),
)

# Counted as each game ends, so they cost nothing to read, and they outlast a table that is deleted.
# An opponent is `bot:LEVEL` or `player:ID`.
totals = Table(
    "totals",
    metadata,
    Column("player", Text, primary_key=True),
    Column("opponent", Text, primary_key=True),
    *(Column(name, Integer, nullable=False) for name in ("won", "drawn", "lost", "won_with_help")),
    ForeignKeyConstraint(["player"], ["players.id"], ondelete="CASCADE"),
    Index("totals_opponent", "opponent"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("endpoint", "p256dh", "auth", "language")),
    ForeignKeyConstraint(["device"], ["devices.key_hash"], ondelete="CASCADE"),
)

# Push messages still to be sent: for each table and device, only the latest.
outbox = Table(
    "outbox",
    metadata,
    Column("code", Text, primary_key=True),
    Column("device", Text, primary_key=True),  # No foreign key, or a sign-out could fail another's move.
    Column("alert", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("queued_at", Double, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    ForeignKeyConstraint(["code"], ["tables.code"], ondelete="CASCADE"),
    Index("outbox_due", "due_at"),
)

# They hold no names, and can always be made again from their games.
reviews = Table(
    "reviews",
    metadata,
    Column("code", Text, primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("version", Text, nullable=False),
    Column("packed", LargeBinary, nullable=False),
    ForeignKeyConstraint(["code", "game"], ["games.code", "games.number"], ondelete="CASCADE"),
)


def _of_a_players_game() -> list[SchemaItem]:
    key = {"player": Text, "code": Text, "game": Integer}
    return [
        *(Column(name, kind, primary_key=True) for name, kind in key.items()),
        ForeignKeyConstraint(list(key), [f"player_games.{name}" for name in key], ondelete="CASCADE"),
    ]


scores = Table(
    "scores",
    metadata,
    *_of_a_players_game(),
    Column("version", Text, nullable=False),
    Column("summary", Text),  # None for a game that says nothing of the player's skill.
)

questions = Table(
    "questions",
    metadata,
    *_of_a_players_game(),
    Column("ply", Integer, primary_key=True),
    Column("question", Text, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("missed_on", Text),
)

solved_puzzles = Table(
    "solved_puzzles",
    metadata,
    Column("player", Text, primary_key=True),
    Column("puzzle", Text, primary_key=True),
    ForeignKeyConstraint(["player"], ["players.id"], ondelete="CASCADE"),
)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return (postgresql if connection.dialect.name == "postgresql" else sqlite).insert(table)  # type: ignore[no-any-return]
