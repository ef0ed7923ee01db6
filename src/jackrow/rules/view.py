"""A seat's view. It is defined beside `Game`, since each makes the other."""

from jackrow.rules.game import Ply, View, view_of

__all__ = ["Ply", "View", "view_of"]
