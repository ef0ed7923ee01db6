"""A first bot. Try it: jackrow arena examples/my_bot.py:MyBot easy"""

from jackrow import Move, View


class MyBot:
    def choose(self, view: View) -> Move:
        mine = [space for space, side in view.chips.items() if side == view.side]

        def score(move: Move) -> int:
            if move.kind == "swap":
                return 100  # A new card for nothing: the turn goes on.
            if view.choices(move):
                return 99  # It makes a sequence.
            if move.kind != "place" or move.card.is_wild:
                return -1  # Jacks can wait.
            steps = [(abs(chip.row - move.space.row), abs(chip.column - move.space.column)) for chip in mine]
            return sum(5 - max(a, b) for a, b in steps if max(a, b) < 5 and (a == b or a * b == 0))

        return max(view.legal_moves(), key=score)
