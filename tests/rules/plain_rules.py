"""The rules stated a second time, as plainly as possible: strings, lists and brute force.

It imports nothing from jackrow. The numbers are those of the rules page. Chance and the players'
choices come from outside: it is told each new pile, and which fives were picked.
"""

from itertools import combinations
from pathlib import Path

COLUMNS = "abcdefghij"
ROWS = [row.split() for row in Path(__file__).with_name("board.txt").read_text("ascii").splitlines()]
BOARD = {f"{COLUMNS[x]}{y + 1}": ROWS[y][x] for y in range(10) for x in range(10)}
CORNERS = {"a1", "j1", "a10", "j10"}
TWO_EYED, ONE_EYED = ("JD", "JC"), ("JS", "JH")
CARDS_EACH = {2: 7, 3: 6, 4: 6, 6: 5, 8: 4, 9: 4, 10: 3, 12: 3}


def rows_of(length):
    """Rule 19: across, down, or along either diagonal."""
    return [
        tuple(f"{COLUMNS[x + i * dx]}{y + i * dy + 1}" for i in range(length))
        for x in range(10)
        for y in range(10)
        for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
        if 0 <= x + (length - 1) * dx < 10 and y + (length - 1) * dy < 10
    ]


FIVES = [frozenset(row) for row in rows_of(5)]
NINES = [(frozenset(row[:5]), frozenset(row[4:])) for row in rows_of(9)]


def may_coexist(fives):
    """Rule 21."""
    return all(len(one & other) <= 1 for one, other in combinations(fives, 2))


def within(row, fives):
    """The fives that lie along this row, rather than cross it."""
    return {five for five in fives if len(five & row) > 1}


def most_within(row, sets_of_fives):
    return max(len(within(row, fives)) for fives in sets_of_fives)


class PlainGame:
    def __init__(self, sides, hands, pile, board=BOARD, to_win=None, house=()):
        self.sides, self.hands, self.pile, self.board, self.house = sides, hands, pile, board, house
        self.to_win = to_win or {2: 2, 3: 1}[sides]  # Rule 20.
        self.chips, self.discards = {}, []
        self.sequences = [set() for _ in range(sides)]
        self.turn = self.passes = 0
        self.swapped = self.over = False
        self.winner = None

    @property
    def side(self):
        return self.turn % self.sides  # Rule 7.

    def legal_moves(self):
        if self.over:
            return set()
        moves = set()
        free = [space for space in self.board if space not in self.chips and space not in CORNERS]
        for card in self.hands[self.turn]:
            if card in TWO_EYED:  # Rule 10.
                moves |= {f"{card}@{space}" for space in free}
            elif card in ONE_EYED:  # Rule 11.
                moves |= {f"{card}x{space}" for space in self.chips if self.may_take(space)}
            elif places := {f"{card}@{space}" for space in free if self.board[space] == card}:  # Rule 9.
                moves |= places
            elif not self.swapped:  # Rule 13.
                moves.add(f"swap:{card}")
        return moves or {"pass"}  # Rule 16.

    def may_take(self, space):
        owner = self.chips[space]
        in_sequence = any(space in five for five in self.sequences[owner])
        return owner != self.side and ("breakable" in self.house or not in_sequence)

    def outcomes(self, space):
        """Every set of sequences that the mover's side may hold after putting a chip on this space."""
        mine = {other for other, side in self.chips.items() if side == self.side} | CORNERS | {space}
        old = self.sequences[self.side]
        new = [five for five in FIVES if space in five and five <= mine and may_coexist([five, *old])]
        possible = [set(old)]
        for five in new:
            possible += [held | {five} for held in possible if may_coexist([five, *held])]
        if "nine_is_two" in self.house:
            by_usual_rules = list(possible)
            for first, second in NINES:
                nine = first | second
                if space in nine and nine <= mine and most_within(nine, by_usual_rules) < 2:
                    possible += [(held - within(nine, held)) | {first, second} for held in possible]
        most = max(map(len, possible))  # Rule 24.
        return {frozenset(held) for held in possible if len(held) == most}

    def play(self, move, sequences_after, new_pile):
        assert move in self.legal_moves()
        if move == "pass":
            self.passes += 1
            self.over = self.passes >= len(self.hands) and "play_on" not in self.house
            self.end_turn()
        elif move.startswith("swap:"):
            self.discard_and_draw(move[5:], new_pile)
            self.swapped = True
        else:
            card, sign, space = move[:2], move[2], move[3:]
            if sign == "@":
                assert sequences_after in self.outcomes(space)
                self.chips[space] = self.side
                self.sequences[self.side] = set(sequences_after)
                if len(sequences_after) >= self.to_win:
                    self.over, self.winner = True, self.side
            else:
                owner = self.chips.pop(space)
                self.sequences[owner] = {five for five in self.sequences[owner] if space not in five}
            self.discard_and_draw(card, new_pile)
            self.passes = 0
            self.end_turn()

    def discard_and_draw(self, card, new_pile):
        self.hands[self.turn].remove(card)
        self.discards.append(card)
        if not self.pile:  # Rule 14.
            assert sorted(new_pile) == sorted(self.discards)
            self.pile, self.discards = list(new_pile), []
        self.hands[self.turn].append(self.pile.pop(0))

    def end_turn(self):
        self.turn = (self.turn + 1) % len(self.hands)
        self.swapped = False
