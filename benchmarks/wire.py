"""An HTTP client that is light enough to share a machine with the server that it measures."""

import asyncio
import json
from typing import Any


class Wire:
    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self.cookies: dict[str, str] = {}
        """What a browser sends beside each `@ID` token."""

    async def send(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self._port)
        )
        content = "" if body is None else json.dumps(body)
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        bearer += f"Cookie: {self.cookies[token]}\r\n" if token in self.cookies else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{bearer}Content-Type: application/json\r\n"
        writer.write(f"{head}Content-Length: {len(content)}\r\n\r\n{content}".encode())
        status = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(status.partition(b"content-length:")[2].split()[0]))
        self._idle.append((reader, writer))
        if not status.startswith(b"http/1.1 2"):
            raise RuntimeError(f"{method} {path}: {answer.decode()}")
        return json.loads(answer)

    async def new_player(self) -> str:
        """The token of a player whose key is in a cookie, as the page has it."""
        made = await self.send("POST", "/api/players")
        self.cookies[f"@{made['id']}"] = f"jackrow-player-{made['id']}={made['key']}"
        return f"@{made['id']}"

    async def new_game(self, players: int, with_keys: bool = False) -> tuple[str, list[str]]:
        """The path of a started table, and its seats' tokens."""
        keys = [await self.new_player() if with_keys else "" for _ in range(players)]
        made = await self.send("POST", "/api/tables", keys[0], {"seats": ["human"] * players})
        path = f"/api/tables/{made['code']}"
        seats = [await self.send("POST", f"{path}/seats", key) for key in keys]
        await self.send("POST", f"{path}/start", made["host_token"])
        return path, keys if with_keys else [seat["token"] for seat in seats]
