"""The page's own unit tests, which need no browser."""

import re
import subprocess
from pathlib import Path

from tests.support import needs


def test_the_turn_machine_under_node():
    node = needs.program("node", how_to_get_it="install Node.js 20 or later")
    tests = Path(__file__).with_name("turn-machine.test.js")
    run = subprocess.run(
        [node, "--test", "--test-reporter=tap", tests], capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"^# pass (\d+)", run.stdout, re.MULTILINE)[1]) > 40
