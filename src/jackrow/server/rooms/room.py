"""One table as this process holds it: its latest stored version, and the screens that show it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from jackrow.players.keys import SignedIn
from jackrow.server.api.encoding import encode, merged
from jackrow.tables import views
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table


@dataclass(eq=False)
class Screen:
    """An open socket. It keeps no queue: when it can take a message, it is sent the table as it then is."""

    keys: list[SignedIn | None] = field(default_factory=list)
    """One for each token of its hello, and None for one that is no good."""
    keys_checked_at: int | None = None
    """The count of changes to keys when those were last seen to be good."""
    outdated: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def players(self) -> list[str]:
        return [key.id if key else "" for key in self.keys]

    def refresh(self) -> None:
        self.outdated = True
        self.wake.set()


class Room:
    def __init__(self, table: Table, now: Callable[[], float]) -> None:
        self.code, self.now = table.code, now
        self.table = table
        self.lock = asyncio.Lock()
        """Held while the table is changed or read again, so that its changes form one queue."""
        self.screens: set[Screen] = set()
        self.closed: Refusal | None = None
        """Why the table is no longer served."""
        self.was_interrupted = False
        """Whether the database failed the last change, which may then be stored or not."""
        self.used_at = self.stirred_at = self.now()
        self.heard_from: dict[str, float] = {}
        """When each player last made a request."""
        self._public = ""
        self._hands: dict[int, str] = {}

    def show(self, table: Table) -> None:
        """Only for a table that is stored."""
        self.table, self._public, self._hands = table, "", {}
        self.used_at = self.stirred_at = self.now()
        for screen in self.screens:
            screen.refresh()

    def close(self, why: Refusal) -> None:
        self.closed = why
        for screen in self.screens:
            screen.refresh()

    def public_json(self) -> str:
        """A `PublicView`. All but its clock is encoded once for each version."""
        if not self._public:
            self._public = encode(views.public_view(self.table))
        return merged(self._public, encode({"clock": views.clock_view(self.table, self.now())}))

    def hand_json(self, seat: int) -> str:
        """A `HandView`."""
        if seat not in self._hands:
            self._hands[seat] = encode(views.hand_view(self.table, seat))
        return self._hands[seat]

    @property
    def keys_on_screen(self) -> dict[str, SignedIn]:
        """By hash. These were good within the last second, since they are watched."""
        return {key.key_hash: key for screen in self.screens for key in screen.keys if key}

    @property
    def on_screen(self) -> set[str]:
        """The players who have a socket to this process."""
        return {key.id for screen in self.screens for key in screen.keys if key}
