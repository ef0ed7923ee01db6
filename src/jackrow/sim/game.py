"""Deal, list the legal moves, and play. These are for compiled callers: see `jit.entry`.

    games = new_states(1, players=4)    # in Python
    deal(games[0], stream(seed, number))
    while not games[0].is_over:
        play(games[0], nth_move(games[0], 0))

Nothing is checked: `play` must be given a legal move.
"""

from typing import Any

from jackrow.rules.house import MOST_PLIES
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, below, count_bits, drop_bits, lowest_bit, next_word, stream
from jackrow.sim.geometry import ALL_STARTS, BIT_AT, CORNERS_IN_LINE, LINE_AT, WAYS
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, pack, target_of
from jackrow.sim.sequences import break_sequences, complete_starts, make_sequences
from jackrow.sim.state import JACKS, NOBODY, PLAIN_CARDS, RECENT, REMOVERS, WILDS, State


@inner
def deal(game: State, seed: Any) -> None:
    """Start a game, with seat 0 to move. The seed (a uint64) settles the hands and the order of the pile."""
    game.turn = game.side = game.passes = game.turns = game.draws = 0
    game.swapped = game.is_over = False
    game.winner, game.seed, game.pile_size = NOBODY, seed, 104
    game.discards[0] = game.discards[1] = 0
    clear_board(game)
    for side in range(3):
        game.sequences[side] = 0
        for line in range(48):
            game.made[side, line] = 0
    for card in range(52):
        game.pile[card] = game.pile[card + 52] = card
    for seat in range(game.players):
        game.hands[seat, 0] = game.hands[seat, 1] = 0
        for _ in range(game.hand_size):
            draw(game, seat)


@inlined
def clear_board(game: State) -> None:
    for half in range(2):
        game.free[half], game.locked[half] = PLAIN_CARDS, 0
    for side in range(3):
        game.chips[side, 0] = game.chips[side, 1] = 0
        for line in range(48):
            game.lines[side, line] = CORNERS_IN_LINE[line]
    for space in range(100):
        game.chip_side[space] = NOBODY


@inlined
def jack_targets(game: State, jack: int) -> tuple[int, int]:
    """The set of spaces on which the seat to move may use this jack."""
    if WILDS >> jack & 1:
        return game.free[0], game.free[1]
    return (
        PLAIN_CARDS & ~(game.free[0] | game.locked[0] | game.chips[game.side, 0]),
        PLAIN_CARDS & ~(game.free[1] | game.locked[1] | game.chips[game.side, 1]),
    )


@inlined
def swappable(game: State) -> int:
    """The set of dead cards that the seat to move may swap."""
    return 0 if game.swapped else game.hands[game.turn, 0] & PLAIN_CARDS & ~(game.free[0] | game.free[1])


@inlined
def count_moves(game: State) -> int:
    """How many moves are legal in a running game: at least one, if only the pass."""
    hand = game.hands[game.turn, 0]
    count: int = count_bits(hand & game.free[0]) + count_bits(hand & game.free[1] | swappable(game))
    jacks = hand & JACKS
    while jacks:
        first, second = jack_targets(game, lowest_bit(jacks))
        count += count_bits(first) + count_bits(second)
        jacks &= jacks - 1
    return max(count, 1)


@inlined
def nth_move(game: State, number: int) -> int:
    """One of the `count_moves` legal moves, without listing the others."""
    hand, dead = game.hands[game.turn, 0], swappable(game)
    first, second = hand & game.free[0], hand & game.free[1] | dead
    if number < count_bits(first) + count_bits(second):
        card, copy = _nth_of_pair(first, second, number)
        return pack(card, SWAP if dead >> card & 1 else as_int(game.spaces_of[card, copy]))
    number -= count_bits(first) + count_bits(second)
    jacks = hand & JACKS
    while jacks:
        jack: int = lowest_bit(jacks)
        first, second = jack_targets(game, jack)
        if number < count_bits(first) + count_bits(second):
            card, copy = _nth_of_pair(first, second, number)
            space: int = as_int(game.spaces_of[card, copy])
            return pack(jack, space)
        number -= count_bits(first) + count_bits(second)
        jacks &= jacks - 1
    return PASS


@inlined
def random_move(game: State, lot: Any) -> int:
    """The legal move that a random word picks, or `PASS` in a game that is over."""
    return PASS if game.is_over else nth_move(game, below(lot, count_moves(game)))


@inlined
def _nth_of_pair(first: int, second: int, number: int) -> tuple[int, int]:
    # Arithmetic instead of a branch, which random play would mispredict half of the time.
    copy = as_int(number >= count_bits(first))
    cards = first ^ (first ^ second) & -copy
    return lowest_bit(drop_bits(cards, number - (count_bits(first) & -copy))), copy


@inner
def legal_moves(game: State, moves: Array) -> int:
    """Write each `nth_move` into `moves`, of length `MOST_MOVES`, and return how many there are."""
    if game.is_over:
        return 0
    count, jacks = plain_moves(game, moves), game.hands[game.turn, 0] & JACKS
    while jacks:
        count = add_jack_moves(game, lowest_bit(jacks), as_int(0), moves, count)
        jacks &= jacks - 1
    if not count:
        moves[0] = PASS
    return max(count, 1)


