"""One match or many: admits the bots, has the games played, and adds up what comes back."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from jackrow._extras import require_extra
from jackrow.arena import bundles, estimates
from jackrow.arena.entrants import Entrant, by_name, examine
from jackrow.arena.options import Options, table_for
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.results import MatchResult, RoundRobinResult
from jackrow.arena.workers import LocalWorkers, Workers, hand_out
from jackrow.bots.failures import printable
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.names import is_program
from jackrow.cores import usable_cores
from jackrow.records.files import write_text
from jackrow.records.names import clean_name
from jackrow.rules.seating import check_table

_SHOWN_OF_A_BOT = 50_000
"""Characters that it prints, where there is no log to keep them."""


def seed_for(seed: int | None, out: str | os.PathLike[str] | None) -> int:
    """The one given, that of the run which is resumed, or any."""
    if seed is None and out is not None:
        from jackrow.arena.ledger import seed_in

        seed = seed_in(Path(out))
    return int.from_bytes(os.urandom(4)) if seed is None else seed


class Tournament:
    def __init__(self, entrants: list[Entrant], options: Options, *, is_match: bool) -> None:
        self._options, self._is_match = options, is_match
        players, sides = self._table(entrants)
        needs_limits = any(each.is_entry or is_program(each.source) for each in entrants)
        self.limits = options.limits or (Limits() if needs_limits else None)
        self._admit(entrants, sides)
        seed = seed_for(options.seed, options.out)
        self._plans = [
            Plan(
                tuple(each.name for each in table),
                tuple(each.source for each in table),
                players,
                options.rules,
                seed,
                keeps_records=options.save is not None or options.out is not None,
                keeps_logs=options.out is not None,
                limits=self.limits,
                weighs_luck=options.without_luck,
            )
            for table in combinations(self.entrants, sides)
        ]
        self._results = {
            plan.bots: replace(plan.no_games(), _until_settled=options.until_settled) for plan in self._plans
        }
        self._shown: Counter[str] = Counter()
        self._saved_in = {} if options.save is None else self._folders(Path(options.save), sides)
        self.games, self.played = options.games * len(self._plans), 0

    def result(self) -> RoundRobinResult:
        """So far."""
        return RoundRobinResult(
            tuple(each.name for each in self.entrants),
            tuple(self._results.values()),
            skipped=tuple((each.name, str(each.failure)) for each in self.skipped),
            _games=self._options.games,
        )

    def play(self, progress: Callable[[MatchResult], object] | None = None) -> RoundRobinResult:
        options, keeper = self._options, None
        with ExitStack() as stack:
            if options.out is not None:
                from jackrow.arena.keeper import Keeper

                keeper = Keeper(Path(options.out), self._plans, options, self.entrants, self.skipped)
                stack.enter_context(closing(keeper))
                self._results = {bots: keeper.ledger.resumed(one) for bots, one in self._results.items()}
                self.played = sum(one.games for one in self._results.values())
                stack.callback(lambda: keeper.publish(self.result()))
                keeper.publish(self.result())
            left = keeper.ledger.unplayed if keeper else lambda _, games: [games]
            for plan, games, batch in stack.enter_context(closing(self._batches(left))):
                result = self._add(plan, batch)
                if keeper:
                    keeper.keep(games, batch, result, self.result)
                elif self.limits:
                    self._show(plan, batch)
                if progress:
                    progress(result)
        return self.result()

    def _batches(
        self, left: Callable[[tuple[str, ...], range], list[range]]
    ) -> Generator[tuple[Plan, range, Batch]]:
        pool, first = self._pool(), self._options.first
        try:
            for count in self._stages():
                games = range(first, first + count)
                yield from hand_out(pool, ((plan, left(plan.bots, games)) for plan in self._plans))
                first = games.stop
        except KeyboardInterrupt as stop:
            for who in pool.close():
                stop.add_note(who)
            raise
        finally:
            pool.close()

    def _stages(self) -> Iterator[int]:
        """Each one's games. The test looks at fixed counts, so that the workers make no difference."""
        games, done = self._options.games, 0
        while done < games:
            stop = min(games, 2 * estimates.next_look(done // 2)) if self._options.until_settled else games
            yield stop - done
            done, result = stop, self._results[self._plans[0].bots]
            if self._options.until_settled and result.games == done and result.better is not None:
                return

    def _add(self, plan: Plan, batch: Batch) -> MatchResult:
        for number, saved in batch.records.items() if self._saved_in else ():
            self._saved_in[plan.bots].mkdir(parents=True, exist_ok=True)
            write_text(saved.text, self._saved_in[plan.bots] / f"game-{number:06}.txt")
        before = self._results[plan.bots]
        result = replace(before._plus(batch.result), seconds=before.seconds + batch.seconds)
        if self.limits and not self._is_match:  # A class plays a thousand matches, and a view is large.
            firsts = {(each.bot, each.cause): each for each in reversed(result.first_forfeits)}
            result = result._with_forfeits(sorted(firsts.values(), key=lambda each: (each.game, each.bot)))
        self._results[plan.bots] = result
        self.played += batch.result.games
        return result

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

    def _admit(self, entrants: list[Entrant], sides: int) -> None:
        options = self._options
        if self.limits or options.scheduler or (options.workers or 1) > 1:
            entrants = list(map(by_name, entrants))
        entrants = examine(entrants, self.limits, options.workers or usable_cores())
        entrants = [bundles.with_files_checked(each) if each.is_entry else each for each in entrants]
        self.entrants = [each for each in entrants if not each.failure]
        self.skipped = [each for each in entrants if each.failure]
        if len(self.entrants) < sides:
            what = "match" if self._is_match else "round robin"
            problem = f"a {what} with {sides} sides takes at least {sides} bots, not {len(self.entrants)}"
            reasons = (f"Skipped {each.name}: {each.failure}" for each in self.skipped)
            raise ValueError("\n".join([problem, *reasons]))
        if self.limits is None:
            bundles.check_no_clash(self.entrants)

    def _folders(self, parent: Path, sides: int) -> dict[tuple[str, ...], Path]:
        places = combinations(map(str, range(1, len(self.entrants) + 1)), sides)
        folders = [parent] if self._is_match else [parent / "-".join(each) for each in places]
        for folder in folders:
            if any(folder.glob("game-*.txt")):
                raise ValueError(f"{folder} already holds saved games; choose another folder")
        return dict(zip(self._results, folders, strict=True))

    def _pool(self) -> Workers:
        if self._options.scheduler is None:
            return LocalWorkers(self._plans, self._options.workers)
        require_extra("cluster", "distributed")
        from jackrow.arena.cluster import Cluster

        return Cluster(self.entrants, self._options.scheduler, self.limits is not None)
