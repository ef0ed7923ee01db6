"""One match or many: admits the bots, has the games played, and adds up what comes back."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from jackrow._extras import require_extra
from jackrow._scratch import scratch
from jackrow.arena.entrants.gathering import Entrant, by_name
from jackrow.arena.entrants.snapshots import Mirror
from jackrow.arena.games import interrupts
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.options import Options, table_for
from jackrow.arena.output.checkpoint import seed_in
from jackrow.arena.output.saving import SavedGames
from jackrow.arena.results import estimates
from jackrow.arena.results.matches import MatchResult, RoundRobinResult, matches_by_bot
from jackrow.arena.tournament.admission import admit, check_can_leave, keep_usual_weights
from jackrow.arena.workers.handing_out import LocalWorkers, Workers, hand_out
from jackrow.bots import importing
from jackrow.bots.failures import printable
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.names import is_program
from jackrow.cores import usable_cores
from jackrow.records.names import clean_name
from jackrow.rules.seating import check_table

if TYPE_CHECKING:  # It brings Jinja, which only a run with a folder of results needs.
    from jackrow.arena.output.writer import ResultsWriter

_GONE = "it has games in this folder, but is no longer entered, so those are left out"
_SHOWN_OF_A_BOT = 50_000
"""How many characters of a bot's output are shown, where there is no log to keep them."""


def seed_for(seed: int | None, out: str | os.PathLike[str] | None) -> int:
    """Picks the seed: the one given, or else that of the run which is resumed, or else a random one."""
    if seed is None and out is not None:
        seed = seed_in(Path(out))
    return int.from_bytes(os.urandom(4)) if seed is None else seed


