"""The browsers that Playwright can't drive as Debian ships them, each behind the same few methods.

All ask for reduced motion: with no graphics card, animations would cost more than the rest together.
"""

import base64
import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from websockets.sync.client import connect

from tests.browser.stage import HOST
from tests.support import needs
from tests.support.client import http, ok
from tests.support.waiting import wait_for

DEBIAN_PYTHON = "/usr/bin/python3"


@contextmanager
def _running(command, folder, env=None, **pipes):
    """At home in the folder, and ended along with all that it started."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder), **(env or {})}
    with (folder / "log").open("w") as log:
        streams = {"stdout": log, "stderr": log, **pipes}
        with subprocess.Popen(command, env=env, text=True, start_new_session=True, **streams) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)


def _click_actions(x, y):
    steps = [{"type": "pointerMove", "x": x, "y": y}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class OldChromium:
    """Version 87, as in a TV of 2022."""

    host = HOST

    @classmethod
    @contextmanager
    def launch(cls, folder):
        if not Path("/usr/lib/python3/dist-packages/PyQt5/QtWebEngineWidgets.abi3.so").exists():
            needs.missing("Chromium 87", "install python3-pyqt5.qtwebengine")
        env = {
            "QT_QPA_PLATFORM": "offscreen",
            "QT_QUICK_BACKEND": "software",
            "QTWEBENGINE_DISABLE_SANDBOX": "1",
        }
        command = [DEBIAN_PYTHON, Path(__file__).with_name("qt_view.py")]
        command += [
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
            "--disable-gpu",
            "--force-prefers-reduced-motion",
        ]
        with _running(command, folder, env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            yield cls(process)

    def __init__(self, process):
        self._process = process

    def _send(self, *command):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def open(self, url):
        self._send("open", url)

    def evaluate(self, script):
        return self._send("evaluate", script)

    def resize(self, width, height):
        self._send("resize", width, height)

    def click(self, x, y):
        self._send("click", x, y)

    def press(self, key):
        self._send("press", key)

    def photograph(self, path):
        self._send("photograph", str(path))


class Firefox:
    """Over WebDriver BiDi, which it speaks by itself."""

    host = HOST

    @classmethod
    @contextmanager
    def launch(cls, folder):
        program = needs.program("firefox-esr", "firefox", how_to_get_it="install firefox-esr")
        prefs = {"network.dns.localDomains": HOST, "network.proxy.type": 0, "fission.autostart": False}
        prefs["ui.prefersReducedMotion"] = 1
        # Fewer processes, and no calls to its makers.
        prefs |= {"dom.ipc.processPrelaunch.enabled": False, "network.dns.disabled": True}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in prefs.items())
        (folder / "user.js").write_text("".join(lines))
        with _running([program, "--headless", "--profile", folder, "--remote-debugging-port", "0"], folder):
            address = wait_for(lambda: re.search(r"ws://\S+(?=\n)", (folder / "log").read_text()), 90)[0]
            with connect(f"{address}/session", proxy=None, max_size=None, close_timeout=0.1) as connection:
                yield cls(connection)

    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._connection.recv(timeout=90))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, script):
        done = self._send(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )
        assert done["type"] == "success", done
        return done["result"].get("value")

    def resize(self, width, height):
        self._send(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def click(self, x, y):
        self._send("input.performActions", context=self._tab, actions=_click_actions(x, y))

    def photograph(self, path):
        path.write_bytes(
            base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._tab)["data"])
        )


class WebKit:
    """Safari's engine, over WebDriver. It can't be told another name for this machine."""

    host = "127.0.0.1"

    @classmethod
    @contextmanager
    def launch(cls, folder):
        driver = needs.program("WebKitWebDriver", how_to_get_it="install webkit2gtk-driver")
        display = needs.program("xvfb-run", how_to_get_it="install xvfb and xauth")
        settings = folder / ".config/gtk-3.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=false\n")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        command = [
            display,
            "--auto-servernum",
            "--server-args=-screen 0 2000x1300x24",
            driver,
            f"--port={port}",
        ]
        with _running(command, folder) as process:

            def is_ready():
                assert process.poll() is None, (folder / "log").read_text()
                with suppress(httpx2.TransportError):
                    return http.get(f"http://127.0.0.1:{port}/status").is_success

            wait_for(is_ready, 90)
            yield cls(f"http://127.0.0.1:{port}/session")

    def __init__(self, url):
        self._url = url
        program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        wanted = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        self._url += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def _send(self, path, **body):
        return ok(http.post(self._url + path, json=body))["value"]

    def open(self, url):
        self._send("/url", url=url)

    def evaluate(self, script):
        return self._send("/execute/sync", script=f"return {script}", args=[])

    def resize(self, width, height):
        """Its toolbar takes some of the height, and keeps it at least 447 px wide."""
        self._send("/window/rect", x=0, y=0, width=width, height=height)

    def click(self, x, y):
        self._send("/actions", actions=_click_actions(x, y))

    def photograph(self, path):
        path.write_bytes(base64.b64decode(ok(http.get(f"{self._url}/screenshot"))["value"]))
