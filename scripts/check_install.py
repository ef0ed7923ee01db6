"""Installs jackrow into an empty environment outside the checkout, and plays a game there. Needs uv.

python scripts/check_install.py wheel sdist git
python scripts/check_install.py platforms       only resolves, but for other computers too
"""

import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
PLATFORMS = {
    "x86_64-apple-darwin": ("macosx", "x86_64"),
    "aarch64-apple-darwin": ("macosx", "arm64"),
    "x86_64-pc-windows-msvc": ("win", "amd64"),
    "aarch64-manylinux_2_28": ("manylinux", "aarch64"),
    "aarch64-pc-windows-msvc": ("win", "arm64"),
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def main() -> None:
    for kind in sys.argv[1:] or ["wheel"]:
        with tempfile.TemporaryDirectory() as folder:
            if kind == "platforms":
                check_platforms(Path(folder))
            else:
                print(f"{kind}: {play(install(kind, Path(folder)), Path(folder))}")


def check_platforms(folder: Path) -> None:
    """Wherever run.py sees no obstacle, wheels alone must do: at uv's locked versions, and at pip's."""
    launcher = runpy.run_path(str(ROOT / "run.py"))
    export = ["uv", "export", "--quiet", "--frozen", "--no-dev", "--no-hashes", "--no-emit-project"]
    (folder / "uv.txt").write_bytes(subprocess.check_output(export, cwd=ROOT))
    (folder / "pip.txt").write_text(launcher["pins"]())
    for platform, kind in PLATFORMS.items():
        pythons = [
            python
            for python in PYTHONS
            if not launcher["obstacle"](launcher["Computer"](*kind, f"cp{python.replace('.', '')}"))
        ]
        assert len(pythons) >= 3, f"{platform} has only Python {pythons}"
        for python, versions in product(pythons, ("uv.txt", "pip.txt")):
            target = ["--python", sys.executable, "--python-platform", platform, "--python-version", python]
            sources = [ROOT / "pyproject.toml", "--constraint", versions, "--only-binary", ":all:"]
            command = ["uv", "pip", "compile", "--quiet", *target, *sources]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        print(f"{platform}: wheels alone do for Python {', '.join(pythons)}")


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
