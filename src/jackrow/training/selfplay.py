"""Games of the network against itself, and the three things that are learned from them.

Results teach a new network what a position is worth, by TD(λ). But they drown the small gaps between the
moves of one position in luck, so a trained network learns those from comparisons: each move is played on
with the same cards, and a teacher judges where it leads. The true hands teach both how to read a hand.
"""

from typing import Annotated, Any, Protocol

from jackrow.evaluation.compiled.features import EVERYTHING
from jackrow.evaluation.compiled.hands import PATIENT, forget_hands, read_turn
from jackrow.evaluation.compiled.policy import WIDE, judge, outcome_for, promising_moves, weigh
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.search import look_ahead
from jackrow.evaluation.layout import LANES, MOVER, ONLOOKER, OUTCOMES, Network
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, below, copy_record, stream
from jackrow.sim.game import act, deal, draw, random_move
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows, dtype_of
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import JACKS, RECENT, STATE, State
from jackrow.sim.views import unseen_by
from jackrow.training.gradients import add_gradients

LONGEST = 400
"""Plies. A longer game is cut short, and learns from the network's last word in place of a result."""
_TRACE = 0.75
_FAVOURITES = 3
_RIVALS = _FAVOURITES + 2
"""The moves compared: the network's favourites, its best use of a jack, and at times one at random."""
_WITHIN = 0.08
_DECIDED = 0.02
_LEVEL_WEIGHT = 0.2
"""The error that all moves of a comparison share is mostly luck, so it counts for less than their gaps."""

# One time in so many...
_EXPLORING = 200  # a move is random, so that the network knows what bad moves are worth
_ONLOOKING = 4  # the onlooker learns from a moment
_READING = (128, 8)  # the hands are read all through a game, without a teacher and with one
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
    teachers: Rows[Network],
    networks: Rows[Network],
    gradients: Rows[Network],
    scratches: Rows[Scratch],
    steps: Rows[Step],
    notebooks: Rows[Notes],
) -> None:
    """Play a game at each table, and add to the gradients. With a teacher, it compares moves.

    It takes a scratch for playing, and one for each move of a comparison: `SCRATCHES` in all.
    """
    notes = notebooks[0]
    for number in range(len(tables)):
        game = tables[number]
        deal(game, seeds[number])
        notes.seed, notes.lots = stream(game.seed, as_int(-1)), 0
        length = _play(game, teachers, networks[MOVER], gradients[MOVER], scratches, steps, notes)
        if not len(teachers):
            _look_back(game, length, networks, gradients, scratches[_RIVALS], steps, notes)


SCRATCHES = _RIVALS + 1


@inlined
def _lot(notes: Notes) -> Any:
    notes.lots += 1
    return stream(notes.seed, notes.lots)


@inlined
def _play(
    game: State,
    teachers: Rows[Network],
    network: Network,
    gradients: Network,
    scratches: Rows[Scratch],
    steps: Rows[Step],
    notes: Notes,
) -> int:
    length, scratch = 0, scratches[_RIVALS]
    reads_hands = below(_lot(notes), _READING[len(teachers)]) == 0
    forget_hands(game, scratch)
    while not game.is_over and length < LONGEST:
        step = steps[length]
        count = promising_moves(game, WIDE, scratch)
        move = weigh(game, count, network, scratch)
        for outcome in range(OUTCOMES):
            step.chances[outcome] = scratch.best_chances[outcome]
        # A comparison plays a whole round, so a larger table gets fewer.
        if (
            len(teachers)
            and count > 1
            and _DECIDED < step.chances[0] < 1 - _DECIDED
            and below(_lot(notes), game.players) < 3
        ):
            _compare(
                game,
                _pick_rivals(game, count, scratch, notes),
                teachers[0],
                network,
                gradients,
                scratches,
                notes,
            )
        step.explored = below(_lot(notes), _EXPLORING) == 0 and target_of(move) != SWAP
        if step.explored:
            move = random_move(game, _lot(notes))
        step.seat, step.move = game.turn, move
        copy_record(notes.shown, game)
        act(game, move)
        copy_record(step.after, game)
        if reads_hands and target_of(move) < SWAP:
            read_turn(notes.shown, move, game, network, scratch)
            _learn_to_read(game, step.seat, gradients, scratch)
        if move != PASS:
            draw(game, step.seat)
        length += 1
    return length


