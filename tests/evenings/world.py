"""Two real apps on one real database, inside this process, with time and luck in our hands.

The platform is ours: it has no threads, so that a seed gives one order of events, and its bots play at
random, to save time. QR codes are not drawn, and the apps are called through ASGI.
"""

import asyncio
import json
import logging
import random
from contextlib import AsyncExitStack, ExitStack, contextmanager
from itertools import permutations
from types import SimpleNamespace
from unittest.mock import patch

from sqlalchemy import event

from jackrow.server.app import create_app
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.rooms.scheduler import Decision
from jackrow.server.rooms.timekeeper import Clocks
from jackrow.server.services import Services
from jackrow.store import schema
from jackrow.store.changes import follow_changes
from jackrow.store.engines import make_engine, read_address
from jackrow.store.errors import UnavailableError
from jackrow.store.file_watch import FileWatch
from jackrow.store.store import Store
from jackrow.store.upgrade import upgrade
from jackrow.tables.timers import Delays

DELAYS = Delays(bot_delay=1, away_after=4, idle_after=8)
_TICK = 2
_BLANK_QR = SimpleNamespace(svg_data_uri=lambda **_: "data:,")


class Loop(asyncio.SelectorEventLoop):
    steady = 0.0

    def time(self):
        return self.steady

    async def settle(self):
        """Until nothing more can happen without time passing."""
        await asyncio.sleep(0)
        while self._ready:  # noqa: ASYNC110
            await asyncio.sleep(0)


class Worker:
    async def run(self, work, *arguments):
        return work(*arguments)

    def close(self):
        pass


class Process:
    def __init__(self, world):
        self.world, self.life, self.calls = world, None, set()
        self.engine = world.new_engine()
        self.app = create_app(world.options, self._platform())

    @property
    def hub(self):
        return self.app.state.services.hub

    def _platform(self):
        world = self.world
        executor = SimpleNamespace(
            engine=self.engine,
            run=world.transact,
            is_stuck=lambda seconds: False,
            close=lambda patience: None,
        )
        return Platform(
            store=Store(world.options.database, lambda *_: executor),
            decide=world.decide,
            new_worker=Worker,
            clocks=Clocks(wall=lambda: world.loop.steady + world.wall_offset, steady=world.loop.time),
            follow_changes=follow_changes if world.is_sqlite else world.follow_changes,
        )

    async def start(self):
        self.app.state.services = Services(self.world.options, self._platform())
        self.life = AsyncExitStack()
        await self.life.enter_async_context(self.app.state.services.running(self.app))

    async def kill(self):
        life, self.life = self.life, None
        if life:
            stopping = asyncio.create_task(life.aclose())
            for call in self.calls:
                call.cancel()
            await asyncio.gather(stopping, *self.calls, return_exceptions=True)

    def call(self, kind, path, incoming, send, **scope):
        path, _, query = path.partition("?")
        scope |= {"type": kind, "path": path, "raw_path": path.encode(), "query_string": query.encode()}
        scope |= {"client": ("127.0.0.1", 1), "server": ("localhost", 80), "root_path": ""}
        task = asyncio.create_task(self.app(scope, incoming.get, send))
        self.calls.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task):
        self.calls.discard(task)
        if not task.cancelled() and task.exception():
            self.world.errors.append(task.exception())

    async def request(self, method, path, token, body, key):
        """The status and text, or None if the process died."""
        headers = {"host": "localhost", "content-type": "application/json", "idempotency-key": key}
        content = b"" if body is None else json.dumps(body).encode()
        headers |= {"content-length": str(len(content))} | (
            {"authorization": f"Bearer {token}"} if token else {}
        )
        incoming, sent = asyncio.Queue(), []
        incoming.put_nowait({"type": "http.request", "body": content})

        async def send(message):
            sent.append(message)

        listed = [(name.encode(), value.encode()) for name, value in headers.items()]
        await asyncio.wait(
            [self.call("http", path, incoming, send, method=method, scheme="http", headers=listed)]
        )
        if len(sent) < 2:
            return None
        return sent[0]["status"], b"".join(message.get("body", b"") for message in sent).decode()


class Socket:
    def __init__(self, process, code, tokens, shown):
        self.process, self.tokens, self._incoming = process, tokens, asyncio.Queue()

        async def send(message):
            if "text" in message:
                shown(tokens, message["text"])

        self._incoming.put_nowait({"type": "websocket.connect"})
        self.say(json.dumps({"tokens": tokens}))
        path, headers = f"/api/tables/{code}/socket", [(b"host", b"localhost")]
        self.task = process.call("websocket", path, self._incoming, send, scheme="ws", headers=headers)

    def say(self, text):
        self._incoming.put_nowait({"type": "websocket.receive", "text": text})

    def close(self, abruptly):
        goodbye = {"code": 1006} if abruptly else {"code": 1001, "reason": ""}
        self._incoming.put_nowait({"type": "websocket.disconnect", **goodbye})


