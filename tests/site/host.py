"""The built site, on a plain file server and under a path of its own."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import needs

ROOT = Path(__file__).parents[2]
PATH = "some/folder"


def build(folder):
    if not shutil.which("wasm-ld"):
        needs.missing("wasm-ld", "install lld")
    subprocess.run([sys.executable, "-m", "scripts.site", folder], cwd=ROOT, check=True)
    return folder


class Host:
    """Browsers give 127.0.0.1 all that they give an https address."""

    def __init__(self, site, folder):
        self.root, self.port = folder, 0
        self.folder = shutil.copytree(site, folder / PATH)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/{PATH}/"

    def __enter__(self):
        command = [
            sys.executable,
            "-u",
            "-m",
            "http.server",
            str(self.port),
            "-b",
            "127.0.0.1",
            "-d",
            self.root,
        ]
        self._process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.port = int(re.search(r"port (\d+)", self._process.stdout.readline())[1])
        return self

    def stop(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def __exit__(self, *_):
        self.stop()


_RUN_PYTHON = """async (program) => {
  const page = new DOMParser().parseFromString(await (await fetch("index.html")).text(), "text/html");
  const { pyodide, parts } = JSON.parse(page.documentElement.dataset.release);
  const address = (path) => new URL(path, location.href).href;
  const gate = page.querySelector("script").getAttribute("src");
  const { Browser } = await import(address(gate.replace("gate", "site/python")));
  const { loadPyodide } = await import(address(`${pyodide}pyodide.mjs`));
  const python = await loadPyodide({ indexURL: address(pyodide), stdLibURL: address(parts.python) });
  const browser = new Browser(python, { download: async (part) => (await fetch(parts[part])).arrayBuffer() });
  await browser.unpack("app");
  await python.pyimport("jackrow.site.thinking").Thinking(browser).load();
  python.runPython(program);
  return JSON.parse(python.globals.get("answer"));
}"""


def run_python(page, host, program):
    """Runs it on the site's own Python and kernel, and gives the JSON that it leaves in `answer`."""
    page.goto(f"{host.url}licences.txt")
    return page.evaluate(_RUN_PYTHON, program)
