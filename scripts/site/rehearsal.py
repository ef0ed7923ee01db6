"""Does all that the site does, under Pyodide. That proves a build, and shows when each module is needed."""

import asyncio
import json
import sys
import traceback
from pathlib import Path
from typing import Any


async def rehearse(browser: Any, as_array: Any) -> tuple[dict[Path, str], object]:
    """Gives the part in which each imported file is first needed, and what the app says about itself."""
    first_needed: dict[Path, str] = {}

    def note(part: str) -> None:
        for module in list(sys.modules.values()):
            if file := getattr(module, "__dict__", {}).get("__file__"):
                first_needed.setdefault(Path(file), part)

    async def ask(method: str, path: str, body: object = None, wanted: int | None = None) -> Any:
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        status, kind, answer = await app.request(
            method, f"/jackrow/api{path}", json.dumps(headers), as_array(content)
        )
        if status != wanted and (wanted or status >= 300):
            raise RuntimeError(f"{method} {path} got {status}: {answer.decode()}")
        return json.loads(answer) if "json" in kind and answer else answer

    async def play(bot: str, plies: int, **more: object) -> str:
        path = "/tables/" + (await ask("POST", "/tables", {"seats": ["human", f"bot:{bot}"], **more}))["code"]
        await ask("POST", f"{path}/seats", {"name": "Å"})
        heard = asyncio.Queue[str | None]()
        say = app.socket(f"/jackrow/api{path}/socket", heard.put_nowait)
        say(json.dumps({"tokens": [headers["Authorization"].split()[1]]}))
        await ask("POST", f"{path}/start")
        while (view := await ask("GET", path))["ply"] < plies:
            if view["legal_moves"]:
                await ask("POST", f"{path}/moves", {"ply": view["ply"], "move": view["legal_moves"][0]})
            else:
                await asyncio.wait_for(heard.get(), 300)
        await ask("POST", f"{path}/resign")
        say(None)
        return path

    headers = {}
    app = await browser.start()
    about = await ask("GET", "/about")
    player = await ask("POST", "/players", {"cookie": True})
    headers |= {"Authorization": f"Bearer @{player['id']}", "Idempotency-Key": "a key for the rehearsal"}
    path = await play("easy", 2, settings={"board": "shuffled", "turn_seconds": 60})
    record = await ask("GET", f"{path}/record")
    await play("medium", 0, opening={"record": record.decode(), "ply": 1})
    for each in ("", "/games", "/totals", "/records", "/today?today=2026-01-01"):
        await ask("GET", f"/players/me{each}")
    await ask("PATCH", "/players/me", {"name": "Ø"})
    await ask("POST", "/tables", {"seats": 2}, wanted=422)
    await ask("POST", "/tables", b"{", wanted=422)
    traceback.format_exception(ValueError("for the console"))
    note("app")

    path = await play("expert", 4)
    while not (await ask("POST", f"{path}/review/verdicts"))["verdicts"]:
        pass
    await ask("GET", f"{path}/review/outline")
    await ask("POST", "/review", record.decode().encode("utf-16"))
    await ask("POST", "/review", b"\xe5 no record", wanted=422)
    await ask("POST", "/hint", {"position": "Hand: 7H JD 2S 3C QH KD AS"})
    await ask("POST", "/hint/explain", {"position": "Hand: 2S", "move": "2S@b1", "good": ["2S@g9"]})
    moves = (await ask("POST", "/review/outline", record))["legal_moves"][0]
    await ask(
        "POST", "/review/try", {"record": record.decode(), "ply": 0, "move": moves[0], "good": moves[1:]}
    )
    await ask("POST", "/players/me/progress?today=2026-01-01")
    await ask("GET", "/players/me/questions?today=2026-01-01")
    await ask("GET", "/lessons/" + (await ask("GET", "/lessons"))["lessons"][0]["id"])
    from jackrow import Game
    from jackrow.analysis.duels import duel

    view = Game(seed=1).view(0)
    duel(view, *view.legal_moves()[:2], games=2, seed=1)  # Only some reviews come to this.
    note("coach")

    await ask("PUT", "/everything", await ask("POST", "/everything", {"prefs": "{}"}))
    await ask("PUT", "/everything", b"no database" * 100, wanted=422)
    from jackrow.store.files import url_of
    from jackrow.store.upgrade import migrate

    migrate(url_of(Path("/tmp/old.db")), "0001")
    migrate(url_of(Path("/tmp/old.db")))
    await ask("DELETE", "/players/me")
    note("rare")
    return first_needed, about
