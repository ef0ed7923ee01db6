"""The hard player: of the sensible moves, the one that the network likes best."""

from jackrow.bots.kernel.bits import whole
from jackrow.bots.kernel.engine import act
from jackrow.bots.kernel.features import forget, look
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.network import evaluate
from jackrow.bots.kernel.state import NOBODY, SWAP, WILDS, State
from jackrow.bots.network import layout
from jackrow.bots.network.layout import DRAW, OUTCOMES

_worth = inlined(layout.worth)


@inlined
def move_worth(chance: float, move: int) -> float:
    return _worth(chance, WILDS >> (move >> 8) & 1 == 1)


@inlined
def outcome_for(game: State, seat: int) -> int:
    outcome: int = DRAW if game.winner == NOBODY else (game.winner - seat) % game.sides
    return outcome


@inner
def judge(game: State, seat: int, cards: int, network: Network, mind: Mind) -> None:
    """Put the seat's chances in `mind.chances`. `cards` is as for `look`."""
    look(game, seat, cards, mind)
    if game.is_over:
        for outcome in range(OUTCOMES):
            mind.chances[outcome] = outcome == outcome_for(game, seat)
    else:
        evaluate(network, mind)


@inner
def best_move(game: State, count: int, network: Network, mind: Mind) -> int:
    """The best of the first `count` of `mind.moves`. Fills `mind.worths` and `mind.best_chances`."""
    forget(mind)
    trial, best, changed = mind.trial, 0, -1
    for number in range(count):
        move = mind.moves[number]
        copy_record(trial, game)
        act(trial, move)
        touched = 1 << (move >> 8) | (1 << game.card_at[move & 255] if move & 255 < SWAP else 0)
        touched |= trial.locked[0] ^ game.locked[0] | trial.locked[1] ^ game.locked[1]
        judge(trial, whole(game.turn), changed | touched, network, mind)
        changed = touched
        mind.worths[number] = move_worth(mind.chances[0], move)
        if number == 0 or mind.worths[number] > mind.worths[best]:
            best = number
            for outcome in range(OUTCOMES):
                mind.best_chances[outcome] = mind.chances[outcome]
    chosen: int = mind.moves[best]
    return chosen
