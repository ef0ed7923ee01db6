"""Games played to the end from one position: the compiled half of `evaluation.playouts`."""

from typing import Any

from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.policy import quick_move
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import MOVER, Network
from jackrow.rules.house import MOST_PLIES
from jackrow.sim.arguments import NO_MOVE
from jackrow.sim.bits import as_int, below, copy_record, next_word, stream
from jackrow.sim.game import play, play_two_at_random, random_move
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows
from jackrow.sim.state import NOBODY, State
from jackrow.sim.views import deal_unseen, take_back_unseen


@entry
def play_out(
    starts: Rows[State],
    viewer: int,
    first: int,
    named: Rows[State],
    is_random: bool,
    seed: Any,
    number: int,
    winners: Array,
    networks: Rows[Network] | None,
    scratches: Rows[Scratch],
) -> None:
    """Fill `winners` with the playouts from this `number` on. With no network, medium or chance plays.

    `viewer` is `NOBODY` if all hands are known. `named` is empty, or holds the fives that `first` names.
    """
    start, scratch = starts[0], scratches[0]
    game, other, done = scratch.line, scratch.world, 0
    take_back_unseen(start, viewer)
    while done < len(winners):
        lot = _begin(game, start, viewer, first, named, stream(seed, number + done))
        if is_random and done + 1 < len(winners):
            others_lot = _begin(other, start, viewer, first, named, stream(seed, number + done + 1))
            play_two_at_random(game, lot, other, others_lot)
            winners[done], winners[done + 1] = game.winner, other.winner
            done += 2
        else:
            _finish(game, is_random, lot, networks, scratch)
            winners[done] = game.winner
            done += 1


@inner
def _begin(game: State, start: State, viewer: int, first: int, named: Rows[State], seed: Any) -> Any:
    """Deal, make the first move, and return the random word that the players' lots start from."""
    copy_record(game, start)
    game.seed, game.draws = seed, 0
    if viewer != NOBODY:
        deal_unseen(game, viewer)
    if first != NO_MOVE:
        play(game, first)
    for fixed in range(len(named)):
        game.locked[0], game.locked[1] = named[fixed].locked[0], named[fixed].locked[1]
        for line in range(48):
            game.made[start.side, line] = named[fixed].made[start.side, line]
    return stream(seed, as_int(-1))


@inlined
def _finish(game: State, is_random: bool, lot: Any, networks: Rows[Network] | None, scratch: Scratch) -> None:
    for _ in range(MOST_PLIES):
        if game.is_over:
            break
        lot = next_word(lot)
        if networks is not None:
            move = quick_move(game, networks[MOVER], scratch)
        elif is_random:
            move = random_move(game, lot)
        else:
            move = scratch.moves[below(lot, shortlist(game, not is_random, scratch.moves, scratch.scores))]
        play(game, move)
