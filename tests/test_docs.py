"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(name):
    return re.findall(
        r"^```(python|console)\n(.*?)^```", PAGES[name].read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def script(name):
    """One program for a page, since later examples build on earlier ones."""
    parts = []
    for kind, text in blocks(name):
        if kind == "python":
            parts.append(text)
        for line in re.findall(r"^\$ (jackrow .*)", text, re.MULTILINE):
            command = [sys.executable, "-m", *shlex.split(line, comments=True)]
            parts.append(f"__import__('subprocess').run({command!r}, check=True)")
    return "\n".join(parts)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name)])
def test_a_pages_examples_run(name, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    assert script(name)
    command = [sys.executable, "-X", "utf8", "-c", script(name)]
    run = subprocess.run(
        command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    page = PAGES[name]
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
    assert page.parent == ROOT or f"docs/{name}" in PAGES["README.md"].read_text("utf-8")
