"""What the app is handed by whoever runs it. It starts no thread or process itself, and opens no port."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Protocol

from jackrow.players.outbox import Subscription
from jackrow.server.api.network import Network
from jackrow.server.api.players import Backups
from jackrow.server.rooms.housekeeping import FollowChanges
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.scheduler import Decide
from jackrow.server.rooms.tasks import Tasks
from jackrow.server.rooms.timekeeper import Clocks
from jackrow.server.study.workers import Worker
from jackrow.store.store import Store


class NetworkExposure(Protocol):
    """Who can reach the server, and by which address."""

    def view(self) -> Network: ...

    async def set_open(self, wanted: bool) -> None: ...

    def pick(self, address: str) -> None: ...

    def site_for_others(self, asked_as: str, port: int) -> str | None:
        """The address for links, unless that is the one that the request itself came by."""


class PushSender(Protocol):
    async def public_key(self) -> str: ...

    async def check(self, subscription: Subscription) -> None:
        """Refuses a subscription that nothing could be sent to."""

    async def sweep(self) -> None:
        """Send what is due."""

    async def close(self) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Platform:
    """The services that the app runs on. The routes for any that it lacks are left out."""

    store: Store
    decide: Decide
    """Makes a bot's move."""
    new_worker: Callable[[], Worker]
    cores: int = 1
    is_one_device: bool = False
    """Whether everyone plays on the device that runs the app."""
    clocks: Clocks = field(default_factory=Clocks)
    follow_changes: FollowChanges | None = None
    """Follows other processes' changes. None where no other process can use the database."""
    network: NetworkExposure | None = None
    new_push_sender: Callable[[Hub, Tasks], PushSender] | None = None
    backups: Callable[[], Backups] | None = None
    chores: tuple[Callable[[], Coroutine[Any, Any, None]], ...] = ()
    """Background tasks, each of which runs beside the app until that stops."""
