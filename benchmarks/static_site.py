"""The static site in Chromium: what a first visit moves, and how fast it starts and thinks.

python -m benchmarks.static_site [--rounds 5] [--slowed 4]
"""

import argparse
import gzip
import json
import shutil
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from tests.browser.turns import wait_for_turn
from tests.site.host import ROOT, build, run_python
from tests.site.steps import QUIET, ask, play_a_bot, ready_for_offline, started, take_a_turn

BARE = """<body><script>
const address = new URL("pyodide.mjs", location);
const start = `import("${address}").then((it) => it.loadPyodide()).then(() => postMessage(0))`;
const script = URL.createObjectURL(new Blob([start], { type: "text/javascript" }));
new Worker(script, { type: "module" }).onmessage = () => document.body.append("Started");
</script>"""
THINKING = """
import json, time
from jackrow import Game
from jackrow.analysis import review
from jackrow.bots import load_bot
from jackrow.records import Record

game, bot = Game(seed=1), load_bot("expert", 1)
bot.choose(game.view(game.turn))
began = time.perf_counter()
while not game.is_over:
    game.play(bot.choose(game.view(game.turn)))
played, record = time.perf_counter(), Record.of(game)
review(record)
reviewed = time.perf_counter()
answer = json.dumps({"a move by expert": (played - began) / len(record.moves), "a review": reviewed - played})
"""


class Compressed(SimpleHTTPRequestHandler):
    """Serves files that are already in gzip, as a free host would send them, and counts their bytes."""

    sent = 0

    def send_header(self, keyword: str, value: str) -> None:
        super().send_header(keyword, value)
        if keyword == "Last-Modified":
            super().send_header("Content-Encoding", "gzip")
            super().send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
        elif keyword == "Content-Length":
            Compressed.sent += int(value)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """The site is under /site, and Pyodide as it is published under /bare."""
    build(folder / "site")
    (shutil.copytree(ROOT / "node_modules/pyodide", folder / "bare") / "index.html").write_text(BARE)
    for file in filter(Path.is_file, folder.rglob("*")):
        file.write_bytes(gzip.compress(file.read_bytes(), 6))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Compressed, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def renderers() -> list[psutil.Process]:
    found = []
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [each] if "--type=renderer" in " ".join(each.cmdline()) else []
    return found


@contextmanager
def slowed(times: float) -> Iterator[None]:
    """Chromium's own throttle spares workers, so its renderers are stopped for most of the time instead."""
    done = threading.Event()

    def throttle() -> None:
        while times > 1 and not done.is_set():
            processes = renderers()
            for signal, seconds in [("suspend", 0.005 * (times - 1)), ("resume", 0.005)] * 25:
                for each in processes:
                    with suppress(psutil.Error):
                        getattr(each, signal)()
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def first_visit(page: Page, site: str) -> str:
    """Gives the address of a game in progress."""
    began = time.perf_counter()
    page.goto(site)
    page.locator(".home").wait_for()
    home = time.perf_counter() - began
    play_a_bot(page)
    print(f"First visit: the start page after {home:.2f} s, a hand after {time.perf_counter() - began:.2f} s")
    take_a_turn(page)
    table = page.url
    page.go_back()
    ready_for_offline(page)
    print(f"It moved {Compressed.sent / 1e6:.1f} MB, with all that is needed offline")
    page.go_forward()
    wait_for_turn(page)
    return table


def one_round(browser: BrowserContext, host: str, table: str, times: float) -> Iterator[tuple[str, float]]:
    with browser.new_page() as page, slowed(times):
        began = time.perf_counter()
        page.goto(f"{host}/bare/")
        page.wait_for_function("() => document.body?.innerText === 'Started'")
        yield "bare Pyodide starts, s", time.perf_counter() - began
    with browser.new_page() as page, slowed(times):
        began = time.perf_counter()
        page.goto(table)
        page.wait_for_function("() => document.querySelector('[data-card]')")
        yield "return visit: my hand is shown, s", time.perf_counter() - began
        started(page)
        yield "return visit: a move can be stored, s", time.perf_counter() - began
        yield "memory in a game, MB", max(each.memory_info().rss for each in renderers()) / 1e6
        ask(page, "GET", f"/tables/{table[-6:]}/hint")
        yield "memory with the coach, MB", max(each.memory_info().rss for each in renderers()) / 1e6
    with browser.new_page() as page, slowed(times):
        for name, seconds in run_python(page, SimpleNamespace(url=f"{host}/site/"), THINKING).items():
            yield f"{name} on the site, s", seconds
    exec(THINKING, native := {})
    for name, seconds in json.loads(native["answer"]).items():
        yield f"{name} natively, never slowed, s", seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--slowed", type=float, default=1, help="how many times slower the browser runs")
    options, figures = parser.parse_args(), defaultdict(list)
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as work,
        serving(Path(work, "host")) as host,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            Path(work, "profile"), executable_path=program, args=["--no-proxy-server"], locale="en-GB"
        ) as browser,
    ):
        browser.set_default_timeout(600_000)
        browser.add_init_script(f"if (location.host) localStorage['jackrow.prefs'] ??= '{json.dumps(QUIET)}'")
        with browser.new_page() as page, slowed(options.slowed):
            table = first_visit(page, f"{host}/site/")
        for _ in range(options.rounds):
            for name, figure in one_round(browser, host, table, options.slowed):
                figures[name].append(figure)
    for name, each in figures.items():
        print(f"{name}: {statistics.median(each):.3g} (from {min(each):.3g} to {max(each):.3g})")


if __name__ == "__main__":
    main()
