"""The site's page: the same as a server's, made into one function that web/site/shell.js can call again."""

import html
import json
import re
import shutil
import tempfile
from pathlib import Path
from string import Template

from jackrow.server.pages import WEB, catalogues
from jackrow.server.routes.home_screen import APP, ICONS
from scripts.site.tools import run

_HANDED_IN = "addEventListener, setTimeout, setInterval, fetch, WebSocket"
_AS_THEY_ARE = ("shell", "engine-link", "engine", "python", "stored-file")
_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; script-src 'self' 'wasm-unsafe-eval'"


def build(folder: Path) -> None:
    for name in ("art", "styles"):
        shutil.copytree(WEB / name, folder / name)
    shutil.copy(WEB / "gate.js", folder)
    (folder / "main.js").write_text('import "./site/shell.js";\n')
    (folder / "site").mkdir()
    for name in _AS_THEY_ARE:
        shutil.copy(WEB / f"site/{name}.js", folder / "site")
    (folder / "messages").mkdir()
    for code, messages in catalogues().items():
        own = json.loads((WEB / f"site/messages/{code}.json").read_bytes())
        (folder / f"messages/{code}.json").write_text(json.dumps(messages | own, ensure_ascii=False), "utf-8")
    with tempfile.TemporaryDirectory() as work:
        source = shutil.copytree(WEB, Path(work, "web"))
        (source / "core/addresses.js").write_text('export * from "../site/addresses.js";\n')
        run(
            *(
                "npm",
                "exec",
                "--no",
                "--",
                "esbuild",
                source / "site/page.js",
                f"--outfile={folder / 'page.js'}",
            ),
            *("--bundle", "--minify", "--format=iife", "--log-level=warning"),
            *(f"--banner:js=export default function ({{ {_HANDED_IN} }}) {{", "--footer:js=}"),
        )


def index(folder: str, release: dict[str, object]) -> str:
    words = catalogues()["en"]
    values = {
        "title": words["preview.title"],
        "description": words["home.tagline"],
        "site": "",
        "asset_hash": release["assetHash"],
    }
    text = Template((WEB / "index.html").read_text("utf-8")).substitute(
        {name: html.escape(str(value)) for name, value in values.items()}
    )
    early = ("site/shell.js", "site/engine-link.js", "page.js")
    head = (
        '<link rel="manifest" href="site.webmanifest">',
        '<link rel="stylesheet" href="/static/styles/site.css">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        *(f'<link rel="modulepreload" href="/static/{name}">' for name in early),
    )
    text = re.sub('<link rel="manifest".*', "\n    ".join(head), text).replace('"/static/', f'"{folder}/')
    return text.replace("<html ", f'<html data-release="{html.escape(json.dumps(release))}" ', 1)


def manifest(folder: str) -> str:
    icons = [{**icon, "src": icon["src"].replace("/static", folder)} for icon in ICONS]
    return json.dumps({**APP, "start_url": "./", "scope": "./", "icons": icons}, indent=2)
