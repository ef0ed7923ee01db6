"""One table as this process holds it: its latest stored version, and the connections that show it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from jackrow.players.keys import SignedIn
from jackrow.server.rooms.rendering import Rendering
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table


@dataclass(eq=False)
class Connection:
    """An open socket. It keeps no queue: when it can take a message, it is sent the table as it then is."""

    keys: list[SignedIn | None] = field(default_factory=list)
    """The key for each token of its hello, or None for a token that is no good."""
    outdated: bool = False
    pong_due: bool = False
    sleep: asyncio.Future[None] | None = None
    """What its sender waits for while it has nothing to send."""

    @property
    def players(self) -> tuple[str, ...]:
        return tuple([key.id if key else "" for key in self.keys])

    def refresh(self) -> None:
        self.outdated = True
        self.wake()

    def wake(self) -> None:
        if self.sleep and not self.sleep.done():
            self.sleep.set_result(None)


class Room:
    def __init__(self, table: Table, now: Callable[[], float]) -> None:
        self.code, self.now = table.code, now
        self.table = table
        self.lock = asyncio.Lock()
        """Held while the table is changed or read again, so that its changes form one queue."""
        self.connections: set[Connection] = set()
        self.closed: Refusal | None = None
        """Why the table is no longer served."""
        self.was_interrupted = False
        """Whether the database failed the last change, which may then be stored or not."""
        self.used_at = self.stirred_at = self.now()
        self.heard_from: dict[str, float] = {}
        """When each player last made a request."""
        self.rendering = Rendering(table)

    def show(self, table: Table, is_only_a_move: bool = False) -> None:
        """Makes this the room's version of the table, and has it sent to every connection.

        It must be stored.
        """
        self.table = table
        if is_only_a_move:
            self.rendering.follow_move(table)
        else:
            self.rendering = Rendering(table)
        self.used_at = self.stirred_at = self.now()
        for connection in self.connections:
            connection.refresh()

    def close(self, why: Refusal) -> None:
        self.closed = why
        for connection in self.connections:
            connection.refresh()

    def connected_key(self, key_hash: str) -> SignedIn | None:
        """Finds a key among the room's connections.

        Those are watched, so it was good within the last second.
        """
        for connection in self.connections:
            for key in connection.keys:
                if key and key.key_hash == key_hash:
                    return key
        return None

    @property
    def connected(self) -> set[str]:
        """The players who have a socket to this process."""
        return {key.id for connection in self.connections for key in connection.keys if key}