@inlined
def _pick_rivals(game: State, count: int, scratch: Scratch, notes: Notes) -> int:
    picked, least, has_a_jack = 0, scratch.best_chances[0] - _WITHIN, False
    for _ in range(count):
        best = 0
        for number in range(count):
            if scratch.worths[number] > scratch.worths[best]:
                best = number
        is_jack = JACKS >> card_of(scratch.moves[best]) & 1 == 1
        if picked < 2 or (
            scratch.worths[best] > least and (picked < _FAVOURITES or (is_jack and not has_a_jack))
        ):
            notes.rivals[picked] = scratch.moves[best]
            picked, has_a_jack = picked + 1, has_a_jack or is_jack
        scratch.worths[best] = -1
    notes.rivals[picked] = random_move(game, _lot(notes))
    return picked + 1 if below(_lot(notes), _AT_RANDOM) == 0 else picked


@inlined
def _compare(
    game: State,
    count: int,
    teacher: Network,
    network: Network,
    gradients: Network,
    scratches: Rows[Scratch],
    notes: Notes,
) -> None:
    """Play each rival on for a round, with the true hands and the same draws, and fit their gaps."""
    scratch, forgets = scratches[_RIVALS], below(_lot(notes), _FORGETTING) == 0
    copy_record(scratch.world, game)
    scratch.world.seed = _lot(notes)
    for rival in range(count):
        look_ahead(scratch.world, notes.rivals[rival], game.players, as_int(0), teacher, scratch)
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
                error -= (1 - _LEVEL_WEIGHT) * notes.errors[other, outcome] / count
            notes.target[outcome] = scratches[rival].chances[outcome] - error
        add_gradients(network, scratches[rival], notes.target, gradients)


@inlined
def _learn_to_read(game: State, seat: int, gradients: Network, scratch: Scratch) -> None:
    """Before the seat that just moved draws. A cue's gradient is the cards expected less those held."""
    (once, twice), odds, total = unseen_by(game, as_int(game.turn)), scratch.odds[PATIENT, seat], 0.0
    for card in range(52):
        total += odds[card] * ((once >> card & 1) + (twice >> card & 1))
    for card in range(52):
        held = (game.hands[seat, 0] >> card & 1) + (game.hands[seat, 1] >> card & 1)
        share = odds[card] * ((once >> card & 1) + (twice >> card & 1)) / total
        for cue in scratch.cues[card]:
            gradients.reading[cue // LANES, cue % LANES] += (game.hand_size - 1) * share - held


@inlined
def _look_back(
    game: State,
    length: int,
    networks: Rows[Network],
    gradients: Rows[Network],
    scratch: Scratch,
    steps: Rows[Step],
    notes: Notes,
) -> None:
    """Going backwards, `targets` holds each seat's λ-return. A seat learns only from its own later views."""
    known, targets = (1 << game.players) - 1 if game.is_over else 0, notes.targets
    for seat in range(game.players):
        for outcome in range(OUTCOMES):
            targets[seat, outcome] = outcome == outcome_for(game, seat)
    for number in range(length - 1, -1, -1):
        step = steps[number]
        after, seat, is_swap = step.after, step.seat, target_of(step.move) == SWAP
        if below(_lot(notes), _FORGETTING) == 0:
            after.recent[0], after.turns = after.recent[after.turns - 1 & RECENT - 1], not is_swap
        if known >> seat & 1 and not after.is_over:
            role = ONLOOKER if is_swap else MOVER
            _fit(after, seat, targets[seat], networks[role], gradients[role], scratch)
        onlooker = below(_lot(notes), _ONLOOKING * game.players)
        if onlooker < game.players and known >> onlooker & 1 and not after.is_over:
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
