"""`--save`: just the records, in a folder for each match."""

from itertools import combinations, count
from pathlib import Path

from jackrow._files import write_whole
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.output.checkpoint import Checkpoint


class SavedGames:
    """Saves a run's records, never over another run's. A resumed run knows its own from its checkpoint."""

    def __init__(
        self, parent: Path, plans: list[Plan], is_match: bool, checkpoint: Checkpoint | None
    ) -> None:
        bots = len({bot for plan in plans for bot in plan.bots})
        places = ["-".join(each) for each in combinations(map(str, range(1, bots + 1)), plans[0].sides)]
        stored = checkpoint.all("saved") if checkpoint else {}
        own = {
            bots: Path(folder) for bots, folder in stored.items() if parent.resolve() in _with_parent(folder)
        }
        self._folders = dict(own)
        for plan, name in zip(plans, [""] if is_match else places, strict=True):
            if plan.bots not in own:
                # A late entry moves the others' places, and their folders stay theirs.
                names = (f"{name}.{number}" if number > 1 else name for number in count(1))
                folder = next(
                    each for each in map(parent.resolve().joinpath, names) if each not in own.values()
                )
                if any(folder.glob("game-*.txt")):
                    raise ValueError(f"{parent / name} already holds saved games; choose another folder")
                self._folders[plan.bots] = folder
        if checkpoint:
            for new in self._folders.keys() - own.keys():
                checkpoint.put("saved", new, str(self._folders[new]))

    def add(self, bots: tuple[str, ...], batch: Batch) -> None:
        for number, saved in batch.records.items():
            self._folders[bots].mkdir(parents=True, exist_ok=True)
            write_whole(saved.text, self._folders[bots] / f"game-{number:06}.txt")


def _with_parent(folder: str) -> tuple[Path, Path]:
    return Path(folder), Path(folder).parent
