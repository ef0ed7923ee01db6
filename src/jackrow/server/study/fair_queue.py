"""A queue in which addresses take turns, and so do the people behind each address."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Asker(NamedTuple):
    address: str
    player: str = ""
    """The player's id. Those at an address who give none share one turn."""


class FairQueue(Generic[T]):
    def __init__(self) -> None:
        # Whoever is served goes to the end of their dictionary.
        self._lines: dict[str, dict[str, deque[T]]] = {}

    def __iter__(self) -> Iterator[T]:
        """Yields the items in the order that they will be taken, if nobody else comes."""
        return _in_turns(_in_turns(players.values()) for players in self._lines.values())

    def __bool__(self) -> bool:
        return bool(self._lines)

    def count(self, address: str | None = None) -> int:
        chosen = self._lines.values() if address is None else [self._lines.get(address, {})]
        return sum(len(line) for players in chosen for line in players.values())

    def add(self, asker: Asker, item: T) -> None:
        self._lines.setdefault(asker.address, {}).setdefault(asker.player, deque()).append(item)

    def discard(self, asker: Asker, item: T) -> None:
        """Take it out of the queue, if it is still there."""
        players = self._lines.get(asker.address, {})
        if item in (line := players.get(asker.player, deque())):
            line.remove(item)
            if not line:
                del players[asker.player]
            if not players:
                del self._lines[asker.address]

    def take(self) -> T:
        players = self._lines.pop(address := next(iter(self._lines)))
        line = players.pop(player := next(iter(players)))
        item = line.popleft()
        if line:
            players[player] = line
        if players:
            self._lines[address] = players
        return item


def _in_turns(lines: Iterable[Iterable[T]]) -> Iterator[T]:
    turns = deque(map(iter, lines))
    while turns:
        for item in (line := turns.popleft()):
            yield item
            turns.append(line)
            break
