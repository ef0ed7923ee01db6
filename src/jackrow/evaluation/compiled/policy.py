"""The network's verdict on moves: `evaluation.policy`, compiled, and the quick player inside playouts."""

from jackrow.evaluation import policy
from jackrow.evaluation.compiled.candidates import favourites
from jackrow.evaluation.compiled.features import EVERYTHING, set_inputs
from jackrow.evaluation.compiled.lines import BLOCK, BUILD, count_fives
from jackrow.evaluation.compiled.network import evaluate
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import DRAW, FOR_A_PLAIN_CARD, FOR_A_REMOVAL, FOR_A_WILD, OUTCOMES, Network
from jackrow.sim.arguments import SWAP
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.game import act
from jackrow.sim.jit import inlined, inner
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import JACKS, NOBODY, WILDS, State

_corrected = inlined(policy.corrected)
_liking = inlined(policy.liking)


@inlined
def outcome_for(game: State, seat: int) -> int:
    outcome: int = DRAW if game.winner == NOBODY else (game.winner - seat) % game.sides
    return outcome


@inner
def judge(game: State, seat: int, cards: int, network: Network, scratch: Scratch) -> None:
    """Put the seat's chances in `scratch.chances`. `cards` is as for `set_inputs`."""
    set_inputs(game, seat, cards, network, scratch)
    if game.is_over:
        for outcome in range(OUTCOMES):
            scratch.chances[outcome] = outcome == outcome_for(game, seat)
    else:
        evaluate(network, scratch)


@inner
def weigh(game: State, count: int, network: Network, scratch: Scratch) -> int:
    """The best of the first `count` of `scratch.moves`. Fills `scratch.worths` and `scratch.best_chances`."""
    trial, best, changed = scratch.trial, 0, EVERYTHING
    for number in range(count):
        move = scratch.moves[number]
        copy_record(trial, game)
        act(trial, move)
        touched = 1 << card_of(move) | (1 << game.card_at[target_of(move)] if target_of(move) < SWAP else 0)
        touched |= trial.locked[0] ^ game.locked[0] | trial.locked[1] ^ game.locked[1]
        judge(trial, as_int(game.turn), changed | touched, network, scratch)
        changed = touched
        scratch.worths[number] = _corrected(scratch.chances[0], _correction(game, move, network))
        if number == 0 or scratch.worths[number] > scratch.worths[best]:
            best = number
            for outcome in range(OUTCOMES):
                scratch.best_chances[outcome] = scratch.chances[outcome]
    chosen: int = scratch.moves[best]
    return chosen


@inlined
def _correction(game: State, move: int, network: Network) -> float:
    card, space = card_of(move), target_of(move)
    share: float = network.corrections[FOR_A_PLAIN_CARD]
    if JACKS >> card & 1:
        return float(network.corrections[FOR_A_WILD if WILDS >> card & 1 else FOR_A_REMOVAL])
    if space >= SWAP or not share:
        return 0.0
    building = blocking = 0
    for side in range(game.sides):
        if side == game.side:
            building = count_fives(game, side, space, as_int(BUILD))
        else:
            blocking += count_fives(game, side, space, BLOCK + game.sides - 2)
    return share * _liking(building, blocking)


@inlined
def quick_move(game: State, network: Network, scratch: Scratch) -> int:
    """Hard's move in a playout. The large network is asked only where the small one is in doubt."""
    count = favourites(game, network, scratch)
    first: int = scratch.moves[0]
    return first if count == 1 else weigh(game, count, network, scratch)
