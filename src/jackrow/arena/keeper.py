"""A folder of results: the ledger, each game's record, each bot's log, and the reports."""

import json
import re
import time
from collections.abc import Callable
from pathlib import Path

from jackrow.arena import bundles, ledger, reports
from jackrow.arena.entrants import Entrant
from jackrow.arena.ledger import Ledger
from jackrow.arena.options import Options
from jackrow.arena.page import report_page
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.results import MatchResult, RoundRobinResult
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import printable
from jackrow.bots.names import short_name
from jackrow.records.files import write_text
from jackrow.records.values import write_rules

PAGE = "report.html"
_OURS = (PAGE, "results.json", "standings.csv", "games", "logs")
_LOG_BYTES = 1 << 20
"""Of what a bot prints. Its forfeits get as much again."""
_SECONDS_BETWEEN_REPORTS = 2
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Keeper:
    def __init__(
        self, folder: Path, plans: list[Plan], options: Options, bots: list[Entrant], skipped: list[Entrant]
    ) -> None:
        if not (folder / ledger.FILE).exists():
            for name in (name for name in _OURS if (folder / name).exists()):
                raise ValueError(f"{folder} holds a {name} that is not the arena's; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self.ledger = folder, Ledger(folder)
        self._limits, self._publish_at = plans[0].limits, 0.0
        try:
            self._check(plans[0], options, bots)
            self._labels = {each.name: self._label(each) for each in [*bots, *skipped]}
            (folder / "logs").mkdir(exist_ok=True)
            for each in bots:
                self._log_of(each.name).touch()
            for each in skipped:
                assert each.failure
                self._log(each.name, f"{each.failure.details}Skipped: {each.failure}\n", 2 * _LOG_BYTES)
            for plan in plans:
                self._drop_uncounted_records(plan, range(options.first, options.first + options.games))
        except BaseException:
            self.close()
            raise

    def keep(
        self, games: range, batch: Batch, result: MatchResult, standings: Callable[[], RoundRobinResult]
    ) -> None:
        """The ledger comes last, so that a game which it counts has its record."""
        folder = self._games_of(result.bots)
        folder.mkdir(parents=True, exist_ok=True)
        for number, (text, winner) in batch.records.items():
            outcome = "draw" if winner is None else f"{self._labels[result.bots[winner]]}-won"
            (folder / f"{number:04}-{folder.name}-{outcome}.txt").write_bytes(text.encode())
        for note in batch.notes:
            text = f"--- game {note.game} of {' v '.join(result.bots)}\n{note.text.rstrip()}\n"
            self._log(result.bots[note.bot], text, _LOG_BYTES * (1 + note.is_forfeit))
        self.ledger.add(games, result)
        if time.monotonic() > self._publish_at:
            self.publish(standings())

    def publish(self, result: RoundRobinResult) -> None:
        start = time.monotonic()
        texts = {
            "results.json": json.dumps(reports.round_robin_json(result), indent=1) + "\n",
            "standings.csv": reports.standings_csv(result),
            PAGE: report_page(result, self._limits, self._labels),
        }
        for name, text in texts.items():
            try:
                write_text(text, self._folder / name)
            except PermissionError:
                if result.is_finished:  # Until then, a spreadsheet that holds one open must not end the run.
                    raise
        self._publish_at = time.monotonic() + max(_SECONDS_BETWEEN_REPORTS, 30 * (time.monotonic() - start))

    def close(self) -> None:
        self.ledger.close()

    def _check(self, plan: Plan, options: Options, bots: list[Entrant]) -> None:
        """Games of another kind, or by other code, must not be added to these."""
        limits = vars(plan.limits) if plan.limits else {}
        settings = {
            "seed": f"{plan.seed:#x}",
            "players": plan.players,
            "sides": plan.sides,
            "rules": write_rules(plan.rules),
            "board": str(plan.rules.board),
            "first": options.first,
            **{name: limits.get(name, "none") for name in ("move_time", "start_time", "memory")},
        }
        played = max((each["played"][-1][1] - options.first for each in self.ledger.all("match")), default=0)
        advice = "; to start anew, choose another folder"
        for name, value in settings.items():
            if not played:
                self.ledger.put("setting", name, value)
            elif (stored := self.ledger.get("setting", name)) != value:
                was = int(stored, 16) if name == "seed" else stored
                what = "another board" if name == "board" else f"{name.replace('_', ' ')} {was}"
                raise ValueError(f"the games in {self._folder} were played with {what}{advice}")
        if any(bool(each.get("_earned")) != plan.weighs_luck for each in self.ledger.all("match")):
            was = "left in" if plan.weighs_luck else "taken out"
            raise ValueError(f"the games in {self._folder} were played with the luck {was}{advice}")
        if played > options.games:
            raise ValueError(f"{self._folder} already holds matches of {played:,} games{advice}")
        digests = {("code", each.name): bundles.digest(each) for each in bots}
        for each in bots:
            if isinstance(each.source, BuiltIn) and each.source.weights:
                digests["weights", each.name] = each.source.weights.digest
        for (kind, name), digest in digests.items():
            # Release 0.2 noted no weights, and had other ones.
            if played and self.ledger.get("code", name) and self.ledger.get(kind, name) != digest:
                what = f"the weights of {name} have" if kind == "weights" else f"{name} has"
                raise ValueError(f"{what} changed since its games in {self._folder} were played{advice}")
        for (kind, name), digest in digests.items():
            self.ledger.put(kind, name, digest)

    def _label(self, entrant: Entrant) -> str:
        """Its name in file names: safe on every system, unlike any other's, and the same in every run."""
        short = entrant.name if entrant.is_entry else short_name(entrant.name)
        label = stem = (
            re.sub(r"[^\w.=+-]+", "_", short).encode()[:40].decode(errors="ignore").strip(".-") or "_"
        )
        taken, number = {each.casefold() for each in self.ledger.all("label")}, 1
        while label.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(label):
            label = f"{stem.replace('.', '_')}_{(number := number + 1)}"
        return str(self.ledger.settle("label", entrant.name, label))

    def _games_of(self, bots: tuple[str, ...]) -> Path:
        return self._folder / "games" / "-v-".join(self._labels[name] for name in bots)

    def _log_of(self, name: str) -> Path:
        return self._folder / "logs" / f"{self._labels[name]}.log"

    def _log(self, name: str, text: str, most: int) -> None:
        with self._log_of(name).open("ab") as log:
            if log.tell() < most:
                log.write(printable(text).encode())
                if log.tell() >= most:
                    log.write(b"[This log is full, so later output is left out.]\n")

    def _drop_uncounted_records(self, plan: Plan, games: range) -> None:
        """They are played again, perhaps with another winner, and so under another name."""
        folder, left = self._games_of(plan.bots), self.ledger.unplayed(plan.bots, games)
        for path in folder.iterdir() if left and folder.exists() else ():
            number, _, rest = path.name.partition("-")
            if (
                number.isdecimal()
                and rest.startswith(folder.name)
                and any(int(number) in gap for gap in left)
            ):
                path.unlink()
