"""Takes each bot's snapshot, and loads it once from that.

A broken entry is skipped, and any other broken bot is an error.
"""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from jackrow.arena.entrants.files import file_named
from jackrow.arena.entrants.gathering import Entrant
from jackrow.arena.entrants.snapshots import Copy, Mirror, Snapshot
from jackrow.arena.games import thinking
from jackrow.arena.games.lineup import in_own_process, maker_for, working_directory
from jackrow.arena.games.plan import Source
from jackrow.arena.workers.handing_out import WAKE_SECONDS
from jackrow.arena.workers.processes import Processes
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import BotFailure
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.loading import Maker

_NOTHING = "e3b0c44298fc1c14"
"""The digest of no files."""


@dataclass(frozen=True)
class Admitted:
    entrant: Entrant
    snapshot: Snapshot | None = None
    """The bot's snapshot, or None for one that is built in or installed."""

    @property
    def source(self) -> Source:
        return self.snapshot.copy if self.snapshot and self.snapshot.copy else self.entrant.source

    def digests(self, usual_weights: str) -> dict[str, str]:
        """The digests by which a later run can tell that the bot has changed."""
        source = self.entrant.source
        found = dict(self.snapshot.digests) if self.snapshot else {"code": _NOTHING, "files": _NOTHING}
        if isinstance(source, BuiltIn):
            # Under a name of its own, one level could follow another.
            found["files"] = f"{source.level} {source.effort}"
            return found | ({"weights": source.weights.digest} if source.weights else {})
        if self.entrant.name != self.entrant.typed and not self.entrant.is_entry:
            found["files"] += self.entrant.typed
        if self.snapshot is None or self.snapshot.uses_jackrow:
            from jackrow.evaluation.weights import load_weights

            found["weights"] = load_weights(usual_weights or None).digest
        return found

    def failing(self, failure: BotFailure) -> "Admitted":
        texts = (failure.message, failure.details)
        message, details = map(self.source.as_given, texts) if isinstance(self.source, Copy) else texts
        return Admitted(replace(self.entrant, failure=BotFailure(failure.cause, message, details)))


def admit(entrants: list[Entrant], mirror: Mirror, limits: Limits | None, workers: int) -> list[Admitted]:
    taken = [_take(mirror, each) for each in entrants]
    _refuse_broken(taken)
    if limits is None:
        with thinking.watched():
            loaded = [_load_here(each) for each in taken]
    else:
        with ThreadPoolExecutor(workers, "arena") as threads, closing(Processes()) as processes:
            futures = [threads.submit(_load_apart, each, limits, processes) for each in taken]
            while wait(futures, WAKE_SECONDS).not_done:
                pass
        loaded = [future.result() for future in futures]
    admitted = [_with_what_it_lists(mirror, each, found) for each, found in zip(taken, loaded, strict=True)]
    _refuse_broken(admitted)
    return admitted


def keep_usual_weights(folder: Path) -> str:
    """Copies the weights that `JACKROW_WEIGHTS` names, and returns the copy's path. Empty if it is unset."""
    if not os.environ.get("JACKROW_WEIGHTS"):
        return ""
    from jackrow.evaluation.weights import load_weights

    (folder / "usual.weights").write_bytes(load_weights().content)
    return str(folder / "usual.weights")


Loaded = BotFailure | tuple[str | None, list[str]]
"""Why a bot does not load; or else the file of its class, and its `extra_files`."""


def _take(mirror: Mirror, entrant: Entrant, extra_files: Iterable[Path] = ()) -> Admitted:
    if entrant.failure or isinstance(entrant.source, BuiltIn):
        return Admitted(entrant)
    try:
        return Admitted(entrant, mirror.for_bot(entrant).take(entrant, extra_files))
    except (ValueError, OSError) as error:
        cause = (
            f"{error.filename} can't be read: {error.strerror}" if isinstance(error, OSError) else str(error)
        )
        return Admitted(entrant).failing(BotFailure("error", cause))


def _refuse_broken(admitted: list[Admitted]) -> None:
    for entrant in (each.entrant for each in admitted):
        if entrant.failure and not entrant.is_entry:
            named = "" if entrant.failure.cause == "error" else f"{entrant.name} can't be loaded: "
            raise ValueError(f"{named}{entrant.failure}") from entrant.failure


def _load_here(admitted: Admitted) -> Loaded:
    if isinstance(source := admitted.source, BuiltIn):
        return None, []
    thinking.now = (admitted.entrant.name,)
    try:
        with working_directory(source):
            maker = maker_for(source)
            assert isinstance(maker, Maker)
            return maker.file, _listed(getattr(maker.make(0), "extra_files", ()))
    except ValueError as error:
        raise ValueError(
            source.as_given(str(error)) if isinstance(source, Copy) else error
        ) from error.__cause__


def _load_apart(admitted: Admitted, limits: Limits, processes: Processes) -> Loaded:
    source, name = admitted.source, admitted.entrant.name
    if admitted.entrant.failure or isinstance(source, BuiltIn):
        return None, []
    check_can_leave(name, source, "for a process of its own")
    return processes.call(None, f"while loading {name}", _load, source, limits)


def check_can_leave(name: str, source: Source, purpose: str) -> None:
    if isinstance(source, Maker) or str(source).startswith("__main__:"):
        raise ValueError(
            f"{name} exists only in this program; {purpose}, "
            "put it in a file, and give it only numbers and text as parameters"
        )


def _load(source: Copy | str, limits: Limits) -> Loaded:
    """Loads a bot once, in its own process. This runs in a worker, which ends that process however we end."""
    try:
        with closing(in_own_process(source, limits)) as bot:
            found = bot.new_game(0, 0)
    except BotFailure as failure:
        return failure
    except ValueError as error:
        return BotFailure("error", str(error))
    return (
        (found.get("file"), _listed(found.get("extra_files", ()))) if isinstance(found, dict) else (None, [])
    )


def _listed(extras: object) -> list[str]:
    return list(
        map(str, extras if isinstance(extras, Iterable) and not isinstance(extras, str) else [extras])
    )


def _with_what_it_lists(mirror: Mirror, admitted: Admitted, loaded: Loaded) -> Admitted:
    if isinstance(loaded, BotFailure):
        return admitted.failing(loaded)
    file, names = loaded
    if not (file and names and admitted.snapshot):
        return admitted
    home = mirror.for_bot(admitted.entrant).original_of(Path(file)).parent
    extras = {name: file_named(name, home) for name in names}
    for name in (name for name, path in extras.items() if path is None):
        cause = f"{admitted.entrant.name} lists {name} in extra_files, but its folder holds no such file"
        return admitted.failing(BotFailure("error", cause))
    return _take(mirror, admitted.entrant, filter(None, extras.values()))
