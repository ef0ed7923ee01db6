"""Fills a folder of results: the checkpoint, each game's record, each bot's log, and the reports."""

import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from jackrow._files import write_whole
from jackrow.arena.entrants.gathering import Entrant
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.games.replays import replay_of
from jackrow.arena.options import Options
from jackrow.arena.output import checkpoint, exports, resuming
from jackrow.arena.output.checkpoint import Checkpoint
from jackrow.arena.output.layout import OURS, REPLAY_PAGE, Layout
from jackrow.arena.output.pages import Pages
from jackrow.arena.output.replays import add_replays, replay_page
from jackrow.arena.results.matches import MatchResult, RoundRobinResult
from jackrow.bots.failures import printable
from jackrow.bots.names import short_name
from jackrow.records import ReadError, read_record

_LOG_BYTES = 1 << 20
"""The most of a bot's output that its log keeps. Its forfeits get as much again."""
_SECONDS_BETWEEN_REPORTS = 2


class ResultsWriter:
    def __init__(self, folder: Path, plans: list[Plan], options: Options) -> None:
        if not (folder / checkpoint.FILE).exists():
            for name in (name for name in OURS if (folder / name).exists()):
                raise ValueError(f"{folder} holds a {name} that is not the arena's; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
        self.checkpoint = Checkpoint(folder)
        self.layout = Layout(folder, self.checkpoint)
        self._plans, self._options, self._publish_at = plans, options, 0.0

    def begin(self, entrants: list[Entrant], digests: resuming.Digests) -> list[str]:
        """Checks that the games here may be added to. Gives the bots that have played and since left."""
        layout, options = self.layout, self._options
        resuming.check_settings(self.checkpoint, layout.folder, self._plans[0], options)
        for bots in resuming.outdated_matches(
            self.checkpoint, layout.folder, digests, options.replay_changed
        ):
            self._forget(bots)
        resuming.note_versions(self.checkpoint, digests)
        for name in ("logs", "pages"):
            (layout.folder / name).mkdir(exist_ok=True)
        for each in entrants:
            layout.add(each.name, each.name if each.name != each.typed else short_name(each.name))
            layout.log(each.name).touch()
            if each.failure:
                self._log(each.name, f"{each.failure.details}Skipped: {each.failure}\n", 2 * _LOG_BYTES)
        games = range(options.first, options.first + options.games)
        for plan in self._plans:
            self._tidy(plan.bots, games)
        write_whole(replay_page(self._plans[0].rules.board, games), layout.folder / REPLAY_PAGE)
        played = {bot for bots in self.checkpoint.all("match") for bot in bots}
        return sorted(played - {each.name for each in entrants})

    def keep(
        self, games: range, batch: Batch, result: MatchResult, standings: Callable[[], RoundRobinResult]
    ) -> None:
        """Stores a batch. The checkpoint comes last, so that a game which it counts has its record."""
        folder = self.layout.games(result.bots)
        folder.mkdir(parents=True, exist_ok=True)
        for number, (text, winner, _) in batch.records.items():
            outcome = "draw" if winner is None else f"{self.layout.labels[result.bots[winner]]}-won"
            (folder / f"{number:04}-{folder.name}-{outcome}.txt").write_bytes(text.encode())
        add_replays(
            self.layout.replays(result.bots), {number: each.replay for number, each in batch.records.items()}
        )
        for note in batch.notes:
            text = f"--- game {note.game} of {' v '.join(result.bots)}\n{note.text.rstrip()}\n"
            self._log(result.bots[note.bot], text, _LOG_BYTES * (1 + note.is_forfeit))
        self.checkpoint.add(result.bots, games, result.tally)
        if time.monotonic() > self._publish_at:
            self.publish(standings())

    def publish(self, result: RoundRobinResult) -> None:
        start, folder = time.monotonic(), self.layout.folder
        texts = {
            folder / "results.json": json.dumps(exports.round_robin_json(result), indent=1) + "\n",
            folder / "standings.csv": exports.standings_csv(result),
            **Pages(result, self._plans[0].limits, self.layout, self.checkpoint.all("habits")).all(),
        }
        for path, text in texts.items():
            try:
                write_whole(text, path)
            except PermissionError:
                if result.is_finished:  # Until then, a spreadsheet that holds one open must not end the run.
                    raise
        self._publish_at = time.monotonic() + max(_SECONDS_BETWEEN_REPORTS, 30 * (time.monotonic() - start))

    def close(self) -> None:
        self.checkpoint.close()

    def _forget(self, bots: tuple[str, ...]) -> None:
        """Deletes a match.

        The checkpoint comes first, so that it never counts a game whose record has gone.
        """
        self.checkpoint.delete("match", bots)
        for bot in bots:
            self.checkpoint.delete("habits", bot)
            self._log(bot, f"--- the games of {' v '.join(bots)} above no longer count\n", 2 * _LOG_BYTES)
        for path in self.layout.records(bots):
            path.unlink()
        shutil.rmtree(self.layout.replays(bots), ignore_errors=True)

    def _tidy(self, bots: tuple[str, ...], games: range) -> None:
        """Deletes the records of uncounted games, and writes the replays if there are none.

        An uncounted game is played again, perhaps with another winner, and so under another name.
        """
        left, has_replays = self.checkpoint.unplayed(bots, games), self.layout.replays(bots).exists()
        replays = {}
        for path, number in self.layout.records(bots).items():
            if any(number in gap for gap in left):
                path.unlink()
            elif not has_replays:  # Release 0.2 wrote none.
                with suppress(ReadError):
                    replays[number] = replay_of(read_record(path))
        add_replays(self.layout.replays(bots), replays)

    def _log(self, bot: str, text: str, most: int) -> None:
        with self.layout.log(bot).open("ab") as log:
            if log.tell() < most:
                log.write(printable(text).encode())
                if log.tell() >= most:
                    log.write(b"[This log is full, so later output is left out.]\n")
