"""The parts of a running server, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import HTTPConnection

from jackrow.analysis import Lesson
from jackrow.cores import usable_cores
from jackrow.server.garbage import collect_garbage
from jackrow.server.gate.limits import Limiter
from jackrow.server.health import Health
from jackrow.server.network.reach import Reach
from jackrow.server.options import Options
from jackrow.server.push.courier import Courier
from jackrow.server.rooms.bots import Bots
from jackrow.server.rooms.housekeeping import Housekeeping
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.presence import Presence
from jackrow.server.rooms.scheduler import Scheduler
from jackrow.server.rooms.tasks import Tasks
from jackrow.server.study.reviewer import Reviewer
from jackrow.server.study.workers import Workers
from jackrow.store.store import Store


class Services:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.store = Store(options.database)
        self.health = Health(self.store)
        self.hub = Hub(self.store, options.pace)
        self.bots = Bots(options.own_bots)
        self.limiter = Limiter(options.rate_limit)
        self.reach = Reach(options)
        self._tasks = Tasks()
        worker_count = min(4, max(1, usable_cores() // 2))
        self.workers = Workers(worker_count)
        self.reviewer = Reviewer(self._tasks, Workers(worker_count))
        self.lessons: tuple[Lesson, ...] = ()
        """Read when they are first asked for."""
        self.presence = Presence(self.hub, self._tasks)
        self.courier = Courier(self.hub, self._tasks, options)

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        self._tasks.repeat(Scheduler(self.hub, self.bots, self._tasks).sweep, 0.5)
        Housekeeping(self.hub, self._tasks, self.options.retention_days).start()
        self._tasks.repeat(self.courier.sweep, 1)
        self._tasks.start(collect_garbage())
        self._tasks.start(self.health.look_for_damage())
        try:
            yield
        finally:
            await self._tasks.stop()
            await self.courier.close()
            self.workers.close()
            self.reviewer.workers.close()
            self.store.close()


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services