class Tournament:
    """One run of a match or a round robin. It holds the bots' snapshots until it is closed."""

    def __init__(self, entrants: list[Entrant], options: Options, *, is_match: bool) -> None:
        self._options, self._is_match = options, is_match
        players, sides = self._table(entrants)
        needs_limits = any(each.is_entry or each.folder or is_program(each.source) for each in entrants)
        self.limits = options.limits or (Limits() if needs_limits else None)
        with ExitStack() as stack, interrupts.remembered():
            folder = stack.enter_context(scratch()).resolve()
            stack.callback(importing.forget, folder)
            usual_weights = keep_usual_weights(folder)
            mirror = Mirror(folder / "bots", options.written_to)
            stack.callback(mirror.put_back)
            self._admit(entrants, sides, mirror)
            self.close = stack.pop_all().close
        seed = seed_for(options.seed, options.out)
        self.plans = [
            Plan(
                tuple(each.entrant.name for each in table),
                tuple(each.source for each in table),
                players,
                options.rules,
                seed,
                keeps_records=options.save is not None or options.out is not None,
                keeps_logs=options.out is not None,
                limits=self.limits,
                usual_weights=usual_weights,
                weighs_luck=options.without_luck,
            )
            for table in combinations(self._admitted, sides)
        ]
        self._results = {
            plan.bots: MatchResult(
                plan.bots, players, plan.rules, seed, plan.no_games(), options.until_settled
            )
            for plan in self.plans
        }
        self._gone: list[str] = []
        self._shown: Counter[str] = Counter()
        self.games, self.played = options.games * len(self.plans), 0

    def result(self) -> RoundRobinResult:
        """The result so far."""
        skipped = [(each.name, str(each.failure)) for each in self.skipped]
        return RoundRobinResult(
            tuple(each.name for each in self.entrants),
            tuple(self._results.values()),
            (*skipped, *((name, _GONE) for name in self._gone)),
            self._options.games,
        )

    def play(self, progress: Callable[[MatchResult], object] | None = None) -> RoundRobinResult:
        options = self._options
        with ExitStack() as stack, interrupts.remembered():
            writer = None if options.out is None else self._open(Path(options.out), stack)
            checkpoint = writer.checkpoint if writer else None
            saved = options.save is not None and SavedGames(
                Path(options.save), self.plans, self._is_match, checkpoint
            )
            left = checkpoint.unplayed if checkpoint else lambda _, games: [games]
            for plan, games, batch in stack.enter_context(closing(self._batches(left))):
                if saved:
                    saved.add(plan.bots, batch)
                result = self._add(plan, batch)
                if writer:
                    writer.keep(games, batch, result, self.result)
                elif self.limits:
                    self._show(plan, batch)
                if progress:
                    progress(result)
            if writer and options.mistakes:
                self._review(writer)
        return self.result()

    def _open(self, folder: Path, stack: ExitStack) -> "ResultsWriter":
        """Goes on from what the folder holds. Its reports are written once more when the stack closes."""
        from jackrow.arena.output.writer import ResultsWriter

        writer = stack.enter_context(closing(ResultsWriter(folder, self.plans, self._options)))
        digests = {each.entrant.name: each.digests(self.plans[0].usual_weights) for each in self._admitted}
        self._gone = writer.begin([*self.entrants, *self.skipped], digests)
        for bots, empty in self._results.items():
            if tally := writer.checkpoint.tally(bots):
                self._results[bots] = replace(empty, tally=tally.trimmed(empty.rules))
                self.played += tally.games
        stack.callback(lambda: writer.publish(self.result()))
        writer.publish(self.result())
        return writer

    def _review(self, writer: "ResultsWriter") -> None:
        from jackrow.arena.output.mistakes import habits_of

        for bot, played in matches_by_bot(self.result()).items():
            known = writer.checkpoint.get("habits", bot)
            if not known or known["of"] != sum(one.games for one, _ in played):
                writer.checkpoint.put("habits", bot, habits_of(played, writer.layout))

    def _batches(
        self, left: Callable[[tuple[str, ...], range], list[range]]
    ) -> Generator[tuple[Plan, range, Batch]]:
        pool, first = self._pool(), self._options.first
        try:
            for count in self._stages():
                games = range(first, first + count)
                yield from hand_out(pool, ((plan, left(plan.bots, games)) for plan in self.plans))
                first = games.stop
        except KeyboardInterrupt as stop:
            for who in pool.close():
                stop.add_note(who)
            raise
        finally:
            pool.close()

    def _stages(self) -> Iterator[int]:
        """Yields each stage's number of games.

        Whether the match is settled is tested at fixed counts, so that the workers make no difference.
        """
        games, done = self._options.games, 0
        while done < games:
            stop = min(games, 2 * estimates.next_look(done // 2)) if self._options.until_settled else games
            yield stop - done
            done, result = stop, self._results[self.plans[0].bots]
            if self._options.until_settled and result.games == done and result.better is not None:
                return

    def _add(self, plan: Plan, batch: Batch) -> MatchResult:
        before = self._results[plan.bots]
        tally = before.tally + batch.tally
        if self.limits and not self._is_match:  # A class plays a thousand matches, and a view is large.
            tally = tally.trimmed(plan.rules, kept=0)
        self._results[plan.bots] = replace(before, tally=tally)
        self.played += batch.tally.games
        return self._results[plan.bots]

    def _show(self, plan: Plan, batch: Batch) -> None:
        for note in batch.notes:
            name = clean_name(plan.bots[note.bot])
            if self._shown[name] < _SHOWN_OF_A_BOT:
                self._shown[name] += len(note.text)
                lines = printable(note.text).splitlines()
                if self._shown[name] >= _SHOWN_OF_A_BOT:
                    lines.append("[no more of its output is shown]")
                print("\n".join(f"{name}: {line}" for line in lines), file=sys.stderr)

    def _table(self, entrants: list[Entrant]) -> tuple[int, int]:
        options, count = self._options, len(entrants)
        if options.until_settled and not (self._is_match and count == 2):
            raise ValueError("only a match of two bots can stop when it is settled")
        if options.without_luck and not self._is_match:
            raise ValueError("only a match can be reported without luck, and not a round robin")
        names = [each.name for each in entrants]
        if len(set(names)) < count and not (self._is_match and options.out is None):
            what = "a folder of results" if self._is_match else "a round robin"
            raise ValueError(f"{what} takes each bot once, but {max(names, key=names.count)} is repeated")
        if not self._is_match:
            return table_for(options.players, options.sides)
        if count not in (2, 3) or options.sides not in (None, count):
            sides = options.sides or "2 or 3"
            raise ValueError(f"a match takes one bot for each of its {sides} sides, not {count}")
        return check_table(count if options.players is None else options.players, count)

    def _admit(self, entrants: list[Entrant], sides: int, mirror: Mirror) -> None:
        options = self._options
        if self.limits or options.scheduler or (options.workers or 1) > 1:
            entrants = list(map(by_name, entrants))
        admitted = admit(entrants, mirror, self.limits, options.workers or usable_cores())
        self._admitted = [each for each in admitted if not each.entrant.failure]
        self.entrants = [each.entrant for each in self._admitted]
        self.skipped = [each.entrant for each in admitted if each.entrant.failure]
        if len(self.entrants) < sides:
            what = "match" if self._is_match else "round robin"
            problem = f"a {what} with {sides} sides takes at least {sides} bots, not {len(self.entrants)}"
            reasons = (f"Skipped {clean_name(each.name)}: {each.failure}" for each in self.skipped)
            raise ValueError("\n".join([problem, *reasons]))

    def _pool(self) -> Workers:
        if self._options.scheduler is None:
            return LocalWorkers(self.plans, self._options.workers)
        for each in self._admitted:
            check_can_leave(each.entrant.name, each.source, "to send it to a cluster")
        require_extra("cluster", "distributed")
        from jackrow.arena.workers.cluster import Cluster

        snapshots = {each.entrant.name: each.snapshot for each in self._admitted if each.snapshot}
        return Cluster(self.plans, snapshots, self._options.scheduler)
