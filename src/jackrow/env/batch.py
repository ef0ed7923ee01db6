"""Many games at once on the compiled kernel, with NumPy arrays in and out."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jackrow.bots import LEVELS
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.names import is_built_in
from jackrow.env import layout
from jackrow.env.encoding import Bytes
from jackrow.env.logs import LOG
from jackrow.env.table import seat_bots
from jackrow.evaluation.compiled.scratch import new_scratch
from jackrow.records import Record
from jackrow.rules.game import Game, View
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_number
from jackrow.sim.layout import Array
from jackrow.sim.state import NOBODY, new_states


class Step(NamedTuple):
    """What `BatchEnv.reset` and `BatchEnv.step` return: arrays with a row for each game.

    A game that has just ended is dealt again, and the first three arrays show the new deal.
    """

    observations: Bytes
    """The observation of the seat to move."""
    action_masks: Bytes
    seats: NDArray[np.int64]
    """The seat to move, which is never a bot's."""
    rewards: NDArray[np.float32]
    """The rewards, with a column for each seat: 1 for the side that has just won, and -1 for the others."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class BatchEnv:
    """An environment that plays `count` games at once. It releases the GIL, so use one to a thread.

    The caller acts for all seats but those of `bots`: a built-in bot for every seat but 0, or some by seat.
    `keep_records` notes the moves for `record`, which takes up to 20 kB for each game.
    """

    def __init__(
        self,
        count: int,
        players: int = 2,
        sides: int | None = None,
        *,
        rules: HouseRules = STANDARD_RULES,
        bots: str | Mapping[int, str] | None = None,
        keep_records: bool = False,
    ) -> None:
        if not isinstance(count, int | np.integer) or not 1 <= count <= 1_000_000:
            raise ValueError(f"a batch holds from 1 to 1,000,000 games, not {quote(count)}")
        table = Game(players, sides, rules=rules)
        seated = seat_bots(bots, table.players)
        from jackrow.bots.compiled import compile_bots

        by_seat = [_built_in(seated[seat]) if seat in seated else None for seat in range(table.players)]
        self._names = [f"bot:{each.name}" if each else "" for each in by_seat]
        self._advisers: dict[str, tuple[Array, Array | None]] = {}
        self._logs = np.zeros(count if keep_records else 0, LOG)
        self._bots, self._networks = compile_bots(by_seat, table.players, table.sides)
        self._players, self._table = table.players, (table.players, table.sides, rules)
        self._positions, self._viewers = self._starts([])
        self._games = new_states(int(count), table.players, table.sides, rules)
        self._plies = np.zeros(count, np.int64)
        self._scratch = new_scratch()
        self._is_dealt = False

    def __len__(self) -> int:
        return len(self._games)

    def reset(self, seed: int | None = None, *, start: Game | View | Sequence[Game | View] = ()) -> Step:
        """Begin every game anew. The same seed and actions give the same games.

        With `start`, each game begins from that position, now and whenever it has ended; several are shared
        out in turn. A Game keeps its hands and has its pile shuffled, and a View has its unseen cards dealt.
        """
        from jackrow.sim.arguments import seed_word

        if seed is None and not self._is_dealt:
            seed = int.from_bytes(os.urandom(8))
        word = self._games["seed"][0] if seed is None else seed_word(seed, "batch")
        self._positions, self._viewers = self._starts(start if isinstance(start, Sequence) else [start])
        self._logs["ended_plies"] = 0
        step = self._advance(True, word, np.zeros(len(self), np.int64))
        self._is_dealt = True
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Play one action in each game. If any is illegal, ValueError says which, and no game has changed."""
        self._check_dealt()
        chosen = np.asarray(actions)
        if chosen.shape != (len(self),) or chosen.dtype.kind not in "iu":
            raise ValueError(f"actions must be {len(self)} whole numbers, not {chosen.dtype} {chosen.shape}")
        return self._advance(False, np.uint64(0), chosen)

    def random_actions(self) -> NDArray[np.int64]:
        """What the `random` bot plays in each game. It changes only with a step."""
        from jackrow.env import stepping

        self._check_dealt()
        actions = np.empty(len(self), np.int64)
        stepping.sample(self._games, self._plies, actions)
        return actions

    def bot_actions(self, bot: str) -> NDArray[np.int64]:
        """What a built-in bot would play in each game, from the mover's view. It changes only with a step."""
        from jackrow.bots.compiled import compile_bots
        from jackrow.env import stepping

        self._check_dealt()
        if not isinstance(bot, str) or bot not in self._advisers:
            self._advisers[bot] = compile_bots([_built_in(bot)], *self._table[:2])
        actions = np.empty(len(self), np.int64)
        stepping.advise(self._games, self._plies, *self._advisers[bot], self._scratch, actions)
        return actions

    def record(self, game: int) -> Record:
        """The record of the game that last ended in this row, or of the running one if none has yet."""
        from jackrow.sim.transcripts import game_of

        self._check_dealt()
        if not len(self._logs):
            raise ValueError("this batch keeps no records; make it with keep_records=True")
        if len(self._positions):
            raise ValueError("a record starts at the deal, so a game from a given position has none")
        log = self._logs[check_number(game, len(self), "game")]
        if log["ended_plies"]:
            seed, moves = log["ended_seed"], log["moves"][1 - log["page"], : log["ended_plies"]]
        else:
            seed, moves = self._games[game]["seed"], log["moves"][log["page"], : self._plies[game]]
        return Record.of(game_of(*self._table, seed, moves), names=self._names)

    def _advance(self, starts: bool, seed: np.uint64, actions: Array) -> Step:
        from jackrow.env import stepping

        step = self._new_step()
        rest: Any = (
            self._positions,
            self._viewers,
            self._bots,
            self._networks,
            self._scratch,
            self._logs,
            *step,
        )
        wrong = stepping.advance(self._games, self._plies, starts, seed, actions.astype(np.int64), *rest)
        if wrong == stepping.NEVER_A_TURN:
            self._is_dealt = False
            raise ValueError("from this position, the bots end every game before you get a turn")
        if wrong >= 0:
            raise ValueError(f"action {actions[wrong]} is not legal in game {wrong}; see its action mask")
        return step

    def _starts(self, positions: Sequence[Game | View]) -> tuple[Array, Array]:
        """The states of the starting positions, and for each the seat whose view it is."""
        states = new_states(len(positions), *self._table)
        for place, each in enumerate(positions):
            from jackrow.sim.arguments import state_of, whole_state_of

            if not isinstance(each, Game | View) or (each.players, each.sides, each.rules) != self._table:
                raise ValueError(
                    "a position to start from is a Game or a View with this batch's table and rules"
                )
            if each.is_over:
                raise ValueError("a game that is over is no position to start from")
            states[place] = (state_of(each) if isinstance(each, View) else whole_state_of(each))[0]
        return states, np.array([getattr(each, "seat", NOBODY) for each in positions], np.int64)

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise ValueError("call reset() first")

    def _new_step(self) -> Step:
        """Makes a Step of new arrays, so that a caller may keep the earlier ones."""
        count = len(self)
        return Step(
            np.empty((count, layout.OBSERVATION_SIZE), np.int8),
            np.empty((count, layout.ACTIONS), np.int8),
            np.empty(count, np.int64),
            np.zeros((count, self._players), np.float32),
            np.zeros(count, np.bool_),
            np.zeros(count, np.bool_),
        )


def _built_in(name: object) -> BuiltIn:
    if not (isinstance(name, str) and is_built_in(name)):
        raise ValueError(f"a batch plays {', '.join(LEVELS)}, not {quote(name)}; env() takes any bot")
    return BuiltIn.parse(name)
