"""The hard player: of the sensible moves, the one that the network likes best."""

from jackrow.evaluation import corrections, layout
from jackrow.evaluation.compiled.features import invalidate, set_inputs
from jackrow.evaluation.compiled.lines import BLOCK, BUILD, count_fives
from jackrow.evaluation.compiled.network import evaluate
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import DRAW, OUTCOMES, Network
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.game import act
from jackrow.sim.jit import inlined, inner
from jackrow.sim.moves import SWAP, card_of, target_of
from jackrow.sim.state import NOBODY, REMOVERS, WILDS, State

_worth = inlined(layout.worth)
_for_a_plain_card = inlined(corrections.for_a_plain_card)
_corrected = inlined(corrections.corrected)


@inlined
def move_worth(chance: float, move: int) -> float:
    return _worth(chance, WILDS >> card_of(move) & 1 == 1)


@inlined
def outcome_for(game: State, seat: int) -> int:
    outcome: int = DRAW if game.winner == NOBODY else (game.winner - seat) % game.sides
    return outcome


@inner
def judge(game: State, seat: int, cards: int, network: Network, scratch: Scratch) -> None:
    """Put the seat's chances in `scratch.chances`. `cards` is as for `set_inputs`."""
    set_inputs(game, seat, cards, scratch)
    if game.is_over:
        for outcome in range(OUTCOMES):
            scratch.chances[outcome] = outcome == outcome_for(game, seat)
    else:
        evaluate(network, scratch)


@inner
def best_move(game: State, count: int, network: Network, scratch: Scratch) -> int:
    """The best of the first `count` of `scratch.moves`. Fills `scratch.worths` and `scratch.best_chances`."""
    invalidate(scratch)
    trial, best, changed = scratch.trial, 0, -1
    for number in range(count):
        move = scratch.moves[number]
        copy_record(trial, game)
        act(trial, move)
        touched = 1 << card_of(move) | (1 << game.card_at[target_of(move)] if target_of(move) < SWAP else 0)
        touched |= trial.locked[0] ^ game.locked[0] | trial.locked[1] ^ game.locked[1]
        judge(trial, as_int(game.turn), changed | touched, network, scratch)
        changed = touched
        scratch.worths[number] = move_worth(scratch.chances[0], move)
        if number == 0 or scratch.worths[number] > scratch.worths[best]:
            best = number
            for outcome in range(OUTCOMES):
                scratch.best_chances[outcome] = scratch.chances[outcome]
    chosen: int = scratch.moves[best]
    return chosen


@inner
def corrected(game: State, move: int, worth: float) -> float:
    card, space = card_of(move), target_of(move)
    if space >= SWAP or WILDS >> card & 1:
        return worth
    if REMOVERS >> card & 1:
        return _corrected(worth, corrections.FOR_A_REMOVAL)
    building = blocking = 0
    for side in range(game.sides):
        if side == game.side:
            building = count_fives(game, side, space, as_int(BUILD))
        else:
            blocking += count_fives(game, side, space, BLOCK + game.sides - 2)
    return _corrected(worth, _for_a_plain_card(building, blocking))


@inner
def hard_move(game: State, count: int, network: Network, scratch: Scratch) -> int:
    """`best_move` with the corrections, which training and the moves inside a search do without."""
    best_move(game, count, network, scratch)
    best = 0
    for number in range(count):
        scratch.worths[number] = corrected(game, scratch.moves[number], scratch.worths[number])
        if scratch.worths[number] > scratch.worths[best]:
            best = number
    chosen: int = scratch.moves[best]
    return chosen
