"""The hard player: of the sensible moves, the one that the network likes best."""

from jackrow.bots import leaning
from jackrow.bots.kernel.bits import whole
from jackrow.bots.kernel.counter import BLOCK, BUILD, count_fives
from jackrow.bots.kernel.engine import act
from jackrow.bots.kernel.features import forget, look
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.network import evaluate
from jackrow.bots.kernel.state import NOBODY, REMOVERS, SWAP, WILDS, State
from jackrow.bots.network import layout
from jackrow.bots.network.layout import DRAW, OUTCOMES

_worth = inlined(layout.worth)
_for_a_plain_card = inlined(leaning.for_a_plain_card)
_leaned = inlined(leaning.leaned)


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


@inner
def leaned(game: State, move: int, worth: float) -> float:
    card, space = move >> 8, move & 255
    if space >= SWAP or WILDS >> card & 1:
        return worth
    if REMOVERS >> card & 1:
        return _leaned(worth, leaning.FOR_A_REMOVAL)
    building = blocking = 0
    for side in range(game.sides):
        if side == game.side:
            building = count_fives(game, side, space, whole(BUILD))
        else:
            blocking += count_fives(game, side, space, BLOCK + game.sides - 2)
    return _leaned(worth, _for_a_plain_card(building, blocking))


@inner
def hard_move(game: State, count: int, network: Network, mind: Mind) -> int:
    """`best_move` with the leanings, which training and the moves inside a search do without."""
    best_move(game, count, network, mind)
    best = 0
    for number in range(count):
        mind.worths[number] = leaned(game, mind.moves[number], mind.worths[number])
        if mind.worths[number] > mind.worths[best]:
            best = number
    chosen: int = mind.moves[best]
    return chosen
