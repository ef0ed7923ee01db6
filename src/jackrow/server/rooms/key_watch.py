"""Keeps open sockets in step with their keys, and notes when each key was last used."""

from jackrow.players import keys
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.tasks import Tasks

_NOTE_EVERY = 10


class KeyWatch:
    def __init__(self, hub: Hub, tasks: Tasks) -> None:
        self._hub, self._tasks = hub, tasks
        self._used_at: dict[str, float] = {}

    def start(self) -> None:
        self._hub.on_players_change.append(lambda: self._tasks.start(self._check_screens()))
        self._tasks.repeat(self._check_screens, 1)
        self._tasks.repeat(self.store_uses, _NOTE_EVERY)

    def note_use(self, key_hash: str) -> None:
        self._used_at[key_hash] = self._hub.time.wall()

    async def store_uses(self) -> None:
        """All at once and now and then, so that a request costs no write."""
        if used_at := self._used_at:
            self._used_at = {}
            await self._hub.store.write(keys.note_use, used_at)

    async def _check_screens(self) -> None:
        """A socket's keys are looked up once. Later, any process may end one, or merge its guest."""
        store, rooms = self._hub.store, self._hub.rooms.values()
        if not any(screen.keys for room in rooms for screen in room.screens):
            return
        count = await store.ask(keys.changes)
        screens = (screen for room in rooms for screen in room.screens)
        due = [(screen, screen.keys) for screen in screens if screen.keys and screen.keys_checked_at != count]
        hashes = [key.key_hash for _, held in due for key in held if key]
        good = {each.key_hash: each for each in await store.ask(keys.signed_in, hashes)} if hashes else {}
        for screen, held in due:
            if screen.keys is held:  # Else it has said hello again meanwhile.
                players = screen.players
                screen.keys, screen.keys_checked_at = [key and good.get(key.key_hash) for key in held], count
                if screen.players != players:
                    screen.refresh()