class World(logging.Handler):
    """It is made once, and `reset` for each evening."""

    def __init__(self, address, loop):
        super().__init__(logging.ERROR)
        upgrade(url := read_address(address))
        self.loop, self.luck, self.is_sqlite = loop, random.Random(), url.drivername == "sqlite"
        self.options = Options(database=url, host="127.0.0.1", delays=DELAYS, max_tables=9, rate_limit=False)
        self.wall_offset = 0.0
        self.processes = [Process(self), Process(self)]
        self.engine = self.new_engine(autocommit=True)
        self.reader = self.engine.connect()

    def new_engine(self, autocommit=False):
        engine = make_engine(self.options.database, 1, autocommit)
        if self.is_sqlite:
            event.listen(engine, "connect", lambda driver, _: driver.execute("PRAGMA synchronous = OFF"))
        return engine

    def sql(self, statement):
        cursor = self.reader.connection.driver_connection.execute(statement)
        return cursor.fetchall() if cursor.description else None

    def reset(self, seed, on_commit):
        self.luck.seed(seed)
        self.on_commit, self.errors = on_commit, []
        self.loop.steady, self.wall_offset = 0.0, 1_800_000_000.0
        self.failure_rate = 0
        self.frozen_jobs = None
        for table in schema.metadata.tables.keys() - {"status"}:
            self.sql(f"DELETE FROM {table}")
        self.sql("UPDATE status SET table_count = 0, table_time = NULL, resumed_at = 0, grace_until = 0")
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)" if self.is_sqlite else "VACUUM status, tables")

    def make_friends(self, players):
        """As if they had once played in one team, so that each may keep a seat for another."""
        for one, other in permutations(players, 2):
            self.sql(f"INSERT INTO totals VALUES ('{one}', 'player:{other}', 0, 0, 0, 0)")

    async def decide(self, name, view):
        for _ in range(self.luck.randrange(4)):
            await asyncio.sleep(0)
        return Decision(self.luck.choice(view.legal_moves()), name == "random" and self.luck.random() < 0.02)

    async def follow_changes(self, _store, changed, unsure):
        """In place of PostgreSQL's notifications, which would come at their own time."""
        seen = None
        while True:
            await asyncio.sleep(0.25)
            if (versions := self.sql("SELECT code, version FROM tables")) != seen:
                seen = versions
                changed(*versions[0]) if versions else unsure()

    def emit(self, record):
        self.errors.append(record.exc_info[1] if record.exc_info else AssertionError(record.getMessage()))

    @property
    def running(self):
        return [process for process in self.processes if process.life]

    async def transact(self, job):
        """It may fail before it begins, or after it has committed."""
        for _ in range(self.luck.randrange(3)):
            await asyncio.sleep(0)
        if self.frozen_jobs is not None:
            self.frozen_jobs.append((job, answer := self.loop.create_future()))
            return await answer
        if self.luck.random() < self.failure_rate:
            raise UnavailableError
        result = job()
        self.on_commit()
        for _ in range(self.luck.randrange(3)):
            await asyncio.sleep(0)
        if self.luck.random() < self.failure_rate:
            raise UnavailableError
        return result

    def thaw(self):
        """What the frozen database was sent is done now, even if nobody waits for it any more."""
        jobs, self.frozen_jobs = self.frozen_jobs, None
        for job, answer in jobs:
            waiter = self.loop.create_future() if answer.done() else answer
            try:
                waiter.set_result(job())
            except Exception as error:
                waiter.set_exception(error)
                waiter.exception()
            self.on_commit()

    async def wait(self, seconds):
        while seconds > 0:
            self.loop.steady += min(seconds, _TICK)
            seconds -= _TICK
            await self.loop.settle()

    async def skip(self, seconds):
        """As if a third process had kept time for this long, which spares us each of its seconds."""
        self.sql(f"UPDATE status SET table_time = table_time + {seconds}")
        await asyncio.gather(*(process.hub.time.beat(at_rest=False) for process in self.running))

    @contextmanager
    def installed(self):
        luck, logger = self.luck, logging.getLogger("jackrow")

        with ExitStack() as stack:
            for stand_in in (
                patch.multiple("secrets", randbits=luck.getrandbits, randbelow=luck.randrange),
                patch("secrets.token_bytes", luck.randbytes),
                # The store gives up on a job that has queued for long, and only `frozen_jobs` are to wait.
                patch("jackrow.store.store.time", SimpleNamespace(monotonic=lambda: 0)),
                patch.object(FileWatch, "is_in_place", lambda _: True),  # No evening deletes the file.
                patch("segno.make_qr", lambda *_, **__: _BLANK_QR),
                patch.multiple(logger, handlers=[self], propagate=False),
            ):
                stack.enter_context(stand_in)
            try:
                yield
            finally:
                self.reader.close()
                for each in (self, *self.processes):
                    each.engine.dispose()
