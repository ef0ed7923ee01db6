"""The parts of a running app, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from starlette.requests import HTTPConnection

from jackrow.bots.base import LEVELS
from jackrow.server.gate.limits import Limiter
from jackrow.server.health import Health
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.rooms.housekeeping import Housekeeping
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.key_watch import KeyWatch
from jackrow.server.rooms.presence import Presence
from jackrow.server.rooms.scheduler import Scheduler
from jackrow.server.rooms.tasks import Tasks
from jackrow.server.study.reviewer import Reviewer
from jackrow.server.study.workers import Workers
from jackrow.tables.refusals import Refusal

if TYPE_CHECKING:
    from jackrow.analysis import Lesson


class Services:
    def __init__(self, options: Options, platform: Platform) -> None:
        self.options, self.platform, self.store = options, platform, platform.store
        self.bots = [*LEVELS, *options.own_bots]
        self.health = Health(self.store)
        self.hub = Hub(self.store, options.delays, platform.clocks)
        self.limiter = Limiter(options.rate_limit)
        self.tasks = Tasks()
        worker_count = min(4, max(1, platform.cores // 2))
        self.workers = Workers(worker_count, platform.new_worker)
        self.reviewer = Reviewer(self.tasks, Workers(worker_count, platform.new_worker))
        self.lessons: tuple[Lesson, ...] = ()
        """The lessons, which are read when they are first asked for."""
        self.presence = Presence(self.hub, self.tasks)
        self.key_watch = KeyWatch(self.hub, self.tasks)
        self.push_sender = (
            platform.new_push_sender(self.hub, self.tasks) if platform.new_push_sender else None
        )

    def bot_named(self, occupant: str) -> str | None:
        """A bot's name, or None for a person. A request can only pick from the list, never a path."""
        if occupant == "human":
            return None
        kind, _, name = occupant.partition(":")
        if kind != "bot":
            raise Refusal("bad_table", cause=f'a seat is "human" or "bot:LEVEL", not {occupant!r}')
        if name not in self.bots:
            raise Refusal("unknown_bot", bot=name, bots=", ".join(self.bots))
        return name

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        platform, tasks = self.platform, self.tasks
        scheduler = Scheduler(self.hub, platform.decide, tasks, platform.cores, platform.is_one_device)
        tasks.repeat(scheduler.sweep, 0.5)
        Housekeeping(self.hub, tasks, self.options.retention_days).start(platform.follow_changes)
        self.key_watch.start()
        if self.push_sender:
            tasks.repeat(self.push_sender.sweep, 1)
        for chore in platform.chores:
            tasks.start(chore())
        try:
            yield
        finally:
            await tasks.stop()
            if self.push_sender:
                await self.push_sender.close()
            self.workers.close()
            self.reviewer.workers.close()
            self.store.close()


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services
