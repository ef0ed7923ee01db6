"""Why a match could not be played to its end."""


class ArenaError(RuntimeError):
    """A worker or the cluster failed.

    A bot's own mistakes are forfeits, and bad arguments raise ValueError.
    """


class Interrupted(ArenaError):
    """A worker's last word when it is stopped. Its text says who was thinking, if any bot was."""
