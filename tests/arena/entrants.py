"""Bots as users write them, good and bad."""

import os
import random
import sys

import numpy as np


class First:
    def choose(self, view):
        return min(view.legal_moves())


class GlobalChance:
    def choose(self, view):
        moves = view.legal_moves()
        return str(random.choice([random.choice(moves), moves[np.random.randint(len(moves))]]))


class Chatty(First):
    def choose(self, view):
        print("thinking")
        return super().choose(view)


class SeesOneHand(First):
    """Raises if it is used for a second seat or game."""

    def __init__(self, seed):
        self.seat, self.ply = None, -1

    def choose(self, view):
        assert self.seat in (None, view.seat)
        assert len(view.history) > self.ply
        self.seat, self.ply = view.seat, len(view.history)
        return super().choose(view)


class Raises:
    def choose(self, view):
        return 1 / 0


class RaisesWithAJack(First):
    def choose(self, view):
        if len(view.history) > 4 and "JD" in view.hand:
            raise KeyError("JD")
        return super().choose(view)


class Cheats:
    def choose(self, view):
        return "pass"


class Forgets:
    def choose(self, view):
        pass


class Exits:
    def choose(self, view):
        sys.exit("bye\x1b[2J")


class CannotStart(First):
    def __init__(self, seed):
        if seed:
            raise OSError("no weights")


class Crashes:
    def choose(self, view):
        os._exit(7)


class Hangs:
    def choose(self, view):
        print("stuck", flush=True)
        while True:
            pass


class Nth:
    def __init__(self, place=0):
        self.place = place

    def choose(self, view):
        moves = sorted(view.legal_moves())
        return moves[self.place % len(moves)]


class LeavesQuietly:
    def choose(self, view):
        os._exit(0)
