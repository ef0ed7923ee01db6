"""The database's tables as they are today. A change here needs a migration."""

from sqlalchemy import Column, Double, ForeignKeyConstraint, Index, Integer, MetaData, Table, Text, text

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
)
