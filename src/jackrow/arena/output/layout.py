"""Where each thing lies in a folder of results."""

import re
from pathlib import Path

from jackrow.arena.output.checkpoint import Checkpoint

PAGE, REPLAY_PAGE = "report.html", "replay.html"
OURS = (PAGE, REPLAY_PAGE, "results.json", "standings.csv", "games", "logs", "pages", "replays")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Layout:
    def __init__(self, folder: Path, checkpoint: Checkpoint) -> None:
        self.folder, self._checkpoint = folder, checkpoint
        self.labels: dict[str, str] = checkpoint.all("label")
        """Each bot's name in file names: safe on every system, unique, and the same in every run."""

    def add(self, bot: str, short_name: str) -> None:
        if bot in self.labels:
            return
        safe = re.sub(r"[^\w.=+-]+", "_", short_name).encode(errors="replace")[:40].decode(errors="ignore")
        label = stem = safe.strip(".-") or "_"
        taken, number = {each.casefold() for each in self.labels.values()}, 1
        while label.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(label):
            label = f"{stem.replace('.', '_')}_{(number := number + 1)}"
        self._checkpoint.put("label", bot, label)
        self.labels[bot] = label

    def match(self, bots: tuple[str, ...]) -> str:
        return "-v-".join(self.labels[name] for name in bots)

    def games(self, bots: tuple[str, ...]) -> Path:
        return self.folder / "games" / self.match(bots)

    def records(self, bots: tuple[str, ...]) -> dict[Path, int]:
        """The files of a match's records, each with its game's number."""
        folder = self.games(bots)
        parts = {
            path: path.name.partition("-") for path in sorted(folder.iterdir() if folder.exists() else ())
        }
        return {
            path: int(number)
            for path, (number, _, rest) in parts.items()
            if number.isdecimal() and rest.startswith(folder.name)
        }

    def replays(self, bots: tuple[str, ...]) -> Path:
        return self.folder / "replays" / self.match(bots)

    def log(self, bot: str) -> Path:
        return self.folder / "logs" / f"{self.labels[bot]}.log"

    def page(self, bot: str) -> Path:
        return self.folder / "pages" / f"{self.labels[bot]}.html"
