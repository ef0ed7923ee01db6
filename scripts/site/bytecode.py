"""Makes the site's Python archives, under Pyodide. bytecode.js runs it.

It first rehearses all that the site does. That proves the build, and shows which modules are ever imported
and when: at the start, for the coach, or only to migrate and to bring a saved file back.
"""

import asyncio
import json
import marshal
import shutil
import site
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

WORK, SOURCES = Path("/work"), sorted(Path("/source").iterdir())
STDLIB = Path(next(each for each in sys.path if each.endswith(".zip")))
NEVER_IN_A_BROWSER = {"arena", "cli", "env", "terminal", "training", "web"}
COACH_DATA = ("evaluation/shipped.weights", "analysis/puzzles/lessons.json")


async def main(browser: Any, as_array: Any) -> None:
    sys.dont_write_bytecode = True
    sys.path += map(str, SOURCES)
    shutil.copy(WORK / "empty.db", site.getsitepackages()[0])
    write_archives(await rehearse(browser, as_array))


def write_archives(first_needed: dict[Path, str]) -> None:
    archives: dict[str, dict[str, bytes]] = {"app": {}, "coach": {}, "rare": {}}
    for file, part in first_needed.items():
        for source in (each for each in SOURCES if file.is_relative_to(each)):
            archives[part] |= packed(file.relative_to(source), file.read_bytes())
    package = Path(sys.modules["jackrow"].__file__ or "").parent
    for file in package.rglob("*.py"):  # Whatever the rehearsal may have missed.
        name = file.relative_to(package.parent)
        if name.parts[1] not in NEVER_IN_A_BROWSER and file not in first_needed:
            # Migrations are found by their names, and read as source.
            is_migration = "migrations" in name.parts
            archives["app"] |= (
                {str(name): file.read_bytes()} if is_migration else packed(name, file.read_bytes())
            )
    archives["app"]["empty.db"] = (WORK / "empty.db").read_bytes()
    archives["coach"] |= {f"jackrow/{name}": (package / name).read_bytes() for name in COACH_DATA}
    with zipfile.ZipFile(STDLIB) as stdlib:
        archives["python"] = {}
        for name in stdlib.namelist():
            content = stdlib.read(name)
            archives["python"] |= (
                packed(Path(name), content) if STDLIB / name in first_needed else {name: content}
            )
    for part, files in archives.items():
        with zipfile.ZipFile(WORK / f"{part}.zip", "w") as archive:
            for name in sorted(files):  # With no dates, so that the same files make the same archive.
                archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)


def packed(name: Path, content: bytes) -> dict[str, bytes]:
    """Source as bytecode with no docstrings, and anything else as it is."""
    if name.suffix != ".py":
        return {str(name): content}
    code = compile(content, str(name), "exec", dont_inherit=True, optimize=2)
    return {f"{name}c": MAGIC_NUMBER + bytes(12) + marshal.dumps(code)}


async def rehearse(browser: Any, as_array: Any) -> dict[Path, str]:
    """Gives the part in which each imported file is first needed."""
    first_needed: dict[Path, str] = {}

    def note(part: str) -> None:
        for module in list(sys.modules.values()):
            if file := getattr(module, "__dict__", {}).get("__file__"):
                first_needed.setdefault(Path(file), part)

    async def is_there(_part: str) -> None:
        """Every module can be imported from its source."""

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

    browser.unpack, headers = is_there, {}
    app = await browser.start()
    (WORK / "about.json").write_text(json.dumps(await ask("GET", "/about")))
    player = await ask("POST", "/players", {"cookie": True})
    headers |= {"Authorization": f"Bearer @{player['id']}", "Idempotency-Key": "a key for the rehearsal"}
    path = await play("easy", 2, settings={"board": "shuffled", "turn_seconds": 60})
    record = await ask("GET", f"{path}/record")
    await play("medium", 0, opening={"record": record.decode(), "ply": 1})
    for each in ("", "/games", "/totals", "/records"):
        await ask("GET", f"/players/me{each}")
    await ask("PATCH", "/players/me", {"name": "Ø"})
    await ask("POST", "/tables", {"seats": 2}, wanted=422)
    await ask("POST", "/tables", b"{", wanted=422)
    note("app")

    path = await play("expert", 4)
    while not (await ask("POST", f"{path}/review/verdicts"))["verdicts"]:
        pass
    await ask("GET", f"{path}/review/outline")
    await ask("POST", "/review", record.decode().encode("utf-16"))
    await ask("POST", "/review", b"\xe5 no record", wanted=422)
    await ask("POST", "/hint", {"position": "Hand: 7H JD 2S 3C QH KD AS"})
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
    return {file: part for file, part in first_needed.items() if "migrations" not in file.parts}
