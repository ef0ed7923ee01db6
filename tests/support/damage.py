"""A SQLite file with many tables in it, and harm to its pages."""

import sqlite3
from contextlib import closing

from jackrow.players import following, keys
from jackrow.store.engines import make_engine, read_address
from jackrow.store.upgrade import upgrade
from jackrow.tables import changes, dealing, lobby, play
from jackrow.tables.roles import Role
from jackrow.tables.tokens import hash_token

HOST_KEY = "player.host"
CODES = [f"T{first}{second}" for first in "ABCDE" for second in "ABCDEFGH"]


def store_bot_tables(address, moves=6):
    """Each has a bot's move overdue, and the player with `HOST_KEY` as its host."""
    upgrade(url := read_address(address))
    engine = make_engine(url, 1)
    with engine.begin() as connection:
        host = keys.create_player(connection, "Host", hash_token(HOST_KEY), "", 1000).person

        def begin(table):
            dealing.start(table, Role(is_host=True), 1000)
            for _ in range(moves):
                play.make_move(table, table.current.game.legal_moves()[0], "bot", 1000)

        for code in CODES:
            made, _ = changes.apply(
                lobby.new_table(code, host, ["random"] * 2, None), lambda _: None, 1000, 1000
            )
            following.store_new(connection, made, 100)
            following.store_change(connection, changes.apply(made.after, begin, 1000, 1000)[0], 1000)
    engine.dispose()


def zero_a_page(file, name, top=False, sector=None):
    """The second leaf of this SQL table, or its only one; or else its top page. All of it, or a sector."""
    with closing(sqlite3.connect(file)) as connection:
        ((size,),) = connection.execute("PRAGMA page_size")
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    with file.open("rb+") as stream:
        stream.seek((page - 1) * size)
        root = stream.read(size)
        if root[0] in (2, 5) and not top:  # An interior page: after its header come the places of its cells.
            cell = int.from_bytes(root[14:16] if int.from_bytes(root[3:5]) > 1 else root[12:14])
            page = int.from_bytes(root[cell : cell + 4])
        stream.seek((page - 1) * size + 512 * (sector or 0))
        stream.write(bytes(size if sector is None else 512))
