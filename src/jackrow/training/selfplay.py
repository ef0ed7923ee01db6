"""Games of the network against itself, and what is learned from them.

Results teach a new network what a position is worth, by TD(λ). But they drown the small gaps between the
moves of one position in luck, so a trained network learns those from comparisons: each move is played on
with the same cards, and the network judges where it leads. Its verdicts teach the small network to order
moves.
"""

from typing import Annotated, Any, Protocol

from jackrow.evaluation.compiled.candidates import promising_moves
from jackrow.evaluation.compiled.features import EVERYTHING
from jackrow.evaluation.compiled.ordering import kind_of_move
from jackrow.evaluation.compiled.policy import judge, outcome_for, weigh
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.search import look_ahead
from jackrow.evaluation.layout import MOVER, ONLOOKER, OUTCOMES, Network
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, below, copy_record, count_bits, drop_bits, lowest_bit, stream
from jackrow.sim.game import act, deal, draw, give, random_move
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows, dtype_of
from jackrow.sim.moves import target_of
from jackrow.sim.state import JACKS, NOBODY, RECENT, STATE, WILDS, State
from jackrow.training.gradients import add_gradients
from jackrow.training.ordering import learn_to_order
from jackrow.training.reading import learn_to_read

LONGEST = 400
"""The most plies in a game. A longer one is cut short, and the network's last word stands for its result."""
_TRACE = 0.75
_FAVOURITES = 3
_RIVALS = _FAVOURITES + 3
"""The moves compared: the favourites, the best with each kind of card, and at times one at random."""
_HORIZON = as_int(24)
"""How many turns a comparison plays on.

Most jacks are spent by then, so what keeping one is worth comes from play, and not from opinion.
"""
_WITHIN = 0.08
_DECIDED = 0.02
_LEVEL_WEIGHT = 0.05
"""The weight of the error that all moves of a comparison share.

It is mostly luck, so their gaps count more.
"""

# One time in so many...
_EXPLORING = 200  # a move is random, so that the network knows what bad moves are worth
_ONLOOKING = 4  # the onlooker learns from a moment
_READING = (128, 12)  # a game is played to learn reading hands, from nothing and in refining
_AGAINST_MEDIUM = 4  # the other sides play on as medium in a comparison, since few people play like hard
_COMPARING = 3  # moves are compared, and the small network learns to order them
_FAVOURING = 6  # a seat is dealt more jacks
_AT_RANDOM = 4  # a random move joins a comparison
_FORGETTING = 10  # the history is hidden, as it is in a position typed in from a real board


class Step(Protocol):
    """A ply: the game after it but before the draw, and the mover's chances after its best move."""

    after: Annotated[State, STATE]
    seat: Annotated[int, "i8"]
    move: Annotated[int, "i8"]
    explored: Annotated[bool, "?"]
    chances: Annotated[Array, "f8", OUTCOMES]


class Notes(Protocol):
    seed: Annotated[Any, "u8"]
    lots: Annotated[int, "i8"]  # how many have been drawn
    favoured: Annotated[int, "i8"]  # a seat, or NOBODY
    targets: Annotated[Array, "f8", (12, OUTCOMES)]  # by seat
    rivals: Annotated[Array, "i8", _RIVALS]
    errors: Annotated[Array, "f8", (_RIVALS, OUTCOMES)]
    target: Annotated[Array, "f8", OUTCOMES]
    shown: Annotated[State, STATE]


STEP, NOTES = dtype_of(Step), dtype_of(Notes)


