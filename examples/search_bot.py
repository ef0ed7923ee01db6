"""Information-set Monte Carlo tree search. Try it: jackrow arena examples/search_bot.py:SearchBot easy

Each iteration deals the unseen cards anew, walks down one tree that all deals share, and judges the leaf
by playouts.
"""

import math
import random
import time

from jackrow import Game, Move, View
from jackrow.analysis import playouts

SECONDS = 0.2  # of processor time for a move
BRANCHES = 5
PLAYOUTS = 8  # at each leaf
EXPLORING = 0.4


class Node:
    """Stands for the moves that lead to it, which settle the board but not the hands."""

    def __init__(self) -> None:
        self.children: dict[Move, Node] = {}
        self.promise: dict[Move, float] = {}
        self.visits = self.offers = 0
        self.wins = 0.0  # for the side that moved here

    def select(self, view: View) -> tuple[Move, "Node"]:
        """By UCB, among the most promising moves of the hand that this deal gave."""
        moves = view.legal_moves()
        self.promise |= {move: promise(view, move) for move in moves if move not in self.promise}
        moves = sorted(moves, key=self.promise.get, reverse=True)[:BRANCHES]
        moves = [move for move in moves if self.promise[move] >= min(0, self.promise[moves[0]])]
        for move in moves:
            self.children.setdefault(move, Node()).offers += 1
        move = max(moves, key=lambda move: self.children[move].bound())
        return move, self.children[move]

    def bound(self) -> float:
        if not self.visits:
            return math.inf
        return self.wins / self.visits + EXPLORING * math.sqrt(math.log(self.offers) / self.visits)


def promise(view: View, move: Move) -> float:
    """Chips in open fives, anyone's. A jack must do something large."""
    if move.space is None:
        return math.inf
    sides = [view.chips[move.space]] if move.kind == "remove" else range(view.sides)
    worth = sum(4**chips for side in sides for _, chips in view.open_fives(move.space, side))
    return worth - 250 * (move.card.rank == "J")


class SearchBot:
    def __init__(self, seed: int | None = None) -> None:
        self._chance = random.Random(seed)
        playouts(Game(), games=1)  # Without limits, this loads the kernel before the first move is timed.

    def choose(self, view: View) -> Move:
        if swaps := [move for move in view.legal_moves() if move.kind == "swap"]:
            return swaps[0]
        root, deadline = Node(), time.thread_time() + SECONDS
        while not root.children or time.thread_time() < deadline:
            self._iterate(root, view)
        return max(root.children, key=lambda move: root.children[move].visits)

    def _iterate(self, node: Node, view: View) -> None:
        seed = self._chance.getrandbits(64)
        world, path = view.sample(seed), []
        while not world.is_over and (not path or node.visits):
            side = world.turn % world.sides
            move, node = node.select(world.view(world.turn))
            world.play(move)
            path.append((node, side))
        wins = playouts(world, games=PLAYOUTS, policy="medium", seed=seed).wins
        for node, side in path:
            node.visits += 1
            node.wins += wins[side] / PLAYOUTS