@inlined
def plain_moves(game: State, moves: Array) -> int:
    """Write the legal moves that use no jack, swaps included, into `moves`, and return how many there are."""
    hand, dead, count = game.hands[game.turn, 0], swappable(game), 0
    for copy in range(2):
        cards = hand & game.free[copy] | dead * copy
        while cards:
            card = lowest_bit(cards)
            moves[count] = pack(card, SWAP if dead >> card & 1 else as_int(game.spaces_of[card, copy]))
            cards, count = cards & cards - 1, count + 1
    return count


@inlined
def add_jack_moves(game: State, jack: int, spared: int, moves: Array, count: int) -> int:
    """Add a jack's moves after the first `count` of `moves`, but not on the `spared` cards' spaces.

    Returns the new count.
    """
    for copy, targets in enumerate(jack_targets(game, jack)):
        cards = targets & ~spared
        while cards:
            moves[count] = pack(jack, as_int(game.spaces_of[lowest_bit(cards), copy]))
            cards, count = cards & cards - 1, count + 1
    return count


@inlined
def play(game: State, move: int) -> None:
    """Make a legal move, and draw."""
    seat = as_int(game.turn)
    act(game, move)
    if move != PASS:
        draw(game, seat)


@inlined
def act(game: State, move: int) -> None:
    """Make a legal move, but don't draw."""
    if move == PASS:
        game.passes += 1
        game.is_over = game.passes >= game.players and not game.play_on
    else:
        bit, space, hand = 1 << card_of(move), target_of(move), game.hands[game.turn]
        hand[0] ^= bit & ~hand[1]
        hand[1] &= ~bit
        game.discards[1] |= game.discards[0] & bit
        game.discards[0] |= bit
        if space == SWAP:
            game.swapped = True
            return
        if bit & REMOVERS:
            remove_chip(game, space)
        else:
            put_chip(game, as_int(game.side), space)
        game.passes = 0
    game.recent[game.turns & RECENT - 1] = move
    game.swapped = False
    game.turns += 1
    game.turn = game.turn + 1 if game.turn + 1 < game.players else 0
    game.side = game.side + 1 if game.side + 1 < game.sides else 0


@inlined
def draw(game: State, seat: int) -> None:
    if not game.pile_size:
        _reshuffle(game)
    game.draws += 1
    give(game, seat, below(stream(game.seed, game.draws), game.pile_size) & 127)


@inlined
def give(game: State, seat: int, place: int) -> None:
    """Move a card from this place in the pile to a hand."""
    game.drawn = card = game.pile[place]
    game.pile_size -= 1
    game.pile[place] = game.pile[game.pile_size & 127]
    game.hands[seat, 1] |= game.hands[seat, 0] & 1 << card
    game.hands[seat, 0] |= 1 << card


@inner
def _reshuffle(game: State) -> None:
    size = 0
    for half in range(2):
        cards, game.discards[half] = game.discards[half], 0
        while cards:
            game.pile[size] = lowest_bit(cards)
            size += 1
            cards &= cards - 1
    game.pile_size = size


@inlined
def put_chip(game: State, side: int, space: int) -> None:
    if lay_chip(game, side, space):
        make_sequences(game, side, space)


@inlined
def lay_chip(game: State, side: int, space: int) -> bool:
    """Put a chip down without making sequences. Returns whether it lies in a complete five."""
    copy, bit = game.copy_at[space], 1 << game.card_at[space]
    ways, starts = WAYS[space], ALL_STARTS[space]
    game.free[copy] ^= bit
    game.chips[side, copy] |= bit
    game.chip_side[space] = side
    owns = 0  # The four lines side by side, so that one test finds a five in any of them.
    for slot in range(4):
        line = ways >> 8 * slot & 255
        own = as_int(game.lines[side, line] | 1 << (ways >> 32 + 8 * slot & 15))
        game.lines[side, line] = own
        owns |= own << 16 * slot
    return bool(complete_starts(owns) & starts)


@inlined
def remove_chip(game: State, space: int) -> None:
    side, copy, bit = as_int(game.chip_side[space]) & 3, game.copy_at[space], 1 << game.card_at[space]
    game.free[copy] |= bit
    game.chips[side, copy] ^= bit
    game.chip_side[space] = NOBODY
    for slot in range(4):
        game.lines[side, LINE_AT[space, slot]] &= ~BIT_AT[space, slot]
    if game.breakable:
        break_sequences(game, side, space)


@inner
def play_two_at_random(game: State, lot: Any, other: State, others_lot: Any) -> tuple[int, int]:
    """Finish two games by `random_move`: a move waits on the one before, so a core has time for two.

    Returns for each how many moves each side made, in 16 bits a side.
    """
    moves = others_moves = 0
    for _ in range(MOST_PLIES):
        lot, others_lot = next_word(lot), next_word(others_lot)
        move, others_move = random_move(game, lot), random_move(other, others_lot)
        if not game.is_over:
            moves += 1 << 16 * as_int(game.side)
            play(game, move)
        if not other.is_over:
            others_moves += 1 << 16 * as_int(other.side)
            play(other, others_move)
        elif game.is_over:
            break
    return moves, others_moves