@entry
def learn(
    tables: Rows[State],
    seeds: Array,
    refines: bool,
    networks: Rows[Network],
    gradients: Rows[Network],
    scratches: Rows[Scratch],
    steps: Rows[Step],
    notebooks: Rows[Notes],
) -> None:
    """Play a game at each table, and add to the gradients. If it `refines`, it compares moves.

    It takes a scratch for playing, and one for each move of a comparison: `SCRATCHES` in all.
    """
    notes = notebooks[0]
    for number in range(len(tables)):
        game = tables[number]
        deal(game, seeds[number])
        notes.seed, notes.lots = stream(game.seed, as_int(-1)), 0
        if below(_lot(notes), _READING[as_int(refines)]) == 0:
            learn_to_read(game, _lot(notes), networks[MOVER], scratches[_RIVALS], gradients[MOVER])
            continue
        _favour_a_seat(game, notes)
        length = _play(game, refines, networks[MOVER], gradients[MOVER], scratches, steps, notes)
        _look_back(game, length, refines, networks, gradients, scratches[_RIVALS], steps, notes)


SCRATCHES = _RIVALS + 1


@inlined
def _lot(notes: Notes) -> Any:
    notes.lots += 1
    return stream(notes.seed, notes.lots)


@inlined
def _favour_a_seat(game: State, notes: Notes) -> None:
    """At times trades some of a seat's cards for jacks: hands with several are rare, and matter much."""
    notes.favoured = below(_lot(notes), game.players) if below(_lot(notes), _FAVOURING) == 0 else NOBODY
    wanted = 0 if notes.favoured == NOBODY else 1 + below(_lot(notes), 2)
    jacks = JACKS if below(_lot(notes), 2) else WILDS
    for _ in range(100 * wanted):
        hand, place = game.hands[notes.favoured], below(_lot(notes), game.pile_size)
        plain = hand[0] & ~hand[1] & ~JACKS
        if wanted and plain and jacks >> game.pile[place] & 1:
            card = lowest_bit(drop_bits(plain, below(_lot(notes), count_bits(plain))))
            give(game, notes.favoured, place)
            hand[0] ^= 1 << card
            game.pile[game.pile_size] = card
            game.pile_size, wanted = game.pile_size + 1, wanted - 1


@inlined
def _may_learn(seat: int, notes: Notes) -> bool:
    """Whether a seat may learn from this game.

    If one is favoured, the others would learn that a hidden hand holds more jacks than it does.
    """
    return notes.favoured in (NOBODY, seat)


@inlined
def _play(
    game: State,
    refines: bool,
    network: Network,
    gradients: Network,
    scratches: Rows[Scratch],
    steps: Rows[Step],
    notes: Notes,
) -> int:
    length, scratch = 0, scratches[_RIVALS]
    while not game.is_over and length < LONGEST:
        step = steps[length]
        count = promising_moves(game, network, scratch)
        move = weigh(game, count, network, scratch)
        for outcome in range(OUTCOMES):
            step.chances[outcome] = scratch.best_chances[outcome]
        if count > 1 and below(_lot(notes), _COMPARING) == 0:
            learn_to_order(game, count, network, scratch, gradients)
            if refines and _DECIDED < step.chances[0] < 1 - _DECIDED and _may_learn(as_int(game.turn), notes):
                _compare(
                    game, _pick_rivals(game, count, scratch, notes), network, gradients, scratches, notes
                )
        step.explored = below(_lot(notes), _EXPLORING) == 0 and target_of(move) != SWAP
        if step.explored:
            move = random_move(game, _lot(notes))
        step.seat, step.move = game.turn, move
        act(game, move)
        copy_record(step.after, game)
        if move != PASS:
            draw(game, step.seat)
        length += 1
    return length


@inlined
def _pick_rivals(game: State, count: int, scratch: Scratch, notes: Notes) -> int:
    picked, least, kinds = 0, scratch.best_chances[0] - _WITHIN, 0
    for _ in range(count):
        best = 0
        for number in range(count):
            if scratch.worths[number] > scratch.worths[best]:
                best = number
        kind = 1 << kind_of_move(scratch.moves[best])
        is_first_of_its_kind = not kinds & kind and scratch.worths[best] > least - _WITHIN
        if picked < 2 or is_first_of_its_kind or (picked < _FAVOURITES and scratch.worths[best] > least):
            notes.rivals[picked] = scratch.moves[best]
            picked, kinds = picked + 1, kinds | kind
        scratch.worths[best] = -1
    notes.rivals[picked] = random_move(game, _lot(notes))
    return picked + 1 if below(_lot(notes), _AT_RANDOM) == 0 else picked


