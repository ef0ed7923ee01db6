import sys
from pathlib import Path

from jackrow.bots.names import as_typed

EXAMPLES = Path(__file__).parents[2] / "examples"


def entrant(name):
    return f"{Path(__file__).with_name('entrants.py')}:{name}"


def write_bot(folder, choice="min"):
    """A bot in three files: its own, a module that it imports late, and data."""
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(
        "from pathlib import Path\n"
        "class Bot:\n"
        "    extra_files = ['skip.txt']\n"
        "    def choose(self, view):\n"
        "        from arena_test_helper import pick\n"
        "        skip = int(Path(__file__).with_name('skip.txt').read_text())\n"
        "        return pick(view.legal_moves()[skip:] or view.legal_moves())\n"
    )
    (folder / "arena_test_helper.py").write_text(f"pick = {choice}\n")
    (folder / "skip.txt").write_text("1")
    return f"{folder / 'bot.py'}:Bot"


def write_entries(folder, **statements):
    """For each name, a bot that runs the statement and then plays its first move."""
    folder.mkdir(exist_ok=True)
    for name, statement in statements.items():
        (folder / f"{name}.py").write_text(
            "import os, subprocess, sys, time\n"
            f"class Bot:\n    def choose(self, view):\n        {statement}\n"
            "        return min(view.legal_moves())\n",
            "utf-8",
            newline="\n",
        )
    return folder


def program(code):
    return "exec:" + as_typed([sys.executable, "-S", "-c", code])
