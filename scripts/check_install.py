"""Installs jackrow into an empty environment outside the checkout, and plays a game there. Needs uv.

python scripts/check_install.py wheel sdist git
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    for kind in sys.argv[1:] or ["wheel"]:
        with tempfile.TemporaryDirectory() as folder:
            program = install(kind, Path(folder))
            print(f"{kind}: {play(program, Path(folder))}")


def install(kind: str, folder: Path) -> Path:
    source = f"git+{ROOT.as_uri()}"
    if kind != "git":
        subprocess.run(["uv", "build", "--quiet", f"--{kind}", "--out-dir", folder, ROOT], check=True)
        source = str(next(folder.glob("jackrow-*")))
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, "venv"], cwd=folder, check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", "venv", source], cwd=folder, check=True)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "jackrow"


def play(program: Path, folder: Path) -> str:
    command = [program, "serve", "--port", "0", "--db", "sqlite:///games.db", "--bot-delay", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = re.findall(r"http://\S+", server.stdout.readline())[0]
            (folder / "game.txt").write_bytes(play_at(site))
        finally:
            server.terminate()
    replayed = subprocess.check_output([program, "replay", "game.txt"], cwd=folder, encoding="utf-8")
    return replayed.strip().splitlines()[-1]


def play_at(site: str) -> bytes:
    opener = build_opener(ProxyHandler({}))

    def fetch(path: str, token: str = "", body: object = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = Request(site + path, None if body is None else json.dumps(body).encode(), headers)
        with opener.open(request, timeout=30) as answer:
            return answer.read()

    def call(path: str, token: str = "", body: object = None) -> Any:
        return json.loads(fetch(path, token, body))

    linked = re.findall(r'"(/static/[^"#]+)"', fetch("/").decode())
    assert linked, "the page links to none of its files"
    for path in linked:
        fetch(path)
    made = call("/api/tables", body={"seats": ["human", "bot:hard"]})
    table = f"/api/tables/{made['code']}"
    token = call(f"{table}/seats", body={})["token"]
    call(f"{table}/start", made["host_token"], {})
    deadline = time.monotonic() + 120
    while not (view := call(table, token))["is_over"]:
        assert time.monotonic() < deadline, "the game has stalled"
        if view["legal_moves"]:
            best = call(f"{table}/hint", token)["moves"][0]["move"]
            call(f"{table}/moves", token, {"ply": view["ply"], "move": best})
        time.sleep(0.03)
    return fetch(f"{table}/record")


if __name__ == "__main__":
    main()