@inlined
def _compare(
    game: State,
    count: int,
    network: Network,
    gradients: Network,
    scratches: Rows[Scratch],
    notes: Notes,
) -> None:
    """Play each rival on for many turns, with the true hands and the same draws, and fit their gaps."""
    scratch, forgets = scratches[_RIVALS], below(_lot(notes), _FORGETTING) == 0
    copy_record(scratch.world, game)
    scratch.world.seed, greedy = _lot(notes), 0
    for seat in range(game.players if below(_lot(notes), _AGAINST_MEDIUM) == 0 else 0):
        greedy |= (seat % game.sides != game.side) << seat
    level_weight = 0.0 if greedy else _LEVEL_WEIGHT  # A chance of winning is against hard.
    for rival in range(count):
        look_ahead(scratch.world, notes.rivals[rival], _HORIZON, greedy, network, scratch)
        copy_record(notes.shown, game)
        notes.shown.turns *= not forgets
        act(notes.shown, notes.rivals[rival])
        judge(notes.shown, as_int(game.turn), as_int(EVERYTHING), network, scratches[rival])
        for outcome in range(OUTCOMES):
            notes.errors[rival, outcome] = scratches[rival].chances[outcome] - scratch.best_chances[outcome]
    for rival in range(count):
        for outcome in range(OUTCOMES):
            error = notes.errors[rival, outcome]
            for other in range(count):
                error -= (1 - level_weight) * notes.errors[other, outcome] / count
            notes.target[outcome] = scratches[rival].chances[outcome] - error
        add_gradients(network, scratches[rival], notes.target, gradients)


@inlined
def _look_back(
    game: State,
    length: int,
    refines: bool,
    networks: Rows[Network],
    gradients: Rows[Network],
    scratch: Scratch,
    steps: Rows[Step],
    notes: Notes,
) -> None:
    """Learns from a game's outcome.

    Going backwards, `targets` holds each seat's λ-return. A seat learns only from its own later views.
    """
    known, targets = (1 << game.players) - 1 if game.is_over else 0, notes.targets
    for seat in range(game.players):
        for outcome in range(OUTCOMES):
            targets[seat, outcome] = outcome == outcome_for(game, seat)
    for number in range(length - 1, -1, -1):
        step = steps[number]
        after, seat, is_swap = step.after, step.seat, target_of(step.move) == SWAP
        if below(_lot(notes), _FORGETTING) == 0:
            after.recent[0], after.turns = after.recent[after.turns - 1 & RECENT - 1], not is_swap
        if known >> seat & 1 and not after.is_over and _may_learn(seat, notes) and (is_swap or not refines):
            role = ONLOOKER if is_swap else MOVER
            _fit(after, seat, targets[seat], networks[role], gradients[role], scratch)
        onlooker = below(_lot(notes), _ONLOOKING * game.players)
        if (
            onlooker < game.players
            and known >> onlooker & 1
            and not after.is_over
            and _may_learn(onlooker, notes)
        ):
            if step.move != PASS:
                draw(after, seat)
            _fit(after, onlooker, targets[onlooker], networks[ONLOOKER], gradients[ONLOOKER], scratch)
        if not is_swap:
            kept = _TRACE if known >> seat & 1 and not step.explored else 0.0
            for outcome in range(OUTCOMES):
                targets[seat, outcome] = kept * targets[seat, outcome] + (1 - kept) * step.chances[outcome]
            known |= 1 << seat


@inner
def _fit(
    game: State, seat: int, target: Array, network: Network, gradients: Network, scratch: Scratch
) -> None:
    judge(game, seat, as_int(EVERYTHING), network, scratch)
    add_gradients(network, scratch, target, gradients)
