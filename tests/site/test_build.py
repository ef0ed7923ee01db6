"""Building the site, and publishing it."""

import os
import re
import subprocess
import sys

import pytest

from tests.site.host import ROOT
from tests.support import needs


def refusal(folder, **env):
    command = [sys.executable, "-m", "scripts.site", folder]
    done = subprocess.run(command, cwd=ROOT, env={**os.environ, **env}, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stderr


def test_a_program_that_is_missing_is_named(tmp_path):
    assert re.search(r"needs node .*npm .*wasm-ld .*apt install lld", refusal(tmp_path / "site", PATH=""))
    assert not any(tmp_path.iterdir())


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "holds other files" in refusal(tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.slow
def test_the_site_has_its_licences_and_nothing_of_this_computer(site):
    titles = re.findall(r"={80}\n(\S+).*\n={80}", (site / "licences.txt").read_text(encoding="utf-8"))
    assert {"jackrow", "pyodide", "numpy", "fastapi", "sqlalchemy"} <= set(map(str.lower, titles))
    assert not any(bytes(ROOT) in file.read_bytes() for file in site.rglob("*") if file.is_file())


def test_the_workflow_is_sound():
    actionlint = needs.program("actionlint", how_to_get_it="install it from conda-forge, or with Go")
    subprocess.run([actionlint, ROOT / ".github/workflows/site.yml"], check=True)
