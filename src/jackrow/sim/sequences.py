"""Which sequences a chip makes or breaks, as `jackrow.rules.sequences` has it."""

from jackrow.sim.bits import as_int, count_bits, lowest_bit
from jackrow.sim.geometry import (
    BIT_AT,
    CORNERS_IN_LINE,
    FIVE,
    LINE_AT,
    LINE_LENGTH,
    LINE_SPACES,
    NINE,
    SPOILED,
    STARTS_AT,
)
from jackrow.sim.jit import inlined, inner
from jackrow.sim.state import NO_LINE, State


@inlined
def complete_starts(own: int) -> int:
    pairs = own & own >> 1
    return pairs & pairs >> 2 & own >> 4


@inlined
def opposing_in_line(game: State, side: int, line: int) -> int:
    covered = game.lines[0, line] | game.lines[1, line] | game.lines[2, line]
    opposing: int = covered & ~as_int(game.lines[side, line] | CORNERS_IN_LINE[line])
    return opposing


@inner
def starts_after(game: State, side: int, space: int, slot: int) -> int:
    """Where the side's sequences would start in one line through a space, once it has a chip there."""
    line, bit = LINE_AT[space, slot], as_int(BIT_AT[space, slot])
    made: int = as_int(game.made[side, line])
    own = as_int(game.lines[side, line]) | bit
    complete = complete_starts(own) & as_int(STARTS_AT[space, slot])
    if not complete:
        return made
    fresh: int = complete & ~as_int(SPOILED[made])
    if fresh & fresh >> 4:
        return made | (fresh & -fresh) * 0b10001
    if game.nine_is_two and count_bits(made) + (fresh != 0) < 2:
        for start in range(2):
            if NINE << start & bit and own >> start & NINE == NINE:
                return 0b10001 << start
    if not fresh & fresh - 1:  # There is no choice.
        return made | fresh
    best, most_room = 0, -1
    opposing = opposing_in_line(game, side, line)
    for start in range(6):
        if fresh >> start & 1:
            room = 0
            for other in range(as_int(LINE_LENGTH[line]) - 4):
                if abs(other - start) >= 4:
                    room = max(room, 1 if opposing >> other & FIVE else 2 + count_bits(own >> other & FIVE))
            if room > most_room:
                best, most_room = 1 << start, room
    return made | best


@inner
def sequences_gained(game: State, side: int, space: int) -> int:
    """How many more sequences the side would have with a chip on this free space."""
    gained = 0
    for slot in range(4):
        line = LINE_AT[space, slot]
        if complete_starts(as_int(game.lines[side, line] | BIT_AT[space, slot])) & STARTS_AT[space, slot]:
            gained += count_bits(starts_after(game, side, space, slot)) - count_bits(game.made[side, line])
    return gained


@inlined
def _lock(game: State, line: int, starts: int) -> None:
    while starts and not game.breakable:
        start = lowest_bit(starts)
        starts &= starts - 1
        for place in range(start, start + 5):
            space, is_chip = LINE_SPACES[line, place], ~as_int(CORNERS_IN_LINE[line]) >> place & 1
            game.locked[game.copy_at[space]] |= is_chip << game.card_at[space]


@inner
def lock_sequences(game: State) -> None:
    game.locked[0] = game.locked[1] = 0
    for side in range(game.sides):
        for line in range(NO_LINE):
            _lock(game, line, as_int(game.made[side, line]))


@inner
def make_sequences(game: State, side: int, space: int) -> None:
    """Fix the sequences that the side's new chip makes, and end the game if they win it."""
    for slot in range(4):
        line = as_int(LINE_AT[space, slot])
        if not complete_starts(as_int(game.lines[side, line])):
            continue
        before, after = as_int(game.made[side, line]), starts_after(game, side, space, slot)
        if after != before:
            game.made[side, line] = after
            game.sequences[side] += count_bits(after) - count_bits(before)
            if before & ~after:  # "Nine is two" shifted a sequence, which may set a chip loose.
                lock_sequences(game)
            else:
                _lock(game, line, after & ~before)
    if game.sequences[side] >= game.needed:
        game.winner, game.is_over = side, True


@inlined
def break_sequences(game: State, side: int, space: int) -> None:
    for slot in range(4):
        line = LINE_AT[space, slot]
        broken = game.made[side, line] & STARTS_AT[space, slot]
        game.made[side, line] ^= broken
        game.sequences[side] -= count_bits(broken)
